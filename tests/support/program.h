#pragma once

#include <string>
#include <vector>

namespace hunch::test {

struct ProgramRun {
    int exitCode = 0;
    std::string out;
    std::string err;
};

/// Runs the built program with no display. `environment` goes to env(1): NAME=VALUE entries, then any command
/// to run it under.
ProgramRun runHunch(const std::vector<std::string> &arguments,
                    const std::vector<std::string> &environment = {});

} // namespace hunch::test
