#pragma once

#include "core/table/formulas/formula.h"

#include <optional>

namespace hunch {

/// What an equation's result is, in the order of equationResultNames().
enum class EquationScale { Logit, Risk, LogOddsRatio, LogHazard, Mean, Score };

const std::vector<std::string> &equationResultNames();

/// The share without the event at a time, where a Cox model's formula is 0.
struct BaselineSurvival {
    double time = 0;
    double share = 1;
};

/// An equation's lines, before their names are looked up.
struct EquationSyntax {
    /// The helpers, and last the result.
    std::vector<FormulaStatement> statements;
    EquationScale scale = EquationScale::Score;
    /// By ascending time.
    std::vector<BaselineSurvival> baseline;
};

/// On a failure, `fault` is where it lies.
Result<EquationSyntax> parseEquation(std::string_view text, TextSpan *fault = nullptr);

/// How an equation uses a name that is no helper.
struct EquationInput {
    std::string name;
    /// The words, and the numbers, that it is said to be or not to be.
    std::vector<std::string> words;
    std::vector<std::string> numbers;
    /// It is also calculated with, or compared by size.
    bool isQuantity = false;
};

/// In the order in which they are first read.
std::vector<EquationInput> equationInputs(const EquationSyntax &syntax);

/// What parseFormula() reads as the same, with no more brackets than it needs.
std::string formulaAsText(const Formula &formula);

} // namespace hunch
