#pragma once

#include "core/knowledge/knowledge_kind.h"

namespace hunch {

/// The largest group of networks with the same nodes, states and arcs, in whatever order; of equal groups,
/// the first. Each row is the mean of their rows, weighted by confidence, and has their mean confidence.
Network pooledNetwork(const std::vector<const Network *> &networks);

/// Each node's parents and states, and the rows of its table.
std::vector<AuthorStatement> networkStatements(const Network &network);

} // namespace hunch
