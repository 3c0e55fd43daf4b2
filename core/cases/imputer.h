#pragma once

#include "core/base/json_fwd.h"
#include "core/base/random.h"
#include "core/base/result.h"
#include "core/cases/cases.h"
#include "core/cases/normal_scores.h"

namespace hunch {

/// What one blank might be, given its case's other values.
struct BlankBelief {
    int feature = 0;
    /// Of a category's values, summing to 1. Empty for a number.
    std::vector<double> chances;
    /// A number's normal score is `mean`, plus `shared` times standard normals that the case's blanks have in
    /// common, plus `own` times another.
    const NormalScores *scores = nullptr;
    double mean = 0;
    std::vector<double> shared;
    double own = 0;
};

/// Fills blanks from a case's other values, never from its outcome, so that being blank is not evidence.
/// It holds aggregates only.
class Imputer
{
public:
    static Imputer fit(const Cases &cases);
    static Result<Imputer> fromJson(const Json &json, const Schema &schema);
    Json toJson() const;

    /// With the likeliest values, for cases to be scored.
    Cases fill(const Cases &cases) const;
    /// With values drawn around them, for training: a learner cannot then tell which were blank.
    Cases fillWithNoise(const Cases &cases, Seed seed) const;
    /// So many copies of each of these rows, with values drawn likewise. Every row gets the same luck.
    Cases drawCopies(const Cases &cases, std::span<const int> rows, int copies, Seed seed) const;
    /// For each of the cases, a belief about each of its blanks. They must not outlive the filler.
    std::vector<std::vector<BlankBelief>> beliefs(const Cases &cases) const;
    /// Of a number among the training cases.
    const std::vector<double> &quantiles(int feature) const;

private:
    struct State;

    std::shared_ptr<State> m_state;
};

} // namespace hunch
