#include "core/bayesnet/elimination/propagation.h"

#include "core/base/parallel.h"

#include <algorithm>

namespace hunch {

namespace {

constexpr std::align_val_t workspaceAlignment{64};
/// Larger plans run one case at a time, on one thread.
constexpr double mostSharedPlanBytes = 16e6;

void rescaleLanes(double *entries, std::size_t size, int lanes)
{
    std::array<double, caseLanes> scales{};
    for (std::size_t entry = 0; entry < size; ++entry) {
        for (int lane = 0; lane < lanes; ++lane)
            scales[lane] += entries[entry * lanes + lane];
    }
    if (std::all_of(scales.begin(), scales.begin() + lanes,
                    [](double sum) { return sum > 1e-20 && sum < 1e20; }))
        return;
    for (double &scale : scales)
        scale = scale > 1e-300 ? 1 / scale : 1;
    for (std::size_t entry = 0; entry < size; ++entry) {
        for (int lane = 0; lane < lanes; ++lane)
            entries[entry * lanes + lane] *= scales[lane];
    }
}

} // namespace

Propagation::Propagation(const EliminationPlan &plan, int caseCount)
    : m_plan(plan),
      m_lanes(caseCount > 2 && plan.bytes() <= mostSharedPlanBytes ? caseLanes : 1),
      m_memory(static_cast<double *>(operator new[](std::size_t(plan.bytes()) * m_lanes, workspaceAlignment)),
               [](double *memory) { operator delete[](memory, workspaceAlignment); }),
      m_knownPlaces(plan.tables.size() * m_lanes)
{
    std::fill_n(valuesOf(0), m_lanes, 1.0);
}

double *Propagation::valuesOf(int factor) const
{
    return m_memory.get() + m_plan.factors[factor].offset * m_lanes;
}

double *Propagation::derivativesOf(int factor) const
{
    return m_memory.get() + m_plan.factors[factor].derivativeOffset * m_lanes;
}

template <int lanes>
void Propagation::loadTable(int index, const Node &node, const CaseStates &cases, int first)
{
    const TableFactor &table = m_plan.tables[index];
    // Spare lanes repeat the last case.
    const auto stateIn = [&](int lane, int member) {
        return cases.state(first + std::min(lane, m_usedLanes - 1), member);
    };
    std::array<int, lanes> known{};
    for (const auto &[member, stride] : table.knownMembers) {
        for (int lane = 0; lane < lanes; ++lane)
            known[lane] += stride * stateIn(lane, member);
    }
    std::ranges::copy(known, &m_knownPlaces[index * lanes]);

    double *values = valuesOf(table.factor);
    for (const int place : table.places) {
        const double *entry = &node.probabilities[place];
        if (table.knownMembers.empty())
            std::fill_n(values, lanes, *entry);
        else
            std::ranges::transform(known, values, [entry](int shift) { return entry[shift]; });
        values += lanes;
    }
    if (table.observed != Observed::Sometimes)
        return;
    std::array<double, lanes> own{};
    for (int lane = 0; lane < lanes; ++lane)
        own[lane] = stateIn(lane, table.node);
    values = valuesOf(table.factor);
    for (const double state : table.ownStates) {
        for (int lane = 0; lane < lanes; ++lane)
            values[lane] *= double(int(own[lane] == unknownState) | int(own[lane] == state));
        values += lanes;
    }
}

Result<> Propagation::multiplyForwards(const Task &task)
{
    for (const Product &product : m_plan.products) {
        if (product.outer.size() > 1)
            HUNCH_CHECK(task.proceed());
        const auto [left, right, result] = product.factors;
        const Factor &made = m_plan.factors[result];
        std::fill_n(valuesOf(result), made.size * m_lanes, 0.0);
        addProduct(product, 2, {valuesOf(left), valuesOf(right), valuesOf(result)}, m_lanes);
        if (made.rescaleValue)
            rescaleLanes(valuesOf(result), made.size, m_lanes);
    }
    return {};
}

Result<> Propagation::differentiateBackwards(const Task &task)
{
    if (m_plan.factors.back().needsDerivative)
        std::fill_n(derivativesOf(int(m_plan.factors.size()) - 1), m_lanes, 1.0);
    for (auto product = m_plan.products.rbegin(); product != m_plan.products.rend(); ++product) {
        const auto [left, right, result] = product->factors;
        const Factor &made = m_plan.factors[result];
        if (!made.needsDerivative)
            continue;
        if (product->outer.size() > 1)
            HUNCH_CHECK(task.proceed());
        if (made.rescaleDerivative)
            rescaleLanes(derivativesOf(result), made.size, m_lanes);
        for (const int side : {0, 1}) {
            const int factor = product->factors[side];
            if (!m_plan.factors[factor].needsDerivative)
                continue;
            std::array sides{valuesOf(left), valuesOf(right), derivativesOf(result)};
            sides[side] = derivativesOf(factor);
            std::fill_n(sides[side], m_plan.factors[factor].size * m_lanes, 0.0);
            addProduct(*product, side, sides, m_lanes);
        }
    }
    return {};
}

Result<int> Propagation::run(const Network &network, const CaseStates &cases, int first, const Task &task)
{
    HUNCH_CHECK(task.proceed());
    m_usedLanes = std::min(m_lanes, cases.caseCount - first);
    for (int index = 0; index < int(m_plan.tables.size()); ++index) {
        const Node &node = network.nodes[m_plan.tables[index].node];
        if (m_lanes == 1)
            loadTable<1>(index, node, cases, first);
        else
            loadTable<caseLanes>(index, node, cases, first);
    }
    HUNCH_CHECK(multiplyForwards(task));
    HUNCH_CHECK(differentiateBackwards(task));
    return m_usedLanes;
}

bool Propagation::isPossible(int lane) const
{
    return valuesOf(int(m_plan.factors.size()) - 1)[lane] > 0;
}

template <int lanes>
void Propagation::sumByOwnState(const TableFactor &table)
{
    const double *values = valuesOf(table.factor);
    const double *derivatives = derivativesOf(table.factor);
    for (const int state : table.ownStates) {
        double *__restrict sums = &m_sums[state * lanes];
        for (int lane = 0; lane < lanes; ++lane)
            sums[lane] += values[lane] * derivatives[lane];
        values += lanes;
        derivatives += lanes;
    }
}

void Propagation::writePosteriors(int node, int states, double *first, std::size_t stride)
{
    const int index = m_plan.tableOfNode[node];
    const TableFactor &table = m_plan.tables[index];
    m_sums.assign(std::size_t(states) * m_lanes, 0);
    if (table.observed == Observed::Always) {
        for (int lane = 0; lane < m_usedLanes; ++lane)
            m_sums[m_knownPlaces[index * m_lanes + lane] % states * m_lanes + lane] = isPossible(lane);
    } else if (m_lanes == 1) {
        sumByOwnState<1>(table);
    } else {
        sumByOwnState<caseLanes>(table);
    }
    for (int lane = 0; lane < m_usedLanes; ++lane) {
        double total = 0;
        for (int state = 0; state < states; ++state)
            total += m_sums[state * m_lanes + lane];
        for (int state = 0; state < states; ++state)
            first[lane * stride + state] = total > 0 ? m_sums[state * m_lanes + lane] / total : 0;
    }
}

double Propagation::familyTotal(const TableFactor &table, int lane) const
{
    const double *values = valuesOf(table.factor) + lane;
    const double *derivatives = derivativesOf(table.factor) + lane;
    double total = 0;
    for (std::size_t entry = 0; entry < table.places.size(); ++entry)
        total += values[entry * m_lanes] * derivatives[entry * m_lanes];
    return total;
}

void Propagation::addFamilyPosterior(int node, int lane, std::span<double> counts) const
{
    const int index = m_plan.tableOfNode[node];
    const TableFactor &table = m_plan.tables[index];
    const double total = familyTotal(table, lane);
    if (total < std::numeric_limits<double>::min())
        return;
    const double scale = 1 / total;
    const double *values = valuesOf(table.factor) + lane;
    const double *derivatives = derivativesOf(table.factor) + lane;
    double *known = &counts[m_knownPlaces[index * m_lanes + lane]];
    for (std::size_t entry = 0; entry < table.places.size(); ++entry)
        known[table.places[entry]] += values[entry * m_lanes] * derivatives[entry * m_lanes] * scale;
}

std::vector<double> Propagation::logDerivatives(const Network &network, int node) const
{
    const int index = m_plan.tableOfNode[node];
    const TableFactor &table = m_plan.tables[index];
    std::vector<double> derivatives(network.nodes[node].probabilities.size());
    const double total = familyTotal(table, 0);
    for (std::size_t entry = 0; total > 0 && entry < table.places.size(); ++entry)
        derivatives[m_knownPlaces[index] + table.places[entry]] = derivativesOf(table.factor)[entry] / total;
    return derivatives;
}

int propagationBlocks(const EliminationPlan &plan, int caseCount)
{
    constexpr double entriesWorthAThread = 1e6;
    constexpr double mostBlocks = 16;
    if (plan.bytes() > mostSharedPlanBytes)
        return 1;
    const double worthwhile = double(plan.entries) * caseCount / entriesWorthAThread;
    return std::max(1, int(std::min({worthwhile, mostBlocks, double(caseCount) / caseLanes})));
}

Result<> propagateCases(const EliminationPlan &plan, const Network &network, const CaseStates &cases,
                        const Task &task, const PropagationVisit &visit)
{
    const int blocks = propagationBlocks(plan, cases.caseCount);
    const int blockSize = (cases.caseCount / blocks / caseLanes + 1) * caseLanes;
    return parallelTry(blocks, [&](int block) -> Result<> {
        Propagation propagation(plan, cases.caseCount);
        const int end = std::min(cases.caseCount, (block + 1) * blockSize);
        for (int first = block * blockSize; first < end;) {
            HUNCH_TRY(const int count, propagation.run(network, cases, first, task));
            visit(propagation, block, first, count);
            first += count;
        }
        return {};
    });
}

} // namespace hunch
