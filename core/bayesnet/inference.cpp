#include "core/bayesnet/inference.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/elimination/propagation.h"

#include <algorithm>

namespace hunch {

struct CaseQuery::Parts {
    EliminationPlan plan;
    std::vector<int> targets;
};

namespace {

/// Planning takes about as long as this many clique entries for each table.
constexpr double workOfPlanningATable = 300;

struct QueryPart {
    EliminationOrder order;
    std::vector<int> targets;
};

/// One elimination for all targets or, where that is less work, one for each lowest target and its
/// ancestors: each of those can leave out most of the network.
std::vector<QueryPart> splitQuery(const Network &network, const ObservedPattern &observed,
                                  const std::vector<int> &targets)
{
    QueryPart whole{chooseOrder(network, observed, targets), targets};
    if (targets.size() < 2 || whole.order.work < 20 * workOfPlanningATable * network.nodeCount())
        return {std::move(whole)};

    std::vector<bool> waiting(network.nodes.size());
    for (const int target : targets)
        waiting[target] = true;
    std::vector<int> childrenFirst = parentsFirst(network).value_or(targets);
    std::ranges::reverse(childrenFirst);
    std::vector<QueryPart> parts;
    double work = 0;
    for (const int lowest : childrenFirst) {
        if (!waiting[lowest])
            continue;
        QueryPart part{chooseOrder(network, observed, {lowest})};
        work += part.order.work + workOfPlanningATable * double(part.order.tables.size());
        if (work >= std::min(whole.order.work, hopelessWork))
            return {std::move(whole)};
        for (const int node : part.order.tables) {
            if (waiting[node])
                part.targets.push_back(node);
            waiting[node] = false;
        }
        parts.push_back(std::move(part));
    }
    return parts;
}

/// Nothing if the findings are impossible.
Result<std::optional<Marginals>> marginalsIfPossible(const Network &network, const Findings &findings,
                                                     const std::vector<int> &targets, const Task &task)
{
    const CaseStates single = singleCase(findings, network.nodeCount());
    const ObservedPattern observed = observedPattern(single);
    Marginals result(network.nodes.size());
    for (const QueryPart &part : splitQuery(network, observed, targets)) {
        HUNCH_TRY(const EliminationPlan plan, planElimination(network, observed, part.order, part.targets));
        Propagation propagation(plan, 1);
        HUNCH_CHECK(propagation.run(network, single, 0, task));
        if (!propagation.isPossible(0))
            return std::nullopt;
        for (const int node : part.targets) {
            result[node].resize(network.nodes[node].states.size());
            propagation.writePosteriors(node, network.nodes[node].stateCount(), result[node].data(), 0);
        }
    }
    return result;
}

Failure impossibleFindings(const Network &network, const Findings &findings, const std::vector<int> &conflict)
{
    const auto parts = transformed(conflict, [&](int node) {
        return network.nodes[node].name + " = " + network.nodes[node].states[findings[node]];
    });
    if (parts.size() == 1)
        return fail("The finding {} is impossible in this network. Withdraw it, or change the tables.",
                    parts[0]);
    return fail(
        "The findings {} are impossible together in this network. Withdraw one, or change the tables.",
        listInWords(parts));
}

CasePosteriors blankPosteriors(const Network &network, const std::vector<int> &targets, int caseCount)
{
    CasePosteriors result;
    for (const int target : targets)
        result.width += network.nodes[target].stateCount();
    result.probabilities.resize(std::size_t(result.width) * caseCount);
    return result;
}

Result<CasePosteriors> posteriorsByPlan(const EliminationPlan &plan, const Network &network,
                                        const CaseStates &cases, const std::vector<int> &targets,
                                        const Task &task)
{
    CasePosteriors result = blankPosteriors(network, targets, cases.caseCount);
    std::vector<char> possible(cases.caseCount);
    HUNCH_CHECK(
        propagateCases(plan, network, cases, task, [&](Propagation &propagation, int, int first, int count) {
            double *place = result.probabilities.data() + std::size_t(first) * result.width;
            for (const int target : targets) {
                propagation.writePosteriors(target, network.nodes[target].stateCount(), place, result.width);
                place += network.nodes[target].stateCount();
            }
            for (int lane = 0; lane < count; ++lane)
                possible[first + lane] = propagation.isPossible(lane);
        }));
    for (int row = 0; row < cases.caseCount; ++row) {
        if (!possible[row])
            result.impossible.push_back(row);
    }
    return result;
}

Result<CasePosteriors> posteriorsCaseByCase(const Network &network, const CaseStates &cases,
                                            const std::vector<int> &targets, const Task &task)
{
    CasePosteriors result = blankPosteriors(network, targets, cases.caseCount);
    for (int row = 0; row < cases.caseCount; ++row) {
        task.report("Inference: case", row, cases.caseCount);
        HUNCH_TRY(const auto found, marginalsIfPossible(network, findingsOfCase(cases, row), targets, task));
        if (!found) {
            result.impossible.push_back(row);
            continue;
        }
        auto place = result.probabilities.begin() + std::ptrdiff_t(row) * result.width;
        for (const int target : targets)
            place = std::ranges::copy((*found)[target], place).out;
    }
    return result;
}

} // namespace

Result<Marginals> marginals(const Network &network, const Findings &findings, const std::vector<int> &wanted,
                            const Task &task)
{
    for (std::size_t node = 0; node < std::min(findings.size(), network.nodes.size()); ++node) {
        if (findings[node] < unknownState || findings[node] >= network.nodes[node].stateCount())
            return fail("Node \"{}\" has no state number {}.", network.nodes[node].name, findings[node] + 1);
    }
    const std::vector<int> targets = wanted.empty() ? indicesBelow(network.nodes.size()) : wanted;
    HUNCH_TRY(auto found, marginalsIfPossible(network, findings, targets, task));
    if (found)
        return std::move(*found);
    HUNCH_TRY(const std::vector<int> conflict, conflictingFindings(network, findings, task));
    return impossibleFindings(network, findings, conflict);
}

Result<std::vector<int>> conflictingFindings(const Network &network, const Findings &findings,
                                             const Task &task)
{
    std::vector<int> conflict;
    HUNCH_TRY(const auto withAll, marginalsIfPossible(network, findings, {}, task));
    Findings kept = findings;
    for (int node = 0; !withAll && node < std::min(int(kept.size()), network.nodeCount()); ++node) {
        if (std::exchange(kept[node], unknownState) == unknownState)
            continue;
        HUNCH_TRY(const auto without, marginalsIfPossible(network, kept, {}, task));
        if (without) {
            kept[node] = findings[node];
            conflict.push_back(node);
        }
    }
    return conflict;
}

Result<CasePosteriors> casePosteriors(const Network &network, const CaseStates &cases,
                                      const std::vector<int> &targets, const Task &task)
{
    // Past this, a plan for each case's own findings saves more than it costs.
    constexpr double mostSharedWork = 1e7;
    const ObservedPattern observed = observedPattern(cases);
    const EliminationOrder order = chooseOrder(network, observed, targets);
    if (order.work > mostSharedWork)
        return posteriorsCaseByCase(network, cases, targets, task);
    HUNCH_TRY(const EliminationPlan plan, planElimination(network, observed, order, targets));
    return posteriorsByPlan(plan, network, cases, targets, task);
}

Result<CaseQuery> CaseQuery::plan(const Network &network, const CaseStates &pattern,
                                  const std::vector<int> &targets, const Task &task)
{
    HUNCH_CHECK(task.proceed());
    const ObservedPattern observed = observedPattern(pattern);
    HUNCH_TRY(EliminationPlan plan,
              planElimination(network, observed, chooseOrder(network, observed, targets), targets));
    CaseQuery query;
    query.m_parts = std::make_shared<Parts>(Parts{std::move(plan), targets});
    return query;
}

Result<CasePosteriors> CaseQuery::run(const Network &network, const CaseStates &cases, const Task &task) const
{
    return posteriorsByPlan(m_parts->plan, network, cases, m_parts->targets, task);
}

double CaseQuery::work() const
{
    return m_parts->plan.work + double(m_parts->plan.entries);
}

} // namespace hunch
