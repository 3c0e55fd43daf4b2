#include "core/learners/blend/mixture.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/numerics/mixture.h"

namespace hunch {
namespace {

/// The odds that the knowledge helps, before any case is seen.
constexpr double oddsOfHelpfulKnowledge = 4;
/// The expected weights count as this many cases.
constexpr double imaginedCases = 3;
constexpr double leastMemberSlope = 0.02;
/// No member's probability counts as less, so that none can overrule the others by being certain.
constexpr double surestMember = 1e-4;

std::vector<double> sharesOf(std::vector<double> amounts)
{
    asRow(amounts) /= asRow(amounts).sum();
    return amounts;
}

/// Cases × members: the probability that each gave to what happened.
Matrix memberLikelihoods(std::span<const LogOdds> outOfFold, std::span<const int> outcomes)
{
    Matrix likelihoods(int(outcomes.size()), int(outOfFold.size()));
    for (int m = 0; m < likelihoods.cols(); ++m) {
        const Predictions predictions = probabilitiesOf(outOfFold[m]);
        for (int i = 0; i < likelihoods.rows(); ++i)
            likelihoods(i, m) = predictions.row(i)[outcomes[i]] + surestMember;
    }
    return likelihoods;
}

/// The weights of the best mean of probabilities.
std::vector<double> mixtureWeights(const Matrix &likelihoods, const std::vector<double> &expected)
{
    return mixtureShares(likelihoods, expected, imaginedCases, 50);
}

/// `trust` is shared evenly among the members with knowledge, and the rest among the others.
std::vector<double> weightsAtTrust(const std::vector<bool> &informed, double trust)
{
    return sharesOf(transformed(informed, [&](bool knows) {
        return (knows ? trust : 1 - trust) / double(std::ranges::count(informed, knows));
    }));
}

/// The chance that the knowledge helps: Bayes's rule between the members with it and those without.
double trustInKnowledge(const Matrix &likelihoods, const std::vector<bool> &informed)
{
    if (std::ranges::adjacent_find(informed, std::not_equal_to()) == informed.end())
        return 0.5;
    const auto logLikelihood = [&](double trust) {
        const std::vector<double> weights = mixtureWeights(likelihoods, weightsAtTrust(informed, trust));
        return (asRow(weights) * likelihoods.transpose()).array().log().sum();
    };
    const double logOdds = std::log(oddsOfHelpfulKnowledge) + logLikelihood(1) - logLikelihood(0);
    return std::clamp(1 / (1 + std::exp(-logOdds)), 0.01, 0.9);
}

/// What each member's slope is expected to be. The best mean of probabilities finds the good members but
/// follows chance among them, so it is met halfway.
std::vector<double> expectedSlopes(const MemberTrials &trials)
{
    const Matrix likelihoods = memberLikelihoods(trials.outOfFold, trials.outcomes);
    std::vector<double> slopes =
        weightsAtTrust(trials.informed, trustInKnowledge(likelihoods, trials.informed));
    asRow(slopes) += asRow(mixtureWeights(likelihoods, slopes));
    return sharesOf(std::move(slopes));
}

/// The sum of the slopes is then 1, give or take 0.4.
Calibration::Prior mixturePrior(std::span<const double> slopes, std::span<const double> base,
                                double interceptSpread)
{
    Calibration::Prior prior;
    for (const double slope : slopes)
        prior.slopes.push_back({slope, 0.4 * std::sqrt(slope)});
    for (const double share : base)
        prior.intercepts.push_back({share, interceptSpread});
    return prior;
}

std::vector<LogOdds> departures(std::span<const LogOdds> members, std::span<const double> base)
{
    std::vector<LogOdds> all;
    for (const LogOdds &member : members)
        all.emplace_back(logOddsOf(probabilitiesOf(member), surestMember).rowwise() - asRow(base));
    return all;
}

double boundedLogit(double probability, double least)
{
    probability = std::clamp(probability, least, 1 - least);
    return std::log(probability / (1 - probability));
}

/// For each case and class, in the order of Predictions::values.
std::vector<double> varianceAmong(std::span<const LogOdds> members, std::span<const double> weights)
{
    std::vector<double> means(members.front().size());
    std::vector<double> squares(means.size());
    for (std::size_t m = 0; m < members.size(); ++m) {
        const Predictions predictions = probabilitiesOf(members[m]);
        for (std::size_t place = 0; place < means.size(); ++place) {
            const double logit = boundedLogit(predictions.values[place], surestMember);
            means[place] += weights[m] * logit;
            squares[place] += weights[m] * logit * logit;
        }
    }
    asRow(squares) -= asRow(means).cwiseAbs2();
    return squares;
}

/// How one case's log-odds of class k against the rest change with the slopes and intercepts.
RowVector logitGradient(std::span<const LogOdds> sources, int row, std::span<const double> probabilities,
                        int k)
{
    RowVector rest = asRow(probabilities).array() + 1e-12;
    rest[k] = 1e-300;
    rest /= rest.sum();
    RowVector gradient(std::ssize(sources) + rest.size());
    for (int s = 0; s < std::ssize(sources); ++s)
        gradient[s] = sources[s](row, k) - rest.dot(sources[s].row(row));
    gradient.tail(rest.size()) = RowVector::Unit(rest.size(), k) - rest;
    return gradient;
}

} // namespace

std::pair<MemberMixture, std::vector<int>> MemberMixture::fit(const MemberTrials &trials)
{
    constexpr double steadyIntercept = 0.1;
    // The prior that steadies the estimate must not also narrow its interval.
    constexpr double openIntercept = 0.6;
    const std::vector<double> expected = expectedSlopes(trials);
    std::vector<LogOdds> all = departures(trials.outOfFold, trials.base);
    const std::vector<double> slopes =
        Calibration::fit(all, trials.outcomes, mixturePrior(expected, trials.base, steadyIntercept)).slopes;

    std::vector<int> kept;
    std::vector<LogOdds> sources;
    std::vector<double> keptExpected;
    for (int m = 0; m < std::ssize(slopes); ++m) {
        if (slopes[m] < std::min(leastMemberSlope, std::ranges::max(slopes)))
            continue;
        kept.push_back(m);
        sources.push_back(std::move(all[m]));
        keptExpected.push_back(expected[m]);
    }
    MemberMixture mixture{.base = trials.base};
    mixture.calibration =
        Calibration::fit(sources, trials.outcomes, mixturePrior(keptExpected, trials.base, steadyIntercept));
    mixture.covariance = mixture.calibration.covariance(
        sources, trials.outcomes, mixturePrior(keptExpected, trials.base, openIntercept));
    return {std::move(mixture), std::move(kept)};
}

void MemberMixture::measureSamplingVariance(std::span<const LogOdds> heldOut,
                                            std::span<const LogOdds> learned, std::span<const int> outcomes)
{
    const Predictions before = predict(heldOut);
    const Predictions after = predict(learned);
    // One imagined case with a variance of 1 stands in for real ones.
    double drawn = 0.5;
    double residuals = 0.5;
    for (int i = 0; i < before.size(); ++i) {
        const double probability = before.row(i)[outcomes[i]];
        const double residual = 1 - (probability + after.row(i)[outcomes[i]]) / 2;
        drawn += residual * (boundedLogit(after.row(i)[outcomes[i]], surestMember) -
                             boundedLogit(probability, surestMember));
        residuals += residual * residual;
    }
    samplingVariance = std::max(0.0, drawn / residuals);
}

std::vector<double> MemberMixture::weights() const
{
    return sharesOf(calibration.slopes);
}

Predictions MemberMixture::predict(std::span<const LogOdds> members) const
{
    return probabilitiesOf(calibration.apply(departures(members, base)));
}

Predictions MemberMixture::predictWithIntervals(std::span<const LogOdds> members) const
{
    const std::vector<LogOdds> sources = departures(members, base);
    Predictions predictions = probabilitiesOf(calibration.apply(sources));
    const std::vector<double> disagreement = varianceAmong(members, weights());
    for (int i = 0; i < predictions.size(); ++i) {
        for (int k = 0; k < predictions.width; ++k) {
            const RowVector gradient = logitGradient(sources, i, predictions.row(i), k);
            const double variance = std::max(samplingVariance, disagreement[predictions.low.size()]) +
                                    gradient.dot(gradient * covariance);
            const double reach = 1.96 * std::sqrt(std::max(0.0, variance));
            const double probability = predictions.row(i)[k];
            const double logit = boundedLogit(probability, 1e-15);
            predictions.low.push_back(std::min(probability, 1 / (1 + std::exp(reach - logit))));
            predictions.high.push_back(std::max(probability, 1 / (1 + std::exp(-reach - logit))));
        }
    }
    return predictions;
}

Json MemberMixture::toJson() const
{
    return {{"base", base},
            {"samplingVariance", samplingVariance},
            {"calibration", calibration.toJson()},
            {"covariance", valuesOf(covariance)}};
}

Result<MemberMixture> MemberMixture::fromJson(const Json &json, int memberCount, int classCount)
{
    const int size = memberCount + classCount;
    MemberMixture mixture{numbersFromJson(json.at("base"), classCount),
                          Calibration::fromJson(json.at("calibration"), memberCount, classCount),
                          matrixFromJson(json.at("covariance"), size, size), json.at("samplingVariance")};
    if (memberCount == 0 || std::ranges::min(mixture.calibration.slopes) <= 0)
        return fail("The file is damaged: its members have no weight.");
    return mixture;
}

} // namespace hunch
