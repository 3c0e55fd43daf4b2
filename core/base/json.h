#pragma once

#include "core/base/json_fwd.h"
#include "core/base/result.h"

#include <nlohmann/json.hpp>

namespace hunch {

/// Refuses bad syntax with its line, and nesting deep enough to exhaust the stack.
Result<Json> parseJson(std::string_view text);

/// Indented for people, with lists of plain values on one line.
std::string readableJson(const Json &json);

/// Runs a reader that uses at() and get(), and turns a missing key or a wrong type into an error.
template <typename Reader>
auto readingJson(Reader &&reader) -> decltype(reader())
{
    try {
        return reader();
    } catch (const Json::exception &problem) {
        const std::string_view what = problem.what();
        return fail("The file is damaged: {}.", what.substr(what.find(' ') + 1));
    }
}

/// Checks the "format" and "version" keys that open every file of Hunch's, and gives the version.
Result<int> checkFormat(const Json &json, std::string_view format, int newestVersion);

} // namespace hunch
