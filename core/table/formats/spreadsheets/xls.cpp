// Excel 95 to 2003 workbooks, after [MS-XLS]. FreeXL gives the text, with its shared strings and code pages.
// It passes over the values of formulas, merged and hidden cells and the formats of numbers, so the records
// are walked here for those.

#include "core/base/files.h"
#include "core/base/system.h"
#include "core/table/formats/spreadsheets/compound_file.h"
#include "core/table/formats/spreadsheets/workbook.h"

#include <freexl.h>

#include <algorithm>
#include <bit>

namespace hunch {
namespace {

enum class Biff : std::uint16_t {
    Formula = 0x06,
    End = 0x0a,
    Date1904 = 0x22,
    Password = 0x2f,
    Continue = 0x3c,
    CodePage = 0x42,
    ColumnInfo = 0x7d,
    Sheet = 0x85,
    PackedNumbers = 0xbd,
    RichText = 0xd6,
    Style = 0xe0,
    MergedCells = 0xe5,
    Strings = 0xfc,
    SharedText = 0xfd,
    Dimensions = 0x200,
    Number = 0x203,
    Text = 0x204,
    BoolOrError = 0x205,
    FormulaText = 0x207,
    Row = 0x208,
    PackedNumber = 0x27e,
    Format = 0x41e,
    Begin = 0x809
};

struct BiffRecord {
    Biff type{};
    std::string_view bytes;

    std::int64_t byte(std::size_t at) const { return std::int64_t(littleEndian(bytes, at, 1)); }
    std::int64_t word(std::size_t at) const { return std::int64_t(littleEndian(bytes, at, 2)); }
    std::int64_t doubleWord(std::size_t at) const { return std::int64_t(littleEndian(bytes, at, 4)); }
    double number(std::size_t at) const { return std::bit_cast<double>(littleEndian(bytes, at, 8)); }

    /// An RkNumber (2.5.217): 30 bits of an integer or of a double, perhaps in hundredths.
    double packedNumber(std::size_t at) const
    {
        const auto bits = std::uint32_t(doubleWord(at));
        const double value =
            bits & 2 ? std::int32_t(bits) >> 2 : std::bit_cast<double>(std::uint64_t(bits & ~3U) << 32);
        return bits & 1 ? value / 100 : value;
    }
};

BiffRecord recordAt(std::string_view stream, std::size_t at)
{
    return {Biff(littleEndian(stream, at, 2)), stream.substr(at + 4, littleEndian(stream, at + 2, 2))};
}

/// Visits the records of the part that begins at `at`, but not those of the charts within it.
Result<> walkRecords(std::string_view stream, std::size_t at,
                     const std::function<Result<>(const BiffRecord &)> &visit)
{
    for (int depth = 0; at + 4 <= stream.size();) {
        const BiffRecord record = recordAt(stream, at);
        at += 4 + record.bytes.size();
        depth += record.type == Biff::Begin;
        if (depth == 1)
            HUNCH_CHECK(visit(record));
        if (depth == 0)
            break;
        if (record.type == Biff::End && --depth == 0)
            return {};
    }
    return damagedWorkbook("a sheet is cut short");
}

Failure unreadableXls()
{
    return fail(
        "This is an Excel 97-2003 file that is damaged, a workbook with a password, or no workbook. Save "
        "it as xlsx without a password, or as CSV.");
}

class XlsBook
{
public:
    XlsBook(std::string stream, Task task) : m_stream(std::move(stream)), m_task(std::move(task)) {}

    Result<> open(Workbook &book)
    {
        HUNCH_CHECK(walkRecords(m_stream, 0, std::bind_front(&XlsBook::takeGlobal, this)));
        HUNCH_TRY(const std::string records, textRecords());
        HUNCH_CHECK(openText(compoundFileOf("Workbook", records)));
        for (const Sheet &sheet : m_sheets) {
            const char *name = nullptr;
            if (freexl_get_worksheet_name(m_text.get(), sheet.index, &name) != FREEXL_OK || !name)
                return unreadableXls();
            book.sheets.emplace_back(name);
            book.hidden.push_back(sheet.isHidden);
        }
        return {};
    }

    Result<> readRows(std::optional<int> only, const SheetRowListener &listener, SheetShape &shape)
    {
        for (int sheet = 0; sheet < std::ssize(m_sheets); ++sheet) {
            if (only.value_or(sheet) != sheet)
                continue;
            if (freexl_select_active_worksheet(m_text.get(), m_sheets[sheet].index) != FREEXL_OK)
                return unreadableXls();
            m_rows.clear();
            m_textBytes = 0;
            HUNCH_CHECK(walkRecords(m_stream, m_sheets[sheet].start,
                                    [&](const BiffRecord &record) { return takeOfSheet(record, shape); }));
            for (auto &[number, row] : m_rows) {
                row.sheet = sheet;
                row.number = number + 1;
                HUNCH_CHECK(row.cells.empty() ? m_task.proceed() : listener(row));
            }
            HUNCH_CHECK(m_task.proceed());
        }
        return {};
    }

private:
    struct Sheet {
        unsigned short index = 0;
        std::size_t start = 0;
        bool isHidden = false;
    };

    /// The stream with all but the records of text given an unknown type, since FreeXL fails at a chart
    /// within a sheet. It also makes room for all that the file declares, so that is checked here.
    Result<std::string> textRecords() const
    {
        constexpr std::size_t largestStream = 400 << 20;
        if (m_stream.size() > largestStream)
            return fail("The workbook is past the limit of {} MB for xls. Save it as xlsx.",
                        largestStream >> 20);
        constexpr std::array kept{Biff::Begin,      Biff::End,      Biff::Sheet,
                                  Biff::Strings,    Biff::Continue, Biff::CodePage,
                                  Biff::Dimensions, Biff::Text,     Biff::SharedText};
        std::string records = m_stream;
        std::int64_t cells = 0;
        std::size_t at = 0;
        for (int depth = 0; at + 4 <= m_stream.size();) {
            const BiffRecord record = recordAt(m_stream, at);
            if (depth == 0 && record.type != Biff::Begin)
                break;
            depth += record.type == Biff::Begin;
            if (depth > 1 || std::ranges::count(kept, record.type) == 0)
                records.replace(at, 2, "\xff\x7f");
            else if (record.type == Biff::Dimensions)
                cells +=
                    m_isUnicode ? record.doubleWord(4) * record.word(10) : record.word(2) * record.word(6);
            depth -= record.type == Biff::End;
            at += 4 + record.bytes.size();
            constexpr std::size_t longestRecord = 8224;
            const bool isText = record.type == Biff::Text && depth == 1;
            if (record.bytes.size() > longestRecord ||
                (isText && record.word(6) > std::ssize(record.bytes)) ||
                (record.type == Biff::Strings && record.doubleWord(4) > std::ssize(m_stream)))
                return unreadableXls();
            HUNCH_CHECK(checkTableSize(cells / (lastColumn + 1), lastColumn + 1));
        }
        records.resize(at);
        return records;
    }

    /// FreeXL opens only paths, so it gets one for a file in memory.
    Result<> openText(std::string_view file)
    {
        const void *handle = nullptr;
        const bool isOpen = withFileInMemory(
            file, [&](const Path &path) { return freexl_open(path.string().c_str(), &handle) == FREEXL_OK; });
        m_text.reset(handle);
        return isOpen && handle ? Result<>() : unreadableXls();
    }

    /// Text that is `length` letters long and follows its count at `at`.
    std::string textAt(const BiffRecord &record, std::size_t at, std::int64_t length) const
    {
        const bool isWide = m_isUnicode && (record.byte(at) & 1);
        const std::string_view bytes =
            record.bytes.substr(std::min(at + m_isUnicode, record.bytes.size()), length << isWide);
        return decodeText(bytes, isWide ? "UTF-16LE" : "windows-1252").value_or("");
    }

    Result<> takeGlobal(const BiffRecord &record)
    {
        const int id = int(record.word(record.type == Biff::Style ? 2 : 0));
        if (record.type == Biff::Password)
            return unreadableXls();
        if (record.type == Biff::Begin) {
            m_isUnicode = id >= 0x600;
        } else if (record.type == Biff::Date1904) {
            m_countsFrom1904 = id == 1;
        } else if (record.type == Biff::Format) {
            m_customFormats[id] = formatOfCode(m_isUnicode ? textAt(record, 4, record.word(2))
                                                           : textAt(record, 3, record.byte(2)));
        } else if (record.type == Biff::Style) {
            m_formats.push_back(m_customFormats.contains(id) ? m_customFormats[id] : builtInFormat(id));
        } else if (record.type == Biff::Sheet) {
            const auto start = std::size_t(record.doubleWord(0));
            if (record.byte(5) == 0 && m_starts.insert(start).second)
                m_sheets.push_back({m_sheetCount, start, (record.byte(4) & 3) != 0});
            ++m_sheetCount;
        }
        return {};
    }

    Result<> placeText(std::int64_t row, std::int64_t column, std::string_view text)
    {
        if (column > lastColumn)
            return damagedWorkbook("a cell lies outside its sheet");
        m_textBytes += text.size();
        HUNCH_CHECK(checkTextSize(m_textBytes));
        return m_rows[row].place(column, text.substr(0, text.find('\0')));
    }

    Result<> placeNumber(std::int64_t row, std::int64_t column, std::int64_t style, double number)
    {
        HUNCH_CHECK(placeText(row, column, ""));
        return m_rows[row].placeNumber(column, fmt::format("{}", number),
                                       style < std::ssize(m_formats) ? m_formats[style] : NumberFormat(),
                                       m_countsFrom1904);
    }

    static std::string_view boolOrError(std::int64_t value, bool isError)
    {
        constexpr std::array<std::string_view, 7> errors{"#NULL!", "#DIV/0!", "#VALUE!", "#REF!",
                                                         "#NAME?", "#NUM!",   "#N/A"};
        // Their codes are 0, 7, 15, 23, 29, 36 and 42.
        return isError ? errors[std::min(value / 7, std::int64_t{6})] : value ? "TRUE" : "FALSE";
    }

    /// A value that is no number is marked as a NaN, and a text follows in a record of its own.
    Result<> takeFormula(const BiffRecord &record, std::int64_t row, std::int64_t column)
    {
        if (record.word(12) != 0xffff)
            return placeNumber(row, column, record.word(4), record.number(6));
        m_formulaCell = {row, column};
        const std::int64_t kind = record.byte(6);
        return placeText(row, column, kind == 1 || kind == 2 ? boolOrError(record.byte(8), kind == 2) : "");
    }

    Result<> takeOfSheet(const BiffRecord &record, SheetShape &shape)
    {
        const std::int64_t row = record.word(0);
        const std::int64_t column = record.word(2);
        switch (record.type) {
        case Biff::Text:
        case Biff::SharedText: {
            FreeXL_CellValue cell{};
            if (freexl_get_cell_value(m_text.get(), row, column, &cell) != FREEXL_OK)
                return damagedWorkbook("a cell lies outside its sheet");
            if (record.type == Biff::SharedText && cell.type == FREEXL_CELL_NULL)
                return damagedWorkbook(fmt::format("the text of a cell in row {} is missing", row + 1));
            const bool isText = cell.type == FREEXL_CELL_TEXT || cell.type == FREEXL_CELL_SST_TEXT;
            return placeText(row, column, isText && cell.value.text_value ? cell.value.text_value : "");
        }
        case Biff::RichText:
            return placeText(row, column, textAt(record, 8, record.word(6)));
        case Biff::Number:
            return placeNumber(row, column, record.word(4), record.number(6));
        case Biff::PackedNumber:
        case Biff::PackedNumbers:
            for (std::int64_t i = 0; 10 + 6 * i <= std::ssize(record.bytes); ++i)
                HUNCH_CHECK(
                    placeNumber(row, column + i, record.word(4 + 6 * i), record.packedNumber(6 + 6 * i)));
            return {};
        case Biff::BoolOrError:
            return placeText(row, column, boolOrError(record.byte(6), record.byte(7) != 0));
        case Biff::Formula:
            return takeFormula(record, row, column);
        case Biff::FormulaText:
            return placeText(m_formulaCell.first, m_formulaCell.second, textAt(record, 2, record.word(0)));
        case Biff::Row:
            m_rows[row].isHidden = (record.byte(12) & 0x20) != 0;
            return {};
        case Biff::ColumnInfo:
            if (record.byte(8) & 1)
                shape.hideColumns(record.word(0), record.word(2) + 1);
            return {};
        case Biff::MergedCells:
            for (std::size_t at = 2; at + 8 <= record.bytes.size(); at += 8)
                HUNCH_CHECK(shape.merge({record.word(at) + 1, record.word(at + 2) + 1, record.word(at + 4),
                                         record.word(at + 6)}));
            return {};
        default:
            return {};
        }
    }

    static constexpr std::int64_t lastColumn = 255;

    std::string m_stream;
    Task m_task;
    std::unique_ptr<const void, int (*)(const void *)> m_text{nullptr, freexl_close};
    bool m_isUnicode = true;
    bool m_countsFrom1904 = false;
    std::map<int, NumberFormat> m_customFormats;
    /// By style.
    std::vector<NumberFormat> m_formats;
    /// The worksheets among all the sheets, which include charts.
    std::vector<Sheet> m_sheets;
    std::set<std::size_t> m_starts;
    unsigned short m_sheetCount = 0;
    /// Of the sheet being read, whose records may come in any order.
    std::map<std::int64_t, SheetRow> m_rows;
    std::size_t m_textBytes = 0;
    std::pair<std::int64_t, std::int64_t> m_formulaCell;
};

} // namespace

Result<Workbook> openXls(std::string_view bytes, const Task &task)
{
    std::optional<std::string> stream = compoundStream(bytes, {"Workbook", "Book"});
    if (!stream)
        return unreadableXls();
    auto xls = std::make_shared<XlsBook>(std::move(*stream), task);
    Workbook book{.format = "xls"};
    HUNCH_CHECK(xls->open(book));
    book.readRows = std::bind_front(&XlsBook::readRows, xls);
    return book;
}

} // namespace hunch
