#include "core/evaluation/risk_calibration.h"

#include "core/learning/calibration.h"

#include <cmath>

namespace hunch {
namespace {

struct RiskedCase {
    double risk = 0;
    double logOdds = 0;
    bool isPositive = false;
};

std::vector<RiskCalibration::Bin> calibrationBins(std::span<const RiskedCase> sorted, double appearances)
{
    constexpr double casesInABin = 15;
    const int binCount = std::clamp(int(double(sorted.size()) / appearances / casesInABin), 2, 10);
    std::vector<RiskCalibration::Bin> bins;
    std::size_t next = 0;
    for (int bin = 1; bin <= binCount; ++bin) {
        const std::size_t first = next;
        const std::size_t end = sorted.size() * bin / binCount;
        double risk = 0;
        double positives = 0;
        for (; next < end ||
               (next > first && next < sorted.size() && sorted[next].risk == sorted[next - 1].risk);
             ++next) {
            risk += sorted[next].risk;
            positives += sorted[next].isPositive;
        }
        if (const double count = double(next - first); count > 0)
            bins.push_back({risk / count, wilsonInterval(positives / count, count / appearances)});
    }
    return bins;
}

/// A logistic regression of the outcomes on the log-odds, without a prior. Gives its slope or, with the slope
/// held at 1, its intercept.
Estimate calibrationLine(std::span<const RiskedCase> cases, bool freeSlope, double appearances)
{
    constexpr double endless = std::numeric_limits<double>::infinity();
    std::array<LogOdds, 1> logOdds{LogOdds::Zero(std::ssize(cases), 2)};
    std::vector<int> outcomes;
    for (const RiskedCase &one : cases) {
        logOdds[0](std::ssize(outcomes), 1) = one.logOdds;
        outcomes.push_back(one.isPositive);
    }
    const Calibration::Prior flat{{{1, freeSlope ? endless : 0}}, {{0, 0}, {0, endless}}, -endless};
    const Calibration line = Calibration::fit(logOdds, outcomes, flat, 1e-12);
    const Matrix covariance = appearances * line.covariance(logOdds, outcomes, flat);
    const int freedom = std::max(1, int(double(cases.size()) / appearances) - 2);
    return freeSlope ? studentInterval({line.slopes[0], covariance(0, 0), freedom})
                     : studentInterval({line.intercepts[1], covariance(2, 2), freedom});
}

/// Unless the two sides' log-odds overlap, the likeliest slope is infinite.
bool logOddsOverlap(std::span<const RiskedCase> sorted)
{
    const auto firstOf = [&](bool side) {
        return std::ranges::find(sorted, side, &RiskedCase::isPositive)->logOdds;
    };
    const auto lastOf = [&](bool side) {
        return std::ranges::find(sorted.rbegin(), sorted.rend(), side, &RiskedCase::isPositive)->logOdds;
    };
    return firstOf(true) < lastOf(false) && firstOf(false) < lastOf(true);
}

} // namespace

double boundedLogOdds(double risk, double least)
{
    risk = std::clamp(risk, least, 1 - least);
    return std::log(risk / (1 - risk));
}

RiskCalibration calibrationOf(std::span<const double> risks, std::span<const int> outcomes, int positive,
                              double appearances)
{
    std::vector<RiskedCase> cases;
    cases.reserve(risks.size());
    for (std::size_t i = 0; i < risks.size(); ++i)
        cases.push_back({risks[i], boundedLogOdds(risks[i]), outcomes[i] == positive});
    std::ranges::sort(cases, {}, &RiskedCase::risk);

    RiskCalibration calibration{calibrationBins(cases, appearances)};
    const auto positives = std::ranges::count(outcomes, positive);
    if (positives == 0 || positives == std::ssize(cases))
        return calibration;
    calibration.intercept = calibrationLine(cases, false, appearances);
    if (logOddsOverlap(cases))
        calibration.slope = calibrationLine(cases, true, appearances);
    return calibration;
}

} // namespace hunch
