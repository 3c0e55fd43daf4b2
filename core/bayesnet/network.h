#pragma once

#include "core/base/fingerprint.h"
#include "core/base/result.h"

#include <limits>
#include <map>
#include <optional>
#include <span>

namespace hunch {

/// The confidence of a row whose probabilities are fixed.
inline constexpr double fixedConfidence = std::numeric_limits<double>::infinity();
/// The confidence of each row of a file that has no counts.
inline constexpr double defaultConfidence = 20;

/// Limits that every reader and editor holds to.
inline constexpr int mostNodes = 20'000;
inline constexpr int mostStates = 10'000;
inline constexpr std::size_t mostTableEntries = std::size_t(1) << 24;
inline constexpr std::size_t mostNetworkEntries = std::size_t(1) << 26;

struct NodePosition {
    double x = 0;
    double y = 0;

    bool operator==(const NodePosition &) const = default;
};

/// Causes that act independently: each gives the node a state, and the most severe one wins. With two
/// states this is the noisy-OR.
struct NoisyMax {
    /// For each parent, its states × the node's states: what it would cause if it acted alone.
    std::vector<std::vector<double>> effects;
    /// The node's distribution when no parent acts.
    std::vector<double> leak;
    /// Otherwise the last state is the most severe, and the first means "absent".
    bool firstStateIsSevere = false;

    bool operator==(const NoisyMax &) const = default;
};

enum class RankingRule { Mean, Lowest, Highest, Interpolated };

/// The few judgements that make a long table, where all states are in rising or falling order.
struct Ranking {
    RankingRule rule = RankingRule::Mean;
    /// For each parent. Negative where its later states bring the node's earlier ones.
    std::vector<double> weights;
    /// The standard deviation, where the node's states span 0 to 1.
    double spread = 0.2;
    /// For Interpolated: the rows in which every parent pulls down, and up.
    std::vector<double> lowRow;
    std::vector<double> highRow;

    bool operator==(const Ranking &) const = default;
};

/// A node's table as the expert stated it, before a suggestion from the cases was accepted.
struct StatedTable {
    /// By name. An editor renames them along with the nodes.
    std::vector<std::string> parents;
    std::vector<double> probabilities;
    std::vector<double> confidence;
    /// The rows that suggestions changed, ascending. Empty if one changed the arcs.
    std::vector<int> changedRows;

    bool operator==(const StatedTable &) const = default;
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
    /// The rows that nobody has filled in yet, ascending. They hold a guess that inference uses.
    std::vector<int> unfilledRows;
    /// What the table was made from. Whoever changes the table in another way resets it.
    std::optional<NoisyMax> noisyMax;
    /// The bounds are suggestedBounds() of the cases, so each fold derives its own.
    bool boundsFromCases = false;
    /// Present once a suggestion was accepted. Folds use it in place of the table.
    std::optional<StatedTable> asStated;
    /// Its file had no counts, and some row still rests on defaultConfidence. No interval may come from that.
    bool confidenceAssumed = false;
    /// The judgements last given. The table may have been edited since.
    std::optional<Ranking> ranking;
    /// Empty, or for each entry the part of its count that adopted cases gave. No case may count twice.
    std::vector<double> casesAdded;
    /// From 1; 0 for none. No arc is proposed from a later tier to an earlier one.
    int tier = 0;
    /// The user has said that no column holds it.
    bool unmeasured = false;

    int stateCount() const { return int(states.size()); }
    int rowCount() const { return int(confidence.size()); }
    std::span<double> row(int index)
    {
        return std::span(probabilities).subspan(index * states.size(), states.size());
    }
    std::span<const double> row(int index) const
    {
        return std::span(probabilities).subspan(index * states.size(), states.size());
    }
    bool isFixed(int index) const { return confidence[index] == fixedConfidence; }
    bool lacksConfidence(int index) const
    {
        return confidenceAssumed && confidence[index] == defaultConfidence;
    }

    bool operator==(const Node &) const = default;
};

/// The names of a parent and its child.
using NamedArc = std::pair<std::string, std::string>;

/// Findings that are kept under a name.
struct Scenario {
    std::string name;
    /// By node and state, the likelihood of what was seen. A state that is left out is ruled out.
    std::map<std::string, std::map<std::string, double>> findings;

    bool operator==(const Scenario &) const = default;
};

struct Network {
    std::string name;
    std::vector<Node> nodes;
    /// The node of interest in a project without data, by name. With data, the outcome's column decides.
    std::string outcome;
    /// Arcs that the cases may not propose, and arcs that they may not question.
    std::vector<NamedArc> forbidden;
    std::vector<NamedArc> required;
    std::vector<Scenario> scenarios;

    int nodeCount() const { return int(nodes.size()); }
    int arcCount() const;
    std::vector<std::string> nodeNames() const;
    /// The exact name, or else the only one that differs in letter case alone.
    std::optional<int> findNode(std::string_view nodeName) const;
    /// Of what it states; layout and notes do not count.
    Fingerprint fingerprint() const;
    bool operator==(const Network &) const = default;
};

/// The number of rows that these parents give a table; SIZE_MAX if that overflows.
std::size_t rowsForParents(const Network &network, const std::vector<int> &parents);

/// The state of each of the node's parents in one row of its table.
std::vector<int> parentStatesOfRow(const Network &network, int node, int row);

std::vector<std::string> parentNamesOf(const Network &network, const Node &node);

/// "CA125 ≥ 200", "Menopause = yes".
std::string describeState(const Node &node, int state);

/// "Age = old, Menopause = yes"; empty for a node without parents.
std::string describeRow(const Network &network, int node, int row);

/// Parents before children. A cycle is an error that gives its path.
Result<std::vector<int>> parentsFirst(const Network &network);

/// For each node, whether it is one of these or an ancestor of one.
std::vector<bool> withAncestors(const Network &network, const std::vector<int> &nodes);

/// Checks everything that the comments above promise, and the limits. All other functions rely on it.
Result<> validate(const Network &network);

/// For each state from the mildest on, the chance of that state or a milder one.
std::vector<double> atMostAsSevere(std::span<const double> distribution, bool firstStateIsSevere);

/// The table that noisy-MAX parameters stand for. Their sizes must fit the node and its parents.
std::vector<double> expandNoisyMax(const NoisyMax &causes);

/// The same variables and arcs with every count 1.
Network withFlatCounts(Network network);

} // namespace hunch
