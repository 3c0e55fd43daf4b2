// Graphviz's DOT: the drawing alone.

#include "core/bayesnet/formats/formats.h"
#include "core/bayesnet/formats/statements.h"

namespace hunch {

std::string dotText(const Network &network)
{
    std::string text =
        fmt::format("digraph {} {{\n    node [shape=box, style=rounded];\n", quotedForNetwork(network.name));
    for (const Node &node : network.nodes) {
        text += fmt::format("    {} [label={}", quotedForNetwork(node.name),
                            quotedForNetwork(node.label.empty() ? node.name : node.label));
        if (node.position)
            text += fmt::format(", pos=\"{:.0f},{:.0f}\"", node.position->x, 0 - node.position->y);
        text += "];\n";
    }
    for (const Node &node : network.nodes) {
        for (const int parent : node.parents)
            text += fmt::format("    {} -> {};\n", quotedForNetwork(network.nodes[parent].name),
                                quotedForNetwork(node.name));
    }
    return text + "}\n";
}

} // namespace hunch
