#include "core/learning/score_link.h"

#include "core/base/json_keys.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/cases/small_groups.h"
#include "core/learning/log_odds.h"

#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <cmath>

namespace hunch {

HUNCH_SAVED_FIELDS(ScoreLink::HazardPiece, end, rate, events)

namespace {

constexpr double normalReach = 1.959963984540054;

double relativeHazard(double score)
{
    constexpr double farthestScore = 50;
    return std::exp(std::clamp(score, -farthestScore, farthestScore));
}

/// Round times, and the horizon, with enough events between them that none tells of a patient.
std::vector<double> pieceEnds(std::vector<double> eventTimes, double lastTime, double horizon)
{
    constexpr int mostPieces = 16;
    const long least = std::max<long>(leastCasesToDescribe, std::ssize(eventTimes) / mostPieces);
    std::ranges::sort(eventTimes);
    const double step = roundStep(lastTime / (2 * mostPieces));
    std::vector<double> candidates{horizon};
    for (int i = 1; i * step < lastTime; ++i)
        candidates.push_back(i * step);
    std::ranges::sort(candidates);
    std::vector<double> ends;
    long before = 0;
    for (const double end : candidates) {
        const long by = std::ranges::upper_bound(eventTimes, end) - eventTimes.begin();
        if (end > 0 && by - before >= (end == horizon ? leastCasesToDescribe : least) &&
            std::ssize(eventTimes) - by >= leastCasesToDescribe) {
            ends.push_back(end);
            before = by;
        }
    }
    ends.push_back((std::floor(lastTime / step) + 1) * step);
    return ends;
}

/// Events over exposure, in each piece.
std::vector<ScoreLink::HazardPiece> baselineHazard(const Cases &cases, std::span<const double> scores,
                                                   double horizon)
{
    const std::vector<double> &times = cases.rows().values;
    const auto hadEvent = [&](int i) { return cases.outcomes()[i] == cases.schema().positive; };
    std::vector<double> eventTimes;
    double lastTime = horizon > 0 ? horizon : 1e-9;
    for (int i = 0; i < cases.size(); ++i) {
        lastTime = std::max(lastTime, times[i]);
        if (hadEvent(i))
            eventTimes.push_back(times[i]);
    }
    std::vector<ScoreLink::HazardPiece> pieces;
    double start = 0;
    for (const double end : pieceEnds(eventTimes, lastTime, horizon)) {
        double exposure = 0;
        int events = 0;
        for (int i = 0; i < cases.size(); ++i) {
            exposure += relativeHazard(scores[i]) * std::max(0.0, std::min(times[i], end) - start);
            events += hadEvent(i) && times[i] <= end && (times[i] > start || start == 0);
        }
        // Half an event keeps a fold without any from ruling them out.
        pieces.push_back({end, std::max<double>(events, 0.5) / std::max(exposure, 1e-9 * end), events});
        start = end;
    }
    return pieces;
}

Predictions classAnswers(const Schema &schema, const LinkScores &scores, bool withIntervals)
{
    const int classes = schema.classCount();
    Predictions answers(int(scores.values.size()) / scores.width, classes);
    for (int i = 0; i < answers.size(); ++i) {
        const std::span<double> row = answers.row(i);
        if (scores.width == 1)
            row[schema.positive] = scores.values[i];
        else
            std::copy_n(&scores.values[std::size_t(i) * classes], classes, row.begin());
        normaliseLogOdds(row);
        for (int k = 0; k < classes && withIntervals && !scores.variances.empty(); ++k) {
            const double factor = relativeHazard(
                normalReach * std::sqrt(scores.variances[std::size_t(i) * scores.width + k % scores.width]));
            answers.low.push_back(std::min(row[k], row[k] / (row[k] + (1 - row[k]) * factor)));
            answers.high.push_back(std::max(row[k], row[k] / (row[k] + (1 - row[k]) / factor)));
        }
    }
    return answers;
}

} // namespace

ScoreLink ScoreLink::fit(const Cases &cases, std::span<const double> scores, double parameters)
{
    ScoreLink link;
    if (const auto *survival = cases.schema().kind.as<SurvivalOutcome>()) {
        link.hazard = baselineHazard(cases, scores, survival->horizon);
    } else if (cases.schema().kind.as<NumberOutcome>()) {
        link.degreesOfFreedom = std::max(1.0, cases.size() - parameters);
        for (int i = 0; i < cases.size(); ++i)
            link.residualVariance += std::pow(cases.rows().values[i] - scores[i], 2) / link.degreesOfFreedom;
    }
    return link;
}

Json ScoreLink::toJson() const
{
    return {
        {"residualVariance", residualVariance}, {"degreesOfFreedom", degreesOfFreedom}, {"hazard", hazard}};
}

Result<ScoreLink> ScoreLink::fromJson(const Json &json, const Schema &schema)
{
    ScoreLink link{json.at("residualVariance"), json.at("degreesOfFreedom"),
                   json.at("hazard").get<std::vector<HazardPiece>>()};
    if (link.residualVariance < 0 || (schema.kind.as<SurvivalOutcome>() && link.hazard.empty()) ||
        std::ranges::any_of(link.hazard, [](const HazardPiece &piece) { return piece.rate < 0; }))
        return fail("The file is damaged: its spread or its hazard cannot be.");
    return link;
}

double ScoreLink::cumulativeHazard(double time) const
{
    double sum = 0;
    double start = 0;
    for (const HazardPiece &piece : hazard) {
        sum +=
            piece.rate * std::max(0.0, (&piece == &hazard.back() ? time : std::min(time, piece.end)) - start);
        start = piece.end;
    }
    return sum;
}

Predictions ScoreLink::answers(const Schema &schema, const LinkScores &scores, bool withIntervals) const
{
    const auto *survival = schema.kind.as<SurvivalOutcome>();
    if (!survival && !schema.kind.as<NumberOutcome>())
        return classAnswers(schema, scores, withIntervals);

    const double baseline = survival ? cumulativeHazard(survival->horizon) : 0;
    const auto answerAt = [&](double score) {
        return survival ? -std::expm1(-baseline * relativeHazard(score)) : score;
    };
    double ownVariance = residualVariance;
    double reach = normalReach;
    if (survival) {
        // The logarithm of a rate has a variance of 1 over its events.
        double start = 0;
        for (const HazardPiece &piece : hazard) {
            const double end =
                &piece == &hazard.back() ? survival->horizon : std::min(survival->horizon, piece.end);
            if (end > start && baseline > 0 && piece.events > 0)
                ownVariance += std::pow(piece.rate * (end - start) / baseline, 2) / piece.events;
            start = piece.end;
        }
    } else if (withIntervals && degreesOfFreedom >= 1) {
        reach = quantile(boost::math::students_t(degreesOfFreedom), 0.975);
    }
    Predictions answers(int(scores.values.size()), 1);
    for (int i = 0; i < answers.size(); ++i) {
        answers.values[i] = answerAt(scores.values[i]);
        if (withIntervals && ownVariance + double(scores.variances.size()) > 0) {
            const double away =
                reach * std::sqrt(ownVariance + (scores.variances.empty() ? 0 : scores.variances[i]));
            answers.low.push_back(answerAt(scores.values[i] - away));
            answers.high.push_back(answerAt(scores.values[i] + away));
        }
    }
    return answers;
}

} // namespace hunch
