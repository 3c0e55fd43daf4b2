#pragma once

#include "core/table/dataset.h"
#include "core/table/formulas/formula.h"

namespace hunch {

/// What a formula can name: a table's columns, a model's features, or the results of earlier lines.
struct FormulaScope {
    int rowCount = 0;
    std::vector<std::string> names;
    /// By its place in `names`. Asked only for those that are read.
    std::function<Column(int)> column;
};

/// It refers to the table.
FormulaScope scopeOf(const Dataset &table);

/// Makes a category's codes index `values`. What is not among them becomes a blank.
void takeValues(Column &category, const std::vector<std::string> &values);

struct Evaluated {
    /// Numbers, of which a test gives 1 and 0; or a category, where `if` chooses between words.
    Column column;
    /// Places in the scope, ascending.
    std::vector<int> read;
};

/// Works a column at a time, on a whole formula or any of its parts. A blank operand gives a blank, unless
/// the other side settles an `and` or an `or`; so does what is undefined, such as ln(0). `text` is what was
/// parsed.
Result<Evaluated> evaluateFormula(const Formula &formula, std::string_view text, const FormulaScope &scope);

} // namespace hunch
