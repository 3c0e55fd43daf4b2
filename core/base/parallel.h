#pragma once

#include "core/base/result.h"

#include <functional>

namespace hunch {

/// Runs body(0) … body(count - 1) on all cores, roughly in that order. Loops may nest. A thread that
/// waits for its loop takes no work from outside it, so a loop may run under a lock.
void parallelFor(int count, const std::function<void(int)> &body);

/// The same for work that can fail. Gives the error of the lowest index that failed.
Result<> parallelTry(int count, const std::function<Result<>(int)> &body);

/// Limits all loops to this many threads; 0 means every core.
void setThreadLimit(int threads);
int threadCount();

} // namespace hunch
