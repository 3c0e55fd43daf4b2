#include "core/learning/expected_risk.h"

#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/knowledge/importances/effects.h"

#include <cmath>
#include <numeric>

namespace hunch {

static ScoreLink withHazardTimes(ScoreLink link, double factor)
{
    for (ScoreLink::HazardPiece &piece : link.hazard)
        piece.rate *= factor;
    return link;
}

ScoreLink withExpectedRisk(ScoreLink link, const Knowledge &knowledge, const Schema &schema,
                           std::span<const double> scores)
{
    const std::optional<double> share = knowledge.pooled<Importances>()->share;
    if (!share || !schema.kind.as<SurvivalOutcome>() || scores.empty())
        return link;
    // The logarithm of the factor on the hazard that gives that mean risk, by bisection.
    const LinkScores ofCases{.values = {scores.begin(), scores.end()}};
    double stated = 0;
    for (int halving = 0; halving < 20; ++halving) {
        const auto risks = withHazardTimes(link, std::exp(stated)).answers(schema, ofCases, false).values;
        const bool isLow = std::reduce(risks.begin(), risks.end()) < *share * double(risks.size());
        stated += std::ldexp(isLow ? 8 : -8, -halving);
    }
    // A log rate has a variance of 1 over its events, so two are as sure as a share of two classes is taken
    // to be.
    constexpr double eventsOfBelief = 2;
    double events = 0;
    for (const ScoreLink::HazardPiece &piece : link.hazard)
        events += piece.events;
    return withHazardTimes(std::move(link), std::exp(stated * eventsOfBelief / (eventsOfBelief + events)));
}

} // namespace hunch
