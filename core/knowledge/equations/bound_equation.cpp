#include "core/knowledge/equations/bound_equation.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/cases/small_groups.h"
#include "core/knowledge/equations/published_equation.h"
#include "core/table/formulas/evaluation.h"
#include "core/table/formulas/value_names.h"
#include "core/table/written_values.h"

#include <charconv>

namespace hunch {
namespace {

using FormulaKind = Formula::Kind;

/// A float's 20.1 lies above 20.1, which would decide a test.
double decimalOfFloat(float value)
{
    double number = value;
    if (std::isfinite(value) && value != std::trunc(value)) {
        std::array<char, 32> digits{};
        std::from_chars(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr,
                        number);
    }
    return number;
}

Column columnOfFeature(const Feature &feature, std::span<const float> values)
{
    if (!feature.isCategory())
        return {.name = feature.name, .numbers = transformed(values, decimalOfFloat)};
    Column column{.name = feature.name,
                  .kind = ColumnKind::Category,
                  .values = {feature.values.begin(), feature.values.end() - feature.blankIsValue}};
    const auto count = float(column.values.size());
    column.codes = transformed(values, [count](float value) { return value < count ? int(value) : -1; });
    if (feature.ordered)
        column.order = column.values;
    return column;
}

/// Writes out the helpers, and finds each line's mistakes on a case of which nothing is known.
class EquationBinder
{
public:
    EquationBinder(BoundEquation &bound, const Schema &schema, const std::vector<std::string> &columns)
        : m_bound(bound),
          m_schema(schema),
          m_columns(columns),
          m_scope{1, schema.featureNames(),
                  [&schema](int f) { return columnOfFeature(schema.features[f], std::array{blankValue}); }},
          m_features(m_scope.names)
    {
    }

    Result<> takeHelper(const FormulaStatement &statement)
    {
        const Formula &given = statement.formula;
        Helper helper{given, isStatedWord(given)};
        bool isConstant = helper.isWord;
        if (!helper.isWord) {
            HUNCH_TRY(helper.formula, writtenOut(given, 0));
            HUNCH_TRY(const Evaluated value, evaluated(helper.formula));
            isConstant = value.read.empty();
        }
        if (isConstant &&
            (helper.isWord || given.kind == FormulaKind::Number || m_features.find(statement.name)))
            m_bound.statedValues.push_back(fmt::format(
                "{} is taken as {} for every case{}.", quotedCell(statement.name), formulaAsText(given),
                m_features.find(statement.name) ? ", although the data have such a column" : ""));
        const auto place = std::ranges::find(m_helperNames, statement.name) - m_helperNames.begin();
        if (place == std::ssize(m_helpers)) {
            m_helperNames.push_back(statement.name);
            m_helpers.emplace_back();
        }
        m_helpers[place] = std::move(helper);
        return {};
    }

    Result<> takeResult(const FormulaStatement &statement)
    {
        HUNCH_TRY(m_bound.result, writtenOut(statement.formula, 0));
        // As a sum of one term it must be a number.
        HUNCH_TRY(const Evaluated value, evaluated({.kind = FormulaKind::Sum, .parts = {m_bound.result}}));
        m_bound.stated = m_bound.result;
        m_bound.inputs = value.read;
        if (m_bound.inputs.empty())
            return failInFormula(m_bound.text, statement.nameSpan,
                                 "The result is the same for every case. It needs a column.");
        if (m_bound.scale == EquationScale::Risk) {
            HUNCH_TRY(Formula logit,
                      parseFormula(fmt::format("-ln(1 / min(max(0, {0}), 1 - {0}) - 1)", leastEquationRisk)));
            Formula *risk = &logit;
            // Down to the 0, through -, ln, -, /, min and max.
            for (const int part : {0, 0, 0, 1, 0, 0})
                risk = &risk->parts[part];
            *risk = std::move(m_bound.result);
            m_bound.result = std::move(logit);
        }
        if (!parseFormula(formulaAsText(m_bound.result)))
            return tooLarge(statement.nameSpan);
        return takeTerms(m_bound.result, 1);
    }

private:
    struct Helper {
        Formula formula;
        /// A category's stated value, as in sex = male.
        bool isWord = false;
    };

    Result<Evaluated> evaluated(const Formula &formula) const
    {
        return evaluateFormula(formula, m_bound.text, m_scope);
    }

    const Helper *helperNamed(const Formula &node) const
    {
        const std::optional<int> found =
            node.kind == FormulaKind::Name ? findName(m_helperNames, node.text) : std::nullopt;
        const std::optional<int> feature = found ? m_features.find(node.text) : std::nullopt;
        const bool isFeature =
            feature && m_scope.names[*feature] == node.text && m_helperNames[*found] != node.text;
        return found && !isFeature ? &m_helpers[*found] : nullptr;
    }

    bool isFree(const Formula &node) const
    {
        return node.kind == FormulaKind::Name && !helperNamed(node) && !m_features.find(node.text);
    }

    /// A slip of a column's name is no value.
    bool isStatedWord(const Formula &node) const
    {
        return isFree(node) && (truthNamed(node.text) || (!findName(m_columns, node.text) &&
                                                          didYouMean(node.text, m_scope.names).empty()));
    }

    Failure absent(const Formula &name) const
    {
        if (findName(m_columns, name.text))
            return failInFormula(
                m_bound.text, name.span,
                fmt::format("The column {} is no input. Take it in on the Data page, or with --input.",
                            quotedCell(name.text)));
        return fail("{} If your data lack it, state a value for all cases on a line above, as in {} = 0.",
                    evaluateFormula(name, m_bound.text, m_scope).error().message, formulaAsText(name));
    }

    Failure tooLarge(TextSpan span) const
    {
        return failInFormula(
            m_bound.text, span,
            "With its helpers written out, the formula is too long or too deeply nested. Make a "
            "part of it a derived column.");
    }

    /// A helper's formula has been written out already, so its names are left alone.
    Result<Formula> writtenOut(const Formula &node, int depth, bool isInHelper = false)
    {
        constexpr int mostNodes = 50000;
        if (++m_nodes > mostNodes || depth > 4 * deepestFormulaNesting)
            return tooLarge(node.span);
        Formula copy{node.kind, node.text, node.span, node.relation, node.inverted};
        if (!isInHelper && node.kind == FormulaKind::Name)
            return writtenName(node, depth);
        const Helper *left =
            !isInHelper && node.kind == FormulaKind::Comparison ? helperNamed(node.parts[0]) : nullptr;
        if (left && left->isWord && node.parts[1].parts.empty() &&
            (node.relation == Relation::Equal || node.relation == Relation::Unequal)) {
            const bool isSame = findCategoryValue({left->formula.text}, node.parts[1].text).has_value();
            return Formula{FormulaKind::Number,
                           isSame == (node.relation == Relation::Equal) ? "1" : "0",
                           node.span,
                           {},
                           node.inverted};
        }
        for (const Formula &part : node.parts) {
            HUNCH_TRY(Formula written, writtenOut(part, depth + 1, isInHelper || isValue(part, copy)));
            copy.parts.push_back(std::move(written));
        }
        if (node.kind == FormulaKind::Call && node.text == "missing") {
            HUNCH_TRY(const Evaluated asked, evaluated(copy));
            m_bound.askedIfMissing.insert(m_bound.askedIfMissing.end(), asked.read.begin(), asked.read.end());
        }
        return copy;
    }

    /// Whether the next part of `whole` is a word that stands for itself.
    bool isValue(const Formula &part, const Formula &whole) const
    {
        if (part.kind != FormulaKind::Name || whole.parts.empty())
            return false;
        if (whole.kind != FormulaKind::Comparison)
            return whole.text == "if" && isFree(part);
        const auto left =
            whole.parts[0].kind == FormulaKind::Name ? m_features.find(whole.parts[0].text) : std::nullopt;
        return isFree(part) || (left && findCategoryValue(m_schema.features[*left].values, part.text));
    }

    Result<Formula> writtenName(const Formula &node, int depth)
    {
        Formula written = node;
        if (const Helper *helper = helperNamed(node); !helper) {
            const std::optional<int> feature = m_features.find(node.text);
            if (!feature)
                return absent(node);
            written.text = m_scope.names[*feature];
        } else if (!helper->isWord) {
            HUNCH_TRY(written, writtenOut(helper->formula, depth, true));
        } else if (const std::optional<bool> truth = truthNamed(helper->formula.text)) {
            written = {FormulaKind::Number, *truth ? "1" : "0", node.span};
        } else {
            return absent(helper->formula);
        }
        written.inverted = node.inverted;
        return written;
    }

    Result<> takeTerms(Formula node, double factor)
    {
        node.inverted = false;
        HUNCH_TRY(const Evaluated value, evaluated({.kind = FormulaKind::Sum, .parts = {node}}));
        if (value.read.empty()) {
            m_bound.intercept += factor * value.column.numbers[0];
            return std::isfinite(m_bound.intercept)
                       ? Result<>()
                       : failInFormula(m_bound.text, node.span, "This has no value, as at a division by 0.");
        }
        if (node.kind == FormulaKind::Sum) {
            for (const Formula &part : node.parts)
                HUNCH_CHECK(takeTerms(part, part.inverted ? -factor : factor));
            return {};
        }
        if (node.kind == FormulaKind::Product && !node.parts[1].inverted) {
            HUNCH_TRY(const Evaluated first, evaluated({.kind = FormulaKind::Sum, .parts = {node.parts[0]}}));
            if (first.read.empty() && std::isfinite(first.column.numbers[0])) {
                factor *= first.column.numbers[0];
                node.parts.erase(node.parts.begin());
            }
        }
        const bool isAlone = node.kind == FormulaKind::Product && node.parts.size() == 1;
        m_bound.terms.push_back(
            {isAlone ? node.parts[0] : node, factor, value.read.size() == 1 ? value.read[0] : -1});
        return {};
    }

    BoundEquation &m_bound;
    const Schema &m_schema;
    const std::vector<std::string> &m_columns;
    FormulaScope m_scope;
    NameIndex m_features;
    std::vector<std::string> m_helperNames;
    std::vector<Helper> m_helpers;
    int m_nodes = 0;
};

} // namespace

Result<BoundEquation> BoundEquation::of(std::string_view text, const Schema &schema,
                                        const std::vector<std::string> &columns, TextSpan *fault)
{
    HUNCH_TRY(const EquationSyntax syntax, parseEquation(text, fault));
    BoundEquation bound{std::string(text), syntax.scale, syntax.baseline};
    EquationBinder binder(bound, schema, columns);
    for (const FormulaStatement &statement : syntax.statements) {
        if (fault)
            *fault = statement.formula.span;
        HUNCH_CHECK(&statement == &syntax.statements.back() ? binder.takeResult(statement)
                                                            : binder.takeHelper(statement));
    }
    return bound;
}

Result<BoundEquation> BoundEquation::fromJson(const Json &json, const Schema &schema)
{
    Result<BoundEquation> bound = of(json.at("text").get<std::string>(), schema);
    if (!bound)
        return failAt("The file's equation is damaged", bound.error());
    for (std::size_t term = 0; term < bound->terms.size(); ++term)
        bound->terms[term].usual = json.at("usual").at(term);
    return bound;
}

Json BoundEquation::toJson() const
{
    return {{"text", trimmed(equationWithoutComments(text))}, {"usual", transformed(terms, &Term::usual)}};
}

void BoundEquation::takeUsualValues(const Cases &training)
{
    for (Term &term : terms) {
        std::vector<double> known = valuesOf(term.formula, training);
        std::erase_if(known, [](double value) { return std::isnan(value); });
        const double mean = std::reduce(known.begin(), known.end()) / double(known.size());
        term.usual = std::ssize(known) < leastCasesToDescribe
                         ? 0
                         : parseNumber(fmt::format("{:.2g}", mean)).value_or(0);
    }
}

std::vector<double> BoundEquation::valuesOf(const Formula &part, const Cases &cases) const
{
    const std::vector<Feature> &features = cases.schema().features;
    const FormulaScope scope{
        cases.size(), transformed(inputs, [&](int f) { return features[f].name; }), [&](int place) {
            const int f = inputs[place];
            const Cases source = std::ranges::count(askedIfMissing, f) > 0 ? cases.asGiven() : cases;
            return columnOfFeature(features[f], source.column(f));
        }};
    Formula sum{.kind = FormulaKind::Sum, .parts = {part}};
    sum.parts[0].inverted = false;
    Result<Evaluated> value = evaluateFormula(sum, text, scope);
    return value ? std::move(value->column.numbers) : std::vector(cases.size(), undefined);
}

std::vector<double> BoundEquation::termValues(const Cases &cases) const
{
    std::vector<double> values(terms.size() * cases.size());
    for (std::size_t term = 0; term < terms.size(); ++term) {
        const std::vector<double> column = valuesOf(terms[term].formula, cases);
        for (std::size_t i = 0; i < column.size(); ++i)
            values[i * terms.size() + term] = std::isnan(column[i]) ? terms[term].usual : column[i];
    }
    return values;
}

std::vector<double> BoundEquation::scores(const Cases &cases) const
{
    // Its square must still be a float.
    constexpr double farthest = 1e15;
    std::vector<double> sums(cases.size(), intercept);
    for (const Term &term : terms) {
        const std::vector<double> column = valuesOf(term.formula, cases);
        for (std::size_t i = 0; i < sums.size(); ++i)
            sums[i] += std::clamp(term.coefficient * (std::isnan(column[i]) ? term.usual : column[i]),
                                  -farthest, farthest);
    }
    return sums;
}

std::vector<int> BoundEquation::undefinedCases(const Cases &cases) const
{
    const std::vector<double> values = valuesOf(result, cases);
    std::vector<int> rows = indicesBelow(values.size());
    std::erase_if(rows, [&](int row) {
        return !std::isnan(values[row]) ||
               std::ranges::any_of(inputs, [&](int f) { return isBlank(cases.value(row, f)); });
    });
    return rows;
}

bool BoundEquation::hasScaleOf(const Schema &schema) const
{
    if (schema.kind.as<SurvivalOutcome>())
        return scale == EquationScale::LogHazard;
    return schema.kind.as<NumberOutcome>() ? scale == EquationScale::Mean
                                           : scale <= EquationScale::LogOddsRatio;
}

bool BoundEquation::hasLevelOf(const Schema &schema) const
{
    return hasScaleOf(schema) && scale != EquationScale::LogOddsRatio &&
           (scale != EquationScale::LogHazard || !baseline.empty());
}

} // namespace hunch
