#include "core/cases/shaping/shaping.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/shaping/lineage.h"
#include "core/cases/shaping/recoding.h"
#include "core/table/column_summary.h"
#include "core/table/conversion.h"
#include "core/table/formulas/evaluation.h"
#include "core/table/limits.h"
#include "core/table/scales.h"
#include "core/table/written_values.h"

#include <set>

namespace hunch {
namespace {

/// `rows` ascend.
template <typename T>
void keepEntries(std::vector<T> &entries, const std::vector<int> &rows)
{
    if (entries.empty())
        return;
    for (std::size_t i = 0; i < rows.size(); ++i)
        entries[i] = entries[rows[i]];
    entries.resize(rows.size());
}

void keepRowsOf(Dataset &table, const std::vector<int> &rows)
{
    const auto newRow = [&](int row) { return int(std::ranges::lower_bound(rows, row) - rows.begin()); };
    for (Column &column : table.columns) {
        keepEntries(column.numbers, rows);
        keepEntries(column.codes, rows);
        std::erase_if(column.spellings, [&](const Column::Spelling &cell) {
            return !std::ranges::binary_search(rows, cell.row);
        });
        for (Column::Spelling &cell : column.spellings)
            cell.row = newRow(cell.row);
        if (column.kind != ColumnKind::Number)
            sortValues(column);
    }
    keepEntries(table.lines, rows);
    for (Dataset::Part &part : table.parts)
        part.firstRow = newRow(part.firstRow);
    table.rowCount = int(rows.size());
}

class TableShaper
{
public:
    TableShaper(const std::shared_ptr<const Dataset> &asRead, const Shaping &shaping, const Orders &orders)
        : m_table(*asRead),
          m_from{asRead, shaping, indicesBelow(asRead->rowCount)},
          m_shaping(shaping),
          m_orders(orders)
    {
    }

    Result<std::shared_ptr<const Dataset>> shape()
    {
        for (Column &column : m_table.columns)
            recodeAndLabel(column);
        if (const Result<> derived = deriveColumns(); !derived)
            return failAt("Derived columns", derived.error());
        if (const Result<> kept = chooseRows(); !kept)
            return failAt("Rows to keep", kept.error());
        for (Column &column : std::span(m_table.columns).subspan(m_from.asRead->columns.size())) {
            if (column.kind != ColumnKind::Number)
                sortValues(column);
        }
        for (const auto &[name, recoding] : m_shaping.recodings) {
            if (!m_from.oldValues.contains(name))
                m_table.notices.push_back(fmt::format(
                    "Values of {} are to be renamed, but there is no such column.", quotedCell(name)));
        }
        m_table.isRecoded = true;
        m_table.shaped = std::make_shared<ShapedFrom>(std::move(m_from));
        return std::make_shared<Dataset>(std::move(m_table));
    }

private:
    void order(Column &column) const
    {
        if (column.kind != ColumnKind::Category)
            return;
        if (const auto stated = m_orders.find(column.name); stated != m_orders.end()) {
            const Dataset alone{.rowCount = m_table.rowCount, .columns = {column}};
            column = inStatedOrder(alone, column.name, stated->second).value_or(column);
        } else if (column.order.empty()) {
            column.order = recognisedOrder(column.values);
            if (!column.order.empty())
                sortValues(column);
        }
    }

    void recodeAndLabel(Column &column)
    {
        if (const auto recoding = m_shaping.recodings.find(column.name);
            recoding != m_shaping.recodings.end()) {
            const std::vector<std::string> &values = m_from.oldValues[column.name] =
                valuesToRecode(column, recoding->second);
            for (const auto &[old, renamed] : recoding->second) {
                if (matchValues({old}, values)[0] < 0)
                    m_table.notices.push_back(fmt::format("{} has no value {} to rename.",
                                                          quotedCell(column.name), quotedCell(old)));
            }
            recodeColumn(column, recoding->second);
            order(column);
            m_from.lineage.recodings.insert(*recoding);
        }
        if (const auto label = m_shaping.labels.find(column.name); label != m_shaping.labels.end())
            column.label = label->second;
        if (const auto unit = m_shaping.units.find(column.name); unit != m_shaping.units.end())
            column.unit = unit->second;
    }

    Result<> deriveColumns()
    {
        HUNCH_TRY(const std::vector<FormulaStatement> statements, parseStatements(m_shaping.formulas));
        if (std::int64_t(m_table.columns.size() + statements.size()) * m_table.rowCount > tableLimits::cells)
            return fail("They would take the table past the limit of {}.",
                        counted(tableLimits::cells, "cell"));
        for (const FormulaStatement &statement : statements)
            HUNCH_CHECK(derive(statement));
        return {};
    }

    Result<> derive(const FormulaStatement &statement)
    {
        const std::string &text = m_shaping.formulas;
        const TextSpan span = statement.formula.span;
        const FormulaScope scope = scopeOf(m_table);
        if (findName(scope.names, statement.name))
            return failInFormula(text, statement.nameSpan,
                                 fmt::format("There is a column {} already. Give the new one another name.",
                                             quotedCell(statement.name)));
        HUNCH_TRY(Evaluated result, evaluateFormula(statement.formula, text, scope));
        DerivedColumn derived{statement.name, text.substr(span.begin, span.end - span.begin)};
        for (const int index : result.read) {
            const Column &operand = m_table.columns[index];
            // A model keeps its operands' values, and must keep none that belongs to a single case.
            if (operand.kind != ColumnKind::Number &&
                (operand.kind != ColumnKind::Category || operand.values.size() > tableLimits::categoryValues))
                return failInFormula(text, span,
                                     fmt::format("{} is of the kind \"{}\", and a column is derived from "
                                                 "numbers and categories only. Change its kind first.",
                                                 quotedCell(operand.name), kindName(operand.kind)));
            derived.reads.push_back(operand.name);
            if (m_operands.insert(index).second)
                m_from.lineage.operands.push_back(operandOf(operand));
        }
        Column column = derivedColumn(statement.name, std::move(result.column));
        noteUndefined(column, result.read);
        order(column);
        recodeAndLabel(column);
        m_table.columns.push_back(std::move(column));
        m_from.lineage.derived.push_back(std::move(derived));
        return {};
    }

    void noteUndefined(const Column &column, const std::vector<int> &read)
    {
        std::vector<int> rows = indicesBelow(m_table.rowCount);
        std::erase_if(rows, [&](int row) {
            return !column.isMissing(row) || std::ranges::any_of(read, [&](int index) {
                return m_table.columns[index].isMissing(row);
            });
        });
        if (!rows.empty())
            m_table.notices.push_back(fmt::format("{} is blank in {} for which its formula has no value, as "
                                                  "with ln(0) or a division by 0 (first: {}).",
                                                  quotedCell(column.name), counted(std::ssize(rows), "row"),
                                                  m_table.placeOf(rows[0])));
    }

    Result<> chooseRows()
    {
        const std::string &text = m_shaping.keepRows;
        if (trimmed(text).empty())
            return {};
        HUNCH_TRY(Formula formula, parseFormula(text));
        // The `and` of one test turns yes and no into numbers.
        const Formula test{.kind = Formula::Kind::And, .parts = {std::move(formula)}};
        HUNCH_TRY(const Evaluated result, evaluateFormula(test, text, scopeOf(m_table)));
        std::erase_if(m_from.rows, [&](int row) { return result.column.numbers[row] != 1; });
        if (m_from.rows.empty())
            return fail("No row meets the condition {}.", quotedCell(text));
        const int blanks = result.column.missingCount();
        m_table.notices.push_back(fmt::format(
            "Kept {} of {}, where {}.{}", m_from.rows.size(), counted(m_table.rowCount, "row"), trimmed(text),
            blanks == 0 ? ""
                        : fmt::format(" Of the others, {} could not be judged because of a blank.", blanks)));
        keepRowsOf(m_table, m_from.rows);
        return {};
    }

    Dataset m_table;
    ShapedFrom m_from;
    const Shaping &m_shaping;
    const Orders &m_orders;
    std::set<int> m_operands;
};

} // namespace

Result<std::shared_ptr<const Dataset>> shapeTable(const std::shared_ptr<const Dataset> &table,
                                                  const Shaping &shaping, const Orders &orders)
{
    if (shaping == Shaping())
        return tableAsRead(table);
    if (table->shaped && table->shaped->shaping == shaping)
        return table;
    return TableShaper(tableAsRead(table), shaping, orders).shape();
}

void addShaping(Fingerprint &print, const Shaping &shaping)
{
    if (!shaping.formulas.empty() || !shaping.keepRows.empty())
        print.add(shaping.formulas).add(shaping.keepRows);
    for (const auto &[column, recoding] : shaping.recodings) {
        for (const auto &[old, renamed] : recoding)
            print.add(column).add(old).add(renamed);
    }
}

const std::shared_ptr<const Dataset> &tableAsRead(const std::shared_ptr<const Dataset> &table)
{
    return table->shaped ? table->shaped->asRead : table;
}

int rowAsRead(const Dataset &table, int row)
{
    return table.shaped ? table.shaped->rows[row] : row;
}

const DerivedColumn *derivationOf(const Dataset &table, const std::string &column)
{
    return table.shaped ? findDerived(table.shaped->lineage, column) : nullptr;
}

} // namespace hunch
