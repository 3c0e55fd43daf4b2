#pragma once

#include "core/bayesnet/editing/table_rows.h"

namespace hunch {

/// A node without parents whose one row is not yet filled in.
Node blankNode(std::string name, std::vector<std::string> states = {"no", "yes"});

/// `wanted` if it is not taken, whatever the letter case; otherwise "wanted 2", "wanted 3", …
std::string freeName(const std::vector<std::string> &taken, const std::string &wanted);

/// The node comes last, under a free name.
Result<Network> withNode(Network network, Node node);

/// Their children's rows are pooled, as by withoutArcs().
Network withoutNodes(Network network, const std::vector<int> &nodes);

Result<Network> withNodeRenamed(Network network, int node, std::string_view name);

/// Keeps a scenario's finding through a change of name.
template <typename Value>
void renameKey(std::map<std::string, Value> &byName, const std::string &from, const std::string &to)
{
    if (auto entry = byName.extract(from))
        byName[to] = std::move(entry.mapped());
}

/// The nodes as text for the clipboard, with their whole tables.
std::string copiedNodes(const Network &network, const std::vector<int> &nodes);

/// The copies come last, centred on `centre`. An arc from a node that was not copied stays if the network has
/// a node of that name with the same states.
Result<Network> withPastedNodes(Network network, std::string_view copied, NodePosition centre);

/// For each node before an edit, its index after it, or -1.
std::vector<int> nodesAfterEdit(const Network &before, const Network &after);

} // namespace hunch
