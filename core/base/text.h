#pragma once

#include "core/base/names.h"
#include "core/base/result.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hunch {

inline bool isAsciiDigit(char letter)
{
    return letter >= '0' && letter <= '9';
}

inline char asciiUpper(char letter)
{
    return letter >= 'a' && letter <= 'z' ? char(letter - 'a' + 'A') : letter;
}

/// Without ASCII white space at either end.
std::string_view trimmed(std::string_view text);

/// A key under which texts that differ only in letter case are equal, in any script.
std::string foldCase(std::string_view text);

/// With a capital, if it starts with an ASCII letter.
std::string asOpening(std::string text);

/// The trimmed, non-empty parts.
std::vector<std::string> splitList(std::string_view text, char separator = ',');

std::string joinList(const std::vector<std::string> &parts, std::string_view separator = ", ");

/// "a, b and c"; past `most` items, "a, b and 7 more".
std::string listInWords(const std::vector<std::string> &items, int most = 8);

/// "1 case", "1,200 cases". Give the plural where it is not the noun with an s.
std::string counted(std::int64_t count, std::string_view noun, std::string_view plural = {});

/// A finite number written with a decimal point, whatever the locale. The whole text must be the number.
std::optional<double> parseNumber(std::string_view text);

/// The same if it is whole, and within these bounds.
std::optional<std::int64_t> parseWholeNumber(std::string_view text, std::int64_t least, std::int64_t most);

/// The one reader of numbers as people type them: "0.5", "0,5" or "50%", which gives 50. "1,200" could be
/// either of two numbers, and is refused.
Result<double> parseTypedNumber(std::string_view text);

/// For reading, not for storing. NaN gives "undefined", here and in the two below.
std::string formatNumber(double number, int significantDigits = 3);
std::string formatDecimals(double number, int decimals);
/// 0.125 gives "12.5%".
std::string formatPercent(double fraction, int decimals = 1);

} // namespace hunch
