#pragma once

#include <fmt/core.h>
#include <tl/expected.hpp>

#include <string>
#include <utility>
#include <vector>

namespace hunch {

enum class ErrorKind { BadInput, BadUsage, Stopped };

/// Its message says what went wrong, where (file, line, column, node) and what to do.
struct Error {
    std::string message;
    ErrorKind kind = ErrorKind::BadInput;

    bool operator==(const Error &) const = default;
};

template <typename T = void>
using Result = tl::expected<T, Error>;

using Failure = tl::unexpected<Error>;

/// Things that the user should know although the work succeeded, a sentence each.
using Notices = std::vector<std::string>;

template <typename... Args>
Failure fail(fmt::format_string<Args...> format, Args &&...args)
{
    return Failure(Error{fmt::format(format, std::forward<Args>(args)...)});
}

template <typename... Args>
Failure failUsage(fmt::format_string<Args...> format, Args &&...args)
{
    return Failure(Error{fmt::format(format, std::forward<Args>(args)...), ErrorKind::BadUsage});
}

/// The same error with its place, such as a file's name, in front.
Failure failAt(std::string_view place, const Error &error);

Failure stopped();

} // namespace hunch

#define HUNCH_JOIN_TOKENS(a, b) a##b
#define HUNCH_JOIN(a, b) HUNCH_JOIN_TOKENS(a, b)

/// Returns the error of a Result from the calling function.
#define HUNCH_CHECK(...)                                                                                     \
    do {                                                                                                     \
        if (auto hunchChecked = (__VA_ARGS__); !hunchChecked)                                                \
            return ::hunch::Failure(std::move(hunchChecked.error()));                                        \
    } while (false)

/// HUNCH_TRY(const auto table, readTable(path)); takes the value or returns the error.
// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a declaration
#define HUNCH_TRY(target, ...)                                                                               \
    auto HUNCH_JOIN(hunchTried, __LINE__) = (__VA_ARGS__);                                                   \
    if (!HUNCH_JOIN(hunchTried, __LINE__))                                                                   \
        return ::hunch::Failure(std::move(HUNCH_JOIN(hunchTried, __LINE__).error()));                        \
    target = std::move(*HUNCH_JOIN(hunchTried, __LINE__))
// NOLINTEND(bugprone-macro-parentheses)
