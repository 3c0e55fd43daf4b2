#include "app/network_options.h"
#include "core/base/files.h"
#include "core/base/json.h"
#include "core/bayesnet/sampling.h"

namespace hunch {
namespace {

Result<> runSample(const Invocation &call)
{
    constexpr long mostSampledCells = 100'000'000;
    HUNCH_TRY(const Seed seed, call.seed());
    if (call.wantsJson() && !call.has("--out"))
        return failUsage("The cases are written as CSV. With --json, name their file with --out.");
    HUNCH_TRY(const Network network, readNetworkArgument(call));
    HUNCH_TRY(const auto given, call.integer("--cases", 1, mostSampledCells / network.nodeCount()));
    const int count = int(given.value_or(1000));
    const std::string text = sampledCasesCsv(network, count, seed);
    HUNCH_CHECK(call.task().proceed());
    if (call.has("--out"))
        HUNCH_CHECK(writeFile(call.text("--out"), text));
    else
        call.print(text);
    if (call.wantsJson())
        call.printJson({{"cases", count}});
    return {};
}

} // namespace

Command sampleCommand()
{
    return {"sample", "Draw cases from a network, as CSV",
            withNetworkOptions({{"--cases", "N", "How many cases to draw (1000)"},
                                {"--out", "FILE", "Write this file instead of printing"}}),
            runSample};
}

} // namespace hunch
