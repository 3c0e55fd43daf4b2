#pragma once

#include "core/base/path.h"

#include <functional>
#include <stop_token>
#include <string_view>
#include <system_error>

// What the standard library and Qt lack. A port to another system writes these in a file of its own.

namespace hunch {

/// Empty where the system does not tell.
Path runningProgram();

int processId();
bool processHasEnded(int id);

/// Of the calling thread, and of those that it starts.
void lowerThreadPriority();

/// Ctrl-C asks for a stop. Another, or three seconds, end the program. Call it before any thread starts.
std::stop_token stopOnInterrupt(int exitCode);

bool errorsGoToTerminal();

/// Past a limit on file size, a write then fails instead of killing the program.
void surviveFileSizeLimit();

/// Writes `draft`, syncs it and renames it to `target`, whose permissions hold and are kept.
std::error_code replaceDurably(const Path &target, const Path &draft, std::string_view bytes);

/// For a library that opens only paths. The bytes never reach a disk.
bool withFileInMemory(std::string_view bytes, const std::function<bool(const Path &)> &use);

} // namespace hunch
