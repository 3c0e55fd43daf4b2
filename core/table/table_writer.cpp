#include "core/table/table_writer.h"

#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/table/office/workbook_writer.h"
#include "core/table/written_values.h"

#include <cmath>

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
    WrittenSheet sheet{.frozenRows = 1, .rowCount = table.rowCount + 1};
    for (const std::string &name : table.header)
        sheet.widths.push_back(std::clamp(double(name.size()) + 2, 12.0, 40.0));
    sheet.row = [&](int line) {
        std::vector<WrittenCell> cells(table.header.size(), {.look = {.bold = line == 0}});
        for (int column = 0; column < std::ssize(cells); ++column) {
            OutputCell cell = line == 0 ? table.header[column] : table.cell(line - 1, column);
            if (auto *text = std::get_if<std::string>(&cell); text && !text->empty())
                cells[column].value = std::move(*text);
            else if (!text && std::isfinite(std::get<double>(cell)))
                cells[column].value = std::get<double>(cell);
        }
        return WrittenRow{std::move(cells)};
    };
    return workbookBytes({sheet});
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
