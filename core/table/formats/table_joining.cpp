#include "core/table/formats/table_joining.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/written_values.h"

#include <unordered_map>

namespace hunch {
namespace {

std::string onOneLine(std::string_view name)
{
    std::string line;
    for (const char letter : name) {
        if (std::uint8_t(letter) >= ' ')
            line += letter;
        else if (!line.ends_with(' '))
            line += ' ';
    }
    return line;
}

void settleColumnNames(RawTable &table)
{
    // A name that the file has wins over one that is made up here.
    std::unordered_map<std::string, int> uses;
    for (RawColumn &column : table.columns)
        uses.emplace(column.name = onOneLine(withoutFormulaGuard(column.name)), 0);
    std::vector<std::string> renamed;
    for (int i = 0; i < std::ssize(table.columns); ++i) {
        RawColumn &column = table.columns[i];
        column.isNamed = !column.name.empty();
        if (column.isNamed && uses[column.name]++ == 0)
            continue;
        const std::string stem = column.isNamed ? column.name : columnNameAt(i);
        int number = column.isNamed ? uses[stem] : 2;
        for (column.name = stem; !uses.emplace(column.name, 1).second;)
            column.name = fmt::format("{}_{}", stem, number++);
        renamed.push_back(quotedCell(column.name));
    }
    if (!table.reading.hasHeader)
        table.notices.push_back(fmt::format("The first row is taken for a case, not a header, so the columns "
                                            "are named {}, {} and so on.",
                                            columnNameAt(0), columnNameAt(1)));
    else if (!renamed.empty())
        table.notices.push_back(
            fmt::format("Columns with no name, or a repeated one, are named {}.", listInWords(renamed)));
}

void addClassColumn(RawTable &table, const std::string &className)
{
    RawColumn column;
    column.name = table.reading.outcome = unusedName("class", transformed(table.columns, &RawColumn::name));
    column.kind = ColumnKind::Category;
    column.declaredValues = {className};
    for (int row = 0; row < table.rowCount(); ++row)
        column.append(className);
    table.columns.push_back(std::move(column));
}

/// FASTA files with no class in their headers, given together, are a class each.
void nameClassesAfterFiles(std::vector<NamedTable> &tables)
{
    const auto lacksClass = [](const NamedTable &named) {
        return named.table.reading.format == "FASTA" && named.className.empty() &&
               named.table.reading.outcome.empty();
    };
    if (tables.size() < 2 || std::ranges::none_of(tables, lacksClass) ||
        std::ranges::any_of(tables,
                            [](const NamedTable &named) { return named.table.reading.format != "FASTA"; }))
        return;
    for (NamedTable &named : tables) {
        if (!named.className.empty())
            continue;
        named.className = Path(named.fileName).stem().string();
        named.table.columns.resize(2);
        named.table.notices = {
            fmt::format("Its sequences are taken as the class {}.", quotedCell(named.className))};
    }
}

Result<> appendTable(NamedTable &whole, const NamedTable &part)
{
    const std::vector<std::string> wholeNames = transformed(whole.table.columns, &RawColumn::name);
    const std::vector<std::string> partNames = transformed(part.table.columns, &RawColumn::name);
    const auto lacks = [](const NamedTable &one, const std::string &name, const NamedTable &other) {
        return fail("{} has no column {}, which {} has. Files that are read together need the same columns, "
                    "and a class each or none.",
                    one.fileName, quotedCell(name), other.fileName);
    };
    HUNCH_CHECK(checkTableSize(whole.table.lines.size() + part.table.lines.size(), wholeNames.size()));
    std::vector<bool> filled(wholeNames.size());
    for (std::size_t i = 0; i < partNames.size(); ++i) {
        const bool inPlace = i < wholeNames.size() && wholeNames[i] == partNames[i];
        const std::optional<int> index = inPlace ? int(i) : findName(wholeNames, partNames[i]);
        if (!index || filled[*index])
            return lacks(whole, partNames[i], part);
        filled[*index] = true;
        RawColumn &column = whole.table.columns[*index];
        const RawColumn &more = part.table.columns[i];
        column.appendAll(more);
        for (const std::string &value :
             more.declaredValues != column.declaredValues ? more.declaredValues : std::vector<std::string>())
            column.declaredValues.push_back(value);
    }
    if (const auto absent = std::ranges::find(filled, false); absent != filled.end())
        return lacks(part, wholeNames[absent - filled.begin()], whole);
    whole.table.lines.insert(whole.table.lines.end(), part.table.lines.begin(), part.table.lines.end());
    return {};
}

} // namespace

Result<std::vector<RawColumn>> joinTables(std::vector<NamedTable> tables, Dataset &dataset)
{
    nameClassesAfterFiles(tables);
    for (NamedTable &named : tables) {
        RawTable &table = named.table;
        settleColumnNames(table);
        if (!named.className.empty())
            addClassColumn(table, named.className);
        const std::string prefix = tables.size() > 1 ? named.fileName + ": " : "";
        for (const std::string &notice : table.notices)
            dataset.notices.push_back(prefix + notice);
        for (Overruling &overruling : table.overrulings) {
            overruling.notice.insert(0, prefix);
            dataset.overrulings.push_back(std::move(overruling));
        }
        const char *place = table.isTransposed            ? ", column"
                            : table.reading.sheet.empty() ? ", line"
                                                          : ", row";
        dataset.parts.push_back({dataset.rowCount, named.fileName + place});
        dataset.rowCount += table.rowCount();
        if (&named != tables.data()) {
            HUNCH_CHECK(appendTable(tables[0], named));
            table = {};
        }
    }
    RawTable &whole = tables[0].table;
    dataset.reading = whole.reading;
    dataset.lines = std::move(whole.lines);
    for (const RawColumn &column : whole.columns)
        dataset.columns.push_back({.name = column.name});
    return std::move(whole.columns);
}

std::string unusedName(const std::string &name, const std::vector<std::string> &taken)
{
    std::string unused = name;
    for (int number = 2; std::ranges::find(taken, unused) != taken.end(); ++number)
        unused = fmt::format("{}_{}", name, number);
    return unused;
}

std::string columnNameAt(int index)
{
    return fmt::format("column{}", index + 1);
}

} // namespace hunch
