#include "core/knowledge/equations/equation_syntax.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/formulas/value_names.h"

#include <map>

namespace hunch {
namespace {

/// A line is a statement, so the first that fails alone is at fault.
TextSpan firstUnreadableLine(std::string_view text)
{
    const std::vector<RuleToken> tokens = ruleTokens(text, Dialect::Formulas);
    for (auto token = tokens.begin(); token != tokens.end();) {
        TextSpan line = token->span;
        for (; token != tokens.end() && token->span.line == line.line; ++token)
            line.end = token->span.end;
        if (!parseStatements(text.substr(line.begin, line.end - line.begin)))
            return line;
    }
    return {};
}

/// Whether the statement was `survival(T) = S`.
Result<bool> takeBaseline(const FormulaStatement &statement, std::string_view text,
                          std::vector<BaselineSurvival> &baseline)
{
    const std::vector<RuleToken> name = ruleTokens(statement.name, Dialect::Formulas);
    if (name.size() < 2 || !name[0].isWord("survival") || name[1].kind != RuleToken::Kind::Open)
        return false;
    const BaselineSurvival point{name.size() == 4 ? parseNumber(name[2].text).value_or(0) : 0,
                                 parseNumber(statement.formula.text).value_or(0)};
    if (point.time <= 0 || point.share <= 0 || point.share >= 1)
        return failInFormula(text, statement.nameSpan,
                             "Give a time above 0 and a share between 0 and 1, as in survival(365) = 0.9.");
    if (std::ranges::any_of(baseline, [&](const BaselineSurvival &other) {
            return other.time == point.time || (other.time - point.time) * (other.share - point.share) > 0;
        }))
        return failInFormula(text, statement.nameSpan,
                             "Each time needs one share, and survival cannot rise with time.");
    baseline.insert(std::ranges::upper_bound(baseline, point.time, {}, &BaselineSurvival::time), point);
    return true;
}

class InputGatherer
{
public:
    void take(const FormulaStatement &statement)
    {
        const Formula &formula = statement.formula;
        const std::string key = foldCase(statement.name);
        // A lone name is read as its helper is; yes and no are stated values.
        if (formula.kind == Formula::Kind::Name && !m_meanings.contains(foldCase(formula.text)) &&
            !truthNamed(formula.text)) {
            const int input = placeOf(formula.text);
            m_meanings[key] = input;
            return;
        }
        visit(formula);
        m_meanings[key] = -1;
    }

    std::vector<EquationInput> inputs() const
    {
        // In "sex = male" above a test of "sex = male", the word is a stated value.
        std::vector<EquationInput> inputs = m_inputs;
        std::erase_if(
            inputs, [](const EquationInput &input) { return findName(input.words, input.name).has_value(); });
        return inputs;
    }

private:
    int placeOf(const std::string &name)
    {
        const auto [entry, isNew] = m_meanings.try_emplace(foldCase(name), int(m_inputs.size()));
        if (isNew)
            m_inputs.push_back({name});
        return entry->second;
    }

    bool isWord(const Formula &node) const
    {
        if (node.kind != Formula::Kind::Name)
            return false;
        const auto found = m_meanings.find(foldCase(node.text));
        return found == m_meanings.end() || found->second < 0 || !m_inputs[found->second].isQuantity;
    }

    void visit(const Formula &node)
    {
        using Kind = Formula::Kind;
        const bool isEquality = node.kind == Kind::Comparison &&
                                (node.relation == Relation::Equal || node.relation == Relation::Unequal);
        if (node.kind == Kind::Name) {
            if (const int input = truthNamed(node.text) && node.text.size() > 1 ? -1 : placeOf(node.text);
                input >= 0)
                m_inputs[input].isQuantity = true;
        } else if (isEquality && node.parts[0].kind == Kind::Name &&
                   (isWord(node.parts[1]) || node.parts[1].kind == Kind::Number)) {
            const std::string &value = node.parts[1].text;
            if (const int input = placeOf(node.parts[0].text); input >= 0) {
                auto &values =
                    node.parts[1].kind == Kind::Name ? m_inputs[input].words : m_inputs[input].numbers;
                if (!findName(values, value))
                    values.push_back(value);
            }
        } else {
            for (const Formula &part : node.parts)
                visit(part);
        }
    }

    std::vector<EquationInput> m_inputs;
    /// By folded name, its input, or -1 for a helper.
    std::map<std::string, int> m_meanings;
};

int tightnessOf(const Formula &node)
{
    using enum Formula::Kind;
    constexpr std::array loosestFirst{Or, And, Not, Comparison, Sum, Product, Power};
    return int(std::ranges::find(loosestFirst, node.kind) - loosestFirst.begin());
}

std::string signBefore(const Formula &node, const Formula &part)
{
    switch (node.kind) {
    case Formula::Kind::Sum:
        return part.inverted ? " - " : " + ";
    case Formula::Kind::Product:
        return part.inverted ? " / " : " * ";
    case Formula::Kind::Power:
        return "^";
    case Formula::Kind::And:
        return " and ";
    case Formula::Kind::Or:
        return " or ";
    case Formula::Kind::Comparison:
        return fmt::format(" {} ", relationSign(node.relation));
    default:
        return ", ";
    }
}

} // namespace

const std::vector<std::string> &equationResultNames()
{
    static const std::vector<std::string> names{"logit",      "risk", "log-odds-ratio",
                                                "log-hazard", "mean", "score"};
    return names;
}

Result<EquationSyntax> parseEquation(std::string_view text, TextSpan *fault)
{
    TextSpan unwanted;
    TextSpan &place = fault ? *fault : unwanted;
    Result<std::vector<FormulaStatement>> statements = parseStatements(text);
    if (!statements) {
        place = firstUnreadableLine(text);
        return Failure(statements.error());
    }
    EquationSyntax syntax;
    std::optional<int> scale;
    for (FormulaStatement &statement : *statements) {
        place = statement.nameSpan;
        HUNCH_TRY(const bool isBaseline, takeBaseline(statement, text, syntax.baseline));
        if (isBaseline)
            continue;
        // So "score" may be a helper of a later "logit".
        scale = findName(equationResultNames(), statement.name, Likeness::Spelling);
        syntax.statements.push_back(std::move(statement));
    }
    if (!scale)
        return failInFormula(
            text, place,
            "The last formula must give the result. Call it logit, risk, log-hazard, mean or "
            "score, as in logit = -4 + 0.05 * age.");
    syntax.scale = EquationScale(*scale);
    if (!syntax.baseline.empty() && syntax.scale != EquationScale::LogHazard)
        return failInFormula(text, place,
                             "A baseline survival goes with a result that is called log-hazard.");
    return syntax;
}

std::vector<EquationInput> equationInputs(const EquationSyntax &syntax)
{
    InputGatherer gatherer;
    for (const FormulaStatement &statement : syntax.statements)
        gatherer.take(statement);
    return gatherer.inputs();
}

std::string formulaAsText(const Formula &formula)
{
    using Kind = Formula::Kind;
    if (formula.kind == Kind::Number)
        return formula.text;
    if (formula.kind == Kind::Name)
        return parseNumber(formula.text) ? '"' + formula.text + '"'
                                         : spelledInRules(formula.text, Dialect::Formulas);
    const bool isCall = formula.kind == Kind::Call;
    std::string text = isCall ? formula.text + "(" : formula.kind == Kind::Not ? "not " : "";
    for (const Formula &part : formula.parts) {
        if (&part != &formula.parts.front())
            text += signBefore(formula, part);
        else if (part.inverted)
            text += '-';
        text += !isCall && tightnessOf(part) <= tightnessOf(formula) ? "(" + formulaAsText(part) + ")"
                                                                     : formulaAsText(part);
    }
    return isCall ? text + ")" : text;
}

} // namespace hunch
