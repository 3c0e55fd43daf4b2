#include "core/bayesnet/editing/placing.h"

#include "core/base/lists.h"
#include "core/bayesnet/editing/arcs.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>

namespace hunch {

namespace {

constexpr double roomForArrow = 24;
/// A layout that needs more has nodes on top of each other, and is better arranged afresh.
constexpr double widestSpread = 6;

bool allPlaced(const Network &network)
{
    return std::ranges::all_of(network.nodes, [](const Node &node) { return node.position.has_value(); });
}

/// The factor by which two nodes' distance must grow to leave `gap` between them; under 1 if they are apart.
double spreadNeeded(const Node &one, NodePosition place, const Node &other, double gap)
{
    const double across = (nodeBox::width + gap) / std::abs(place.x - other.position->x);
    const double down =
        ((boxOf(one).height + boxOf(other).height) / 2 + gap) / std::abs(place.y - other.position->y);
    return std::min(across, down);
}

/// The factor that frees this share of the nodes from their neighbours. A few hundred nodes stand for all.
double spreadFor(const Network &network, double share, double gap)
{
    std::vector<double> factors{0};
    for (int index = 0; index < network.nodeCount(); index += 1 + network.nodeCount() / 256) {
        const Node &node = network.nodes[index];
        double &factor = factors.emplace_back(0);
        for (const Node &other : network.nodes) {
            if (&other != &node)
                factor = std::max(factor, spreadNeeded(node, *node.position, other, gap));
        }
    }
    std::ranges::sort(factors);
    return factors[std::lround(share * double(factors.size() - 1))];
}

/// Places on a grid in the shape of a window, every other row set off so that arcs seldom lie on each other.
class NodeGrid
{
public:
    /// Layers are dealt out to the rows in turn, which keeps parents before children.
    NodeGrid(const Network &network, const std::vector<LayoutPoint> &layered)
        : m_network(network),
          m_nodeAt(indicesBelow(layered.size())),
          m_cellOf(layered.size()),
          m_children(layered.size()),
          m_columns(int(std::ceil(std::sqrt(double(layered.size()) * 1.25))))
    {
        std::ranges::sort(m_nodeAt, {},
                          [&](int node) { return std::pair(std::round(layered[node].y), layered[node].x); });
        for (int cell = 0; cell < std::ssize(m_nodeAt); ++cell)
            m_cellOf[m_nodeAt[cell]] = cell;
        for (const Arc arc : arcsOf(network))
            m_children[arc.parent].push_back(arc.child);
    }

    /// Swaps nodes while that shortens the arcs.
    void tighten()
    {
        constexpr int mostPasses = 12;
        const int cells = int(m_nodeAt.size());
        const int reach = cells > 1000 ? 8 : 4 * m_columns;
        for (int pass = 0; pass < mostPasses; ++pass) {
            for (int cell = 0; cell < cells; ++cell) {
                for (int other = cell + 1; other < std::min(cells, cell + reach); ++other) {
                    const double before = strainAt(cell) + strainAt(other);
                    swapCells(cell, other);
                    if (strainAt(cell) + strainAt(other) >= before)
                        swapCells(cell, other);
                }
            }
        }
    }

    std::vector<LayoutPoint> centres() const
    {
        std::vector<LayoutPoint> points(m_nodeAt.size());
        double top = 0;
        for (std::size_t first = 0; first < m_nodeAt.size(); first += m_columns) {
            const auto row =
                std::span(m_nodeAt).subspan(first, std::min<std::size_t>(m_columns, m_nodeAt.size() - first));
            const double height = std::ranges::max(
                transformed(row, [&](int node) { return boxOf(m_network.nodes[node]).height; }));
            for (const int node : row)
                points[node] = {(placeOf(node).x + 0.5) * (nodeBox::width + roomForArrow), top + height / 2};
            top += height + 1.5 * roomForArrow;
        }
        return points;
    }

private:
    LayoutPoint placeOf(int node) const
    {
        const auto [row, column] = std::div(m_cellOf[node], m_columns);
        return {column + 0.5 * (row % 2), double(row)};
    }

    /// Its squared length, and more unless it points down.
    double strainOf(int parent, int child) const
    {
        const double across = placeOf(child).x - placeOf(parent).x;
        const double down = placeOf(child).y - placeOf(parent).y;
        return across * across + down * down + (down > 0 ? 0 : 8 - 40 * down);
    }

    double strainAt(int cell) const
    {
        const int node = m_nodeAt[cell];
        double strain = 0;
        for (const int parent : m_network.nodes[node].parents)
            strain += strainOf(parent, node);
        for (const int child : m_children[node])
            strain += strainOf(node, child);
        return strain;
    }

    void swapCells(int one, int other)
    {
        std::swap(m_nodeAt[one], m_nodeAt[other]);
        std::swap(m_cellOf[m_nodeAt[one]], m_cellOf[m_nodeAt[other]]);
    }

    const Network &m_network;
    std::vector<int> m_nodeAt;
    std::vector<int> m_cellOf;
    std::vector<std::vector<int>> m_children;
    int m_columns;
};

} // namespace

LayoutBox boxOf(const Node &node)
{
    const int lines = std::min(node.stateCount(), nodeBox::mostLines);
    return {nodeBox::width, nodeBox::titleHeight + lines * nodeBox::lineHeight + nodeBox::margin};
}

Result<Network> arranged(Network network)
{
    auto boxes = transformed(network.nodes, boxOf);
    std::vector<LayoutArc> arcs;
    for (const Arc arc : arcsOf(network))
        arcs.push_back({arc.parent, arc.child});
    HUNCH_TRY(std::vector<LayoutPoint> centres, arrangeInLayers(boxes, arcs));
    // Wide layers make a ribbon, and many make a column, in which no window can show the names.
    const auto isFar = [](const LayoutPoint &centre) {
        return centre.x > 10 * nodeBox::width || centre.y > 8 * nodeBox::width;
    };
    if (std::ranges::any_of(centres, isFar)) {
        NodeGrid grid(network, centres);
        grid.tighten();
        centres = grid.centres();
    }
    for (int node = 0; node < network.nodeCount(); ++node)
        network.nodes[node].position = {std::round(centres[node].x), std::round(centres[node].y)};
    return network;
}

bool needsPlacing(const Network &network)
{
    return !allPlaced(network) || spreadFor(network, 0.7, 0) > 1;
}

Result<Network> placed(Network network)
{
    if (!needsPlacing(network))
        return network;
    if (!allPlaced(network))
        return arranged(std::move(network));
    double spread = spreadFor(network, 1, roomForArrow);
    if (spread > widestSpread)
        spread = spreadFor(network, 0.8, roomForArrow);
    if (spread > widestSpread)
        return arranged(std::move(network));
    for (Node &node : network.nodes)
        node.position = {std::round(node.position->x * spread), std::round(node.position->y * spread)};
    return network;
}

NodePosition freePlace(const Network &network, const Node &node, NodePosition wanted)
{
    const auto isFree = [&](NodePosition place) {
        return std::ranges::none_of(network.nodes, [&](const Node &other) {
            return other.position && spreadNeeded(node, place, other, roomForArrow) > 1;
        });
    };
    constexpr double stepAcross = nodeBox::width / 2 + roomForArrow;
    constexpr double stepDown = 70;
    // Ever wider half rings beside and below the wanted place, the middle of each side first.
    for (int ring = 0;; ++ring) {
        for (int aside = 0; aside <= ring; ++aside) {
            for (const auto &[across, down] :
                 {std::pair{ring, aside}, {-ring, aside}, {aside, ring}, {-aside, ring}}) {
                const NodePosition place{wanted.x + across * stepAcross, wanted.y + down * stepDown};
                if (isFree(place))
                    return place;
            }
        }
    }
}

} // namespace hunch
