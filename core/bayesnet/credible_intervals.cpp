#include "core/base/parallel.h"
#include "core/bayesnet/analysis.h"
#include "core/bayesnet/sampling.h"
#include "core/bayesnet/updating.h"

#include <boost/math/special_functions/beta.hpp>

#include <algorithm>
#include <map>

namespace hunch {

namespace {

constexpr int mostIntervalDraws = 1000;
constexpr int fewestIntervalDraws = 100;
/// Draws are cut down to fit this many multiplications a case. The number of cases plays no part, so that
/// a case gets the same interval in any company.
constexpr double intervalWorkBudget = 1e8;
constexpr std::size_t mostDrawnValues = std::size_t(1) << 23;

/// The first of each set of equal cases, and which of those each case is. Discrete cases repeat often.
std::pair<std::vector<int>, std::vector<int>> distinctCases(const CaseStates &cases)
{
    std::map<Findings, int> indices;
    std::vector<int> distinct;
    std::vector<int> indexOfCase;
    for (int row = 0; row < cases.caseCount; ++row) {
        const auto [found, isNew] = indices.emplace(findingsOfCase(cases, row), int(distinct.size()));
        indexOfCase.push_back(found->second);
        if (isNew)
            distinct.push_back(row);
    }
    return {std::move(distinct), std::move(indexOfCase)};
}

CredibleInterval centralInterval(std::span<float> draws)
{
    const auto tail = std::ptrdiff_t(0.025 * double(draws.size()));
    std::nth_element(draws.begin(), draws.begin() + tail, draws.end());
    const double low = draws[tail];
    std::nth_element(draws.begin() + tail, draws.end() - 1 - tail, draws.end());
    return {low, *(draws.end() - 1 - tail)};
}

struct IntervalSampler {
    const Network &network;
    CaseQuery query;
    /// For each node, whether its table bears on the answer.
    std::vector<bool> relevant;
    int draws = 0;
    Seed seed;

    /// (cases × states) × draws.
    Result<std::vector<float>> drawPosteriors(const CaseStates &cases, int states, const Task &task) const
    {
        constexpr int batches = 4;
        std::vector<float> values(std::size_t(cases.caseCount) * states * draws);
        HUNCH_CHECK(parallelTry(batches, [&](int batch) -> Result<> {
            Network drawn = network;
            for (int draw = batch * draws / batches; draw < (batch + 1) * draws / batches; ++draw) {
                for (int node = 0; node < network.nodeCount(); ++node) {
                    Random random(seed.child("draw", std::uint64_t(draw) * mostNodes + node));
                    if (relevant[node])
                        drawTable(network.nodes[node], random, drawn.nodes[node].probabilities);
                }
                drawn = withNothingImpossible(std::move(drawn));
                HUNCH_TRY(const CasePosteriors posteriors, query.run(drawn, cases, task));
                for (std::size_t i = 0; i < posteriors.probabilities.size(); ++i)
                    values[i * draws + draw] = float(posteriors.probabilities[i]);
            }
            return {};
        }));
        return values;
    }
};

Result<IntervalSampler> intervalSampler(const Network &network, const CaseStates &cases, int node, Seed seed,
                                        const Task &task)
{
    constexpr double workOfDrawingAnEntry = 30;
    HUNCH_TRY(CaseQuery query, CaseQuery::plan(network, cases, {node}, task));
    std::vector<int> lowest{node};
    for (int other = 0; other < network.nodeCount(); ++other) {
        if (!cases.byNode[other].empty())
            lowest.push_back(other);
    }
    std::vector<bool> relevant = withAncestors(network, lowest);
    double work = query.work();
    for (int other = 0; other < network.nodeCount(); ++other)
        work +=
            relevant[other] ? workOfDrawingAnEntry * double(network.nodes[other].probabilities.size()) : 0;
    const int draws =
        int(std::clamp<double>(intervalWorkBudget / work, fewestIntervalDraws, mostIntervalDraws));
    return IntervalSampler{network, std::move(query), std::move(relevant), draws, seed};
}

} // namespace

CredibleInterval entryInterval(double probability, double confidence)
{
    namespace policies = boost::math::policies;
    using Quiet = policies::policy<policies::promote_double<false>, policies::digits10<9>,
                                   policies::evaluation_error<policies::ignore_error>,
                                   policies::overflow_error<policies::ignore_error>,
                                   policies::domain_error<policies::ignore_error>>;
    // Beyond these the interval is narrower than anything shown.
    if (confidence > 1e10 || probability < 1e-12 || probability > 1 - 1e-12)
        return {probability, probability};
    const double cases = std::max(drawingConfidence(confidence), 1e-3);
    const auto quantile = [&](double share) {
        const double value =
            boost::math::ibeta_inv(probability * cases, (1 - probability) * cases, share, Quiet());
        return std::isfinite(value) ? value : probability;
    };
    constexpr double level = 0.95;
    return {quantile((1 - level) / 2), quantile((1 + level) / 2)};
}

Result<std::vector<CredibleInterval>> credibleIntervals(const Network &network, const CaseStates &cases,
                                                        int node, Seed seed, const Task &task)
{
    const int states = network.nodes[node].stateCount();
    const auto [distinct, indexOfCase] = distinctCases(cases);
    HUNCH_TRY(const IntervalSampler sampler, intervalSampler(network, cases, node, seed, task));
    for (int other = 0; other < network.nodeCount(); ++other) {
        if (sampler.relevant[other] && network.nodes[other].confidenceAssumed)
            return std::vector<CredibleInterval>();
    }
    const std::size_t sliceSize = std::max<std::size_t>(1, mostDrawnValues / sampler.draws / states);
    std::vector<CredibleInterval> ofDistinct;
    for (std::size_t first = 0; first < distinct.size(); first += sliceSize) {
        const CaseStates slice =
            cases.subset(std::span(distinct).subspan(first, std::min(sliceSize, distinct.size() - first)));
        HUNCH_TRY(std::vector<float> values, sampler.drawPosteriors(slice, states, task));
        for (std::size_t start = 0; start < values.size(); start += sampler.draws)
            ofDistinct.push_back(centralInterval(std::span(values).subspan(start, sampler.draws)));
    }
    std::vector<CredibleInterval> intervals;
    for (const int index : indexOfCase)
        std::copy_n(&ofDistinct[std::size_t(index) * states], states, std::back_inserter(intervals));
    return intervals;
}

Result<std::vector<CredibleInterval>> credibleIntervals(const Network &network, const Findings &findings,
                                                        int node, Seed seed, const Task &task)
{
    HUNCH_CHECK(marginals(network, findings, {node}, task));
    return credibleIntervals(network, singleCase(findings, network.nodeCount()), node, seed, task);
}

} // namespace hunch
