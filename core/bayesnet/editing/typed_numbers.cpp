#include "core/bayesnet/editing/typed_numbers.h"

#include "core/base/text.h"
#include "core/bayesnet/network.h"
#include "core/table/written_values.h"

#include <algorithm>

namespace hunch {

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
    // "1,200" must not pass for two numbers here, when no other field takes it.
    for (const std::string &word : splitList(text, ' ')) {
        if (parseWrittenNumber(word).value_or(WrittenNumber()).ambiguous)
            HUNCH_CHECK(parseTypedNumber(word));
    }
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
