#include "core/data/formats/workbook.h"

#include "core/base/text.h"
#include "core/data/formats/readers.h"
#include "core/data/formats/table_builder.h"
#include "core/data/limits.h"
#include "core/data/written_values.h"

namespace hunch {
namespace {

struct SheetCensus {
    double rows = 0;
    double cells = 0;
    double numbers = 0;
};

/// The first visible sheet that is a table with numbers, or about the largest. That passes over notes and
/// legends.
Result<int> guessSheet(const Workbook &book)
{
    if (book.sheets.size() == 1)
        return 0;
    std::vector<SheetCensus> sheets(book.sheets.size());
    HUNCH_CHECK(book.readRows(std::nullopt, [&](const SheetRow &row) -> Result<> {
        const double weight = book.hidden[row.sheet] ? 0 : row.repeats;
        SheetCensus &sheet = sheets[row.sheet];
        sheet.rows += weight;
        for (const std::string &cell : row.cells) {
            sheet.cells += cell.empty() ? 0 : weight;
            sheet.numbers += parseWrittenNumber(withoutNumberMark(cell)) ? weight : 0;
        }
        return {};
    }));
    const double largest = std::ranges::max(sheets, {}, &SheetCensus::cells).cells;
    const auto holdsCases = [&](const SheetCensus &sheet) {
        return (sheet.rows >= 5 && sheet.numbers * 4 >= sheet.cells) || sheet.cells * 1.5 >= largest;
    };
    return int(std::ranges::find_if(sheets, holdsCases) - sheets.begin());
}

Result<RawTable> readSheet(const Workbook &book, int sheet, const ReadOptions &options)
{
    TableBuilder builder(options, true);
    std::vector<std::string_view> cells;
    HUNCH_CHECK(book.readRows(sheet, [&](const SheetRow &row) -> Result<> {
        HUNCH_CHECK(checkTableSize(row.number + row.repeats - 1, 1));
        HUNCH_CHECK(checkTableSize(row.repeats, row.cells.size()));
        cells.assign(row.cells.begin(), row.cells.end());
        for (int i = 0; i < row.repeats; ++i)
            HUNCH_CHECK(builder.add(cells, int(row.number) + i));
        return {};
    }));
    return builder.finish();
}

} // namespace

Result<> SheetRow::place(long column, std::string_view text, int times)
{
    text = trimmedCell(text);
    if (text.empty() || times == 0)
        return {};
    HUNCH_CHECK(checkTableSize(1, column + times));
    constexpr std::size_t longestRow = 64 << 20;
    m_bytes += text.size() * times;
    if (m_bytes > longestRow)
        return fail("Row {} holds more text than the limit of {} MB.", number, longestRow >> 20);
    cells.resize(std::max<std::size_t>(cells.size(), column + times));
    std::fill_n(cells.begin() + column, times, text);
    return {};
}

void SheetRow::clear()
{
    cells.clear();
    m_bytes = 0;
}

std::string storedNumberCell(std::string_view stored, bool isPercentage)
{
    const std::optional<double> number = parseNumber(stored);
    if (!number)
        return std::string(stored);
    const bool isPlain = !isPercentage && stored.size() <= 15 && !stored.ends_with(".0");
    return storedNumberMark +
           (isPlain ? std::string(stored) : fmt::format("{:.15g}", *number * (isPercentage ? 100 : 1)));
}

bool looksLikeWorkbook(std::string_view bytes)
{
    return bytes.starts_with("PK\x03\x04");
}

Result<RawTable> readWorkbook(std::string_view bytes, const ReadOptions &options, const Task &task)
{
    HUNCH_TRY(const XmlPackage package, XmlPackage::open(bytes, task));
    HUNCH_TRY(const Workbook book, package.has("content.xml") ? openOds(package) : openXlsx(package));
    if (book.sheets.empty())
        return fail("The workbook has no sheet.");
    HUNCH_TRY(const int sheet, options.sheet.empty() ? guessSheet(book)
                                                     : findNameOrNumber(book.sheets, options.sheet, "sheet"));
    HUNCH_TRY(RawTable table, readSheet(book, sheet, options));
    table.reading.format = book.format;
    table.reading.sheets = book.sheets;
    table.reading.sheet = book.sheets[sheet];
    if (options.sheet.empty() && book.sheets.size() > 1)
        table.notices.push_back(fmt::format("Of the sheets {}, only {} is read.", listInWords(book.sheets),
                                            quotedCell(book.sheets[sheet])));
    return table;
}

} // namespace hunch
