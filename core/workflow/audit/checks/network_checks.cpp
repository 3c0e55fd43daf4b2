#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/bayesnet/sampling.h"
#include "core/bayesnet/structure/constraints.h"
#include "core/bayesnet/updating.h"
#include "core/knowledge/network/network_binding.h"
#include "core/workflow/audit/checks/association.h"
#include "core/workflow/audit/checks/network_remedies.h"
#include "core/workflow/audit/checks/suspicions.h"

#include <algorithm>
#include <numeric>

namespace hunch {

namespace {

/// Slighter differences are not worth a hint, however many cases show them.
constexpr double leastRowDifference = 0.05;
constexpr double leastArcStrength = 0.01;
/// An entry of 0 is tested as if it allowed this much for slips in the data.
constexpr double chanceOfASlip = 1e-5;
/// A family with more entries has too few cases in each for a test of its arcs.
constexpr std::size_t mostTestedEntries = 4096;

std::function<Result<Knowledge>(Knowledge)> networkEdit(std::function<Result<Network>(Network)> change)
{
    return [change = std::move(change)](Knowledge knowledge) -> Result<Knowledge> {
        HUNCH_TRY(Network network, change(*knowledge.edited<Network>()));
        knowledge.setEdited(std::move(network));
        return knowledge;
    };
}

/// A table's counts, or those that it leads one to expect, seen from one of its parents.
struct ArcView {
    const std::vector<double> &counts;
    int states = 0;
    int parentStates = 0;
    /// The rows between one state of that parent and the next.
    int stride = 1;

    /// The parent's states × the child's, with the other parents as in this row, the first of its kind.
    std::vector<double> stratum(int firstRow) const
    {
        std::vector<double> table;
        for (int state = 0; state < parentStates; ++state)
            std::copy_n(&counts[std::size_t(firstRow + state * stride) * states], states,
                        std::back_inserter(table));
        return table;
    }

    /// Of parent and child, given the other parents; and the first row of the stratum that shows it best.
    std::pair<Association, int> link() const
    {
        Association total;
        std::pair<double, int> clearest{-1, 0};
        for (int row = 0; row < int(counts.size()) / states; ++row) {
            if (row / stride % parentStates != 0)
                continue;
            const Association within = tableAssociation(stratum(row), states);
            total += within;
            clearest = std::max(clearest, {within.statistic, row});
        }
        return {total, clearest.second};
    }
};

/// The child's state and the two states of the parent between which it differs most, in standard errors.
struct ArcContrast {
    int state = 0;
    int high = 0;
    int low = 0;
};

double casesInRow(std::span<const double> table, int row, int states)
{
    return std::accumulate(&table[row * states], &table[row * states] + states, 0.0);
}

ArcContrast sharpestContrast(const std::vector<double> &table, int states)
{
    std::vector<double> cases(table.size() / states);
    for (int row = 0; row < std::ssize(cases); ++row)
        cases[row] = casesInRow(table, row, states);
    ArcContrast sharpest;
    double widest = 0;
    for (int cell = 0; cell < std::ssize(table); ++cell) {
        const int high = cell / states;
        for (int low = 0; cases[high] > 0 && low < std::ssize(cases); ++low) {
            const double gap =
                cases[low] > 0
                    ? (table[cell] / cases[high] - table[low * states + cell % states] / cases[low]) /
                          std::sqrt(1 / cases[high] + 1 / cases[low])
                    : 0;
            if (gap > widest)
                sharpest = {cell % states, high, low};
            widest = std::max(widest, gap);
        }
    }
    return sharpest;
}

class NetworkTester
{
public:
    NetworkTester(const Network &network, CaseStates cases) : m_network(network), m_cases(std::move(cases)) {}

    Result<> testRows(const Task &task, Suspicions &suspicions) const
    {
        HUNCH_TRY(const TableCounts counts, countCases(m_network, m_cases, task));
        for (int index = 0; index < m_network.nodeCount(); ++index) {
            const Node &node = m_network.nodes[index];
            HUNCH_CHECK(task.proceed());
            for (int row = 0; row < node.rowCount(); ++row) {
                if (!std::ranges::binary_search(node.unfilledRows, row))
                    testRow(index, row,
                            std::span(counts[index]).subspan(row * node.states.size(), node.states.size()),
                            suspicions);
            }
        }
        return {};
    }

    void testIdleArcs(int child, Suspicions &suspicions) const
    {
        const Node &node = m_network.nodes[child];
        if (!isTestable(child, 1))
            return;
        const std::vector<double> counts = familyCounts(rowsOfCases(child), child, -1);
        std::vector<double> expected = node.probabilities;
        for (std::size_t entry = 0; entry < expected.size(); ++entry)
            expected[entry] *= casesInRow(counts, int(entry) / node.stateCount(), node.stateCount());
        int stride = node.rowCount();
        for (const int parent : node.parents) {
            const int parentStates = m_network.nodes[parent].stateCount();
            stride /= parentStates;
            const ArcView seen{counts, node.stateCount(), parentStates, stride};
            const ArcView stated{expected, node.stateCount(), parentStates, stride};
            const Association link = seen.link().first;
            const auto [statedLink, row] = stated.link();
            // An arc with half the stated strength would still be worth keeping.
            const bool seemsIdle = link.cases > 0 && !isArcRequired(m_network, {parent, child}) &&
                                   link.pValueOfExceeding() > significanceLevel;
            suspicions.add(seemsIdle ? link.pValueOfFallingShort(statedLink.statistic / link.cases / 2) : 1,
                           [&, row = row] {
                               return idleArcHint(parent, child, seen.stratum(row), stated.stratum(row), row);
                           });
        }
    }

    /// Given its parents, a node is independent of all but its descendants. Each node is in one hint at most,
    /// because a missing arc also shows between its ends' neighbours.
    Result<> testMissingArcs(const Task &task, Suspicions &suspicions) const
    {
        std::vector<std::vector<bool>> ancestors;
        ancestors.reserve(m_network.nodes.size());
        for (int node = 0; node < m_network.nodeCount(); ++node)
            ancestors.push_back(m_cases.byNode[node].empty() ? std::vector<bool>()
                                                             : withAncestors(m_network, {node}));
        std::vector<std::vector<ArcTest>> byChild(m_network.nodes.size());
        HUNCH_CHECK(parallelTry(m_network.nodeCount(), [&](int child) {
            if (!task.stopRequested())
                byChild[child] = missingArcsInto(child, ancestors);
            return task.proceed();
        }));
        std::vector<ArcTest> tests;
        for (const std::vector<ArcTest> &into : byChild)
            tests.insert(tests.end(), into.begin(), into.end());
        std::ranges::sort(tests);
        std::vector<bool> used(m_network.nodes.size());
        for (const ArcTest &test : tests) {
            suspicions.add(used[test.parent] || used[test.child] ? 1 : test.pValue, [&] {
                used[test.parent] = used[test.child] = true;
                return missingArcHint(test.parent, test.child);
            });
        }
        return {};
    }

private:
    struct ArcTest {
        double pValue = 1;
        double weakness = 0;
        int parent = 0;
        int child = 0;

        auto operator<=>(const ArcTest &) const = default;
    };

    bool isTestable(int child, int widening) const
    {
        const Node &node = m_network.nodes[child];
        const auto isObserved = [&](int member) { return !m_cases.byNode[member].empty(); };
        return isObserved(child) && std::ranges::all_of(node.parents, isObserved) &&
               node.probabilities.size() * widening <= mostTestedEntries;
    }

    /// -1 where a member of the family is blank.
    std::vector<int> rowsOfCases(int child) const
    {
        std::vector<int> rows(m_cases.caseCount);
        for (int i = 0; i < m_cases.caseCount; ++i) {
            rows[i] = m_cases.state(i, child) == unknownState ? -1 : 0;
            for (const int parent : m_network.nodes[child].parents) {
                const int state = m_cases.state(i, parent);
                rows[i] = rows[i] < 0 || state == unknownState
                              ? -1
                              : rows[i] * m_network.nodes[parent].stateCount() + state;
            }
        }
        return rows;
    }

    /// For the child's table, or for the one with `extraParent` as its last.
    std::vector<double> familyCounts(const std::vector<int> &rows, int child, int extraParent) const
    {
        const Node &node = m_network.nodes[child];
        const int widening = extraParent < 0 ? 1 : m_network.nodes[extraParent].stateCount();
        std::vector<double> counts(node.probabilities.size() * widening);
        const int states = node.stateCount();
        for (int i = 0; i < m_cases.caseCount; ++i) {
            const int extra = extraParent < 0 ? 0 : m_cases.byNode[extraParent][i];
            if (rows[i] >= 0 && extra != unknownState)
                ++counts[(rows[i] * widening + extra) * states + m_cases.byNode[child][i]];
        }
        return counts;
    }

    std::vector<ArcTest> missingArcsInto(int child, const std::vector<std::vector<bool>> &ancestors) const
    {
        const Node &node = m_network.nodes[child];
        const std::vector<int> rows = isTestable(child, 2) ? rowsOfCases(child) : std::vector<int>();
        std::vector<ArcTest> tests;
        for (int parent = 0; !rows.empty() && parent < m_network.nodeCount(); ++parent) {
            const int parentStates = m_network.nodes[parent].stateCount();
            if (ancestors[parent].empty() || ancestors[parent][child] ||
                std::ranges::count(node.parents, parent) || !isTestable(child, parentStates) ||
                !isArcAllowed(m_network, {parent, child}))
                continue;
            const Association link =
                ArcView{familyCounts(rows, child, parent), node.stateCount(), parentStates}.link().first;
            tests.push_back(
                {link.strength() > leastArcStrength ? link.pValueOfExceeding(leastArcStrength) : 1,
                 -link.strength(), parent, child});
        }
        return tests;
    }

    /// Each entry against the beta-binomial that the row's own counts predict, so a vague row is seldom
    /// wrong.
    void testRow(int index, int row, std::span<const double> counts, Suspicions &suspicions) const
    {
        const Node &node = m_network.nodes[index];
        const int cases = int(std::lround(casesInRow(counts, 0, node.stateCount())));
        if (cases == 0)
            return;
        // Of two states, which mirror each other, the one that was underestimated is named.
        std::tuple<double, double, int> worst{1, 0, 0};
        for (int state = 0; state < node.stateCount(); ++state) {
            const double stated = node.row(row)[state];
            const int count = int(std::lround(counts[state]));
            const double excess = double(count) / cases - stated;
            if ((std::abs(excess) < leastRowDifference && (stated > 0 || count == 0)) ||
                (node.stateCount() == 2 && excess < 0))
                continue;
            const double confidence =
                stated > 0 ? std::min(drawingConfidence(node.confidence[row]), 1e7) : 1e7;
            worst = std::min(
                worst, {betaBinomialPValue(count, cases, std::clamp(stated, chanceOfASlip, 1 - chanceOfASlip),
                                           confidence),
                        -excess, state});
        }
        suspicions.add(std::get<0>(worst) * (node.stateCount() == 2 ? 1 : node.stateCount()),
                       [&] { return rowHint(index, row, std::get<2>(worst), counts); });
    }

    Disagreement rowHint(int index, int row, int state, std::span<const double> counts) const
    {
        const Node &node = m_network.nodes[index];
        const std::string parents = describeRow(m_network, index, row);
        const double cases = casesInRow(counts, 0, node.stateCount());
        const bool isWhole = cases == std::round(cases) && counts[state] == std::round(counts[state]);
        const std::string sureness =
            node.isFixed(row) ? "" : ", as sure as " + formatNumber(node.confidence[row]) + " cases";
        const double stated = node.row(row)[state];
        return {.kind = DisagreementKind::TableRow,
                .key = fmt::format("{}:{}", node.name, parents),
                .item = node.name,
                .row = row,
                .claim = fmt::format("{} is {} common than the network says{}.", describeState(node, state),
                                     counts[state] > stated * cases ? "more" : "less",
                                     parents.empty() ? "" : ", given " + parents),
                .evidence = fmt::format("The row gives {}{}; the cases {} {:.0f} of {:.0f} ({}).",
                                        formatPercent(stated, 0), sureness, isWhole ? "show" : "imply about",
                                        counts[state], cases, formatPercent(counts[state] / cases, 0)),
                .remedy = "Set the row from the cases",
                .accept = networkEdit(
                    [index, row, shown = std::vector(counts.begin(), counts.end())](Network network) {
                        return withRowFromCases(std::move(network), index, row, shown);
                    })};
    }

    /// "Given Age = old: CA125 = high in 30 of 40 cases with X = a and in 5 of 50 cases with X = b".
    std::string contrastInWords(int parent, int child, int row, const std::vector<double> &table,
                                ArcContrast contrast) const
    {
        const Node &node = m_network.nodes[child];
        const std::vector<int> states = parentStatesOfRow(m_network, child, row);
        std::vector<std::string> others;
        for (std::size_t i = 0; i < states.size(); ++i) {
            if (const Node &other = m_network.nodes[node.parents[i]]; node.parents[i] != parent)
                others.push_back(describeState(other, states[i]));
        }
        const auto share = [&](int state) {
            return fmt::format("{} of {} cases with {}", table[state * node.stateCount() + contrast.state],
                               casesInRow(table, state, node.stateCount()),
                               describeState(m_network.nodes[parent], state));
        };
        return fmt::format("{}{} in {} and in {}", others.empty() ? "" : "Given " + joinList(others) + ": ",
                           describeState(node, contrast.state), share(contrast.high), share(contrast.low));
    }

    Disagreement idleArcHint(int parent, int child, const std::vector<double> &seen,
                             const std::vector<double> &expected, int row) const
    {
        const std::string &from = m_network.nodes[parent].name;
        const Node &to = m_network.nodes[child];
        const ArcContrast contrast = sharpestContrast(expected, to.stateCount());
        const auto stated = [&](int state) {
            return formatPercent(expected[state * to.stateCount() + contrast.state] /
                                     casesInRow(expected, state, to.stateCount()),
                                 0);
        };
        return {.kind = DisagreementKind::IdleArc,
                .key = fmt::format("{}:{}", from, to.name),
                .item = to.name,
                .parent = from,
                .claim = fmt::format("{} does not seem to depend on {}.", to.name, from),
                .evidence = fmt::format("{}, where the network gives {} and {}.",
                                        contrastInWords(parent, child, row, seen, contrast),
                                        stated(contrast.high), stated(contrast.low)),
                .remedy = fmt::format("Drop the arc {} → {}", from, to.name),
                .accept = networkEdit([parent, child](Network network) {
                    return withoutArcAfterCases(std::move(network), parent, child);
                })};
    }

    Disagreement missingArcHint(int parent, int child) const
    {
        const Node &from = m_network.nodes[parent];
        const Node &to = m_network.nodes[child];
        const std::vector<double> counts = familyCounts(rowsOfCases(child), child, parent);
        const ArcView view{counts, to.stateCount(), from.stateCount()};
        const int row = view.link().second;
        const std::vector<double> table = view.stratum(row);
        return {.kind = DisagreementKind::MissingArc,
                .key = fmt::format("{}:{}", std::min(from.name, to.name), std::max(from.name, to.name)),
                .item = to.name,
                .parent = from.name,
                .claim = fmt::format("{} and {} go together more than the arcs allow.", from.name, to.name),
                .evidence = contrastInWords(parent, child, row / from.stateCount(), table,
                                            sharpestContrast(table, to.stateCount())) +
                            ".",
                .remedy = fmt::format("Add the arc {} → {}", from.name, to.name),
                .accept = networkEdit([parent, child, counts](Network network) {
                    return withArcFromCases(std::move(network), parent, child, counts);
                })};
    }

    const Network &m_network;
    CaseStates m_cases;
};

} // namespace

Result<Suspicions> suspectNetwork(const Network &network, const Cases &cases, const Task &task)
{
    Suspicions suspicions;
    const NetworkTester tester(network,
                               caseStates(bindNetwork(network, cases.schema()), cases, WithOutcome::Yes));
    if (const Result<> tested = tester.testRows(task, suspicions); !tested)
        suspicions.notices.push_back("The network's rows were not tested. " + tested.error().message);
    for (int child = 0; child < network.nodeCount(); ++child)
        tester.testIdleArcs(child, suspicions);
    HUNCH_CHECK(tester.testMissingArcs(task, suspicions));
    return suspicions;
}

} // namespace hunch
