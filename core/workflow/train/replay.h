#pragma once

#include "core/workflow/training.h"

namespace hunch {

/// The figures of a finished training, which can be wound back to any of its epochs or draws.
struct Replay {
    std::vector<RecipeFigure> figures;
    /// "Epoch".
    std::string stepName;
    /// Those that were traced, rising. Empty if the learner takes no steps.
    std::vector<double> steps;

    static Replay of(const Training &training);
    /// As they stood at one of `steps`, on the same axes. Before the last, they have no recipe.
    std::vector<RecipeFigure> at(int index) const;
};

} // namespace hunch
