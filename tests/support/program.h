#pragma once

#include <string>
#include <vector>

namespace hunch::test {

struct ProgramRun {
    int exitCode = 0;
    std::string out;
    std::string err;
};

/// Runs the built program with no display. `environment` holds NAME=VALUE entries.
ProgramRun runHunch(const std::vector<std::string> &arguments,
                    const std::vector<std::string> &environment = {});

} // namespace hunch::test
