#include "core/bayesnet/elimination/plan.h"

#include "core/base/text.h"
#include "core/bayesnet/inference.h"

#include <algorithm>
#include <cmath>
#include <queue>

namespace hunch {

namespace {

/// So many tables can be multiplied without underflow, even if each holds only a trace.
constexpr int tablesBetweenRescalings = 8;
/// A rescaled factor is only near 1, so it counts as this many tables.
constexpr int tablesAfterRescaling = 2;

/// Positions in the elimination order, ascending. A factor's last node varies fastest.
using Scope = std::vector<int>;

Failure tooLargeForInference(double bytes, bool atLeast)
{
    return fail(
        "The network is too densely connected for exact inference: it would need {} {} GB of memory, and "
        "the limit is {} GB. Remove some arcs or states, or observe more nodes.",
        atLeast ? "more than" : "about", formatNumber(bytes / 1e9), mostInferenceBytes / 1e9);
}

class PlanBuilder
{
public:
    PlanBuilder(const Network &network, const ObservedPattern &observed, const EliminationOrder &order)
        : m_network(network),
          m_observed(observed),
          m_order(order.order),
          m_positions(network.nodes.size()),
          m_uses(m_order.size()),
          m_buckets(m_order.size() + 1)
    {
        for (int position = 0; position < int(m_order.size()); ++position)
            m_positions[m_order[position]] = position;
        m_plan.work = order.work;
        m_plan.tableOfNode.assign(network.nodes.size(), -1);
        addFactor({}, 0, false);
    }

    void addTable(int node, bool wanted)
    {
        Scope scope = freeFamily(m_network, m_observed, node);
        for (int &member : scope) {
            member = m_positions[member];
            ++m_uses[member];
        }
        std::ranges::sort(scope);
        m_plan.tableOfNode[node] = int(m_plan.tables.size());
        m_plan.tables.push_back(
            {.node = node, .factor = addFactor(std::move(scope), 1, wanted), .observed = m_observed[node]});
        file(m_plan.tables.back().factor);
    }

    Result<EliminationPlan> finish()
    {
        for (std::size_t bucket = 0; bucket < m_buckets.size(); ++bucket)
            multiplyBucket(bucket);
        HUNCH_CHECK(placeFactors());
        for (TableFactor &table : m_plan.tables)
            layOut(table);
        for (Product &product : m_plan.products)
            layOut(product);
        markDerivativesToRescale();
        return std::move(m_plan);
    }

private:
    Result<> placeFactors()
    {
        std::vector<bool> reusesValues(m_scopes.size());
        for (const Product &product : m_plan.products)
            reusesValues[product.factors[1]] = product.factors[1] > int(m_plan.tables.size());
        double entries = 0;
        for (std::size_t index = 0; index < m_scopes.size(); ++index) {
            Factor &factor = m_plan.factors[index];
            const double size = sizeOf(m_scopes[index]);
            const bool twice = factor.needsDerivative && !reusesValues[index];
            factor.size = std::size_t(size);
            factor.offset = std::size_t(entries);
            factor.derivativeOffset = factor.offset + (twice ? factor.size : 0);
            entries += twice ? 2 * size : size;
        }
        m_plan.entries = std::size_t(entries);
        if (m_plan.bytes() > mostInferenceBytes)
            return tooLargeForInference(m_plan.bytes(), false);
        return {};
    }

    int statesAt(int position) const { return m_network.nodes[m_order[position]].stateCount(); }

    double sizeOf(const Scope &scope) const
    {
        double size = 1;
        for (const int position : scope)
            size *= statesAt(position);
        return size;
    }

    Scope jointScope(int left, int right) const
    {
        Scope joint;
        std::ranges::set_union(m_scopes[left], m_scopes[right], std::back_inserter(joint));
        return joint;
    }

    int addFactor(Scope scope, int tables, bool needsDerivative)
    {
        const bool rescale = tables >= tablesBetweenRescalings;
        m_plan.factors.push_back({.needsDerivative = needsDerivative, .rescaleValue = rescale});
        m_tablesSinceRescaling.push_back(rescale ? tablesAfterRescaling : tables);

        m_scopes.push_back(std::move(scope));
        return int(m_scopes.size()) - 1;
    }

    /// Into the bucket of its first node; the last bucket takes plain numbers.
    void file(int factor)
    {
        const Scope &scope = m_scopes[factor];
        m_buckets[scope.empty() ? m_order.size() : scope.front()].emplace(sizeOf(scope), factor);
    }

    /// Sums out every node that no other factor has.
    int multiply(int left, int right)
    {
        for (const int factor : {left, right}) {
            for (const int position : m_scopes[factor])
                --m_uses[position];
        }
        Scope kept = jointScope(left, right);
        std::erase_if(kept, [&](int position) { return m_uses[position] == 0; });
        for (const int position : kept)
            ++m_uses[position];
        const int result =
            addFactor(std::move(kept), m_tablesSinceRescaling[left] + m_tablesSinceRescaling[right],
                      m_plan.factors[left].needsDerivative || m_plan.factors[right].needsDerivative);
        m_plan.products.push_back({.factors = {left, right, result}});
        return result;
    }

    void multiplyBucket(std::size_t index)
    {
        Bucket &bucket = m_buckets[index];
        const auto takeSmallest = [&] {
            if (bucket.empty())
                return 0;
            const int factor = bucket.top().second;
            bucket.pop();
            return factor;
        };
        const bool last = index == m_order.size();
        while (bucket.size() > (last ? 1 : 0)) {
            const int left = bucket.size() > 1 ? takeSmallest() : 0;
            file(multiply(left, takeSmallest()));
        }
        if (last)
            multiply(0, takeSmallest());
    }

    void layOut(TableFactor &table) const
    {
        const Node &node = m_network.nodes[table.node];
        std::vector<int> family = node.parents;
        family.push_back(table.node);
        std::vector<std::pair<int, int>> free;
        int stride = 1;
        for (auto member = family.rbegin(); member != family.rend(); ++member) {
            const int states = m_network.nodes[*member].stateCount();
            if (m_observed[*member] == Observed::Always)
                table.knownMembers.emplace_back(*member, stride);
            else if (states > 1)
                free.emplace_back(m_positions[*member], stride);
            stride *= states;
        }
        std::ranges::sort(free, std::greater());
        table.places = {0};
        for (const auto &[position, step] : free) {
            const std::size_t faster = table.places.size();
            for (std::size_t entry = faster; entry < faster * statesAt(position); ++entry)
                table.places.push_back(table.places[entry - faster] + step);
        }
        for (const int place : table.places)
            table.ownStates.push_back(std::int16_t(place % node.stateCount()));
    }

    void layOut(Product &product) const
    {
        const Scope joint = jointScope(product.factors[0], product.factors[1]);
        // Two short lists of offsets stand for one of the full length.
        const double innerSize = std::max(128.0, std::sqrt(sizeOf(joint)) / 2);
        product.inner = product.outer = {ProductOffsets{}};
        ProductOffsets strides{1, 1, 1};
        for (auto position = joint.rbegin(); position != joint.rend(); ++position) {
            ProductOffsets step{};
            for (int side = 0; side < 3; ++side) {
                if (std::ranges::binary_search(m_scopes[product.factors[side]], *position))
                    step[side] = std::exchange(strides[side], strides[side] * statesAt(*position));
            }
            auto &offsets = double(product.inner.size()) < innerSize ? product.inner : product.outer;
            const std::size_t faster = offsets.size();
            offsets.resize(faster * statesAt(*position));
            for (std::size_t entry = faster; entry < offsets.size(); ++entry) {
                for (int side = 0; side < 3; ++side)
                    offsets[entry][side] = offsets[entry - faster][side] + step[side];
            }
        }
    }

    void markDerivativesToRescale()
    {
        std::vector<int> tables(m_plan.factors.size());
        for (auto product = m_plan.products.rbegin(); product != m_plan.products.rend(); ++product) {
            const auto [left, right, result] = product->factors;
            if (tables[result] >= tablesBetweenRescalings) {
                m_plan.factors[result].rescaleDerivative = true;
                tables[result] = tablesAfterRescaling;
            }
            tables[left] = tables[result] + m_tablesSinceRescaling[right];
            tables[right] = tables[result] + m_tablesSinceRescaling[left];
        }
    }

    using Bucket =
        std::priority_queue<std::pair<double, int>, std::vector<std::pair<double, int>>, std::greater<>>;

    const Network &m_network;
    const ObservedPattern &m_observed;
    const std::vector<int> &m_order;
    std::vector<int> m_positions;
    /// For each position, the factors still to be multiplied that have it.
    std::vector<int> m_uses;
    std::vector<Bucket> m_buckets;
    std::vector<Scope> m_scopes;
    std::vector<int> m_tablesSinceRescaling;

    EliminationPlan m_plan;
};

} // namespace

Result<EliminationPlan> planElimination(const Network &network, const ObservedPattern &observed,
                                        const EliminationOrder &order, const std::vector<int> &wanted)
{
    if (order.work > hopelessWork)
        return tooLargeForInference(sizeof(double) * hopelessWork, true);
    std::vector<bool> isWanted(network.nodes.size());
    for (const int node : wanted)
        isWanted[node] = true;
    PlanBuilder builder(network, observed, order);
    for (const int node : order.tables)
        builder.addTable(node, isWanted[node]);
    return builder.finish();
}

} // namespace hunch
