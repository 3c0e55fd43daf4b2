#pragma once

#include "core/base/result.h"

namespace hunch {

struct LayoutBox {
    double width = 0;
    double height = 0;
};

/// From one box to another, by index.
struct LayoutArc {
    int from = 0;
    int to = 0;
};

struct LayoutPoint {
    double x = 0;
    double y = 0;
};

/// The least room between boxes, in the units of their sizes.
struct LayoutGaps {
    double withinLayer = 28;
    double betweenLayers = 52;
};

/// The centre of each box, in layers so that arcs point down, with few crossings and no overlap. y runs
/// downwards and the picture's top left corner is at 0, 0. Safe to call from any thread.
Result<std::vector<LayoutPoint>> arrangeInLayers(const std::vector<LayoutBox> &boxes,
                                                 const std::vector<LayoutArc> &arcs, LayoutGaps gaps = {});

} // namespace hunch
