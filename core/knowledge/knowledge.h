#pragma once

#include "core/base/fingerprint.h"
#include "core/base/json_fwd.h"
#include "core/bayesnet/network.h"
#include "core/knowledge/importances.h"

#include <memory>

namespace hunch {

class Cases;

/// All that the expert has stated. It names columns and never numbers them. No pointer is null.
struct Knowledge {
    std::shared_ptr<const Importances> importances = std::make_shared<Importances>();
    /// The rules as typed, which may hold mistakes while they are being written.
    std::shared_ptr<const std::string> rules = std::make_shared<std::string>();
    std::shared_ptr<const Network> network = std::make_shared<Network>();

    /// Of what can change a result; layout and notes do not count.
    Fingerprint fingerprint() const;
    bool operator==(const Knowledge &other) const;
};

/// The knowledge that a fold may use: whatever was taken from the cases is withheld, or derived again from
/// the fold's training cases.
Knowledge knowledgeForFold(const Knowledge &knowledge, const Cases &training);

Json toJson(const Knowledge &knowledge);
/// May throw Json::exception: call it inside readingJson().
Result<Knowledge> knowledgeFromJson(const Json &json);

} // namespace hunch
