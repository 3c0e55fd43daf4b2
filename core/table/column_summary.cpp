#include "core/table/column_summary.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/sequence.h"
#include "core/table/written_values.h"

#include <numeric>

namespace hunch {
namespace {

void summariseNumbers(const Column &column, std::span<const int> rows, ColumnSummary &summary)
{
    constexpr int bins = 16;
    summary.minimum = summary.maximum = std::nan("");
    long double sum = 0;
    for (const int row : rows) {
        if (const double number = column.numbers[row]; !std::isnan(number)) {
            sum += number;
            const bool isFirst = summary.present++ == 0;
            summary.minimum = isFirst ? number : std::min(summary.minimum, number);
            summary.maximum = isFirst ? number : std::max(summary.maximum, number);
        }
    }
    summary.mean = summary.present > 0 ? double(sum / summary.present) : std::nan("");
    summary.counts.resize(bins);
    const double scale = bins / (summary.maximum - summary.minimum);
    for (const int row : rows) {
        if (const double number = column.numbers[row]; !std::isnan(number)) {
            const double bin = (number - summary.minimum) * scale;
            ++summary.counts[std::isfinite(bin) ? std::min(int(bin), bins - 1) : bins / 2];
        }
    }
}

std::string commonestValues(const Column &column, const std::vector<int> &counts)
{
    const bool isOrdered = !column.order.empty();
    const std::size_t shown = isOrdered ? 8 : 4;
    std::vector<int> order = indicesBelow(counts.size());
    std::erase_if(order, [&](int code) { return counts[code] == 0; });
    if (!isOrdered)
        std::ranges::stable_sort(order, std::greater(), [&](int code) { return counts[code]; });
    std::vector<std::string> parts;
    for (const int code : std::span(order).first(std::min(shown, order.size())))
        parts.push_back(fmt::format("{} ({})", column.values[code], counts[code]));
    return joinList(parts, isOrdered ? " < " : ", ") +
           (order.size() > shown ? fmt::format(" and {} more", order.size() - shown) : "");
}

} // namespace

ColumnSummary summariseColumn(const Column &column, std::span<const int> rows)
{
    ColumnSummary summary;
    if (column.kind == ColumnKind::Number) {
        summariseNumbers(column, rows, summary);
    } else {
        summary.counts = countsOfCodes(transformed(rows, [&](int row) { return column.codes[row]; }),
                                       column.values.size());
        summary.present = std::reduce(summary.counts.begin(), summary.counts.end());
    }
    summary.missing = int(rows.size()) - summary.present;
    return summary;
}

std::string summaryInWords(const Column &column, const ColumnSummary &summary, SummaryDetail detail)
{
    if (summary.present == 0)
        return "no values";
    if (column.kind == ColumnKind::Number && summary.minimum == summary.maximum)
        return "always " + formatNumber(summary.mean, 6);
    if (column.kind == ColumnKind::Number)
        return fmt::format("{} to {}{}", formatNumber(summary.minimum, 4), formatNumber(summary.maximum, 4),
                           detail == SummaryDetail::Full ? ", mean " + formatNumber(summary.mean, 4) : "");
    if (column.kind == ColumnKind::Category)
        return commonestValues(column, summary.counts);
    if (column.kind == ColumnKind::Sequence) {
        const auto [shortest, longest] = lengthRange(column);
        const bool isDna =
            alphabetOf(std::span(column.values).first(std::min<std::size_t>(column.values.size(), 1000))) ==
            Alphabet::Dna;
        return fmt::format("{}, {}{}", isDna ? "DNA" : "protein",
                           shortest < longest ? fmt::format("{} to ", shortest) : "",
                           counted(longest, "letter"));
    }
    return counted(std::ssize(summary.counts) - std::ranges::count(summary.counts, 0),
                   detail == SummaryDetail::Full ? "different value" : "value");
}

std::string readingInWords(const Reading &reading)
{
    std::vector<std::string> parts{reading.format};
    if (!reading.sheet.empty())
        parts.push_back("sheet " + quotedCell(reading.sheet));
    if (reading.separator)
        parts[0] = separatorName(reading.separator) + "-separated text";
    if (reading.decimalMark == ',')
        parts.emplace_back("decimal comma");
    if (!reading.hasHeader)
        parts.emplace_back("no header");
    if (reading.skippedLines > 0)
        parts.push_back(counted(reading.skippedLines, "line") + " skipped");
    return joinList(parts);
}

} // namespace hunch
