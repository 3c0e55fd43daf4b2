#pragma once

#include "core/base/json_fwd.h"
#include "core/base/result.h"

#include <memory>

namespace hunch {

class OutcomeKind;

/// What is predicted: a variant of the kinds in outcome.cpp. Code for every kind calls through `->` (see
/// outcome_kind.h), and code for one asks for its alternative with as().
class Outcome
{
public:
    /// Classes.
    Outcome();
    explicit Outcome(std::shared_ptr<const OutcomeKind> kind) : m_kind(std::move(kind)) {}
    /// Before any column is read. An unknown id is refused.
    static Result<Outcome> named(const std::string &id);
    /// Reads what addTo() put into an object. May throw Json::exception.
    static Result<Outcome> savedIn(const Json &object);
    void addTo(Json &object) const;

    const OutcomeKind *operator->() const { return m_kind.get(); }
    /// Null for another kind.
    template <typename Kind>
    const Kind *as() const
    {
        return dynamic_cast<const Kind *>(m_kind.get());
    }
    /// A view that no kind lists as its own is for all.
    bool offers(const std::string &view) const;
    /// Empty for classes, which files and fingerprints need not name.
    std::string text() const;
    bool operator==(const Outcome &other) const { return text() == other.text(); }

private:
    std::shared_ptr<const OutcomeKind> m_kind;
};

} // namespace hunch
