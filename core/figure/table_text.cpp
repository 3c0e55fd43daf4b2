#include "core/figure/table_text.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/figure/report.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <span>

namespace hunch {
namespace {

using TextRow = std::vector<std::string>;
using Escape = std::pair<std::string_view, std::string_view>;

/// On one line, with each of the escapes made.
std::string escapedLine(std::string_view text, std::span<const Escape> escapes = {})
{
    std::string line;
    while (!text.empty()) {
        const auto match =
            std::ranges::find_if(escapes, [&](const Escape &e) { return text.starts_with(e.first); });
        if (match != escapes.end())
            line += match->second;
        else
            line += static_cast<unsigned char>(text.front()) < ' ' ? ' ' : text.front();
        text.remove_prefix(match != escapes.end() ? match->first.size() : 1);
    }
    return line;
}

/// The header, then the rows.
std::vector<TextRow> escapedRows(const Table &table, std::span<const Escape> escapes)
{
    std::vector<TextRow> rows(table.rows.size() + 1, TextRow(columnCount(table)));
    for (std::size_t column = 0; column < rows[0].size(); ++column) {
        rows[0][column] = column < table.header.size() ? escapedLine(table.header[column], escapes) : "";
        for (std::size_t row = 0; row < table.rows.size(); ++row)
            rows[row + 1][column] = escapedLine(cellAt(table, row, column).text, escapes);
    }
    return rows;
}

constexpr Escape markdownEscapes[] = {{"\\", "\\\\"}, {"|", "\\|"}, {"*", "\\*"},  {"_", "\\_"},
                                      {"`", "\\`"},   {"[", "\\["}, {"<", "&lt;"}, {">", "&gt;"},
                                      {"&", "&amp;"}, {"~", "\\~"}, {"$", "\\$"}};

// Brackets and stars are wrapped because they would become options of the \\ that ends the row above.
constexpr Escape latexEscapes[] = {{"\\", "\\textbackslash{}"},
                                   {"&", "\\&"},
                                   {"%", "\\%"},
                                   {"$", "\\$"},
                                   {"#", "\\#"},
                                   {"_", "\\_"},
                                   {"{", "\\{"},
                                   {"}", "\\}"},
                                   {"~", "\\textasciitilde{}"},
                                   {"^", "\\textasciicircum{}"},
                                   {"<", "\\textless{}"},
                                   {">", "\\textgreater{}"},
                                   {"|", "\\textbar{}"},
                                   {"[", "{[}"},
                                   {"*", "{*}"},
                                   {"--", "-{}-"},
                                   {"−", "$-$"},
                                   {"≤", "$\\le$"},
                                   {"≥", "$\\ge$"},
                                   {"≠", "$\\ne$"},
                                   {"≈", "$\\approx$"},
                                   {"→", "$\\to$"},
                                   {"∞", "$\\infty$"}};

std::vector<std::pair<std::string, double>> partsOf(const Cell &cell)
{
    if (cell.interval)
        return {{"low", cell.interval->first}, {"high", cell.interval->second}};
    return cell.parts;
}

} // namespace

const Cell &cellAt(const Table &table, std::size_t row, std::size_t column)
{
    static const Cell none;
    return column < table.rows[row].size() ? table.rows[row][column] : none;
}

std::size_t columnCount(const Table &table)
{
    std::size_t count = table.header.size();
    for (const auto &row : table.rows)
        count = std::max(count, row.size());
    return count;
}

bool isNumberColumn(const Table &table, std::size_t column)
{
    std::size_t numbers = 0;
    std::size_t filled = 0;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        const Cell &cell = cellAt(table, row, column);
        numbers += cell.number.has_value();
        filled += !cell.text.empty();
    }
    return column > 0 && 2 * numbers > filled;
}

std::string plainText(const Table &table)
{
    std::vector<TextRow> rows = escapedRows(table, {});
    for (std::size_t column = 0; column < rows[0].size(); ++column) {
        std::size_t width = 0;
        for (const TextRow &row : rows)
            width = std::max<std::size_t>(
                width, std::ranges::count_if(row[column], [](char c) { return (c & 0xc0) != 0x80; }));
        const bool right = isNumberColumn(table, column);
        for (TextRow &row : rows)
            row[column] =
                right ? fmt::format("{:>{}}", row[column], width) : fmt::format("{:<{}}", row[column], width);
    }
    std::string text = table.title.empty() ? "" : table.title + '\n';
    for (const TextRow &row : rows) {
        const std::string line = joinList(row, "  ");
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return table.caption.empty() ? text : text + table.caption + '\n';
}

std::string markdownText(const Table &table)
{
    std::vector<TextRow> rows = escapedRows(table, markdownEscapes);
    TextRow rule;
    for (std::size_t column = 0; column < rows[0].size(); ++column)
        rule.emplace_back(isNumberColumn(table, column) ? "---:" : "---");
    rows.insert(rows.begin() + 1, rule);
    std::string text = table.title.empty() ? "" : "**" + escapedLine(table.title, markdownEscapes) + "**\n\n";
    for (const TextRow &row : rows)
        text += "| " + joinList(row, " | ") + " |\n";
    return table.caption.empty() ? text : text + '\n' + escapedLine(table.caption, markdownEscapes) + '\n';
}

std::string latexText(const Table &table)
{
    const std::vector<TextRow> rows = escapedRows(table, latexEscapes);
    std::string alignments;
    for (std::size_t column = 0; column < rows[0].size(); ++column)
        alignments += isNumberColumn(table, column) ? 'r' : 'l';
    std::string body;
    for (const TextRow &row : rows)
        body += "    " + joinList(row, " & ") + (body.empty() ? " \\\\\n    \\midrule\n" : " \\\\\n");
    const std::string caption = asSentence(table.title) + ' ' + table.caption;
    return fmt::format(
        "% Needs \\usepackage{{booktabs}}\n\\begin{{table}}\n  \\centering\n  \\caption{{{}}}\n"
        "  \\begin{{tabular}}{{{}}}\n    \\toprule\n{}    \\bottomrule\n  \\end{{tabular}}\n\\end{{table}}\n",
        escapedLine(trimmed(caption), latexEscapes), alignments, body);
}

OutputTable spreadsheetOf(const Table &table)
{
    // A column of the table and the name of a part, which is empty for the cell's own number.
    std::vector<std::pair<std::size_t, std::string>> sources;
    OutputTable sheet{.rowCount = int(table.rows.size())};
    for (std::size_t column = 0, count = columnCount(table); column < count; ++column) {
        const std::string name = column < table.header.size() ? table.header[column] : "";
        sheet.header.push_back(name);
        sources.emplace_back(column, "");
        std::set<std::string> named;
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            for (const auto &[part, value] : partsOf(cellAt(table, row, column))) {
                if (named.insert(part).second) {
                    sheet.header.push_back(fmt::format("{}, {}", name, part));
                    sources.emplace_back(column, part);
                }
            }
        }
    }
    if (!table.positiveClass.empty())
        sheet.header.emplace_back("Positive class");
    sheet.cell = [sources, cells = std::make_shared<const Table>(table)](int row, int column) -> OutputCell {
        if (column == std::ssize(sources))
            return cells->positiveClass;
        const auto &[source, part] = sources[column];
        const Cell &cell = cellAt(*cells, row, source);
        for (const auto &[name, value] : partsOf(cell)) {
            if (name == part)
                return value;
        }
        if (!part.empty())
            return std::nan("");
        if (cell.number && std::isfinite(*cell.number))
            return *cell.number;
        return cell.text;
    };
    return sheet;
}

Result<> writeTableFile(const Path &file, const Table &table)
{
    const std::string type = fileType(file);
    if (type == "md")
        return writeFile(file, markdownText(table));
    if (type == "tex")
        return writeFile(file, latexText(table));
    return writeTable(file, spreadsheetOf(table));
}

} // namespace hunch
