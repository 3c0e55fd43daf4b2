#pragma once

#include "core/bayesnet/inference.h"
#include "core/cases/cases.h"

namespace hunch {

enum class NodeRole { Input, Outcome, Intermediate };

/// How one node reads the cases.
struct NodeBinding {
    NodeRole role = NodeRole::Intermediate;
    /// An input's feature.
    int feature = -1;
    /// For each value of a category, or each class of the outcome: its state, or unknownState.
    std::vector<int> stateOfValue;
    /// For a column of numbers: the node's bounds or, failing those, the intervals that its states name.
    std::vector<double> bounds;
    /// For a column of numbers without bounds: the number that each state stands for.
    std::vector<double> codes;

    /// The state for a cell of Cases. A blank, or a value that no state matches, is unknownState.
    int stateOf(float value) const;
};

struct BindingMismatch {
    /// -1 when it concerns the whole network.
    int node = -1;
    std::string message;
    /// Knowledge would be lost, so training refuses it. Anything else is a notice.
    bool isError = false;
};

struct NetworkBinding {
    /// One a node.
    std::vector<NodeBinding> nodes;
    /// -1 when no node stands for the outcome.
    int outcomeNode = -1;
    std::vector<BindingMismatch> mismatches;
    /// The classes are mere signs, and a state stands for the positive one.
    bool speaksOfPositive = false;
    /// Why no node stands for the outcome.
    std::string outcomeProblem = "Choose the data and its outcome first.";

    /// Ascending.
    std::vector<int> inputNodes() const;
    /// For Learner::canRun: why the network cannot predict the outcome, if it cannot.
    Result<> canPredict() const;
    /// cases × classes, from the posteriors of the outcome's states. Classes that fall in one state share its
    /// probability. Each gets `whereNone` in a case that leaves no class possible.
    std::vector<double> classShares(const CasePosteriors &ofStates, double whereNone) const;
};

/// Nodes bind by Node::column, or else by name or label. A node that no column holds, or whose states
/// cannot be matched at all, is an intermediate.
NetworkBinding bindNetwork(const Network &network, const Schema &schema);

/// The binding's mismatches, and those that only the cases show: numbers that no state stands for.
std::vector<BindingMismatch> mismatchesWithCases(const Network &network, const NetworkBinding &binding,
                                                 const Cases &cases);

enum class WithOutcome { No, Yes };

/// Pass cases.asGiven() to have blanks summed over.
CaseStates caseStates(const NetworkBinding &binding, const Cases &cases, WithOutcome withOutcome);

/// Fails now, and not at some later case, if a pattern of blanks could make inference too large.
Result<> checkAnswersAnyCase(const Network &network, const NetworkBinding &binding);

/// As a model keeps it: also without scenarios, which may be patients, and the tables that were stated before
/// the cases changed them.
Network withoutNotes(Network network);

/// No probability that a network gives counts as less.
inline constexpr double leastNetworkProbability = 1e-3;

/// cases × classes: each class's posterior given the inputs. Cases that the network rules out get an
/// answer too.
Result<std::vector<double>> classPosteriors(const Network &network, const NetworkBinding &binding,
                                            const Cases &cases, const Task &task = {});

/// For each feature, its node's mutual information with the outcome in bits; -1 if it has no node.
Result<std::vector<double>> informationByFeature(const Network &network, const Schema &schema,
                                                 const Task &task = {});

/// Bounds that share a column's values equally among the states, at round numbers, with the outer ones at
/// the least and greatest. Fewer states result where the values do not allow so many; no bounds if there is
/// no value.
std::vector<double> suggestedBounds(std::span<const float> values, int states);

} // namespace hunch
