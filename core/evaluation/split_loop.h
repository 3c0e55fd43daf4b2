#pragma once

#include "core/base/task.h"
#include "core/cases/cases.h"

namespace hunch {

/// The loop that curves and comparisons share: splits run on all cores, and are recorded one at a time.
struct SplitLoop {
    /// For the progress: "Comparing: fold".
    std::string activity;
    int splitCount = 0;
    /// Does one split, on any thread, and returns the step that records its result.
    std::function<std::function<void()>(int split)> work;
    /// Optional: shows what is recorded so far. It runs after the first split, then as often as the eye can
    /// use and its own cost allows, and once more after a stop.
    std::function<void()> show;
};

/// Recording and showing never overlap. A split that a stop overtook is not recorded. Each running split
/// holds a copy of `cases`, so few run at once when those are large.
Result<> runSplits(const SplitLoop &loop, const Cases &cases, const Task &task);

} // namespace hunch
