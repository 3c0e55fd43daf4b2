#pragma once

#include "core/base/task.h"

#include <span>

namespace hunch {

/// Gives a function's value at a point, and writes its gradient there.
using Objective = std::function<double(std::span<const double> point, std::span<double> gradient)>;

struct MinimiseOptions {
    /// An iteration takes up to two gradients.
    int iterations = 200;
    /// Done when no part of the gradient is larger than this.
    double gradientTolerance = 1e-6;
    /// Done when five steps in a row each gain less than this share of the value. 0 never ends so.
    double valueTolerance = 1e-10;
    /// How far to look along a direction for its curvature. An objective in floats needs about 1e-2.
    double probeDistance = 1e-5;
    Task task;
    /// Called after each step that gained.
    std::function<void(int iteration, double value)> onStep;
};

struct Minimum {
    /// The best point found, also after a stop.
    std::vector<double> point;
    double value = 0;
    int iterations = 0;
    long gradients = 0;
};

/// Møller's scaled conjugate gradient (Neural Networks 6, 1993): no line search and no rate to tune.
Minimum minimise(const Objective &objective, std::vector<double> start, const MinimiseOptions &options = {});

} // namespace hunch
