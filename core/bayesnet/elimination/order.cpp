#include "core/bayesnet/elimination/order.h"

#include "core/base/random.h"

#include <algorithm>
#include <queue>

namespace hunch {

namespace {

/// What makes a node cheap to eliminate next (Kjærulff 1990).
enum class OrderHeuristic { WeightedFill, Fill, CliqueSize };

using Neighbours = std::vector<std::vector<int>>;

class GreedyElimination
{
public:
    /// With a seed, costs are jittered, so that repeated runs explore.
    GreedyElimination(const Network &network, Neighbours graph, OrderHeuristic heuristic,
                      std::optional<Seed> jitter)
        : m_graph(std::move(graph)),
          m_marks(m_graph.size()),
          m_versions(m_graph.size()),
          m_heuristic(heuristic)
    {
        for (const Node &node : network.nodes)
            m_states.push_back(node.stateCount());
        if (jitter)
            m_random.emplace(*jitter);
    }

    /// Gives up once the work exceeds `enough`.
    void run(const std::vector<int> &nodes, double enough, EliminationOrder &result)
    {
        for (const int node : nodes)
            enqueue(node);
        while (!m_queue.empty() && result.work <= enough) {
            const auto [cost, size, node, version] = m_queue.top();
            m_queue.pop();
            if (version != m_versions[node])
                continue;
            result.order.push_back(node);
            result.work += cliqueSize(node);
            if (result.work <= enough)
                eliminate(node);
        }
    }

private:
    /// No clique of more nodes could be held, so counting its fill would be wasted.
    static constexpr std::size_t widestClique = 44;

    double cliqueSize(int node) const
    {
        double size = m_states[node];
        for (const int neighbour : m_graph[node])
            size = std::min(size * m_states[neighbour], 1e100);
        return size;
    }

    double fill(int node) const
    {
        const std::vector<int> &around = m_graph[node];
        double total = 0;
        for (std::size_t i = 0; i < around.size(); ++i) {
            for (std::size_t j = 0; j < i; ++j) {
                if (!std::ranges::binary_search(m_graph[around[i]], around[j]))
                    total +=
                        m_heuristic == OrderHeuristic::Fill ? 1 : m_states[around[i]] * m_states[around[j]];
            }
        }
        return total;
    }

    void enqueue(int node)
    {
        if (m_graph[node].size() > widestClique) {
            m_queue.emplace(1e200, double(m_graph[node].size()), node, ++m_versions[node]);
            return;
        }
        const double size = cliqueSize(node);
        const double cost = m_heuristic == OrderHeuristic::CliqueSize ? size : fill(node);
        m_queue.emplace(m_random ? cost * m_random->uniform(1, 1.5) : cost, size, node, ++m_versions[node]);
    }

    void eliminate(int node)
    {
        const std::vector<int> around = std::move(m_graph[node]);
        std::vector<int> touched = around;
        std::vector<int> joined;
        for (const int neighbour : around) {
            std::vector<int> &own = m_graph[neighbour];
            joined.clear();
            std::ranges::set_union(own, around, std::back_inserter(joined));
            std::erase_if(joined, [&](int other) { return other == node || other == neighbour; });
            // A new edge also lowers the fill of the nodes beside it.
            if (joined.size() >= own.size() && joined.size() <= widestClique)
                touched.insert(touched.end(), joined.begin(), joined.end());
            own.swap(joined);
        }
        ++m_round;
        for (const int other : touched) {
            if (std::exchange(m_marks[other], m_round) != m_round)
                enqueue(other);
        }
    }

    using Candidate = std::tuple<double, double, int, int>;

    Neighbours m_graph;
    std::vector<double> m_states;
    std::vector<int> m_marks;
    std::vector<int> m_versions;
    int m_round = 0;
    OrderHeuristic m_heuristic;
    std::optional<Random> m_random;
    std::priority_queue<Candidate, std::vector<Candidate>, std::greater<>> m_queue;
};

Neighbours moralGraph(const Network &network, const ObservedPattern &observed, const std::vector<int> &tables)
{
    Neighbours graph(network.nodes.size());
    for (const int table : tables) {
        const std::vector<int> family = freeFamily(network, observed, table);
        for (const int member : family)
            std::ranges::copy_if(family, std::back_inserter(graph[member]),
                                 [&](int other) { return other != member; });
    }
    for (std::vector<int> &around : graph) {
        std::ranges::sort(around);
        around.erase(std::unique(around.begin(), around.end()), around.end());
    }
    return graph;
}

bool isFreeNode(const Network &network, const ObservedPattern &observed, int node)
{
    return observed[node] != Observed::Always && network.nodes[node].stateCount() > 1;
}

} // namespace

ObservedPattern observedPattern(const CaseStates &cases)
{
    ObservedPattern pattern;
    for (const CaseStates::Column &column : cases.byNode) {
        const auto unknown = std::size_t(std::ranges::count(column, unknownState));
        pattern.push_back(unknown == column.size() ? Observed::Never
                          : unknown                ? Observed::Sometimes
                                                   : Observed::Always);
    }
    return pattern;
}

std::vector<int> freeFamily(const Network &network, const ObservedPattern &observed, int node)
{
    std::vector<int> family = network.nodes[node].parents;
    family.push_back(node);
    std::erase_if(family, [&](int member) { return !isFreeNode(network, observed, member); });
    return family;
}

EliminationOrder chooseOrder(const Network &network, const ObservedPattern &observed,
                             std::vector<int> targets)
{
    for (int node = 0; node < network.nodeCount(); ++node) {
        if (observed[node] != Observed::Never)
            targets.push_back(node);
    }
    const std::vector<bool> needed = withAncestors(network, targets);
    std::vector<int> tables;
    std::vector<int> free;
    for (int node = 0; node < network.nodeCount(); ++node) {
        if (needed[node])
            tables.push_back(node);
        if (needed[node] && isFreeNode(network, observed, node))
            free.push_back(node);
    }
    const Neighbours graph = moralGraph(network, observed, tables);

    // An attempt costs about as much as this many clique entries a node. The search gets a tenth of the time.
    constexpr double workOfPlanningANode = 1000;
    constexpr int mostAttempts = 12;
    constexpr int heuristics = 3;
    EliminationOrder best;
    for (int attempt = 0; attempt < mostAttempts; ++attempt) {
        if (attempt > 0 && best.work <= 10 * attempt * workOfPlanningANode * double(free.size()))
            break;
        if (attempt >= heuristics && best.work > hopelessWork)
            break;
        const auto jitter =
            attempt < heuristics ? std::nullopt : std::optional(Seed().child("order", attempt));
        EliminationOrder tried;
        GreedyElimination(network, graph, OrderHeuristic(attempt % heuristics), jitter)
            .run(free, attempt == 0 ? hopelessWork : std::min(best.work, hopelessWork), tried);
        if (attempt == 0 || tried.work < best.work)
            best = std::move(tried);
    }
    best.tables = std::move(tables);
    return best;
}

} // namespace hunch
