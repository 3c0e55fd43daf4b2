#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/formats/table_layout.h"
#include "core/table/formats/tidying.h"
#include "core/table/written_values.h"

#include <cmath>
#include <numeric>

namespace hunch {
namespace {

constexpr int longestSummary = 12;
constexpr int fewestCases = 5;

/// How a row's numbers agree with the statistics of the cases.
struct SummaryEvidence {
    int numbers = 0;
    int agreeing = 0;
    /// Those that would hardly agree by chance.
    int telling = 0;
    /// It lacks a cell that all the cases have, or has a statistic's name.
    bool isUnlikeCases = false;
    bool isLabelled = false;
};

bool isStatisticWord(std::string_view word)
{
    return isAmong(word, {"total", "totals", "sum", "mean", "average", "avg", "median", "sd", "std", "stdev",
                          "standard", "se", "sem", "min", "minimum", "max", "maximum", "count"});
}

bool namesStatistic(std::string_view cell)
{
    const std::vector<std::string> words = wordsOfName(cell);
    return !words.empty() && words.size() <= 3 && isStatisticWord(words[0]);
}

/// "Subtotal", "Mean of controls", or Excel's "Ward 3 Total".
bool mayNameSubtotal(std::string_view cell)
{
    return std::ranges::any_of(wordsOfName(cell), [](const std::string &word) {
        return isStatisticWord(word) || word.starts_with("subtotal");
    });
}

int decimalsOf(std::string_view cell)
{
    const std::size_t mark = cell.find_last_of(".,");
    return mark == std::string_view::npos ? 0 : int(cell.size() - mark - 1);
}

/// A column's cells, against which rows are checked.
class SummedColumn
{
public:
    explicit SummedColumn(const RawColumn &column) : m_cells(column.cells())
    {
        for (std::string_view &cell : m_cells) {
            cell = withoutNumberMark(cell);
            std::optional<double> number = parseNumber(cell);
            if (const auto written = number || cell.empty() ? std::nullopt : parseWrittenNumber(cell, ','))
                number = written->value;
            m_numbers.push_back(number.value_or(NAN));
        }
    }

    std::string_view cell(int row) const { return m_cells[row]; }

    /// Adds to the evidence of each row from `cases` on, with all rows above taken for the cases.
    void weighLooks(int cases, std::span<SummaryEvidence> rows) const
    {
        const auto filled = cases - std::ranges::count(std::span(m_cells).first(cases), "");
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const std::string_view cell = m_cells[cases + i];
            const bool isLabel = std::isnan(m_numbers[cases + i]) && namesStatistic(cell) &&
                                 std::ranges::count(m_cells, cell) == 1;
            SummaryEvidence &row = rows[i];
            row.isLabelled = row.isLabelled || isLabel;
            row.isUnlikeCases = row.isUnlikeCases || isLabel || (cell.empty() && filled * 20 >= cases * 19);
        }
    }

    /// Likewise for each row from `end` on, with those from `first` up to it taken for the cases.
    void weighNumbers(int first, int end, int fewestValues, std::span<SummaryEvidence> rows) const
    {
        std::vector<double> values;
        int decimals = 0;
        for (int row = first; row < end; ++row) {
            if (!std::isnan(m_numbers[row])) {
                values.push_back(m_numbers[row]);
                decimals = std::max(decimals, decimalsOf(m_cells[row]));
            }
        }
        // A count below a column of words is neither for nor against.
        if (std::ssize(values) < fewestValues)
            return;
        const Statistics statistics = statisticsOf(values);
        for (std::size_t i = 0; i < rows.size(); ++i) {
            const std::string_view cell = m_cells[end + i];
            const double number = m_numbers[end + i];
            SummaryEvidence &row = rows[i];
            if (std::isnan(number))
                continue;
            const double rounding = 0.501 * std::pow(10.0, -decimalsOf(cell)) + 1e-9 * std::abs(number);
            const auto agrees = [&](double statistic) { return std::abs(number - statistic) <= rounding; };
            const bool isSum = agrees(statistics.sum) && std::abs(statistics.sum) > 2 * statistics.largest;
            const bool isMoment = std::ranges::any_of(statistics.moments, agrees);
            ++row.numbers;
            row.agreeing +=
                isMoment || agrees(statistics.sum) || std::ranges::any_of(statistics.others, agrees);
            row.telling +=
                isSum || (isMoment && rounding * 20 < statistics.moments[1] &&
                          (decimalsOf(cell) > decimals || rounding * 1e4 < statistics.moments[1]) &&
                          statistics.largest > 0 && std::abs(number) > statistics.largest * 1e-3);
        }
    }

private:
    struct Statistics {
        double sum = 0;
        double largest = 0;
        /// The mean, both standard deviations and the standard error.
        std::array<double, 4> moments{};
        /// The least, the greatest, the median and the count.
        std::array<double, 4> others{};
    };

    /// Of two values or more.
    static Statistics statisticsOf(const std::vector<double> &values)
    {
        const auto count = double(values.size());
        const double sum = std::reduce(values.begin(), values.end());
        double squares = 0;
        for (const double value : values)
            squares += (value - sum / count) * (value - sum / count);
        const double deviation = std::sqrt(squares / (count - 1));
        const auto [least, greatest] = std::ranges::minmax(values);
        return {sum,
                std::max(-least, greatest),
                {sum / count, deviation, std::sqrt(squares / count), deviation / std::sqrt(count)},
                {least, greatest, quantileOf(values, 0.5), count}};
    }

    std::vector<std::string_view> m_cells;
    std::vector<double> m_numbers;
};

bool isSummary(const SummaryEvidence &row)
{
    if (row.isUnlikeCases)
        return row.agreeing * 2 >= row.numbers && (row.telling > 0 || (row.isLabelled && row.agreeing > 0));
    return row.telling >= 2 && row.agreeing * 5 >= row.numbers * 4;
}

/// A row that belongs with the summaries, though it would prove nothing alone, such as one of medians.
bool fitsSummary(const SummaryEvidence &row)
{
    return isSummary(row) || (row.isUnlikeCases && row.numbers > 1 && row.agreeing == row.numbers);
}

/// Columns from all over the table, and fewer of a long one, so that the checks cost little.
std::vector<SummedColumn> triedColumns(const RawTable &table)
{
    constexpr int cellsTried = 60'000;
    const std::size_t wanted = std::min(40, cellsTried / std::max(table.rowCount(), 1));
    std::vector<SummedColumn> columns;
    if (wanted < 3 || table.columns.size() < 2)
        return columns;
    for (std::size_t i = 0; i < table.columns.size();
         i += i < 2 ? 1 : (table.columns.size() - 1) / wanted + 1)
        columns.emplace_back(table.columns[i]);
    return columns;
}

/// Whether the marked rows part the table into blocks, and the first below each block sums that block up.
/// A label proves nothing: "total" and "subtotal" are also operations.
bool areSubtotals(const std::vector<SummedColumn> &columns, const std::vector<bool> &isMarked)
{
    int blocks = 0;
    int telling = 0;
    for (int row = 0, first = 0; row < std::ssize(isMarked); ++row) {
        if (!isMarked[row])
            continue;
        if (row > first) {
            SummaryEvidence evidence;
            for (const SummedColumn &column : columns)
                column.weighNumbers(first, row, 2, {&evidence, 1});
            if (evidence.agreeing * 5 < evidence.numbers * 4)
                return false;
            ++blocks;
            telling += evidence.telling > 0;
        }
        // A long run is no summary, and may hold cases.
        if (row >= longestSummary &&
            std::count(isMarked.begin() + row - longestSummary, isMarked.begin() + row, false) == 0)
            return false;
        first = row + 1;
    }
    return !isMarked[0] && telling >= 2 && telling * 2 >= blocks;
}

/// The rows that one column marks, by a label or by a blank, if they are subtotals. Otherwise none.
std::vector<bool> findSubtotals(const RawTable &table)
{
    const std::vector<SummedColumn> columns = triedColumns(table);
    for (const SummedColumn &column : columns) {
        for (const auto marks : {mayNameSubtotal, +[](std::string_view cell) { return cell.empty(); }}) {
            if (!marks(column.cell(table.rowCount() - 1)))
                continue;
            std::vector<bool> isMarked =
                transformed(indicesBelow(table.rowCount()), [&](int row) { return marks(column.cell(row)); });
            if (areSubtotals(columns, isMarked))
                return isMarked;
        }
    }
    return {};
}

void keepOnlyRows(RawTable &table, const std::vector<int> &rows)
{
    for (RawColumn &column : table.columns) {
        const std::vector<std::string_view> cells = column.cells();
        column.assign(transformed(rows, [&](int row) { return cells[row]; }));
    }
    table.lines = transformed(rows, [&](int row) { return table.lines[row]; });
}

} // namespace

void dropFootnotes(RawTable &table)
{
    struct LastRow {
        std::size_t filled = 0;
        int numbers = 0;
        bool hasSentence = false;
    };
    if (table.rowCount() <= fewestCases)
        return;
    std::vector<LastRow> upwards(std::min(longestSummary, table.rowCount() - fewestCases) + 1);
    for (const RawColumn &column : table.columns) {
        std::string_view rest = column.bytes();
        for (LastRow &row : upwards) {
            rest.remove_suffix(1);
            const std::string_view cell = rest.substr(rest.rfind('\0') + 1);
            rest.remove_suffix(cell.size());
            row.filled += !cell.empty();
            row.numbers += row.numbers < 2 && isNumberCell(cell);
            row.hasSentence = row.hasSentence || std::ranges::count(cell, ' ') >= 3;
        }
    }
    const auto lastCase = std::ranges::find_if(upwards, [&](const LastRow &row) {
        return row.numbers > 0 || row.filled * 3 > table.columns.size();
    });
    if (lastCase == upwards.end() || lastCase->numbers == 0 ||
        std::ranges::none_of(upwards.begin(), lastCase, &LastRow::hasSentence))
        return;
    const int cases = table.rowCount() - int(lastCase - upwards.begin());
    table.noteTidying(
        Tidying::Summaries,
        fmt::format("The notes from row {} on are not cases and are left out.", table.lines[cases]),
        "Read as cases");
    keepOnlyRows(table, indicesBelow(cases));
}

void dropSubtotals(RawTable &table)
{
    const std::vector<bool> isSubtotal = findSubtotals(table);
    if (isSubtotal.empty())
        return;
    std::vector<int> cases;
    std::vector<std::string> lines;
    for (int row = 0; row < table.rowCount(); ++row) {
        if (isSubtotal[row])
            lines.push_back(std::to_string(table.lines[row]));
        else
            cases.push_back(row);
    }
    table.noteTidying(
        Tidying::Summaries,
        fmt::format("{} {} hold sums, means or the like of the cases before them, and are left out.",
                    table.isTransposed ? "Columns" : "Rows", listInWords(lines)),
        "Read as cases");
    keepOnlyRows(table, cases);
}

void dropSummaryRows(RawTable &table)
{
    const int rowCount = table.rowCount();
    const std::vector<SummedColumn> columns = triedColumns(table);
    for (int cases = std::max(fewestCases, rowCount - longestSummary); cases < rowCount; ++cases) {
        std::vector<SummaryEvidence> rows(rowCount - cases);
        for (const SummedColumn &column : columns) {
            column.weighLooks(cases, rows);
            column.weighNumbers(0, cases, fewestCases, rows);
        }
        const auto isNoCase = [](const SummaryEvidence &row) { return row.isUnlikeCases || isSummary(row); };
        rows[0].isUnlikeCases = rows[0].isUnlikeCases || table.lines[cases] > table.lines[cases - 1] + 1;
        if (!fitsSummary(rows[0]) || std::ranges::none_of(rows, isSummary) ||
            !std::ranges::all_of(rows, isNoCase))
            continue;
        table.noteTidying(
            Tidying::Summaries,
            fmt::format("From {} {} on, the table holds sums, means or the like of its cases: {} left out.",
                        table.isTransposed ? "column" : "row", table.lines[cases],
                        counted(rowCount - cases, "row")),
            "Read as cases");
        keepOnlyRows(table, indicesBelow(cases));
        return;
    }
}

} // namespace hunch
