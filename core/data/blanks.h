#pragma once

#include "core/base/json_fwd.h"
#include "core/base/random.h"
#include "core/base/result.h"
#include "core/data/cases.h"

namespace hunch {

/// Fills blanks from a case's other values, never from its outcome, so that being blank is not evidence.
/// It holds aggregates only.
class BlankFiller
{
public:
    static BlankFiller fit(const Cases &cases);
    static Result<BlankFiller> fromJson(const Json &json, const Schema &schema);
    Json toJson() const;

    /// With the likeliest values, for cases to be scored.
    Cases fill(const Cases &cases) const;
    /// With values drawn around them, for training: a learner cannot then tell which were blank.
    Cases fillWithNoise(const Cases &cases, Seed seed) const;
    /// So many copies of each of these rows, with values drawn likewise. Every row gets the same luck.
    Cases drawCopies(const Cases &cases, std::span<const int> rows, int copies, Seed seed) const;

private:
    struct State;

    std::shared_ptr<State> m_state;
};

} // namespace hunch
