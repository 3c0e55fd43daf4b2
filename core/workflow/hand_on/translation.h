#pragma once

#include "core/base/names.h"
#include "core/base/result.h"
#include "core/cases/schema.h"
#include "core/table/formulas/formula.h"

#include <functional>

namespace hunch {

/// What differs between the languages that a model is written in. The rest is the arithmetic and the
/// functions of a spreadsheet, in which a blank is an error. Patterns are fmt's.
struct TargetLanguage {
    /// By number from 0: the field as a number, a category's code or letters, and an earlier step.
    std::function<std::string(int)> field;
    std::function<std::string(int)> step;
    /// Of the left side, the sign and the right side; gives 1 or 0.
    std::string_view test;
    /// Of a list with commas and a place in it, from 0.
    std::string_view lookup;
    /// Of letters, a place in them from 1, and an alphabet; gives the letter's code.
    std::string_view letter;
    /// Makes a blank of what is not finite.
    std::string_view finite;
    std::string_view blank;
};

/// A column that the user fills in.
struct AskedColumn {
    struct Choice {
        std::string text;
        /// The value that a recoding makes of it, where that is another.
        std::string countsAs;
        int code = 0;
    };

    std::string name;
    std::string title;
    /// Empty for a number or a sequence.
    std::vector<Choice> choices;
    /// The length of a sequence.
    int letters = 0;
};

struct TranslatedStep {
    std::string title;
    std::string code;
};

/// Writes formulas over a model's inputs in another language, with all that recodes and derives those inputs,
/// so that they mean what evaluateFormula() and matchCases() make of them.
class Translation
{
public:
    Translation(const Schema &schema, TargetLanguage language);

    /// Code for its number.
    Result<std::string> ofFormula(const std::string &text);
    /// Code for the sum. Long ones take several steps, since a cell's formula has a limit.
    std::string sumOf(const std::vector<std::string> &terms);
    /// Code for the value of a new step.
    std::string addStep(std::string title, std::string code);

    const std::vector<AskedColumn> &fields() const { return m_fields; }
    /// Each reads only those before it.
    const std::vector<TranslatedStep> &steps() const { return m_steps; }
    /// Code for each feature that was read.
    std::map<int, std::string> featuresRead() const;

private:
    /// A number or, with `values`, an index into them.
    struct Value {
        std::string code;
        std::vector<std::string> values;
        bool ordered = false;
        bool isCategory = false;
    };
    /// A model's formulas name its features, and those of derived columns the columns that they read.
    enum class Scope { Features, Columns };

    Result<Value> feature(int index);
    Result<Value> column(const Feature &wanted);
    Value asked(const Feature &wanted);
    Value converted(const Value &value, const Recoding &recoding, const Feature &wanted) const;
    std::optional<int> find(const std::string &name, Scope scope) const;
    bool isFreeWord(const Formula &node, Scope scope) const;

    Result<Value> value(const Formula &node, Scope scope);
    Result<std::string> number(const Formula &node, Scope scope);
    Result<std::string> calculated(const Formula &node, Scope scope);
    Result<std::string> comparison(const Formula &node, Scope scope);
    Result<Value> choice(const Formula &node, Scope scope);
    std::string joinedTests(std::vector<std::string> tests, bool isOr);

    std::string numberIn(const Value &value) const;
    std::string literal(double number) const;
    std::string lookedUp(const std::string &code, const std::vector<double> &numbers) const;
    std::string test(const std::string &left, Relation relation, const std::string &right) const;
    std::string shortened(std::string code);

    const Schema &m_schema;
    TargetLanguage m_language;
    NameIndex m_featureNames;
    NameIndex m_columnNames;
    std::vector<AskedColumn> m_fields;
    std::vector<TranslatedStep> m_steps;
    std::map<int, Value> m_features;
    std::map<std::string, Value> m_columns;
};

} // namespace hunch
