#include "core/evaluation/validation/smooth_calibration.h"

#include "core/base/lists.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/kaplan_meier.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/evaluation/risk_calibration.h"
#include "core/evaluation/validation/hazard_trend.h"
#include "core/numerics/matrix.h"

namespace hunch {
namespace {

constexpr int mostCalibrationSteps = 50;
constexpr double settledCalibrationStep = 1e-8;

/// A regression of the observed outcomes, linear for a number and otherwise logistic.
struct OutcomeRegression {
    const ObservedOutcomes &observed;
    bool isLinear = false;
    double appearances = 1;
    RowVector coefficients;
    /// The sandwich estimate, which allows for the weights.
    Matrix covariance;

    double scoreOf(double answer) const { return isLinear ? answer : boundedLogOdds(answer); }
    double answerOf(double score) const { return isLinear ? score : 1 / (1 + std::exp(-score)); }

    /// By Newton's method. False where the likeliest coefficients are not finite.
    bool fit(const Matrix &design, const RowVector &offsets)
    {
        coefficients = RowVector::Zero(design.cols());
        for (int step = 0; step < mostCalibrationSteps; ++step) {
            Matrix curved = design;
            Matrix gradients = design;
            for (Eigen::Index i = 0; i < design.rows(); ++i) {
                const double answer = answerOf(offsets[i] + design.row(i).dot(coefficients));
                curved.row(i) *= std::sqrt(observed.weights[i] * (isLinear ? 1 : answer * (1 - answer)));
                gradients.row(i) *= observed.weights[i] * (observed.values[i] - answer);
            }
            const std::optional<Cholesky> curvature = Cholesky::of(crossProduct(curved));
            if (!curvature)
                return false;
            const RowVector change = curvature->solve(gradients.colwise().sum());
            coefficients += change;
            if (change.norm() < settledCalibrationStep * (1 + coefficients.norm())) {
                covariance = appearances * crossProduct(gradients * curvature->inverse());
                return true;
            }
        }
        return false;
    }

    Estimate at(const RowVector &terms) const
    {
        const double cases = double(observed.values.size()) / appearances;
        return studentInterval({terms.dot(coefficients), (terms * covariance).dot(terms),
                                std::max(1, int(cases) - int(terms.size()))});
    }
};

/// 1, x and, with three knots, the one further term of a restricted cubic spline.
RowVector splineTerms(double x, const std::vector<double> &knots)
{
    RowVector terms = RowVector::Ones(knots.empty() ? 2 : 3);
    terms[1] = x;
    if (!knots.empty()) {
        const auto cube = [&](int k) { return std::pow(std::max(0.0, x - knots[k]), 3); };
        terms[2] = cube(0) - (cube(1) * (knots[2] - knots[0]) - cube(2) * (knots[1] - knots[0])) /
                                 (knots[2] - knots[1]);
    }
    return terms;
}

/// Of a Cox regression on the log cumulative hazard that each risk implies, up to the horizon.
Estimate coxCalibrationSlope(const Pooled &all, const std::vector<double> &risks, double horizon)
{
    std::vector<TrendCase> cases;
    for (const auto &[time, hadEvent] : followUpsOf(all)) {
        const double risk = std::clamp(risks[cases.size()], leastCalibratedRisk, 1 - leastCalibratedRisk);
        cases.push_back({{time, hadEvent && time <= horizon}, std::log(-std::log1p(-risk))});
    }
    const HazardTrend fit = hazardTrendOf(std::move(cases));
    return studentInterval({fit.coefficient, all.unitAppearances * fit.variance,
                            std::max(1, int(double(risks.size()) / all.unitAppearances) - 1)});
}

} // namespace

ObservedOutcomes observedOutcomes(const Pooled &all)
{
    const std::vector<double> ones(all.outcomes.size(), 1);
    if (all.schema->kind.as<NumberOutcome>())
        return {all.values, ones};
    if (const auto *survival = all.schema->kind.as<SurvivalOutcome>()) {
        HorizonStatus status = statusAtHorizon(followUpsOf(all), survival->horizon);
        return {{status.hadEvent.begin(), status.hadEvent.end()}, std::move(status.weights)};
    }
    return {transformed<double>(all.outcomes, [&](int outcome) { return outcome == all.schema->positive; }),
            ones};
}

SmoothCalibration smoothCalibrationOf(const Pooled &all)
{
    SmoothCalibration calibration;
    if (all.outcomes.empty())
        return calibration;
    const Schema &schema = *all.schema;
    const std::vector<double> answers = risksOf(all.predictions, schema.kind->rankedBy(schema));
    const ObservedOutcomes observed = observedOutcomes(all);
    calibration.meanPredicted = asRow(answers).mean();
    calibration.meanObserved =
        ratio(asRow(observed.values).dot(asRow(observed.weights)), asRow(observed.weights).sum());

    OutcomeRegression regression{observed, schema.kind.as<NumberOutcome>() != nullptr, all.unitAppearances};
    const auto scores = transformed(answers, [&](double answer) { return regression.scoreOf(answer); });
    const Eigen::Index count = std::ssize(scores);
    const double centre = asRow(scores).mean();
    const double spread = std::sqrt((asRow(scores).array() - centre).square().mean());
    const bool varies = spread > 1e-9 * std::max(1.0, std::abs(centre));
    const auto standard = [&](double score) { return (score - centre) / spread; };
    const auto fitSpline = [&](const std::vector<double> &knots) {
        Matrix design(count, knots.empty() ? 2 : 3);
        for (Eigen::Index i = 0; i < count; ++i)
            design.row(i) = splineTerms(standard(scores[i]), knots);
        return varies && regression.fit(design, RowVector::Zero(count));
    };

    if (schema.kind->givesProbabilities) {
        const RiskCalibration line =
            calibrationOf(answers, all.outcomes, schema.positive, all.unitAppearances);
        calibration.slope = line.slope;
        calibration.intercept = line.intercept;
    } else {
        if (regression.fit(Matrix::Ones(count, 1), asRow(scores)))
            calibration.intercept = regression.at(RowVector::Ones(1));
        if (const auto *survival = schema.kind.as<SurvivalOutcome>())
            calibration.slope = varies ? coxCalibrationSlope(all, answers, survival->horizon) : Estimate();
        else if (fitSpline({}))
            calibration.slope = regression.at(RowVector::Unit(2, 1) / spread);
    }

    std::vector<double> knots = transformed(
        std::vector{0.1, 0.5, 0.9}, [&](double share) { return standard(quantileOf(scores, share)); });
    if (!(knots[0] < knots[1] && knots[1] < knots[2] && fitSpline(knots))) {
        knots.clear();
        if (!fitSpline(knots))
            return calibration;
    }
    // The curve stops short of the most extreme cases, of which it knows little.
    constexpr int steps = 50;
    const double least = quantileOf(answers, 0.02);
    const double greatest = quantileOf(answers, 0.98);
    for (int step = 0; step <= steps; ++step) {
        const double answer = std::lerp(least, greatest, double(step) / steps);
        const Estimate score = regression.at(splineTerms(standard(regression.scoreOf(answer)), knots));
        calibration.predicted.push_back(answer);
        calibration.observed.push_back({regression.answerOf(score.value), regression.answerOf(score.low),
                                        regression.answerOf(score.high)});
    }
    return calibration;
}

} // namespace hunch
