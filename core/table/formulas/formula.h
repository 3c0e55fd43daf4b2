#pragma once

#include "core/base/result.h"
#include "core/table/formulas/tokens.h"

namespace hunch {

inline constexpr int deepestFormulaNesting = 64;

/// A formula as written, before its names are looked up. Only nesting makes it deep: the terms of a sum are
/// the parts of one node, as are the factors of a product and a run of `and` or of `or`.
struct Formula {
    enum class Kind { Number, Name, Sum, Product, Power, Comparison, And, Or, Not, Call };

    Kind kind = Kind::Number;
    /// A name or number as written, or a function's name in lower case.
    std::string text;
    TextSpan span;
    Relation relation = Relation::Equal;
    /// A term that is subtracted, or a factor that divides.
    bool inverted = false;
    std::vector<Formula> parts;
};

/// A line `NAME = FORMULA`.
struct FormulaStatement {
    /// All that stands before the first =, without quotation marks.
    std::string name;
    TextSpan nameSpan;
    Formula formula;
};

/// The whole text as one formula.
Result<Formula> parseFormula(std::string_view text);

/// A statement a line; % starts a comment.
Result<std::vector<FormulaStatement>> parseStatements(std::string_view text);

/// The message, led by the line and column at which `span` begins in `text`.
Failure failInFormula(std::string_view text, TextSpan span, std::string_view message);

std::vector<std::string> formulaFunctions();

} // namespace hunch
