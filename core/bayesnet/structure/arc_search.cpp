#include "core/bayesnet/structure/arc_search.h"

#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/bayesnet/structure/constraints.h"

#include <bitset>
#include <cmath>

namespace hunch {

namespace {

constexpr int mostSearchedNodes = 512;
/// More cases than these would change little but the wait.
constexpr int mostSearchedCases = 20'000;
constexpr std::size_t mostSearchedEntries = 4096;
constexpr double noGain = -HUGE_VAL;

/// The log of the normalising sum of a multinomial's maximum likelihood (Szpankowski and Weinberger 2012).
double multinomialRegret(double cases, double states)
{
    const double ratio = states / cases;
    const double root = 0.5 + 0.5 * std::sqrt(1 + 4 / ratio);
    return cases * (std::log(ratio) + (ratio + 2) * std::log(root) - 1 / root) -
           0.5 * std::log(root + 2 / ratio);
}

/// A case that was drawn several times is held once, which spares a resample a third of its work.
struct DrawnCases : CaseStates {
    std::vector<int> copies;
    int total = 0;
};

/// These cases, each blank filled from another case. That weakens links a little, and makes none.
DrawnCases filledSample(const CaseStates &cases, const std::vector<int> &drawn, Seed seed)
{
    Random random(seed);
    std::vector<int> copies(cases.caseCount);
    for (const int row : drawn)
        ++copies[row];
    std::vector<int> rows = indicesBelow(copies.size());
    std::erase_if(rows, [&](int row) { return copies[row] == 0; });
    std::erase(copies, 0);
    DrawnCases sample{cases.subset(rows), std::move(copies), int(drawn.size())};
    for (CaseStates::Column &own : sample.byNode) {
        if (std::ranges::count(own, unknownState) == 0)
            continue;
        CaseStates::Column known = own;
        std::erase(known, unknownState);
        for (std::int16_t &state : own) {
            if (state == unknownState)
                state = known.empty() ? std::int16_t(0) : known[random.below(int(known.size()))];
        }
    }
    return sample;
}

/// Adds, drops or reverses one arc at a time while that raises the score: the quotient normalised maximum
/// likelihood (Silander and others 2018), which has no parameter, with a prior against each arc.
class ArcClimber
{
public:
    /// `candidates` gives, for each node, the parents that it may gain.
    ArcClimber(const Network &network, const DrawnCases &cases,
               const std::vector<std::vector<int>> &candidates)
        : m_network(network),
          m_cases(cases),
          m_candidates(candidates),
          m_parents(transformed(network.nodes, &Node::parents)),
          m_gains(network.nodes.size(), std::vector(network.nodes.size(), noGain)),
          m_countLogs(cases.total + 1)
    {
        for (int count = 1; count <= cases.total; ++count)
            m_countLogs[count] = count * std::log(count);
        for (int child = 0; child < network.nodeCount(); ++child)
            weighParentsOf(child);
        m_gainsAlone = m_gains;
    }

    /// The arcs that it ends with, besides those drawn.
    Result<std::vector<Arc>> climb(const Task &task)
    {
        while (step())
            HUNCH_CHECK(task.proceed());
        std::vector<Arc> arcs;
        for (int child = 0; child < m_network.nodeCount(); ++child) {
            for (const int parent :
                 m_parents[child] | std::views::drop(m_network.nodes[child].parents.size()))
                arcs.push_back({parent, child});
        }
        return arcs;
    }

    /// After the climb: each node's neighbours, and the few other candidates that tell most about it.
    /// Resamples weigh only these, which spares most of their work.
    std::vector<std::vector<int>> contenders() const
    {
        constexpr std::size_t mostRivals = 5;
        std::vector<std::vector<int>> lists = m_candidates;
        for (int child = 0; child < m_network.nodeCount(); ++child) {
            std::vector<int> &list = lists[child];
            std::ranges::stable_sort(list, std::greater(),
                                     [&](int parent) { return m_gainsAlone[child][parent]; });
            const auto rest =
                std::remove_if(list.begin() + long(std::min(mostRivals, list.size())), list.end(),
                               [&](int other) { return !has({other, child}) && !has({child, other}); });
            list.erase(rest, list.end());
        }
        return lists;
    }

private:
    using NodeSet = std::bitset<mostSearchedNodes>;

    bool has(Arc arc) const { return std::ranges::count(m_parents[arc.child], arc.parent) > 0; }

    /// Fills m_places with each case's entry in a table of these parents, and gives its number of rows.
    std::size_t placeCases(int child, const std::vector<int> &parents)
    {
        m_places.assign(m_cases.byNode[child].begin(), m_cases.byNode[child].end());
        int stride = m_network.nodes[child].stateCount();
        for (const int parent : parents) {
            std::ranges::transform(m_places, m_cases.byNode[parent], m_places.begin(),
                                   [stride](int place, int state) { return place + stride * state; });
            stride *= m_network.nodes[parent].stateCount();
        }
        return rowsForParents(m_network, parents);
    }

    double regretOf(std::size_t entries)
    {
        m_regrets.resize(std::max(m_regrets.size(), entries + 1));
        if (m_regrets[entries] == 0)
            m_regrets[entries] = multinomialRegret(m_cases.total, double(entries));
        return m_regrets[entries];
    }

    /// Of the family that was placed last, with one more parent unless that is -1.
    double score(int child, std::size_t rows, int extra)
    {
        const std::size_t states = m_network.nodes[child].states.size();
        const std::size_t stride = extra < 0 ? 0 : rows * states;
        rows *= extra < 0 ? 1 : m_network.nodes[extra].states.size();
        if (extra >= 0 && rows * states > mostSearchedEntries)
            return noGain;
        m_counts.assign(rows * states, 0);
        const CaseStates::Column &column = m_cases.byNode[extra < 0 ? child : extra];
        for (std::size_t i = 0; i < m_places.size(); ++i)
            m_counts[m_places[i] + stride * column[i]] += m_cases.copies[i];
        double likelihood = 0;
        for (auto count = m_counts.begin(); count != m_counts.end();) {
            int inRow = 0;
            for (const auto end = count + long(states); count != end; ++count) {
                likelihood += m_countLogs[*count];
                inRow += *count;
            }
            likelihood -= m_countLogs[inRow];
        }
        return likelihood - regretOf(rows * states) + regretOf(rows);
    }

    /// What the score would gain if each candidate were added or, where it is a parent, dropped. Undoing
    /// the last step, that of `toggled`, would lose what it gained.
    void weighParentsOf(int child, int toggled = -1)
    {
        if (m_candidates[child].empty())
            return;
        // Beforehand, a node is expected to have about two neighbours.
        const double arcCost = std::log(double(m_network.nodeCount()) / 2);
        const std::size_t rows = placeCases(child, m_parents[child]);
        const double present = score(child, rows, -1);
        for (const int parent : m_candidates[child]) {
            if (parent == toggled || has({parent, child}))
                continue;
            // Between two nodes without parents, the score is the same either way round.
            const bool isMirrored = m_parents[child].empty() && m_parents[parent].empty() && toggled < 0 &&
                                    m_gains[parent][child] != noGain;
            m_gains[child][parent] =
                isMirrored ? m_gains[parent][child] : score(child, rows, parent) - present - arcCost;
        }
        for (const int parent : m_parents[child]) {
            if (parent == toggled || hasArc(m_network, {parent, child}))
                continue;
            std::vector<int> others = m_parents[child];
            std::erase(others, parent);
            m_gains[child][parent] = score(child, placeCases(child, others), -1) - present + arcCost;
        }
    }

    /// Each node's set holds the node too, and is empty until it is known.
    const NodeSet &ancestorsOf(int node)
    {
        if (!m_ancestors[node][node]) {
            m_ancestors[node].set(node);
            for (const int parent : m_parents[node])
                m_ancestors[node] |= ancestorsOf(parent);
        }
        return m_ancestors[node];
    }

    void toggle(Arc arc)
    {
        if (std::erase(m_parents[arc.child], arc.parent) == 0)
            m_parents[arc.child].push_back(arc.parent);
        m_gains[arc.child][arc.parent] *= -1;
        weighParentsOf(arc.child, arc.parent);
    }

    bool step()
    {
        constexpr double leastGain = 1e-7;
        m_ancestors.assign(m_parents.size(), {});
        double best = 0;
        std::vector<Arc> move;
        for (int child = 0; child < m_network.nodeCount(); ++child) {
            for (const int parent : m_candidates[child]) {
                const double gain = m_gains[child][parent];
                if (gain > best + leastGain && (has({parent, child}) || !ancestorsOf(parent)[child])) {
                    best = gain;
                    move = {{parent, child}};
                }
            }
            for (const int parent : m_parents[child]) {
                const double gain = m_gains[child][parent] + m_gains[parent][child];
                const auto leadsRound = [&](int other) {
                    return other != parent && ancestorsOf(other)[parent];
                };
                if (gain > best + leastGain && std::ranges::none_of(m_parents[child], leadsRound)) {
                    best = gain;
                    move = {{parent, child}, {child, parent}};
                }
            }
        }
        for (const Arc arc : move)
            toggle(arc);
        return !move.empty();
    }

    const Network &m_network;
    const DrawnCases &m_cases;
    const std::vector<std::vector<int>> &m_candidates;
    std::vector<std::vector<int>> m_parents;
    /// By child and parent.
    std::vector<std::vector<double>> m_gains;
    std::vector<std::vector<double>> m_gainsAlone;
    std::vector<double> m_countLogs;
    std::vector<double> m_regrets;
    std::vector<NodeSet> m_ancestors;
    std::vector<int> m_places;
    std::vector<int> m_counts;
};

/// A node with an unobserved parent gains none: they would only stand in for that one.
std::vector<std::vector<int>> candidateParents(const Network &network, const CaseStates &cases)
{
    const auto isObserved = [&](int node) { return !cases.byNode[node].empty(); };
    std::vector<std::vector<int>> candidates(network.nodes.size());
    for (int child = 0; child < network.nodeCount(); ++child) {
        if (!isObserved(child) || !std::ranges::all_of(network.nodes[child].parents, isObserved))
            continue;
        for (int parent = 0; parent < network.nodeCount(); ++parent) {
            if (parent != child && isObserved(parent) && !hasArc(network, {parent, child}) &&
                isArcAllowed(network, {parent, child}))
                candidates[child].push_back(parent);
        }
    }
    return candidates;
}

} // namespace

Result<std::vector<ProposedArc>> proposeArcs(const Network &network, const CaseStates &cases, Seed seed,
                                             const Task &task)
{
    if (network.nodeCount() > mostSearchedNodes)
        return fail("Arcs can be sought among up to {} nodes, and there are {}. Keep those that matter.",
                    mostSearchedNodes, network.nodeCount());
    if (cases.caseCount < 2)
        return fail("There are too few cases to propose arcs.");
    const std::vector<std::vector<int>> candidates = candidateParents(network, cases);
    std::vector<int> rows = Random(seed).permutation(cases.caseCount);
    rows.resize(std::min(cases.caseCount, mostSearchedCases));
    const DrawnCases whole = filledSample(cases, rows, seed.child("blanks"));
    ArcClimber first(network, whole, candidates);
    HUNCH_TRY(const std::vector<Arc> best, first.climb(task));
    const std::vector<std::vector<int>> contenders = first.contenders();
    std::vector<std::vector<Arc>> found(arcResamples);
    HUNCH_CHECK(parallelTry(arcResamples, [&](int search) -> Result<> {
        task.report("Seeking arcs: resample", search, arcResamples);
        Random random(seed.child("arcs", search));
        const auto drawn = transformed(rows, [&](int) { return random.below(cases.caseCount); });
        HUNCH_TRY(
            found[search],
            ArcClimber(network, filledSample(cases, drawn, seed.child("blanks", search + 1)), contenders)
                .climb(task));
        return {};
    }));
    const auto shareWith = [&](Arc arc) {
        return double(std::count_if(
                   found.begin(), found.end(),
                   [arc](const std::vector<Arc> &arcs) { return std::ranges::count(arcs, arc) > 0; })) /
               arcResamples;
    };
    std::vector<ProposedArc> proposals = transformed(best, [&](Arc arc) {
        return ProposedArc{arc, shareWith(arc) + shareWith({arc.child, arc.parent}), shareWith(arc)};
    });
    std::erase_if(proposals, [](const ProposedArc &proposal) { return proposal.support < 0.499; });
    std::ranges::stable_sort(proposals, std::greater(), &ProposedArc::support);
    return proposals;
}

} // namespace hunch
