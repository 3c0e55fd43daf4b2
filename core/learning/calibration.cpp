#include "core/learning/calibration.h"

#include "core/base/json.h"

namespace hunch {
namespace {

/// Minus the log posterior near one point: the slopes, then the intercepts.
struct CalibrationCost {
    double value = 0;
    RowVector gradient;
    /// Its lower triangle.
    Matrix curvature;

    /// Newton's step then leaves this parameter where it is.
    void hold(int parameter)
    {
        gradient[parameter] = 0;
        curvature.row(parameter).setZero();
        curvature.col(parameter).setZero();
        curvature(parameter, parameter) = 1;
    }

    void addPrior(int parameter, double current, const NormalPrior &prior)
    {
        if (prior.spread == 0)
            return hold(parameter);
        const double precision = 1 / (prior.spread * prior.spread);
        value += precision * (current - prior.mean) * (current - prior.mean) / 2;
        gradient[parameter] += precision * (current - prior.mean);
        curvature(parameter, parameter) += precision;
    }
};

CalibrationCost costOf(const Calibration &calibration, std::span<const LogOdds> sources,
                       std::span<const int> outcomes, const Calibration::Prior &prior)
{
    const int count = int(sources.size());
    const int classes = int(prior.intercepts.size());
    CalibrationCost cost{0, RowVector(count + classes), Matrix::Zero(count + classes, count + classes)};
    Matrix errors = calibration.apply(sources);
    for (int i = 0; i < errors.rows(); ++i)
        cost.value += lossAndErrors(rowSpan(errors, i), outcomes[i]);
    Matrix probabilities = errors;
    for (int i = 0; i < errors.rows(); ++i)
        probabilities(i, outcomes[i]) += 1;

    // The curvature is the covariance, over each case's classes, of what the parameters multiply.
    for (int s = 0; s < count; ++s) {
        Matrix weighted = sources[s].cwiseProduct(probabilities);
        weighted -= weighted.rowwise().sum().eval().asDiagonal() * probabilities;
        cost.gradient[s] = errors.cwiseProduct(sources[s]).sum();
        cost.curvature.col(s).tail(classes) = weighted.colwise().sum();
        for (int other = 0; other <= s; ++other)
            cost.curvature(s, other) = weighted.cwiseProduct(sources[other]).sum();
    }
    cost.gradient.tail(classes) = errors.colwise().sum();
    cost.curvature.bottomRightCorner(classes, classes) = -crossProduct(probabilities);
    cost.curvature.diagonal().tail(classes) += probabilities.colwise().sum();
    for (int s = 0; s < count; ++s)
        cost.addPrior(s, calibration.slopes[s], prior.slopes[s]);
    for (int k = 0; k < classes; ++k)
        cost.addPrior(count + k, calibration.intercepts[k], prior.intercepts[k]);
    return cost;
}

/// Newton's step, in which a slope that presses against its bound stays there.
RowVector boundedNewtonStep(std::span<const double> slopes, double leastSlope, CalibrationCost cost)
{
    for (int s = 0; s < std::ssize(slopes); ++s) {
        if (slopes[s] <= leastSlope && cost.gradient[s] >= 0)
            cost.hold(s);
    }
    const auto factor = Cholesky::of(cost.curvature);
    return factor ? factor->solve(cost.gradient) : RowVector(RowVector::Zero(cost.gradient.size()));
}

} // namespace

Calibration Calibration::fit(std::span<const LogOdds> sources, std::span<const int> outcomes,
                             const Prior &prior, double tolerance)
{
    Calibration best;
    for (const NormalPrior &slope : prior.slopes)
        best.slopes.push_back(slope.spread == 0 ? slope.mean : std::max(prior.leastSlope, 0.0));
    for (const NormalPrior &intercept : prior.intercepts)
        best.intercepts.push_back(intercept.mean);
    CalibrationCost cost = costOf(best, sources, outcomes, prior);
    bool gained = true;
    for (int iteration = 0; iteration < 50 && std::exchange(gained, false); ++iteration) {
        RowVector step = boundedNewtonStep(best.slopes, prior.leastSlope, cost);
        for (; !gained && step.dot(cost.gradient) > tolerance; step /= 2) {
            Calibration trial = best;
            asRow(trial.slopes) =
                (asRow(best.slopes) - step.head(std::ssize(sources))).cwiseMax(prior.leastSlope);
            asRow(trial.intercepts) -= step.tail(std::ssize(best.intercepts));
            CalibrationCost trialCost = costOf(trial, sources, outcomes, prior);
            gained = trialCost.value < cost.value;
            if (gained) {
                best = std::move(trial);
                cost = std::move(trialCost);
            }
        }
    }
    return best;
}

LogOdds Calibration::apply(std::span<const LogOdds> sources) const
{
    LogOdds logOdds = repeatedRows(intercepts, int(sources.front().rows()));
    for (std::size_t s = 0; s < sources.size(); ++s)
        logOdds += slopes[s] * sources[s];
    return logOdds;
}

Matrix Calibration::covariance(std::span<const LogOdds> sources, std::span<const int> outcomes,
                               const Prior &prior) const
{
    const Matrix curvature = costOf(*this, sources, outcomes, prior).curvature;
    const auto factor = Cholesky::of(curvature);
    return factor ? factor->inverse() : Matrix(Matrix::Identity(curvature.rows(), curvature.cols()));
}

Json Calibration::toJson() const
{
    return {{"slopes", slopes}, {"intercepts", intercepts}};
}

Calibration Calibration::fromJson(const Json &json, int sourceCount, int classCount)
{
    return {numbersFromJson(json.at("slopes"), sourceCount),
            numbersFromJson(json.at("intercepts"), classCount)};
}

} // namespace hunch
