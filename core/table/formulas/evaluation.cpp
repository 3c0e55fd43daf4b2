#include "core/table/formulas/evaluation.h"

#include "core/base/text.h"
#include "core/table/conversion.h"
#include "core/table/formulas/value_names.h"
#include "core/table/written_values.h"

#include <cmath>
#include <limits>
#include <map>
#include <set>

namespace hunch {
namespace {

constexpr double blankNumber = std::numeric_limits<double>::quiet_NaN();

/// Rounding must not decide a test: 81 / 1.8^2 falls just short of 25.
double testOfNumbers(double left, Relation relation, double right)
{
    constexpr double rounding = 1e-14;
    return relationHolds(std::abs(left - right) <= rounding * std::abs(right) ? right : left, relation,
                         right);
}

bool isTrueNumber(double number)
{
    return std::abs(number) > 0;
}

/// An ordered category is compared by rank, also with a step that no row has.
Column onWholeScale(Column column)
{
    if (!column.order.empty())
        takeValues(column, column.order);
    return column;
}

class FormulaEvaluator
{
public:
    FormulaEvaluator(std::string_view text, const FormulaScope &scope) : m_text(text), m_scope(scope) {}

    std::vector<int> read() const { return {m_read.begin(), m_read.end()}; }

    Result<Column> column(const Formula &node)
    {
        if (node.kind == Kind::Name) {
            const std::optional<int> index = findName(m_scope.names, node.text);
            if (!index)
                return unknownName(node);
            m_read.insert(*index);
            return onWholeScale(m_scope.column(*index));
        }
        if (node.kind == Kind::Call && node.text == "if")
            return choice(node);
        Column result;
        HUNCH_TRY(result.numbers, calculated(node));
        return result;
    }

private:
    using Kind = Formula::Kind;
    using Numbers = std::vector<double>;

    std::string written(const Formula &node) const
    {
        return quotedCell(node.kind == Kind::Name
                              ? std::string_view(node.text)
                              : m_text.substr(node.span.begin, node.span.end - node.span.begin));
    }

    bool isFreeWord(const Formula &node) const
    {
        return node.kind == Kind::Name && !findName(m_scope.names, node.text);
    }

    Failure unknownName(const Formula &node) const
    {
        const auto whole = std::ranges::find_if(m_scope.names, [&](const std::string &name) {
            return name.size() > node.text.size() && m_text.substr(node.span.begin).starts_with(name);
        });
        return failInFormula(
            m_text, node.span,
            fmt::format("There is no column {}.{}", written(node),
                        whole == m_scope.names.end()
                            ? didYouMean(node.text, m_scope.names)
                            : fmt::format(" Write {} in quotation marks.", quotedCell(*whole))));
    }

    Numbers byValue(const Column &category, const std::function<double(int)> &ofCode) const
    {
        Numbers numbers(m_scope.rowCount);
        std::ranges::transform(category.codes, numbers.begin(),
                               [&](int code) { return code < 0 ? blankNumber : ofCode(code); });
        return numbers;
    }

    /// A category serves if its values are numbers, or yes and no.
    Result<Numbers> numbersIn(Column operand, const Formula &node) const
    {
        if (operand.kind == ColumnKind::Number)
            return std::move(operand.numbers);
        Numbers ofValue;
        for (const std::string &value : operand.values) {
            const std::optional<bool> truth = truthNamed(value);
            const std::optional<double> number = truth ? double(*truth) : parseNumber(value);
            if (!number)
                return failInFormula(
                    m_text, node.span,
                    fmt::format(
                        "{} holds neither numbers nor yes and no. Compare it with a value, using = or !=.",
                        written(node)));
            ofValue.push_back(*number);
        }
        return byValue(operand, [&](int code) { return ofValue[code]; });
    }

    Result<Numbers> numbers(const Formula &node)
    {
        HUNCH_TRY(Column operand, column(node));
        return numbersIn(std::move(operand), node);
    }

    template <typename Operation>
    static Numbers combined(Numbers left, const Numbers &right, const Operation &operation)
    {
        for (std::size_t row = 0; row < left.size(); ++row) {
            const double result = std::isnan(left[row]) || std::isnan(right[row])
                                      ? blankNumber
                                      : operation(left[row], right[row]);
            left[row] = std::isfinite(result) ? result : blankNumber;
        }
        return left;
    }

    /// The parts from left to right. `operation` is told whether the next is inverted.
    Result<Numbers> folded(const Formula &node, double (*operation)(double, double, bool))
    {
        HUNCH_TRY(Numbers result, numbers(node.parts[0]));
        if (node.parts[0].inverted)
            std::ranges::transform(result, result.begin(), [](double number) { return 0 - number; });
        for (const Formula &part : std::span(node.parts).subspan(1)) {
            HUNCH_TRY(const Numbers operand, numbers(part));
            result = combined(std::move(result), operand,
                              [&](double a, double b) { return operation(a, b, part.inverted); });
        }
        return result;
    }

    Result<Numbers> mapped(const Formula &node, double (*function)(double))
    {
        HUNCH_TRY(const Numbers operand, numbers(node.parts[0]));
        return combined(operand, operand, [&](double number, double) { return function(number); });
    }

    Result<Numbers> calculated(const Formula &node)
    {
        switch (node.kind) {
        case Kind::Sum:
            return folded(node, [](double a, double b, bool inverted) { return inverted ? a - b : a + b; });
        case Kind::Product:
            return folded(node, [](double a, double b, bool inverted) { return inverted ? a / b : a * b; });
        case Kind::Power:
            return folded(node, [](double a, double b, bool) { return std::pow(a, b); });
        case Kind::Not:
            return mapped(node, [](double number) { return double(number == 0); });
        case Kind::And:
        case Kind::Or:
            return joinedTests(node);
        case Kind::Comparison:
            return comparison(node);
        case Kind::Call:
            return called(node);
        default:
            return Numbers(m_scope.rowCount, parseNumber(node.text).value_or(blankNumber));
        }
    }

    Result<Numbers> called(const Formula &node)
    {
        static const std::map<std::string, double (*)(double)> ofOneNumber{{"abs", [](double x) { return std::abs(x); }},
                                                                           {"exp", [](double x) { return std::exp(x); }},
                                                                           {"floor", [](double x) { return std::floor(x); }},
                                                                           {"ln", [](double x) { return std::log(x); }},
                                                                           {"log10", [](double x) { return std::log10(x); }},
                                                                           {"round", [](double x) { return std::round(x); }},
                                                                           {"sqrt", [](double x) { return std::sqrt(x); }}};
        if (node.text == "min")
            return folded(node, [](double a, double b, bool) { return std::min(a, b); });
        if (node.text == "max")
            return folded(node, [](double a, double b, bool) { return std::max(a, b); });
        if (node.text != "missing")
            return mapped(node, ofOneNumber.at(node.text));
        HUNCH_TRY(const Column operand, column(node.parts[0]));
        Numbers flags(m_scope.rowCount);
        for (int row = 0; row < m_scope.rowCount; ++row)
            flags[row] = operand.isMissing(row);
        return flags;
    }

    /// Kleene's logic: one true test settles an `or`, and one false test an `and`, whatever is blank.
    Result<Numbers> joinedTests(const Formula &node)
    {
        const double settling = node.kind == Kind::Or;
        Numbers result(m_scope.rowCount, 1 - settling);
        for (const Formula &part : node.parts) {
            HUNCH_TRY(const Numbers tests, numbers(part));
            for (int row = 0; row < m_scope.rowCount; ++row) {
                const double test = std::isnan(tests[row]) ? blankNumber : double(isTrueNumber(tests[row]));
                if (result[row] != settling && test != 1 - settling)
                    result[row] = test;
            }
        }
        return result;
    }

    /// A word after a category is one of its values before it is a column.
    Result<Numbers> comparison(const Formula &node)
    {
        const Formula &other = node.parts[1];
        HUNCH_TRY(Column left, column(node.parts[0]));
        const bool isEquality = node.relation == Relation::Equal || node.relation == Relation::Unequal;
        const bool byCode = left.kind != ColumnKind::Number && (isEquality || !left.order.empty());
        if (byCode && (other.kind == Kind::Name || other.kind == Kind::Number)) {
            if (const std::optional<int> value = findCategoryValue(left.values, other.text))
                return byValue(left, [&](int code) { return relationHolds(code, node.relation, *value); });
            if (isFreeWord(other) || (other.kind == Kind::Number && !numbersIn(left, node)))
                return failInFormula(m_text, other.span,
                                     fmt::format("{} has no value {}.{}", written(node.parts[0]),
                                                 written(other),
                                                 left.kind == ColumnKind::Category
                                                     ? " Its values are " + listInWords(left.values) + "."
                                                     : ""));
        }
        Column right;
        if (isFreeWord(other) && (truthNamed(other.text) || parseNumber(other.text))) {
            right.numbers.assign(m_scope.rowCount,
                                 parseNumber(other.text).value_or(truthNamed(other.text) == true));
        } else if (left.kind == ColumnKind::Number || !isFreeWord(other)) {
            HUNCH_TRY(right, column(other));
        }
        const auto test = [&](double a, double b) { return testOfNumbers(a, node.relation, b); };
        if (byCode && right.kind != ColumnKind::Number && (isEquality || left.values == right.values)) {
            const std::vector<int> matches = matchValues(right.values, left.values);
            return combined(byValue(left, [](int code) { return code; }),
                            byValue(right, [&](int code) { return matches[code]; }), test);
        }
        HUNCH_TRY(Numbers first, numbersIn(std::move(left), node.parts[0]));
        if (right.rowCount() != m_scope.rowCount)
            return unknownName(other);
        HUNCH_TRY(const Numbers second, numbersIn(std::move(right), other));
        return combined(std::move(first), second, test);
    }

    /// A word that names no column stands for itself.
    Result<Column> branch(const Formula &node)
    {
        if (!isFreeWord(node))
            return column(node);
        return Column{.kind = ColumnKind::Category,
                      .codes = std::vector<int>(m_scope.rowCount, node.text.empty() ? -1 : 0),
                      .values = node.text.empty() ? std::vector<std::string>() : std::vector{node.text}};
    }

    Result<Column> choice(const Formula &node)
    {
        HUNCH_TRY(const Numbers tests, numbers(node.parts[0]));
        HUNCH_TRY(Column yes, branch(node.parts[1]));
        HUNCH_TRY(Column no, branch(node.parts[2]));
        if (yes.kind != ColumnKind::Number && no.kind != ColumnKind::Number)
            return chosenValues(tests, yes, no);
        for (const Formula &part : std::span(node.parts).subspan(1)) {
            if (isFreeWord(part) && !part.text.empty())
                return unknownName(part);
        }
        HUNCH_TRY(const Numbers ifTrue, numbersIn(std::move(yes), node.parts[1]));
        Column result;
        HUNCH_TRY(result.numbers, numbersIn(std::move(no), node.parts[2]));
        for (int row = 0; row < m_scope.rowCount; ++row) {
            if (tests[row] != 0)
                result.numbers[row] = std::isnan(tests[row]) ? blankNumber : ifTrue[row];
        }
        return result;
    }

    /// Values that no row takes are kept, so that a later line may name them whatever the cases.
    static Column chosenValues(const Numbers &tests, const Column &yes, const Column &no)
    {
        Column result{.kind = ColumnKind::Category, .codes = yes.codes, .values = yes.values};
        std::vector<int> codes = matchValues(no.values, yes.values);
        for (std::size_t i = 0; i < codes.size(); ++i) {
            if (codes[i] < 0) {
                codes[i] = int(result.values.size());
                result.values.push_back(no.values[i]);
            }
        }
        for (std::size_t row = 0; row < tests.size(); ++row) {
            if (!isTrueNumber(tests[row]))
                result.codes[row] = std::isnan(tests[row]) || no.codes[row] < 0 ? -1 : codes[no.codes[row]];
        }
        return result;
    }

    std::string_view m_text;
    const FormulaScope &m_scope;
    std::set<int> m_read;
};

} // namespace

void takeValues(Column &category, const std::vector<std::string> &values)
{
    const std::vector<int> matches = matchValues(category.values, values);
    for (int &code : category.codes)
        code = code < 0 ? -1 : matches[code];
    category.values = values;
}

FormulaScope scopeOf(const Dataset &table)
{
    return {table.rowCount, table.columnNames(), [&table](int index) { return table.columns[index]; }};
}

Result<Evaluated> evaluateFormula(const Formula &formula, std::string_view text, const FormulaScope &scope)
{
    FormulaEvaluator evaluator(text, scope);
    HUNCH_TRY(Column column, evaluator.column(formula));
    return Evaluated{std::move(column), evaluator.read()};
}

} // namespace hunch
