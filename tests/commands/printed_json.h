#pragma once

#include "core/base/json.h"
#include "tests/support/program.h"

#include <gtest/gtest.h>

namespace hunch::test {

/// What a command that must succeed prints with --json.
inline Json printedJson(std::vector<std::string> arguments, const std::vector<std::string> &environment = {})
{
    arguments.emplace_back("--json");
    const ProgramRun run = runHunch(arguments, environment);
    EXPECT_EQ(run.exitCode, 0) << arguments[0] << ": " << run.err;
    return Json::parse(run.out);
}

} // namespace hunch::test
