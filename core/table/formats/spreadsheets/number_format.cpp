#include "core/table/formats/spreadsheets/number_format.h"

#include "core/base/text.h"
#include "core/table/formats/raw_table.h"
#include "core/table/written_values.h"

#include <chrono>
#include <cmath>

namespace hunch {

NumberFormat formatOfCode(std::string_view code)
{
    std::string letters;
    char elapsed = 0;
    for (std::size_t at = 0; at < code.size(); ++at) {
        const char letter = asciiUpper(code[at]);
        if (letter == '"' || letter == '[') {
            const std::size_t end = std::min(code.find(letter == '"' ? '"' : ']', at + 1), code.size());
            if (letter == '[' &&
                isAmong(foldCase(code.substr(at + 1, end - at - 1)), {"h", "hh", "m", "mm", "s", "ss"}))
                elapsed = asciiUpper(code[at + 1]);
            at = end;
        } else if (letter == '\\' || letter == '_' || letter == '*') {
            ++at;
        } else if (std::string_view("DMYHS%").find(letter) != std::string_view::npos) {
            letters += letter;
        }
    }
    if (letters.starts_with('%'))
        return {.unit = ShownUnit::Percent};
    const auto has = [&](const char *any) { return letters.find_first_of(any) != std::string::npos; };
    // An M with neither hours nor seconds beside it is a month.
    const char leading = elapsed ? elapsed : has("S") && !has("DYH") ? letters[0] : '\0';
    NumberFormat format{.isDate = !letters.empty()};
    if (leading)
        format.unit = leading == 'H'   ? ShownUnit::Hours
                      : leading == 'M' ? ShownUnit::Minutes
                                       : ShownUnit::Seconds;
    else if (has("H") && !has("DY"))
        format.unit = ShownUnit::Clock;
    return format;
}

/// ECMA-376 part 1, 18.8.30, those of East Asian locales included.
NumberFormat builtInFormat(int id)
{
    if (id >= 18 && id <= 21)
        return {true, ShownUnit::Clock};
    if (id >= 45 && id <= 47)
        return {true, id == 46 ? ShownUnit::Hours : ShownUnit::Minutes};
    return {(id >= 14 && id <= 22) || (id >= 27 && id <= 36) || (id >= 50 && id <= 58),
            id == 9 || id == 10 ? ShownUnit::Percent : ShownUnit::None};
}

double secondsIn(ShownUnit unit)
{
    return unit == ShownUnit::Seconds ? 1 : unit == ShownUnit::Minutes ? 60 : 3600;
}

std::string serialAsDate(double serial, bool countsFrom1904)
{
    using namespace std::chrono;
    constexpr std::int64_t secondsInDay = 86'400;
    const std::int64_t total = std::llround(serial * secondsInDay);
    const std::int64_t dayCount = total / secondsInDay;
    const std::int64_t second = total % secondsInDay;
    std::string time = fmt::format("{:02}:{:02}:{:02}", second / 3600, second / 60 % 60, second % 60);
    if (dayCount == 0)
        return time;
    // Excel counts a 29 February 1900, which is serial 60.
    const sys_days origin = countsFrom1904 ? sys_days(1904y / January / 1)
                                           : sys_days(1899y / December / (dayCount < 60 ? 31 : 30));
    const year_month_day date(origin + days(dayCount));
    return fmt::format("{:04}-{:02}-{:02}{}", int(date.year()), unsigned(date.month()), unsigned(date.day()),
                       second == 0 ? "" : " " + time);
}

std::string storedNumberCell(double number)
{
    return fmt::format("{}{:.15g}", storedNumberMark, number);
}

std::string storedNumberCell(std::string_view stored, bool isPercentage)
{
    const std::optional<double> number = parseNumber(stored);
    if (!number)
        return std::string(stored);
    const bool isPlain = !isPercentage && stored.size() <= 15 && !stored.ends_with(".0");
    return isPlain ? storedNumberMark + std::string(stored)
                   : storedNumberCell(*number * (isPercentage ? 100 : 1));
}

bool isFormulaError(std::string_view cell)
{
    if (cell.starts_with("Err:"))
        return parseNumber(cell.substr(4)).has_value();
    return cell.starts_with('#') && cell.size() >= 4 && (cell.ends_with('!') || cell.ends_with('?')) &&
           std::ranges::all_of(cell,
                               [](char letter) { return letter != ' ' && letter == asciiUpper(letter); });
}

} // namespace hunch
