#include "core/learners/blend/mixture.h"

#include "core/base/json.h"

#include <numeric>

namespace hunch {
namespace {

/// The expected weights count as this many cases.
constexpr double imaginedCases = 3;
constexpr double leastWeight = 0.02;
/// Beyond this, members that all call a case nearly certain do not disagree in any way that matters.
constexpr double surestMember = 1e-3;

std::vector<double> sharesOf(std::vector<double> amounts)
{
    const double total = std::reduce(amounts.begin(), amounts.end());
    for (double &amount : amounts)
        amount /= total;
    return amounts;
}

/// Cases × members: the probability that each gave to what happened.
Matrix memberLikelihoods(std::span<const LogOdds> outOfFold, std::span<const int> outcomes)
{
    Matrix likelihoods(int(outcomes.size()), int(outOfFold.size()));
    for (int m = 0; m < likelihoods.columns(); ++m) {
        const Predictions predictions = probabilitiesOf(outOfFold[m]);
        for (int i = 0; i < likelihoods.rows(); ++i)
            likelihoods(i, m) = predictions.row(i)[outcomes[i]] + 1e-4;
    }
    return likelihoods;
}

/// The posterior mode under a Dirichlet prior, by EM.
std::vector<double> mixtureWeights(const Matrix &likelihoods, const std::vector<double> &expected)
{
    std::vector<double> weights = expected;
    for (int iteration = 0; iteration < 200; ++iteration) {
        std::vector<double> support(weights.size());
        for (int i = 0; i < likelihoods.rows(); ++i)
            addScaled(support, 1 / dot(likelihoods.row(i), weights), likelihoods.row(i));
        for (std::size_t m = 0; m < weights.size(); ++m)
            weights[m] = (weights[m] * support[m] + imaginedCases * expected[m]) /
                         (likelihoods.rows() + imaginedCases);
    }
    return weights;
}

std::array<LogOdds, 1> pooled(std::span<const LogOdds> members, std::span<const double> weights)
{
    Predictions mean(members.front().rows(), members.front().columns());
    for (std::size_t m = 0; m < members.size(); ++m)
        addScaled(mean.probabilities, weights[m], probabilitiesOf(members[m]).probabilities);
    return {logOddsOf(mean, 1e-6)};
}

Calibration::Prior nearlyCalibrated(int classes, double slopeSpread, double interceptSpread)
{
    return {{{1, slopeSpread}}, std::vector(classes, Belief{0, interceptSpread})};
}

double boundedLogit(double probability, double least)
{
    probability = std::clamp(probability, least, 1 - least);
    return std::log(probability / (1 - probability));
}

/// For each case and class, in the order of Predictions::probabilities.
std::vector<double> varianceAmong(std::span<const LogOdds> members, std::span<const double> weights)
{
    std::vector<double> means(members.front().values().size());
    std::vector<double> squares(means.size());
    for (std::size_t m = 0; m < members.size(); ++m) {
        const Predictions predictions = probabilitiesOf(members[m]);
        for (std::size_t place = 0; place < means.size(); ++place) {
            const double logit = boundedLogit(predictions.probabilities[place], surestMember);
            means[place] += weights[m] * logit;
            squares[place] += weights[m] * logit * logit;
        }
    }
    for (std::size_t place = 0; place < means.size(); ++place)
        squares[place] -= means[place] * means[place];
    return squares;
}

/// How the log-odds of one class against the rest change with the calibration's slope and intercepts.
std::vector<double> logitGradient(std::span<const double> scores, std::span<const double> probabilities,
                                  int k)
{
    std::vector<double> rest(probabilities.begin(), probabilities.end());
    for (double &probability : rest)
        probability += 1e-12;
    rest[k] = 1e-300;
    rest = sharesOf(std::move(rest));
    std::vector<double> gradient{scores[k] - dot(rest, scores)};
    for (int other = 0; other < std::ssize(rest); ++other)
        gradient.push_back((other == k) - rest[other]);
    return gradient;
}

} // namespace

Mixture Mixture::fit(std::span<const LogOdds> outOfFold, std::span<const int> outcomes,
                     std::span<const double> expected)
{
    std::vector<double> weights =
        mixtureWeights(memberLikelihoods(outOfFold, outcomes), sharesOf({expected.begin(), expected.end()}));
    std::ranges::replace_if(weights, [](double weight) { return weight < leastWeight; }, 0);
    Mixture mixture{.weights = sharesOf(std::move(weights))};
    const std::array scores = pooled(outOfFold, mixture.weights);
    const int classes = scores.front().columns();
    mixture.calibration = Calibration::fit(scores, outcomes, nearlyCalibrated(classes, 0.25, 0.1));
    // The prior that steadies the estimate must not also narrow its interval.
    mixture.covariance =
        mixture.calibration.covariance(scores, outcomes, nearlyCalibrated(classes, 0.4, 0.6));
    return mixture;
}

Predictions Mixture::predict(std::span<const LogOdds> members) const
{
    return probabilitiesOf(calibration.apply(pooled(members, weights)));
}

Predictions Mixture::predictWithIntervals(std::span<const LogOdds> members) const
{
    const std::array scores = pooled(members, weights);
    Predictions predictions = probabilitiesOf(calibration.apply(scores));
    const std::vector<double> disagreement = varianceAmong(members, weights);
    for (int i = 0; i < predictions.size(); ++i) {
        for (int k = 0; k < predictions.classCount; ++k) {
            const std::vector<double> gradient = logitGradient(scores.front().row(i), predictions.row(i), k);
            const double variance =
                disagreement[predictions.low.size()] + dot(gradient, product(covariance, gradient));
            const double reach = 1.96 * std::sqrt(std::max(0.0, variance));
            const double probability = predictions.row(i)[k];
            const double logit = boundedLogit(probability, 1e-15);
            predictions.low.push_back(std::min(probability, 1 / (1 + std::exp(reach - logit))));
            predictions.high.push_back(std::max(probability, 1 / (1 + std::exp(-reach - logit))));
        }
    }
    return predictions;
}

Json Mixture::toJson() const
{
    return {{"weights", weights},
            {"calibration", calibration.toJson()},
            {"covariance", matrixToJson(covariance)}};
}

Result<Mixture> Mixture::fromJson(const Json &json, int memberCount, int classCount)
{
    Mixture mixture;
    HUNCH_TRY(mixture.weights, numbersFromJson(json.at("weights"), memberCount));
    if (mixture.weights.empty() || std::ranges::min(mixture.weights) <= 0)
        return fail("The file is damaged: its members have no weight.");
    HUNCH_TRY(mixture.calibration, Calibration::fromJson(json.at("calibration"), 1, classCount));
    HUNCH_TRY(mixture.covariance, matrixFromJson(json.at("covariance"), classCount + 1, classCount + 1));
    return mixture;
}

} // namespace hunch
