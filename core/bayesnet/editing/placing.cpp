#include "core/bayesnet/editing/placing.h"

#include "core/base/lists.h"
#include "core/bayesnet/editing/arcs.h"

#include <algorithm>
#include <cmath>
#include <map>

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

/// Layers of many nodes make a ribbon that no window can show. Dealing each layer's nodes out to k lines in
/// turn lets it be k times narrower, with no node on another.
void foldWideLayers(std::vector<LayoutPoint> &centres, double lineHeight)
{
    constexpr double wantedAspect = 1.6;
    constexpr double widestUnfolded = 20 * nodeBox::width;
    std::map<double, std::vector<LayoutPoint *>> layers;
    double width = 0;
    for (LayoutPoint &centre : centres) {
        layers[std::round(centre.y)].push_back(&centre);
        width = std::max(width, centre.x);
    }
    if (width <= widestUnfolded)
        return;
    const int folds = int(std::sqrt(width / (double(layers.size()) * lineHeight) / wantedAspect));
    if (folds < 2)
        return;
    double top = 0;
    for (auto &[y, layer] : layers) {
        std::ranges::sort(layer, {}, &LayoutPoint::x);
        for (int i = 0; i < std::ssize(layer); ++i)
            *layer[i] = {layer[i]->x / folds, top + (i % folds) * lineHeight};
        top += lineHeight * std::min<int>(folds, int(layer.size()));
    }
}

} // namespace

LayoutBox boxOf(const Node &node)
{
    const int lines = std::min(node.stateCount(), nodeBox::mostLines);
    return {nodeBox::width, nodeBox::titleHeight + lines * nodeBox::lineHeight + nodeBox::margin};
}

Result<Network> arranged(Network network)
{
    auto boxes = transformed(network.nodes, [&](const Node &node) { return boxOf(node); });
    std::vector<LayoutArc> arcs;
    for (const Arc arc : arcsOf(network))
        arcs.push_back({arc.parent, arc.child});
    HUNCH_TRY(std::vector<LayoutPoint> centres, arrangeInLayers(boxes, arcs));
    if (!boxes.empty())
        foldWideLayers(centres,
                       std::ranges::max(boxes, {}, &LayoutBox::height).height + LayoutGaps().betweenLayers);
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
    // Ever wider half ringsbeside and below the wanted place, the middle of each side first.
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
