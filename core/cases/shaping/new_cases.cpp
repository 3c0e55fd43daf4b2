#include "core/cases/shaping/new_cases.h"

#include "core/base/text.h"
#include "core/cases/feature_values.h"
#include "core/cases/shaping/lineage.h"
#include "core/cases/shaping/recoding.h"
#include "core/table/conversion.h"
#include "core/table/formats/table_joining.h"
#include "core/table/formulas/evaluation.h"
#include "core/table/written_values.h"

namespace hunch {
namespace {

std::set<std::string> derivableFrom(const std::vector<std::string> &given, const Lineage &lineage)
{
    std::set<std::string> derivable;
    for (const DerivedColumn &column : lineage.derived) {
        if (std::ranges::all_of(column.reads, [&](const std::string &name) {
                return derivable.contains(name) || findName(given, name);
            }))
            derivable.insert(column.name);
    }
    return derivable;
}

/// The derived columns to work out, in order, and the table's columns that they read.
std::pair<std::vector<DerivedColumn>, std::vector<Feature>>
planDerivation(const Schema &schema, const std::vector<std::string> &given)
{
    const Lineage &lineage = schema.lineage;
    const std::set<std::string> derivable = derivableFrom(given, lineage);
    const std::set<std::string> ofOutcome = outcomeColumnsOf(schema);
    std::set<std::string> read;
    std::vector<DerivedColumn> derived;
    for (auto column = lineage.derived.rbegin(); column != lineage.derived.rend(); ++column) {
        const bool isDerivable = derivable.contains(column->name);
        const bool isNeeded = read.contains(column->name) ||
                              std::ranges::count(schema.features, column->name, &Feature::name) > 0 ||
                              (isDerivable && ofOutcome.contains(column->name));
        if (!isNeeded || (!isDerivable && findName(given, column->name)))
            continue;
        read.erase(column->name);
        read.insert(column->reads.begin(), column->reads.end());
        derived.insert(derived.begin(), *column);
    }
    std::vector<Feature> operands = lineage.operands;
    std::erase_if(operands, [&](const Feature &operand) { return !read.contains(operand.name); });
    return {std::move(derived), std::move(operands)};
}

/// `given` is the table's own column, if any. It has the digits that a case's float has lost, and the
/// names of the values that were pooled.
Column operandAsColumn(const Feature &operand, std::span<const float> values, const Column *given)
{
    Column column{.name = operand.name,
                  .kind = operand.isCategory() ? ColumnKind::Category : ColumnKind::Number,
                  .values = operand.values};
    if (operand.ordered)
        column.order = operand.values;
    const std::vector<double> exact = given ? asNumbers(*given) : std::vector<double>();
    std::map<std::string, int> codeOfPooled;
    for (int row = 0; row < std::ssize(values); ++row) {
        if (given && operand.pooledValue >= 0 && values[row] == float(operand.pooledValue) &&
            given->written(row) != operand.values[operand.pooledValue]) {
            const auto [entry, isNew] =
                codeOfPooled.try_emplace(given->written(row), int(column.values.size()));
            if (isNew)
                column.values.push_back(entry->first);
            column.codes.push_back(entry->second);
        } else if (operand.isCategory()) {
            column.codes.push_back(isBlank(values[row]) ? -1 : int(values[row]));
        } else {
            column.numbers.push_back(given && float(exact[row]) == values[row] ? exact[row] : values[row]);
        }
    }
    return column;
}

/// An unread cell of a source that is no input itself goes to the first input that is derived from it.
std::vector<UnreadCell> blamedOnInputs(const std::vector<UnreadCell> &cells,
                                       const std::vector<Feature> &operands, const Schema &schema)
{
    std::map<std::string, int> inputOf;
    for (const DerivedColumn &column : schema.lineage.derived) {
        if (const std::optional<int> input = schema.findFeature(column.name)) {
            for (const std::string &source : withSources(schema.lineage, {column.name}))
                inputOf.emplace(source, *input);
        }
    }
    for (const Feature &feature : schema.features)
        inputOf.erase(feature.name);
    std::vector<UnreadCell> blamed;
    for (const UnreadCell &cell : cells) {
        if (cell.feature < 0 || operands[cell.feature].pooledValue >= 0)
            continue;
        if (const auto input = inputOf.find(operands[cell.feature].name); input != inputOf.end())
            blamed.push_back({cell.row, input->second, input->first + " = " + cell.text});
    }
    return blamed;
}

/// A later formula may name a value that none of these cases has.
void restoreValues(Column &column, const Lineage &lineage)
{
    const auto known = std::ranges::find(lineage.operands, column.name, &Feature::name);
    if (known == lineage.operands.end() || !known->isCategory() || column.kind == ColumnKind::Number)
        return;
    std::vector<std::string> values = known->values;
    const std::vector<int> matches = matchValues(column.values, values);
    for (std::size_t i = 0; i < matches.size() && known->pooledValue >= 0; ++i) {
        if (matches[i] < 0)
            values.push_back(column.values[i]);
    }
    takeValues(column, values);
    column.order = known->ordered ? known->values : std::vector<std::string>();
}

} // namespace

Result<Dataset> shapeNewCases(Dataset table, const Schema &schema, Notices &notices, AbsentColumns absent,
                              std::vector<UnreadCell> *unread)
{
    const Lineage &lineage = schema.lineage;
    const int width = unnamedColumnCount(table);
    if (!table.reading.hasHeader && schema.unnamedColumns > 0 && width != schema.unnamedColumns &&
        schema.outcome != columnNameAt(width))
        return fail("The table has no header, so it needs all the {} of the model's, in the same order. The "
                    "outcome's may be empty.",
                    counted(schema.unnamedColumns, "column"));
    const std::vector<std::string> given = table.columnNames();
    for (const auto &[name, recoding] : lineage.recodings) {
        if (const std::optional<int> column = findName(given, name); column && !table.isRecoded)
            recodeColumn(table.columns[*column], recoding);
    }
    table.isRecoded = true;
    // Derived columns do not count towards the width of a table without a header.
    table.reading.hasHeader = true;
    const auto [derived, operands] = planDerivation(schema, given);
    std::vector<UnreadCell> cells;
    HUNCH_TRY(const Cases matched, matchCases(table, std::make_shared<Schema>(Schema{.features = operands}),
                                              notices, absent, &cells));
    if (unread)
        *unread = blamedOnInputs(cells, operands, schema);
    Dataset work{.rowCount = table.rowCount};
    for (int i = 0; i < std::ssize(operands); ++i) {
        const std::optional<int> column = findName(given, operands[i].name);
        work.columns.push_back(
            operandAsColumn(operands[i], matched.column(i), column ? &table.columns[*column] : nullptr));
    }
    for (const DerivedColumn &each : derived) {
        Result<Evaluated> result = parseFormula(each.formula).and_then([&](const Formula &formula) {
            return evaluateFormula(formula, each.formula, scopeOf(work));
        });
        if (!result)
            return failAt("The model's formula for " + quotedCell(each.name), result.error());
        Column &column = work.columns.emplace_back(derivedColumn(each.name, std::move(result->column)));
        if (const auto recoding = lineage.recodings.find(each.name); recoding != lineage.recodings.end())
            recodeColumn(column, recoding->second);
        restoreValues(column, lineage);
        if (const std::optional<int> own = findName(given, each.name)) {
            table.columns[*own] = column;
            notices.push_back(
                fmt::format("{} is worked out as {}; the table's own column of that name is not used.",
                            quotedCell(each.name), each.formula));
        } else {
            table.columns.push_back(column);
        }
    }
    return table;
}

Result<Dataset> shapeFurtherTable(Dataset table, const Lineage &lineage)
{
    Schema wanted{.lineage = lineage};
    for (const std::string &name : derivableFrom(table.columnNames(), lineage))
        wanted.features.push_back({name});
    Notices ignored;
    return shapeNewCases(std::move(table), wanted, ignored, AbsentColumns::LeaveBlank);
}

} // namespace hunch
