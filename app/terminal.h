#pragma once

#include "core/base/task.h"

namespace hunch {

/// A task that stops on Ctrl-C and, on a terminal, shows its progress on standard error. Call it before any
/// other thread starts. If the work has not ended a few seconds after Ctrl-C, the program does.
Task terminalTask();

inline constexpr int interruptedExitCode = 130;

void clearProgress();

/// A line on standard error.
void printMessage(std::string_view text);

} // namespace hunch
