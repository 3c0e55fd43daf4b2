#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/bayesnet/case_tables.h"
#include "core/bayesnet/network_files.h"
#include "core/bayesnet/sampling.h"
#include "core/bayesnet/structure/arc_search.h"
#include "core/table/data_source.h"
#include "tests/support/places.h"

#include <benchmark/benchmark.h>

namespace hunch {
namespace {

constexpr int benchedCases = 100'000;

using NetworkWork = void (*)(benchmark::State &, const Network &);

/// One finding: the last node's first possible state.
void allMarginals(benchmark::State &state, const Network &network)
{
    const std::vector<double> prior = marginals(network).value().back();
    Findings findings(network.nodes.size(), unknownState);
    findings.back() = int(std::ranges::find_if(prior, [](double p) { return p > 0; }) - prior.begin());
    for ([[maybe_unused]] auto round : state)
        benchmark::DoNotOptimize(marginals(network, findings));
}

void drawingCases(benchmark::State &state, const Network &network)
{
    for ([[maybe_unused]] auto round : state)
        benchmark::DoNotOptimize(sampleCases(network, benchedCases, Seed()));
    state.SetItemsProcessed(state.iterations() * benchedCases);
}

/// From the CSV of the nodes without children to the CSV of every other node's posterior.
void posteriorsOfCases(benchmark::State &state, const Network &network)
{
    std::vector<int> targets;
    for (const Node &node : network.nodes)
        targets.insert(targets.end(), node.parents.begin(), node.parents.end());
    std::ranges::sort(targets);
    targets.erase(std::ranges::unique(targets).begin(), targets.end());
    Network renamed = network;
    for (const int target : targets)
        renamed.nodes[target].name = fmt::format("unseen {}", target);
    const std::string table = csvText(sampledCasesTable(renamed, benchedCases, Seed()));
    for ([[maybe_unused]] auto round : state) {
        Notices notices;
        const CaseStates cases = findingsInTable(network, readDatasetBytes(table).value(), notices).value();
        const CasePosteriors posteriors = casePosteriors(network, cases, targets).value();
        for (int first = 0; first < benchedCases; first += 200)
            benchmark::DoNotOptimize(posteriorCsvRows(posteriors, first, 200));
    }
    state.SetItemsProcessed(state.iterations() * benchedCases);
}

/// With its resamples, from no arcs. The tiers are those of networks_pyagrum.py.
void seekingArcs(benchmark::State &state, const Network &network)
{
    const std::vector<int> order = parentsFirst(network).value();
    std::vector<int> depths(order.size());
    for (const int node : order) {
        for (const int parent : network.nodes[node].parents)
            depths[node] = std::max(depths[node], depths[parent] + 1);
    }
    std::vector<int> byDepth = indicesBelow(order.size());
    std::ranges::stable_sort(byDepth, {}, [&](int node) { return depths[node]; });
    Network blank = withoutArcs(network, arcsOf(network));
    for (int place = 0; const int node : byDepth)
        blank.nodes[node].tier = 1 + 4 * place++ / network.nodeCount();
    const CaseStates cases = sampleCases(network, 300, Seed());
    for ([[maybe_unused]] auto round : state)
        benchmark::DoNotOptimize(proposeArcs(blank, cases, Seed()));
}

void onCorpusNetwork(benchmark::State &state, NetworkWork work, const std::string &name)
{
    Notices notices;
    const Result<Network> network = readNetwork(test::corpusFolder() / "networks" / (name + ".bif"), notices);
    setThreadLimit(1);
    if (network)
        work(state, *network);
    else
        state.SkipWithError("it needs the corpus");
}

void addNetworkBenchmarks(const std::string &title, NetworkWork work, const std::vector<std::string> &names)
{
    for (const std::string &name : names)
        benchmark::RegisterBenchmark(fmt::format("{}/{}", title, name).c_str(), onCorpusNetwork, work, name)
            ->Unit(benchmark::kMillisecond);
}

} // namespace
} // namespace hunch

int main(int argumentCount, char **arguments)
{
    using namespace hunch;
    addNetworkBenchmarks("marginals", allMarginals, {"andes", "pathfinder", "pigs", "munin1"});
    addNetworkBenchmarks("sampling", drawingCases, {"alarm"});
    addNetworkBenchmarks("cases", posteriorsOfCases, {"alarm", "hepar2"});
    addNetworkBenchmarks("arcs", seekingArcs, {"alarm", "child", "insurance"});
    benchmark::Initialize(&argumentCount, arguments);
    benchmark::RunSpecifiedBenchmarks();
}
