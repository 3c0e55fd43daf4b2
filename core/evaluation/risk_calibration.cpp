#include "core/evaluation/risk_calibration.h"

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

/// The log-likelihood of a line through the log-odds, with its gradient and information.
struct CalibrationLine {
    double intercept = 0;
    double slope = 0;
    double logLikelihood = 0;
    double byIntercept = 0;
    double bySlope = 0;
    double interceptInformation = 0;
    double crossInformation = 0;
    double slopeInformation = 0;

    double determinant() const
    {
        return interceptInformation * slopeInformation - crossInformation * crossInformation;
    }
};

CalibrationLine calibrationLineAt(std::span<const RiskedCase> cases, double intercept, double slope)
{
    CalibrationLine line{intercept, slope};
    for (const RiskedCase &one : cases) {
        const double logOdds = intercept + slope * one.logOdds;
        const double tail = std::exp(-std::abs(logOdds));
        const double miss = one.isPositive - (logOdds > 0 ? 1 : tail) / (1 + tail);
        const double weight = tail / ((1 + tail) * (1 + tail));
        line.logLikelihood += one.isPositive * logOdds - std::max(logOdds, 0.0) - std::log1p(tail);
        line.byIntercept += miss;
        line.bySlope += miss * one.logOdds;
        line.interceptInformation += weight;
        line.crossInformation += weight * one.logOdds;
        line.slopeInformation += weight * one.logOdds * one.logOdds;
    }
    return line;
}

/// Newton's method with halved steps. A slope that is not free stays at 1.
CalibrationLine fitCalibrationLine(std::span<const RiskedCase> cases, bool freeSlope)
{
    constexpr int mostSteps = 200;
    CalibrationLine line = calibrationLineAt(cases, 0, freeSlope ? 0 : 1);
    double length = 1;
    for (int step = 0; step < mostSteps; ++step) {
        const double slopeStep =
            freeSlope
                ? (line.interceptInformation * line.bySlope - line.crossInformation * line.byIntercept) /
                      line.determinant()
                : 0;
        const double interceptStep =
            (line.byIntercept - line.crossInformation * slopeStep) / line.interceptInformation;
        if (!(length * std::hypot(interceptStep, slopeStep) > 1e-7))
            break;
        const CalibrationLine next = calibrationLineAt(cases, line.intercept + length * interceptStep,
                                                       line.slope + length * slopeStep);
        const bool better = next.logLikelihood >= line.logLikelihood;
        length = better ? 1 : length / 2;
        if (better)
            line = next;
    }
    return line;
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

RiskCalibration calibrationOf(std::span<const double> risks, std::span<const int> outcomes, int positive,
                              double appearances)
{
    // A risk of exactly 0 or 1 has no log-odds.
    constexpr double leastRisk = 1e-6;
    std::vector<RiskedCase> cases;
    for (std::size_t i = 0; i < risks.size(); ++i) {
        const double risk = std::clamp(risks[i], leastRisk, 1 - leastRisk);
        cases.push_back({risks[i], std::log(risk / (1 - risk)), outcomes[i] == positive});
    }
    std::ranges::sort(cases, {}, &RiskedCase::risk);

    RiskCalibration calibration{calibrationBins(cases, appearances)};
    const auto positives = std::ranges::count(outcomes, positive);
    if (positives == 0 || positives == std::ssize(cases))
        return calibration;
    const int freedom = std::max(1, int(double(cases.size()) / appearances) - 2);
    const CalibrationLine level = fitCalibrationLine(cases, false);
    calibration.intercept =
        studentInterval({level.intercept, ratio(appearances, level.interceptInformation), freedom});
    if (logOddsOverlap(cases)) {
        const CalibrationLine line = fitCalibrationLine(cases, true);
        calibration.slope = studentInterval(
            {line.slope, ratio(appearances * line.interceptInformation, line.determinant()), freedom});
    }
    return calibration;
}

} // namespace hunch
