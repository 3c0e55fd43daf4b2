#include "core/bayesnet/editing/typed_numbers.h"

#include "core/base/text.h"
#include "core/bayesnet/network.h"

#include <algorithm>

namespace hunch {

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

Result<double> parseTypedPercent(std::string_view text)
{
    HUNCH_TRY(const double percent, parseTypedNumber(text));
    if (percent < 0 || percent > 100)
        return fail("A probability lies between 0% and 100%, which {} does not.", trimmed(text));
    return percent / 100;
}

Result<double> parseTypedConfidence(std::string_view text)
{
    if (foldCase(trimmed(text)) == "fixed")
        return fixedConfidence;
    HUNCH_TRY(const double cases, parseTypedNumber(text));
    if (cases <= 0)
        return fail("A confidence is a number of cases above 0, or \"fixed\".");
    return cases;
}

Result<std::vector<double>> parseTypedList(std::string_view text)
{
    const bool commasSeparate = text.find(';') == std::string_view::npos;
    std::string spaced(text);
    std::ranges::replace(spaced, commasSeparate ? ',' : ';', ' ');
    std::vector<double> numbers;
    for (const std::string &part : splitList(spaced, ' ')) {
        HUNCH_TRY(const double number, parseTypedNumber(part));
        numbers.push_back(number);
    }
    return numbers;
}

} // namespace hunch
