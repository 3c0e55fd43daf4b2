#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hunch {

// How rules and formulas name a value.

/// Of the usual words for yes and no.
std::optional<bool> truthNamed(std::string_view word);

/// By its name, or else as the same number, or else as another word for yes or no.
std::optional<int> findCategoryValue(const std::vector<std::string> &values, const std::string &value);

} // namespace hunch
