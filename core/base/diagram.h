#pragma once

#include "core/base/hue.h"

#include <optional>
#include <string>
#include <vector>

namespace hunch {

/// Boxes and arrows as plain data: a tree, a network of rules, a Bayesian network.
struct Diagram {
    struct Bar {
        std::string label;
        double share = 0;
    };
    struct Box {
        std::string title;
        std::string subtitle;
        std::vector<Bar> bars;
        Hue hue = Hue::Grey;
        /// The centre. Unless every box has one, the diagram is arranged automatically.
        std::optional<std::pair<double, double>> position;
    };
    struct Arrow {
        int from = 0;
        int to = 0;
        std::string label;
        /// Sets the line's width; a negative one is dashed.
        double weight = 1;
    };

    std::vector<Box> boxes;
    std::vector<Arrow> arrows;
};

} // namespace hunch
