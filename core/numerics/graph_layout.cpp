#include "core/numerics/graph_layout.h"

#include <gvc.h>

#include <algorithm>
#include <memory>
#include <mutex>

namespace hunch {

namespace {

/// Graphviz takes sizes in inches and gives places in points.
constexpr double pointsPerInch = 72;
/// Past this many boxes and arcs, dot's searches are cut short: their time grows much faster than the graph.
constexpr std::size_t largestThoroughLayout = 400;

// Graphviz 2.42 takes its texts as char *, hence the copies.
void setDotAttribute(void *object, std::string name, std::string value)
{
    std::string none;
    agsafeset(object, name.data(), value.data(), none.data());
}

std::string inInches(double points)
{
    return fmt::format("{:.4f}", points / pointsPerInch);
}

Agnode_t *addDotBox(Agraph_t *graph, std::size_t index, const LayoutBox &box)
{
    std::string name = std::to_string(index);
    Agnode_t *node = agnode(graph, name.data(), 1);
    setDotAttribute(node, "shape", "box");
    setDotAttribute(node, "fixedsize", "true");
    // With no label to measure, no font is loaded.
    setDotAttribute(node, "label", "");
    setDotAttribute(node, "width", inInches(box.width));
    setDotAttribute(node, "height", inInches(box.height));
    return node;
}

std::vector<LayoutPoint> centresFromTopLeft(const std::vector<Agnode_t *> &nodes,
                                            const std::vector<LayoutBox> &boxes)
{
    std::vector<LayoutPoint> centres;
    LayoutPoint corner{HUGE_VAL, HUGE_VAL};
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        centres.push_back({ND_coord(nodes[i]).x, -ND_coord(nodes[i]).y});
        corner.x = std::min(corner.x, centres[i].x - boxes[i].width / 2);
        corner.y = std::min(corner.y, centres[i].y - boxes[i].height / 2);
    }
    for (LayoutPoint &centre : centres)
        centre = {centre.x - corner.x, centre.y - corner.y};
    return centres;
}

} // namespace

Result<std::vector<LayoutPoint>> arrangeInLayers(const std::vector<LayoutBox> &boxes,
                                                 const std::vector<LayoutArc> &arcs, LayoutGaps gaps)
{
    if (boxes.empty())
        return std::vector<LayoutPoint>();

    // Graphviz keeps its state in globals.
    static std::mutex mutex;
    const std::scoped_lock lock(mutex);
    static GVC_t *const context = gvContext();

    std::string name = "layout";
    const std::unique_ptr<Agraph_t, decltype(&agclose)> graph(agopen(name.data(), Agstrictdirected, nullptr),
                                                              agclose);
    setDotAttribute(graph.get(), "nodesep", inInches(gaps.withinLayer));
    setDotAttribute(graph.get(), "ranksep", inInches(gaps.betweenLayers));
    setDotAttribute(graph.get(), "splines", "none");
    if (boxes.size() + arcs.size() > largestThoroughLayout) {
        setDotAttribute(graph.get(), "nslimit", "2");
        setDotAttribute(graph.get(), "mclimit", "0.3");
    }

    std::vector<Agnode_t *> nodes;
    nodes.reserve(boxes.size());
    for (std::size_t i = 0; i < boxes.size(); ++i)
        nodes.push_back(addDotBox(graph.get(), i, boxes[i]));
    for (const LayoutArc &arc : arcs)
        agedge(graph.get(), nodes.at(arc.from), nodes.at(arc.to), nullptr, 1);

    if (gvLayout(context, graph.get(), "dot") != 0)
        return fail("The picture could not be arranged. Check that Graphviz's dot layout is installed.");
    std::vector<LayoutPoint> centres = centresFromTopLeft(nodes, boxes);
    gvFreeLayout(context, graph.get());
    return centres;
}

} // namespace hunch
