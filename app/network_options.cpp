#include "app/network_options.h"

#include "app/author_options.h"
#include "core/base/files.h"
#include "core/base/names.h"
#include "core/bayesnet/network_files.h"
#include "core/project/project_file.h"
#include "core/workflow/network/network_learning.h"

namespace hunch {

std::vector<Option> withNetworkOptions(std::vector<Option> own)
{
    own.insert(own.begin(),
               {.name = "NETWORK",
                .help = "A BIF, XMLBIF, NET, XDSL or DNE file, a project, or a model of the learner network",
                .required = true});
    own.push_back({"--network-encoding", "NAME", "The network file's encoding, such as windows-1252"});
    own.push_back(authorOption());
    own.push_back({"--chance-only", "", "Leave out the file's decision and utility nodes", Arity::Flag});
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
    if (fileType(file) == "hunch-model" || fileType(file) == "json") {
        HUNCH_TRY(Network network, readNetworkOfModel(file));
        call.notify({"This is the model's network: its counts include the cases that it was trained on."});
        return network;
    }
    Notices notices;
    HUNCH_TRY(Network network,
              readNetwork(file, notices, call.text("--network-encoding"), call.has("--chance-only")));
    call.notify(notices);
    return network;
}

Result<int> nodeNamed(const Network &network, const std::string &name)
{
    if (const std::optional<int> node = network.findNode(name))
        return *node;
    return fail("The network has no node \"{}\".{}", name, didYouMean(name, network.nodeNames()));
}

} // namespace hunch
