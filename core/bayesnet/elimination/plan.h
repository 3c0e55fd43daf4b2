#pragma once

#include "core/bayesnet/elimination/order.h"

#include <array>

namespace hunch {

// Variable elimination as a fixed list of pairwise products. Run backwards, the same list gives the
// derivative of P(findings) by every table entry, and so every marginal (Darwiche 2003).

/// A run of entries in the workspace.
struct Factor {
    std::size_t offset = 0;
    std::size_t size = 0;
    /// The right factor of a product is the larger, and is differentiated last. Unless it is a table, its
    /// values are no longer needed then, and its derivative takes their place.
    std::size_t derivativeOffset = 0;
    bool needsDerivative = false;
    /// Long products are rescaled before they can underflow. Every use of them is a ratio.
    bool rescaleValue = false;
    bool rescaleDerivative = false;
};

/// A node's table with its always observed members fixed at each case's states.
struct TableFactor {
    int node = 0;
    int factor = 0;
    /// For each entry of the factor: its place in the table, and the node's own state there.
    std::vector<int> places;
    std::vector<std::int16_t> ownStates;
    /// The always observed members, each with its stride in the table.
    std::vector<std::pair<int, int>> knownMembers;
    Observed observed = Observed::Never;
};

/// A position in the left factor, the right factor and the result.
using ProductOffsets = std::array<int, 3>;

/// result += left × right, at every sum of an outer and an inner offset.
struct Product {
    std::array<int, 3> factors{};
    std::vector<ProductOffsets> outer;
    std::vector<ProductOffsets> inner;
};

struct EliminationPlan {
    /// The first is the constant 1, and the last is P(findings).
    std::vector<Factor> factors;
    std::vector<TableFactor> tables;
    std::vector<Product> products;
    /// For each node, its index in `tables`, or -1.
    std::vector<int> tableOfNode;
    std::size_t entries = 0;
    double work = 0;

    /// For one case, values and derivatives.
    double bytes() const { return sizeof(double) * double(entries); }
};

/// The derivatives of the `wanted` nodes' tables will be known. Fails if the plan needs too much memory.
Result<EliminationPlan> planElimination(const Network &network, const ObservedPattern &observed,
                                        const EliminationOrder &order, const std::vector<int> &wanted);

} // namespace hunch
