#include "core/base/text.h"

#include <fmt/format.h>
#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace hunch {

std::string_view trimmed(std::string_view text)
{
    const auto isSpace = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
    while (!text.empty() && isSpace(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isSpace(text.back()))
        text.remove_suffix(1);
    return text;
}

std::string foldCase(std::string_view text)
{
    std::string folded;
    icu::StringByteSink sink(&folded);
    UErrorCode status = U_ZERO_ERROR;
    if (const icu::Normalizer2 *folding = icu::Normalizer2::getNFKCCasefoldInstance(status))
        folding->normalizeUTF8(0, text, sink, nullptr, status);
    return folded;
}

std::string asOpening(std::string text)
{
    if (!text.empty())
        text[0] = asciiUpper(text[0]);
    return text;
}

std::vector<std::string> splitList(std::string_view text, char separator)
{
    std::vector<std::string> parts;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        if (const std::string_view part = trimmed(text.substr(start, end - start)); !part.empty())
            parts.emplace_back(part);
        start = end + 1;
    }
    return parts;
}

std::string joinList(const std::vector<std::string> &parts, std::string_view separator)
{
    return fmt::format("{}", fmt::join(parts, separator));
}

std::string listInWords(const std::vector<std::string> &items, int most)
{
    if (items.size() < 2)
        return joinList(items);
    const bool cut = std::ssize(items) > most;
    const std::vector<std::string> first(items.begin(), cut ? items.begin() + most : items.end() - 1);
    return joinList(first) + " and " + (cut ? fmt::format("{} more", items.size() - most) : items.back());
}

std::string counted(std::int64_t count, std::string_view noun, std::string_view plural)
{
    const std::string word = count == 1       ? std::string(noun)
                             : plural.empty() ? std::string(noun) + "s"
                                              : std::string(plural);
    return fmt::format("{} {}", fmt::group_digits(count), word);
}

std::optional<double> parseNumber(std::string_view text)
{
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    double number = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (problem != std::errc() || end != text.data() + text.size() || !std::isfinite(number))
        return std::nullopt;
    return number;
}

std::optional<std::int64_t> parseWholeNumber(std::string_view text, std::int64_t least, std::int64_t most)
{
    const std::optional<double> number = parseNumber(text);
    if (!number || *number != std::floor(*number) || *number < double(least) || *number > double(most))
        return std::nullopt;
    return std::int64_t(*number);
}

Result<double> parseTypedNumber(std::string_view text)
{
    text = trimmed(text);
    std::string_view digits = text;
    for (const std::string_view ending : {"%", "\u00a0", "\u202f"}) {
        if (digits.ends_with(ending))
            digits = trimmed(digits.substr(0, digits.size() - ending.size()));
    }
    std::string plain(digits);
    const std::size_t comma = plain.find(',');
    if (comma != std::string::npos)
        plain[comma] = '.';
    const std::optional<double> number = parseNumber(plain);
    if (!number)
        return fail("\"{}\" is not a number.", text);
    if (comma != std::string::npos && comma + 4 == plain.size() && std::abs(*number) >= 1 &&
        !text.ends_with('%'))
        return fail(
            "The comma in \"{}\" could mark thousands or decimals. Write a decimal point, or no comma.",
            text);
    return *number;
}

std::string formatNumber(double number, int significantDigits)
{
    if (std::isnan(number))
        return "undefined";
    const double size = std::abs(number);
    if (size >= std::pow(10.0, significantDigits) - 0.5 && size < 1e12)
        return fmt::format("{:.0f}", number);
    return fmt::format("{:.{}g}", number + 0.0, significantDigits);
}

std::string formatDecimals(double number, int decimals)
{
    if (std::isnan(number))
        return "undefined";
    const bool roundsToZero = std::abs(number) < 0.5 * std::pow(10.0, -decimals);
    return fmt::format("{:.{}f}", roundsToZero ? 0.0 : number, decimals);
}

std::string formatPercent(double fraction, int decimals)
{
    return std::isnan(fraction) ? "undefined" : formatDecimals(100 * fraction, decimals) + "%";
}

} // namespace hunch
