#pragma once

#include "core/base/fingerprint.h"
#include "core/base/result.h"

#include <limits>
#include <memory>
#include <optional>

namespace hunch {

/// The confidence of a row whose probabilities are fixed.
inline constexpr double fixedConfidence = std::numeric_limits<double>::infinity();
/// The confidence of each row of a file that has no counts.
inline constexpr double defaultConfidence = 20;

struct NodePosition {
    double x = 0;
    double y = 0;

    bool operator==(const NodePosition &) const = default;
};

/// A discrete variable with its table. Rows follow the parents' states, the last parent fastest.
/// A row's Dirichlet counts are its probabilities times its confidence.
struct Node {
    /// Unique in the network.
    std::string name;
    /// A caption, where it differs from the name.
    std::string label;
    std::vector<std::string> states;
    /// Empty, or states + 1 ascending bounds of intervals, lower bound included. The ends may be infinite.
    std::vector<double> bounds;
    std::vector<int> parents;
    /// rows × states; each row sums to 1.
    std::vector<double> probabilities;
    /// For each row: "as sure as having seen this many cases".
    std::vector<double> confidence;
    /// The centre on the canvas, y downwards.
    std::optional<NodePosition> position;
    /// Where the numbers come from.
    std::string note;
    /// The column that it binds to, where that is not the one with its name.
    std::string column;

    int stateCount() const { return int(states.size()); }
    int rowCount() const { return int(confidence.size()); }
    bool operator==(const Node &) const = default;
};

struct Network {
    std::string name;
    std::vector<Node> nodes;

    int nodeCount() const { return int(nodes.size()); }
    int arcCount() const;
    std::optional<int> findNode(std::string_view nodeName) const;
    /// Of what it states; layout and notes do not count.
    Fingerprint fingerprint() const;
    bool operator==(const Network &) const = default;
};

/// The same variables and arcs with every count 1.
Network withFlatCounts(Network network);

} // namespace hunch
