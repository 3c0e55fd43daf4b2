#pragma once

#include "core/base/result.h"

#include <gtest/gtest.h>

#include <stdexcept>

namespace hunch::test {

/// The value of a Result. An error fails the test with its message.
template <typename T>
T valueOf(Result<T> result)
{
    if (!result)
        throw std::runtime_error(result.error().message);
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

/// EXPECT_TRUE(mentions(text, {"line 3", "CA125"}));
inline testing::AssertionResult mentions(std::string_view text, std::initializer_list<std::string_view> parts)
{
    for (const std::string_view part : parts) {
        if (text.find(part) == std::string_view::npos)
            return testing::AssertionFailure() << "\"" << part << "\" is not in: " << text;
    }
    return testing::AssertionSuccess();
}

/// EXPECT_TRUE(failsWith(readTable(file), {"line 3"}));
template <typename T>
testing::AssertionResult failsWith(const Result<T> &result, std::initializer_list<std::string_view> parts)
{
    return result ? testing::AssertionFailure() << "it succeeded" : mentions(result.error().message, parts);
}

} // namespace hunch::test
