#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hunch {

/// Without ASCII white space at either end.
std::string_view trimmed(std::string_view text);

/// A key under which texts that differ only in letter case are equal, in any script.
std::string foldCase(std::string_view text);

/// The trimmed, non-empty parts.
std::vector<std::string> splitList(std::string_view text, char separator = ',');

std::string joinList(const std::vector<std::string> &parts, std::string_view separator = ", ");

/// "a, b and c"; past `most` items, "a, b and 7 more".
std::string listInWords(const std::vector<std::string> &items, int most = 8);

/// "1 case", "1,200 cases". Give the plural where it is not the noun with an s.
std::string counted(long count, std::string_view noun, std::string_view plural = {});

/// A finite number written with a decimal point, whatever the locale. The whole text must be the number.
std::optional<double> parseNumber(std::string_view text);

/// For reading, not for storing. NaN gives "undefined", here and in the two below.
std::string formatNumber(double number, int significantDigits = 3);
std::string formatDecimals(double number, int decimals);
/// 0.125 gives "12.5%".
std::string formatPercent(double fraction, int decimals = 1);

/// The exact match, or else the only name that matches when letter case and outer spaces are ignored.
std::optional<int> findName(const std::vector<std::string> &names, std::string_view name);

/// " Did you mean \"CA125\"?" or, if no name is near, nothing. For the end of an error message.
std::string didYouMean(std::string_view name, const std::vector<std::string> &names);

} // namespace hunch
