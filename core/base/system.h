#pragma once

#include "core/base/path.h"

#include <functional>
#include <stop_token>
#include <string_view>
#include <system_error>

// What the standard library and Qt lack. Each system has these in a file of its own.

namespace hunch {

/// Empty where the system does not tell.
Path runningProgram();

int processId();
bool processHasEnded(int id);

/// Of the calling thread, and of those that it starts.
void lowerThreadPriority();

/// Makes the calling thread round as the first does, which on Windows oneTBB's workers do not.
void useFullPrecision();

/// Ctrl-C asks for a stop. Another, or three seconds, end the program. Call it before any thread starts.
std::stop_token stopOnInterrupt(int exitCode);

bool errorsGoToTerminal();

/// Output is then UTF-8, and a write past a limit on file size fails instead of killing the program.
void prepareProcess();

/// Writes `draft`, syncs it and renames it to `target`, whose permissions hold and are kept.
/// Windows refuses with `device_or_resource_busy` while the target is open.
std::error_code replaceDurably(const Path &target, const Path &draft, std::string_view bytes);

/// For a library that opens only paths. The bytes never reach a disk on Linux. On Windows they are
/// in a cached file, which goes when it is closed, even by a crash.
bool withFileInMemory(std::string_view bytes, const std::function<bool(const Path &)> &use);

} // namespace hunch
