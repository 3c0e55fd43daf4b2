#pragma once

#include "core/learning/model.h"

namespace hunch {

/// For each feature, how much the loss on held-out cases rises when its values are shuffled among them.
/// It works for any learner.
Result<std::vector<double>> permutationImportance(const Model &model, const Cases &heldOut, Seed seed,
                                                  const Task &task);

} // namespace hunch
