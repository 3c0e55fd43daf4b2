#include "core/learning/calibration.h"

#include "core/base/json.h"

namespace hunch {
namespace {

/// Not quite 0, so that cases keep their order when the scores are of no proven use.
constexpr double leastSlope = 1e-4;

/// Minus the log posterior near one point: the slopes, then the intercepts.
struct CalibrationCost {
    double value = 0;
    std::vector<double> gradient;
    /// Its lower triangle.
    Matrix curvature;

    void addBelief(int parameter, double current, const NormalPrior &belief)
    {
        const double precision = 1 / (belief.spread * belief.spread);
        value += precision * (current - belief.mean) * (current - belief.mean) / 2;
        gradient[parameter] += precision * (current - belief.mean);
        curvature(parameter, parameter) += precision;
    }

    /// `expected` is room for the mean of each parameter's input over the classes.
    void addCase(std::span<const LogOdds> sources, int row, std::span<const double> probabilities,
                 int outcome, std::vector<double> &expected)
    {
        const int count = int(sources.size());
        for (int s = 0; s < count; ++s) {
            const std::span<const double> scores = sources[s].row(row);
            expected[s] = dot(scores, probabilities);
            gradient[s] += expected[s] - scores[outcome];
            for (int k = 0; k < std::ssize(scores); ++k) {
                const double weighted = probabilities[k] * (scores[k] - expected[s]);
                curvature(count + k, s) += weighted;
                for (int other = 0; other <= s; ++other)
                    curvature(s, other) += weighted * (sources[other](row, k) - expected[other]);
            }
        }
        for (int k = 0; k < std::ssize(probabilities); ++k) {
            gradient[count + k] += probabilities[k] - (k == outcome);
            for (int other = 0; other <= k; ++other)
                curvature(count + k, count + other) +=
                    probabilities[k] * ((other == k) - probabilities[other]);
        }
    }
};

CalibrationCost costOf(const Calibration &calibration, std::span<const LogOdds> sources,
                       std::span<const int> outcomes, const Calibration::Prior &prior)
{
    const int count = int(sources.size());
    const int size = count + int(prior.intercepts.size());
    CalibrationCost cost{.gradient = std::vector<double>(size), .curvature = Matrix(size, size)};
    for (int s = 0; s < count; ++s)
        cost.addBelief(s, calibration.slopes[s], prior.slopes[s]);
    for (int k = count; k < size; ++k)
        cost.addBelief(k, calibration.intercepts[k - count], prior.intercepts[k - count]);
    LogOdds logOdds = calibration.apply(sources);
    std::vector<double> expected(count);
    for (int i = 0; i < std::ssize(outcomes); ++i) {
        cost.value -= logOdds(i, outcomes[i]);
        cost.value += normaliseLogOdds(logOdds.row(i));
        cost.addCase(sources, i, logOdds.row(i), outcomes[i], expected);
    }
    return cost;
}

/// Newton's step, in which a slope that presses against its bound stays there.
std::vector<double> boundedNewtonStep(const Calibration &calibration, CalibrationCost cost)
{
    for (int s = 0; s < std::ssize(calibration.slopes); ++s) {
        if (calibration.slopes[s] > leastSlope || cost.gradient[s] < 0)
            continue;
        cost.gradient[s] = 0;
        for (int other = 0; other < cost.curvature.rows(); ++other)
            cost.curvature(s, other) = cost.curvature(other, s) = other == s;
    }
    const auto factor = Cholesky::of(cost.curvature);
    return factor ? factor->solve(cost.gradient) : std::vector<double>(cost.gradient.size());
}

Calibration movedBack(Calibration calibration, std::span<const double> step, double share)
{
    const std::size_t count = calibration.slopes.size();
    for (std::size_t s = 0; s < count; ++s)
        calibration.slopes[s] = std::max(leastSlope, calibration.slopes[s] - share * step[s]);
    addScaled(calibration.intercepts, -share, step.subspan(count));
    return calibration;
}

} // namespace

Calibration Calibration::fit(std::span<const LogOdds> sources, std::span<const int> outcomes,
                             const Prior &prior)
{
    Calibration best{.slopes = std::vector(sources.size(), leastSlope)};
    for (const NormalPrior &intercept : prior.intercepts)
        best.intercepts.push_back(intercept.mean);
    CalibrationCost cost = costOf(best, sources, outcomes, prior);
    for (int iteration = 0; iteration < 50; ++iteration) {
        const std::vector<double> step = boundedNewtonStep(best, cost);
        bool gained = false;
        for (double share = 1; !gained && share * dot(step, cost.gradient) > 1e-6; share /= 2) {
            Calibration trial = movedBack(best, step, share);
            CalibrationCost trialCost = costOf(trial, sources, outcomes, prior);
            gained = trialCost.value < cost.value;
            if (gained) {
                best = std::move(trial);
                cost = std::move(trialCost);
            }
        }
        if (!gained)
            break;
    }
    return best;
}

LogOdds Calibration::apply(std::span<const LogOdds> sources) const
{
    LogOdds logOdds = repeatedRows(intercepts, sources.front().rows());
    for (std::size_t s = 0; s < sources.size(); ++s)
        addScaled(logOdds.values(), slopes[s], sources[s].values());
    return logOdds;
}

Matrix Calibration::covariance(std::span<const LogOdds> sources, std::span<const int> outcomes,
                               const Prior &prior) const
{
    const Matrix curvature = costOf(*this, sources, outcomes, prior).curvature;
    const auto factor = Cholesky::of(curvature);
    return factor ? factor->inverse() : Matrix::identity(curvature.rows());
}

Json Calibration::toJson() const
{
    return {{"slopes", slopes}, {"intercepts", intercepts}};
}

Result<Calibration> Calibration::fromJson(const Json &json, int sourceCount, int classCount)
{
    Calibration calibration;
    HUNCH_TRY(calibration.slopes, numbersFromJson(json.at("slopes"), sourceCount));
    HUNCH_TRY(calibration.intercepts, numbersFromJson(json.at("intercepts"), classCount));
    return calibration;
}

} // namespace hunch
