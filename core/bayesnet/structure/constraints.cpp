#include "core/bayesnet/structure/constraints.h"

#include "core/bayesnet/stated_tables.h"

#include <algorithm>

namespace hunch {

NamedArc namesOfArc(const Network &network, Arc arc)
{
    return {network.nodes[arc.parent].name, network.nodes[arc.child].name};
}

bool isArcAllowed(const Network &network, Arc arc)
{
    const int childTier = network.nodes[arc.child].tier;
    return (childTier <= 0 || network.nodes[arc.parent].tier <= childTier) &&
           (network.forbidden.empty() ||
            std::ranges::count(network.forbidden, namesOfArc(network, arc)) == 0);
}

bool isArcRequired(const Network &network, Arc arc)
{
    return std::ranges::count(network.required, namesOfArc(network, arc)) > 0;
}

Network withArcForbidden(Network network, Arc arc)
{
    const NamedArc names = namesOfArc(network, arc);
    std::erase(network.required, names);
    std::erase(network.forbidden, names);
    network.forbidden.push_back(names);
    return withoutArcs(std::move(network), {arc});
}

Result<Network> withArcRequired(Network network, Arc arc)
{
    const NamedArc names = namesOfArc(network, arc);
    std::erase(network.forbidden, names);
    if (!isArcAllowed(network, arc))
        return fail("{} is in a later tier than {}, so that arc cannot be required. Change a tier.",
                    names.first, names.second);
    if (!isArcRequired(network, arc))
        network.required.push_back(names);
    return hasArc(network, arc) ? network : withArc(std::move(network), arc);
}

Result<Network> withArcAccepted(Network network, Arc arc)
{
    if (!isArcAllowed(network, arc))
        return fail("Your tiers or forbidden arcs rule out {} → {}.", network.nodes[arc.parent].name,
                    network.nodes[arc.child].name);
    rememberStatedTable(network, arc.child);
    return withArc(std::move(network), arc);
}

} // namespace hunch
