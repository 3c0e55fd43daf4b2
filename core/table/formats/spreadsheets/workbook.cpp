#include "core/table/formats/spreadsheets/workbook.h"

#include "core/base/text.h"
#include "core/table/formats/readers.h"
#include "core/table/limits.h"
#include "core/table/written_values.h"

namespace hunch {
namespace {

struct SheetCensus {
    double rows = 0;
    double cells = 0;
    double numbers = 0;

    bool isNumeric() const { return rows >= 5 && numbers * 4 >= cells; }
};

bool namesAside(const std::string &sheet)
{
    return std::ranges::any_of(wordsOfName(sheet), [](const std::string &word) {
        return isAmong(word, {"summary", "summaries", "pivot", "stats", "statistics", "readme", "legend",
                              "notes", "codebook", "dictionary", "key", "codes", "coding", "contents",
                              "description", "metadata"});
    });
}

/// Empties the census of sheets that are named as summaries or legends, or are a few rows beside a real
/// table.
void passOverSummaries(std::vector<SheetCensus> &sheets, const std::vector<std::string> &names)
{
    SheetCensus largest;
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        if (!namesAside(names[i]) && sheets[i].cells > largest.cells)
            largest = sheets[i];
    }
    constexpr double fewRows = 20;
    for (std::size_t i = 0; i < sheets.size(); ++i) {
        SheetCensus &sheet = sheets[i];
        const bool isSlight =
            sheet.rows < fewRows && sheet.rows * 2 < largest.rows && sheet.cells * 2 < largest.cells;
        const bool dwarfsOthers = largest.rows < 5 || (sheet.isNumeric() && sheet.cells > largest.cells * 3);
        if ((isSlight && largest.numbers >= sheet.numbers) || (namesAside(names[i]) && !dwarfsOthers))
            sheet = {};
    }
}

/// The first visible sheet that is a table with numbers, or about the largest. That passes over notes and
/// legends.
Result<int> guessSheet(const Workbook &book, bool passesSummaries)
{
    if (book.sheets.size() == 1)
        return 0;
    std::vector<SheetCensus> sheets(book.sheets.size());
    SheetShape ignored;
    HUNCH_CHECK(book.readRows(
        std::nullopt,
        [&](const SheetRow &row) -> Result<> {
            const double weight = book.hidden[row.sheet] ? 0 : row.repeats;
            SheetCensus &sheet = sheets[row.sheet];
            sheet.rows += weight;
            for (const std::string &cell : row.cells) {
                sheet.cells += cell.empty() ? 0 : weight;
                sheet.numbers += parseWrittenNumber(withoutNumberMark(cell)) ? weight : 0;
            }
            return {};
        },
        ignored));
    if (passesSummaries)
        passOverSummaries(sheets, book.sheets);
    const double largest = std::ranges::max(sheets, {}, &SheetCensus::cells).cells;
    const auto holdsCases = [&](const SheetCensus &sheet) {
        return sheet.isNumeric() || sheet.cells * 1.5 >= largest;
    };
    return int(std::ranges::find_if(sheets, holdsCases) - sheets.begin());
}

Result<Workbook> openWorkbook(std::string_view bytes, const ReadOptions &options, const Task &task)
{
    if (!bytes.starts_with("PK"))
        return openXls(bytes, task);
    HUNCH_TRY(const XmlPackage package, XmlPackage::open(bytes, task));
    return package.has("content.xml") ? openOds(package)
                                      : openXlsx(package, options.tidies(Tidying::Escapes));
}

} // namespace

Result<> SheetRow::place(std::int64_t column, std::string_view text, int times)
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

Result<> SheetRow::placeNumber(std::int64_t column, std::string_view stored, NumberFormat format,
                               bool countsFrom1904)
{
    const bool isPlain = !format.isDate && format.unit == ShownUnit::None;
    const std::optional<double> serial = isPlain ? std::nullopt : parseNumber(stored);
    if (!serial)
        return place(column, storedNumberCell(stored));
    constexpr double lastDate = 2'958'465;
    HUNCH_CHECK(place(column, format.isDate && *serial >= 0 && *serial <= lastDate
                                  ? serialAsDate(*serial, countsFrom1904)
                                  : storedNumberCell(stored, format.unit == ShownUnit::Percent)));
    if (format.unit != ShownUnit::None)
        noteUnit(column, format.unit, *serial * 86'400);
    return {};
}

void SheetRow::noteUnit(std::int64_t column, ShownUnit unit, double seconds, int times)
{
    for (std::int64_t at = column; at < std::min<std::int64_t>(column + times, std::ssize(cells)); ++at)
        units.push_back({at, unit, seconds});
}

void SheetRow::clear()
{
    cells.clear();
    units.clear();
    m_bytes = 0;
}

Result<> SheetShape::merge(const CellRange &range)
{
    const bool isSound = range.left >= 0 && range.left <= range.right && range.top <= range.bottom;
    if (!isSound || (range.top == range.bottom && range.left == range.right))
        return {};
    merged.push_back(range);
    return checkTableSize(merged.size(), 1);
}

void SheetShape::hideColumns(std::int64_t first, std::int64_t end)
{
    if (std::ssize(hiddenColumns) < tableLimits::columns)
        hiddenColumns.emplace_back(std::max(first, std::int64_t{0}), end);
}

bool looksLikeWorkbook(std::string_view bytes)
{
    return bytes.starts_with("PK\x03\x04") || bytes.starts_with("\xd0\xcf\x11\xe0");
}

Result<RawTable> readWorkbook(std::string_view bytes, const ReadOptions &options, const Task &task)
{
    HUNCH_TRY(const Workbook book, openWorkbook(bytes, options, task));
    if (book.sheets.empty())
        return fail("The workbook has no sheet.");
    HUNCH_TRY(const int sheet, options.sheet.empty() ? guessSheet(book, options.tidies(Tidying::Summaries))
                                                     : findNameOrNumber(book.sheets, options.sheet, "sheet"));
    HUNCH_TRY(RawTable table, readSheet(book, sheet, options));
    table.reading.format = book.format;
    table.reading.sheets = book.sheets;
    table.reading.sheet = book.sheets[sheet];
    if (!options.sheet.empty() || book.sheets.size() == 1)
        return table;
    std::string notice = fmt::format("Of the sheets {}, only {} is read.", listInWords(book.sheets),
                                     quotedCell(book.sheets[sheet]));
    const std::string &other = book.sheets[sheet == 0 ? 1 : 0];
    table.noteGuess(std::move(notice), "Read " + quotedCell(other),
                    [other](ReadOptions &changed) { changed.sheet = other; });
    return table;
}

} // namespace hunch
