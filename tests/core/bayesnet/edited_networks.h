#pragma once

#include "core/bayesnet/editing/arcs.h"
#include "core/bayesnet/editing/counts.h"
#include "core/bayesnet/editing/nodes.h"
#include "tests/support/results.h"

#include <gmock/gmock.h>

namespace hunch::test {

/// The counts of 100 cases: 20 are ill, and 15 of those and 8 of the others test positive.
inline Network illnessAndTest()
{
    Network network{.nodes = {blankNode("Illness"), blankNode("Test", {"negative", "positive"})}};
    network = valueOf(withArc(network, {0, 1}));
    setRows(network.nodes[0], {valueOf(rowFromCounts({80, 20}))});
    setRows(network.nodes[1], {valueOf(rowFromCounts({72, 8})), valueOf(rowFromCounts({5, 15}))});
    return network;
}

inline std::vector<double> countsOf(const Node &node)
{
    std::vector<double> counts = node.probabilities;
    for (std::size_t entry = 0; entry < counts.size(); ++entry)
        counts[entry] *= node.confidence[entry / node.states.size()];
    return counts;
}

inline testing::Matcher<const std::vector<double> &> nearEach(const std::vector<double> &expected)
{
    return testing::Pointwise(testing::DoubleNear(1e-9), expected);
}

} // namespace hunch::test
