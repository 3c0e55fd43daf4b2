#include "core/table/table_writer.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/system.h"
#include "core/base/text.h"
#include "core/table/written_values.h"

#include <xlsxwriter.h>

#include <cmath>
#include <cstdlib>

namespace hunch {
namespace {

/// Signs alone or before a number are harmless, and so are a laboratory's +ve and -ve.
bool wouldRunAsFormula(std::string_view text)
{
    text = trimmed(text);
    if (text.size() < 2 || parseNumber(text))
        return false;
    if (text[0] == '=' || text[0] == '@')
        return true;
    const std::string_view rest = text.substr(1);
    const bool hasOperand =
        std::ranges::any_of(rest, [](char c) { return isAsciiDigit(c) || isAsciiLetter(c); });
    return (text[0] == '+' || text[0] == '-') && hasOperand && foldCase(rest) != "ve";
}

/// libxlsxwriter writes only to files. This folder is private, and goes with all in it.
class DraftFolder
{
public:
    DraftFolder() : m_path(makePrivateFolder()) {}

    ~DraftFolder()
    {
        std::error_code ignored;
        std::filesystem::remove_all(m_path, ignored);
    }

    DraftFolder(const DraftFolder &) = delete;
    DraftFolder &operator=(const DraftFolder &) = delete;

    const Path &path() const { return m_path; }

private:
    Path m_path;
};

lxw_error fillWorksheet(lxw_workbook *book, const OutputTable &table)
{
    lxw_worksheet *sheet = workbook_add_worksheet(book, nullptr);
    if (!sheet)
        return LXW_ERROR_CREATING_TMPFILE;
    lxw_format *bold = workbook_add_format(book);
    format_set_bold(bold);
    worksheet_freeze_panes(sheet, 1, 0);
    const auto width = lxw_col_t(table.header.size());
    for (lxw_col_t column = 0; column < width; ++column)
        worksheet_set_column(sheet, column, column,
                             std::clamp(double(table.header[column].size()) + 2, 12.0, 40.0), nullptr);
    lxw_error problem = LXW_NO_ERROR;
    for (int row = -1; row < table.rowCount && !problem; ++row) {
        for (lxw_col_t column = 0; column < width && !problem; ++column) {
            const OutputCell cell = row < 0 ? table.header[column] : table.cell(row, column);
            if (const auto *text = std::get_if<std::string>(&cell))
                problem =
                    worksheet_write_string(sheet, row + 1, column, text->c_str(), row < 0 ? bold : nullptr);
            else if (std::isfinite(std::get<double>(cell)))
                problem = worksheet_write_number(sheet, row + 1, column, std::get<double>(cell), nullptr);
        }
    }
    return problem;
}

} // namespace

std::string csvField(std::string_view text, char separator)
{
    const std::string_view guard = wouldRunAsFormula(text) ? "'" : "";
    const auto needsQuotes = [&](char c) { return c == separator || c == '"' || c == '\n' || c == '\r'; };
    if (std::ranges::none_of(text, needsQuotes) && !text.starts_with('\''))
        return std::string(guard).append(text);
    std::string field = "\"" + std::string(guard);
    for (const char letter : text)
        field.append(letter == '"' ? 2 : 1, letter);
    return field + '"';
}

std::string csvText(const OutputTable &table, char separator)
{
    std::string text;
    const int width = int(table.header.size());
    for (int row = -1; row < table.rowCount; ++row) {
        for (int column = 0; column < width; ++column) {
            const OutputCell cell = row < 0 ? table.header[column] : table.cell(row, column);
            if (const auto *words = std::get_if<std::string>(&cell))
                text += csvField(*words, separator);
            else if (!std::isnan(std::get<double>(cell)))
                text += fmt::format("{}", std::get<double>(cell));
            text += column + 1 < width ? separator : '\n';
        }
    }
    return text;
}

Json rowsAsJson(const OutputTable &table)
{
    Json rows = Json::array();
    for (int row = 0; row < table.rowCount; ++row) {
        Json &cells = rows.emplace_back(Json::object());
        for (int column = 0; column < std::ssize(table.header); ++column)
            std::visit([&](const auto &value) { cells[table.header[column]] = value; },
                       table.cell(row, column));
    }
    return rows;
}

Result<std::string> xlsxBytes(const OutputTable &table)
{
    if (table.rowCount >= LXW_ROW_MAX || table.header.size() > LXW_COL_MAX)
        return fail("A sheet holds at most {} and {}. Save the table as CSV.", counted(LXW_ROW_MAX, "row"),
                    counted(LXW_COL_MAX, "column"));
    return workbookBytes([&](lxw_workbook *book) { return fillWorksheet(book, table); }, true);
}

Result<std::string> workbookBytes(const std::function<int(lxw_workbook *)> &fill, bool rowByRow)
{
    const DraftFolder folder;
    std::string folderName = folder.path().string();
    const Path draft = folder.path() / "table.xlsx";
    lxw_workbook_options options{.constant_memory = rowByRow, .tmpdir = folderName.data()};
    lxw_workbook *book = folderName.empty() ? nullptr : workbook_new_opt(draft.string().c_str(), &options);
    if (!book)
        return fail("Cannot make the workbook: the folder for temporary files cannot be written to.");
    const auto filling = lxw_error(fill(book));
    const lxw_error closing = workbook_close(book);
    if (filling || closing)
        return fail("Cannot make the workbook: {}", lxw_strerror(filling ? filling : closing));
    return readBytes(draft);
}

Result<> checkTableEnding(const Path &file)
{
    return checkEnding(file, {"csv", "tsv", "xlsx"});
}

Result<> writeTable(const Path &file, const OutputTable &table)
{
    const std::string type = fileType(file);
    HUNCH_CHECK(checkTableEnding(file));
    HUNCH_TRY(const std::string bytes,
              type == "xlsx" ? xlsxBytes(table) : csvText(table, type == "tsv" ? '\t' : ','));
    return writeFile(file, bytes);
}

} // namespace hunch
