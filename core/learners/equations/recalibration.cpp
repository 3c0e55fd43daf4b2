#include "core/learners/equations/recalibration.h"

#include "core/base/lists.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/learners/regression/likelihood.h"

#include <Eigen/LU>

namespace hunch {
namespace {

struct MeanAndSpread {
    double mean = 0;
    double spread = 1;

    explicit MeanAndSpread(const Eigen::VectorXd &values) : mean(values.size() > 0 ? values.mean() : 0)
    {
        const double norm = (values.array() - mean).matrix().norm();
        if (norm > 1e-9 * std::abs(mean))
            spread = norm / std::sqrt(double(values.size()));
    }
};

/// Newton's method with halved steps, under independent normal priors. Gives the covariance.
Eigen::Matrix2d climbLine(const Likelihood &likelihood, const Eigen::MatrixXd &design,
                          const Eigen::Vector2d &meant, const Eigen::Vector2d &precisions,
                          Eigen::Vector2d &line)
{
    Eigen::MatrixXd gradient;
    const auto heightAt = [&](const Eigen::Vector2d &place) {
        return likelihood.logLikelihood(design * place, gradient) -
               precisions.dot((place - meant).cwiseAbs2()) / 2;
    };
    Eigen::Matrix2d covariance;
    for (int round = 0; round < 100; ++round) {
        const double height = heightAt(line);
        Eigen::Matrix2d information = likelihood.information(design, design * line).front();
        information(0, 1) = information(1, 0);
        information.diagonal() += precisions;
        covariance = information.inverse();
        Eigen::Vector2d step =
            covariance * (design.transpose() * gradient - precisions.cwiseProduct(line - meant));
        if (!step.allFinite())
            break;
        while (step.norm() > 1e-9 && !(heightAt(line + step) >= height))
            step /= 2;
        line += step;
        if (step.norm() < 1e-8)
            break;
    }
    return covariance;
}

} // namespace

double Recalibration::varianceAt(double score) const
{
    return std::max(0.0, covariance[0] + 2 * score * covariance[1] + score * score * covariance[2]);
}

Recalibration recalibrate(const Cases &cases, std::span<const double> scores, const RecalibrationPlan &plan)
{
    // From so many cases of the rarer outcome on, nothing draws the line.
    constexpr double plenty = 25;
    constexpr double faint = 1e-4;
    constexpr double held = 1e12;
    const Schema &schema = cases.schema();
    const bool isNumber = schema.kind.as<NumberOutcome>();
    const bool isSurvival = schema.kind.as<SurvivalOutcome>();
    const std::vector<int> events =
        transformed<int>(cases.outcomes(), [&](int outcome) { return outcome == schema.positive; });
    const Eigen::VectorXd numbers =
        Eigen::VectorXd::Map(cases.rows().values.data(), isNumber ? cases.size() : 0);
    const Eigen::VectorXd given = Eigen::VectorXd::Map(scores.data(), cases.size());
    const MeanAndSpread x(given);
    const MeanAndSpread y(numbers);
    const Eigen::VectorXd response = (numbers.array() - y.mean) / y.spread;
    Eigen::MatrixXd design = Eigen::MatrixXd::Ones(cases.size(), 2);
    design.col(1) = (given.array() - x.mean) / x.spread;

    std::unique_ptr<Likelihood> likelihood = std::make_unique<LogisticLikelihood>(events, 2);
    if (isNumber)
        likelihood = std::make_unique<GaussianLikelihood>(response);
    if (isSurvival)
        likelihood = std::make_unique<CoxLikelihood>(cases.rows().values,
                                                     std::vector<bool>(events.begin(), events.end()));

    const int eventCount = std::reduce(events.begin(), events.end());
    const int worth = isNumber     ? cases.size()
                      : isSurvival ? eventCount
                                   : std::min(eventCount, cases.size() - eventCount);
    const double pull = plan.shrinks ? std::max(faint, 1 - worth / plenty) : faint;
    const double unit = x.spread / y.spread;
    const double usualStrength = isNumber || isSurvival ? 0.5 : 1;
    const double strength = plan.slope       ? *plan.slope * unit
                            : plan.isOnScale ? std::min(unit, 4.0)
                                             : usualStrength;
    const Eigen::Vector2d meant(0, strength);
    const Eigen::Vector2d precisions(isSurvival ? held
                                     : isNumber ? 0
                                                : pull / 9,
                                     plan.slope ? held
                                                : pull / std::pow(std::max(strength, usualStrength) / 2, 2));
    Eigen::Vector2d line(0, plan.slope ? strength : 0);
    Eigen::Matrix2d covariance = climbLine(*likelihood, design, meant, precisions, line);
    if (isNumber)
        covariance *= (response - design * line).squaredNorm() / std::max(1, cases.size() - 2);

    Eigen::Matrix2d back;
    back << y.spread, -x.mean / unit, 0, 1 / unit;
    line = back * line;
    covariance = back * covariance * back.transpose();
    return {y.mean + line[0],
            plan.slope.value_or(line[1]),
            {covariance(0, 0), covariance(0, 1), covariance(1, 1)}};
}

} // namespace hunch
