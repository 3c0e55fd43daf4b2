#include "app/shaping_options.h"

#include "core/base/text.h"
#include "core/table/conversion.h"
#include "core/table/formulas/formula.h"
#include "core/table/written_values.h"

namespace hunch {
namespace {

/// Names may hold the mark too, so it is the first that follows a column's name. Gives the column and the
/// rest.
Result<std::pair<int, std::string>> splitAfterColumn(const std::string &text, char mark,
                                                     const std::vector<std::string> &names,
                                                     std::string_view option, std::string_view form)
{
    const std::size_t first = text.find(mark);
    if (first == std::string::npos)
        return failUsage("{} takes {}, not {}.", option, form, quotedCell(text));
    for (std::size_t at = first; at != std::string::npos; at = text.find(mark, at + 1)) {
        if (const Result<int> column = findNameOrNumber(names, text.substr(0, at), "column"))
            return std::pair(*column, std::string(trimmed(std::string_view(text).substr(at + 1))));
    }
    return failAt(option, findNameOrNumber(names, text.substr(0, first), "column").error());
}

/// Takes OLD=NEW, or OLD,OLD=NEW. An old value may itself hold "=" or a comma, as ">=65" does.
Result<> addRenaming(Recoding &recoding, const std::string &text, const Column &column)
{
    for (std::size_t at = text.find('='); at != std::string::npos; at = text.find('=', at + 1)) {
        const std::string whole(trimmed(std::string_view(text).substr(0, at)));
        for (const std::vector<std::string> &olds : {std::vector{whole}, splitList(whole)}) {
            const std::vector<std::string> values = asCategory(column, olds).values;
            const std::vector<int> matches = matchValues(olds, values);
            if (olds.empty() || std::ranges::count(matches, -1) > 0)
                continue;
            for (const int match : matches)
                recoding[values[match]] = trimmed(std::string_view(text).substr(at + 1));
            return {};
        }
    }
    if (text.find('=') == std::string::npos)
        return failUsage("--recode takes COLUMN:OLD=NEW, such as stage:IV=late, and {} has no =.",
                         quotedCell(text));
    return fail("--recode: {} has no value {}. Its values are {}.", quotedCell(column.name),
                quotedCell(text.substr(0, text.rfind('='))), listInWords(asCategory(column).values));
}

/// A derived column's values depend on the recoding of those before it, so columns are taken in order.
Result<> takeRecodings(const Invocation &call, const std::shared_ptr<const Dataset> &table,
                       const std::vector<std::string> &names, const std::vector<FormulaStatement> &statements,
                       const Orders &orders, Shaping &shaping)
{
    std::map<int, std::vector<std::string>> byColumn;
    for (const std::string &text : call.texts("--recode")) {
        HUNCH_TRY(const auto parts,
                  splitAfterColumn(text, ':', names, "--recode", "COLUMN:OLD=NEW, such as stage:IV=late"));
        byColumn[parts.first].push_back(parts.second);
    }
    for (const auto &[column, texts] : byColumn) {
        std::shared_ptr<const Dataset> soFar = table;
        if (const long derived = column - std::ssize(table->columns); derived >= 0) {
            HUNCH_TRY(soFar, shapeTable(table,
                                        {.formulas =
                                             shaping.formulas.substr(0, statements[derived].formula.span.end),
                                         .recodings = shaping.recodings},
                                        orders));
        }
        for (const std::string &text : texts)
            HUNCH_CHECK(addRenaming(shaping.recodings[names[column]], text, soFar->columns[column]));
    }
    return {};
}

} // namespace

std::vector<Option> withShapingOptions(std::vector<Option> own)
{
    own.insert(
        own.end(),
        {{"--derive", "\"NAME = FORMULA\"", "Add a column, such as \"bmi = weight / height^2\"", Arity::Many},
         {"--keep-rows", "CONDITION", "Keep only the rows that meet it, such as \"age >= 18\""},
         {"--recode", "COLUMN:OLD=NEW",
          "Rename a value; values given one name are merged, and none makes a blank", Arity::Many},
         {"--column-label", "COLUMN=TEXT", "What people read in place of a column's name", Arity::Many},
         {"--unit", "COLUMN=UNIT", "A column's unit, such as weight=kg", Arity::Many}});
    return own;
}

Result<std::shared_ptr<const Dataset>> shapedByOptions(const Invocation &call, Dataset table,
                                                       const Orders &orders)
{
    std::vector<std::string> names = table.columnNames();
    const auto asRead = std::make_shared<const Dataset>(std::move(table));
    Shaping shaping{joinList(call.texts("--derive"), "\n"), call.text("--keep-rows")};
    const Result<std::vector<FormulaStatement>> statements = parseStatements(shaping.formulas);
    if (!statements)
        return failAt("--derive", statements.error());
    for (const FormulaStatement &statement : *statements)
        names.push_back(statement.name);
    HUNCH_CHECK(takeRecodings(call, asRead, names, *statements, orders, shaping));
    for (const auto &[option, words] :
         {std::pair("--column-label", &shaping.labels), std::pair("--unit", &shaping.units)}) {
        for (const std::string &text : call.texts(option)) {
            HUNCH_TRY(const auto parts, splitAfterColumn(text, '=', names, option, "COLUMN=TEXT"));
            (*words)[names[parts.first]] = parts.second;
        }
    }
    return shapeTable(asRead, shaping, orders);
}

} // namespace hunch
