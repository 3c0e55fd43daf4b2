#pragma once

#include "core/figure/exhibit.h"
#include "core/learning/model.h"
#include "core/workflow/analysis.h"
#include "core/workflow/compare/comparison_settings.h"

namespace hunch {

// A model that is one equation, for use without Hunch. Each form follows the model's card, and holds no case.

/// Why the model is not one equation, and which learners give one.
Result<> checkHandsOn(const Model &model);

/// Whether the model is one equation, and the table has each column that it reads. It then needs no other.
bool hasColumnsOfEquation(const Model &model, const Dataset &table);

/// By these, a file is known for a calculator.
inline constexpr std::string_view calculatorMark = R"(<meta name="generator" content="Hunch calculator">)";
inline const std::vector<std::string> calculatorSheets{"Calculator", "Working", "Lists"};

/// One page that needs nothing else.
Result<std::string> calculatorHtml(const Model &model);
/// An xlsx file with live formulas.
Result<std::string> calculatorWorkbook(const Model &model);
/// Either of those, by the file's type.
Result<std::string> calculatorBytes(const Model &model, const Path &file);

/// Both refuse a model whose inputs interact or are too many for a page.
Result<Figure> nomogram(const Model &model);
/// The points for each input's values, then the answer for each total.
Result<Table> scoreCard(const Model &model);

/// How the project's learner compares with those that give an equation.
struct EquationCost {
    struct Offer {
        std::string id;
        std::string title;
    };

    std::vector<Offer> offers;
    std::string sentence;
    Table table;
};

struct EquationCostOptions {
    CompareOptions comparison;

    static Result<EquationCostOptions> of(const Study &study);
    Fingerprint inputs(const Study &study) const;
};

extern const Analysis<EquationCostOptions, EquationCost> equationCostAnalysis;

} // namespace hunch
