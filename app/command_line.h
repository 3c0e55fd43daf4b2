#pragma once

#include "app/command.h"

#include <variant>

namespace hunch {

struct WindowRequest {
    /// Empty for the start page.
    std::string file;
};

struct CommandRequest {
    const Command *command = nullptr;
    Invocation::Values values;
};

/// What the arguments ask for, or the exit code once help or a usage error has been printed.
std::variant<WindowRequest, CommandRequest, int> parseCommandLine(int count, char **arguments);

} // namespace hunch
