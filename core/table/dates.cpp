#include "core/table/dates.h"

#include "core/base/lists.h"
#include "core/table/written_values.h"

#include <chrono>

namespace hunch {
namespace {

constexpr double noDay = std::numeric_limits<double>::quiet_NaN();

/// The day if its day stands before its month, and if it is the other way round.
using DayReadings = std::array<double, 2>;

double dayOfDate(long year, long month, long day)
{
    namespace time = std::chrono;
    const time::year_month_day date{time::year(int(year)), time::month(unsigned(month)),
                                    time::day(unsigned(day))};
    return month <= 12 && day <= 31 && date.ok() ? double(time::sys_days(date).time_since_epoch().count())
                                                 : noDay;
}

/// 20240331, or a spreadsheet's count of days, which is what a date becomes when its cell loses its format.
double dayOfNumber(double number)
{
    constexpr double serialOf1970 = 25569;
    if (number >= 10'000 && number <= 80'000)
        return std::floor(number) - serialOf1970;
    if (!(number >= 1800'01'01 && number <= 2200'12'31))
        return noDay;
    const auto digits = int(number);
    return dayOfDate(digits / 10'000, digits / 100 % 100, digits % 100);
}

DayReadings dayReadingsOf(const std::string &text)
{
    if (const std::optional<double> number = parseNumber(text))
        return {dayOfNumber(*number), dayOfNumber(*number)};
    constexpr std::array months{"jan", "feb", "mar", "apr", "may", "jun",
                                "jul", "aug", "sep", "oct", "nov", "dec"};
    std::vector<long> parts;
    std::optional<std::size_t> namedMonth;
    for (const std::string &word : wordsOfName(text)) {
        const auto month = std::ranges::find(months, word.substr(0, 3));
        if (const std::optional<double> number = parseNumber(word); number && *number < 10000) {
            parts.push_back(long(*number));
        } else if (month != months.end()) {
            namedMonth = parts.size();
            parts.push_back(month - months.begin() + 1);
        }
    }
    // A year of two digits has no century.
    if (parts.size() < 3 || std::max(parts[0], parts[2]) < 1000)
        return {noDay, noDay};
    const bool isYearFirst = parts[0] >= 1000;
    const double dayFirst =
        isYearFirst ? dayOfDate(parts[0], parts[1], parts[2]) : dayOfDate(parts[2], parts[1], parts[0]);
    const double monthFirst = dayOfDate(parts[2], parts[0], parts[1]);
    if (namedMonth == 0U)
        return {monthFirst, monthFirst};
    return {dayFirst, isYearFirst || namedMonth || text.find('.') < 3 ? dayFirst : monthFirst};
}

} // namespace

Result<std::vector<std::vector<double>>> daysOfDates(std::span<const Column *const> columns)
{
    std::array<std::vector<std::vector<double>>, 2> days;
    std::array fits{true, true};
    for (const Column *column : columns) {
        const std::vector<DayReadings> readings = transformed(column->values, dayReadingsOf);
        for (std::size_t value = 0; value < readings.size(); ++value) {
            fits = {fits[0] && !std::isnan(readings[value][0]), fits[1] && !std::isnan(readings[value][1])};
            if (!fits[0] && !fits[1])
                return fail("{} in {} is not a whole date like the others. Write each as 2024-03-31.",
                            quotedCell(column->values[value]), quotedCell(column->name));
        }
        for (const int way : {0, 1})
            days[way].push_back(
                transformed(column->codes, [&](int code) { return code < 0 ? noDay : readings[code][way]; }));
    }
    const auto agree = [](const std::vector<double> &one, const std::vector<double> &other) {
        return std::ranges::equal(one, other, [](double a, double b) { return a == b || std::isnan(a); });
    };
    if (fits[0] && fits[1] && !std::ranges::equal(days[0], days[1], agree))
        return fail("The dates of {} could have their day or their month first. Write each as 2024-03-31.",
                    quotedCell(columns[0]->name));
    return std::move(days[fits[0] ? 0 : 1]);
}

} // namespace hunch
