#include "app/network_options.h"

#include "app/author_options.h"
#include "core/base/files.h"
#include "core/bayesnet/network_files.h"
#include "core/project/project_file.h"

namespace hunch {

std::vector<Option> withNetworkOptions(std::vector<Option> own)
{
    own.insert(
        own.begin(),
        {.name = "NETWORK", .help = "A BIF, XMLBIF, NET, XDSL or DNE file, or a project", .required = true});
    own.push_back({"--network-encoding", "NAME", "The network file's encoding, such as windows-1252"});
    own.push_back(authorOption());
    return own;
}

Result<Network> readNetworkArgument(const Invocation &call)
{
    const Path file = call.text("NETWORK");
    if (fileType(file) == "hunch") {
        HUNCH_TRY(ProjectFile opened, readProject(file));
        HUNCH_CHECK(chooseAuthor(call, opened.project.knowledge, "network"));
        if (opened.project.knowledge.edited<Network>()->nodes.empty())
            return fail("{}: the project has no network.", file.string());
        return *opened.project.knowledge.edited<Network>();
    }
    Notices notices;
    HUNCH_TRY(Network network, readNetwork(file, notices, call.text("--network-encoding")));
    call.notify(notices);
    return network;
}

} // namespace hunch
