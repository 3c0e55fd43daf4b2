#pragma once

#include "core/bayesnet/network.h"

#include <functional>

namespace hunch {

/// Every edit is a function like this one. It takes a valid network and gives a valid one.
using NetworkEdit = std::function<Result<Network>(Network)>;

/// One row of a table, apart from its node.
struct TableRow {
    std::vector<double> probabilities;
    double confidence = defaultConfidence;
    bool filled = true;

    bool operator==(const TableRow &) const = default;
};

/// A count of 1 for each state, not yet filled in.
TableRow flatRow(int states);

bool isFilled(const Node &node, int row);
TableRow rowOf(const Node &node, int row);
std::vector<TableRow> rowsOf(const Node &node);
void setRow(Node &node, int index, const TableRow &row);
/// The whole table. It leaves the noisy-MAX numbers alone.
void setRows(Node &node, const std::vector<TableRow> &rows);

/// The weighted mean of those rows that are filled in, or of all if none is. Its confidence gives the mean
/// its variance, so that counts simply add up when the weights follow the confidences.
TableRow pooledRow(const std::vector<TableRow> &rows, std::vector<double> weights);

/// For each new state of a parent, the weight of each old one. No weight at all makes rows that are unfilled.
using StateSources = std::vector<std::vector<double>>;

/// Remakes the child's table for new states of one parent. Call it while the parent still has its old states.
void regroupRows(Network &network, int child, int parent, const StateSources &sources);

/// Each node's probabilities, taking its parents as independent. It serves to weigh rows at once, where
/// exact inference could keep an edit waiting.
std::vector<std::vector<double>> roughMarginals(const Network &network);

std::vector<int> childrenOf(const Network &network, int node);

} // namespace hunch
