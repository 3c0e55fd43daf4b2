#include "app/network_options.h"
#include "app/output_guard.h"
#include "core/base/json.h"
#include "core/bayesnet/sampling.h"

namespace hunch {
namespace {

Result<> runSample(const Invocation &call)
{
    constexpr std::int64_t mostSampledCells = 100'000'000;
    HUNCH_TRY(const Seed seed, call.seed());
    if (call.wantsJson() && !call.has("--out"))
        return failUsage("The cases are written as CSV. With --json, name their file with --out.");
    HUNCH_TRY(const Network network, readNetworkArgument(call));
    HUNCH_TRY(const auto given, call.integer("--cases", 1, mostSampledCells / network.nodeCount()));
    const int count = int(given.value_or(1000));
    const OutputTable cases = sampledCasesTable(network, count, seed);
    if (call.has("--out")) {
        HUNCH_CHECK(checkReplacesCases(call, call.text("--out"), cases));
        HUNCH_CHECK(writeTable(call.text("--out"), cases));
    } else {
        call.print(csvText(cases));
    }
    if (call.wantsJson())
        call.printJson({{"cases", count}});
    return {};
}

} // namespace

Command sampleCommand()
{
    return {"sample", "Draw cases from a network, as CSV",
            withNetworkOptions({{"--cases", "N", "How many cases to draw (1000)"},
                                {"--out", "FILE", "Write a .csv, .tsv or .xlsx file instead of printing"}}),
            runSample};
}

} // namespace hunch
