#include "app/network_options.h"
#include "core/base/json.h"
#include "core/bayesnet/network_files.h"

namespace hunch {
namespace {

Result<> runConvert(const Invocation &call)
{
    HUNCH_TRY(const Network network, readNetworkArgument(call));
    Notices notices;
    HUNCH_CHECK(writeNetwork(network, call.text("OUT"), notices));
    call.notify(notices);
    if (call.wantsJson())
        call.printJson({{"nodes", network.nodeCount()}, {"arcs", network.arcCount()}, {"notices", notices}});
    return {};
}

} // namespace

Command convertCommand()
{
    return {"convert", "Write a network in another format",
            withNetworkOptions({{.name = "OUT",
                                 .help = "Its ending chooses the format: .net or .dne (which keep the "
                                         "counts), .bif, .xml, .xdsl or .dot",
                                 .required = true}}),
            runConvert};
}

} // namespace hunch
