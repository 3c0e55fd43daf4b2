#pragma once

#include "core/base/json_fwd.h"
#include "core/base/result.h"
#include "core/cases/cases.h"
#include "core/cases/outcomes/predictions.h"

namespace hunch {

/// What a learner says of each case before that becomes an answer: the log-odds of the positive class (with
/// more than two classes, of each), the expected number, or the logarithm of the relative hazard.
struct LinkScores {
    int width = 1;
    /// Case by case.
    std::vector<double> values;
    /// For what the training cases left open. May be empty.
    std::vector<double> variances;
};

/// From scores to answers, for every kind of outcome. It holds aggregates only.
struct ScoreLink {
    /// The hazard at the score 0 is constant up to each `end`, and the last goes on for ever.
    struct HazardPiece {
        double end = 0;
        double rate = 0;
        int events = 0;
    };

    /// Of a number about its expectation, and the cases that this rests on.
    double residualVariance = 0;
    double degreesOfFreedom = 0;
    std::vector<HazardPiece> hazard;

    /// From one score a case: held-out scores, or those of a fit that has `parameters` free parameters.
    static ScoreLink fit(const Cases &cases, std::span<const double> scores, double parameters = 0);
    /// May throw Json::exception.
    static Result<ScoreLink> fromJson(const Json &json, const Schema &schema);
    Json toJson() const;

    double cumulativeHazard(double time) const;
    /// A time to an event is answered at the horizon of `schema`, so a model serves any horizon. The interval
    /// of a number is that of the case's own value.
    Predictions answers(const Schema &schema, const LinkScores &scores, bool withIntervals) const;
};

} // namespace hunch
