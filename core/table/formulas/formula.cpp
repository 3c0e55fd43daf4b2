#include "core/table/formulas/formula.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/written_values.h"

#include <algorithm>
#include <array>
#include <span>

namespace hunch {
namespace {

struct FunctionShape {
    std::string_view name;
    /// 0 for two or more.
    std::size_t arguments;
};

constexpr std::array<FunctionShape, 11> functionShapes{{{"abs", 1},
                                                        {"exp", 1},
                                                        {"floor", 1},
                                                        {"if", 3},
                                                        {"ln", 1},
                                                        {"log10", 1},
                                                        {"max", 0},
                                                        {"min", 0},
                                                        {"missing", 1},
                                                        {"round", 1},
                                                        {"sqrt", 1}}};

class FormulaParser
{
public:
    /// `end` is blamed when the tokens run out.
    FormulaParser(std::string_view text, std::span<const RuleToken> tokens, TextSpan end)
        : m_text(text), m_tokens(tokens), m_end{.span = {end.end, end.end, end.line}}
    {
    }

    Result<Formula> whole()
    {
        HUNCH_TRY(Formula formula, chain(0));
        if (m_at < m_tokens.size())
            return unexpected(
                next().isName()
                    ? "a sign such as * or +. A name or value of several words needs quotation marks"
                : next().kind == Token::Comma
                    ? "a sign. Write decimals with a point, and join tests with \"and\""
                    : "a sign such as * or +");
        return formula;
    }

private:
    using Kind = Formula::Kind;
    using Token = RuleToken::Kind;

    /// From the loosest to the tightest. `not` and comparisons lie between the second and the third.
    static constexpr std::array chainKinds{Kind::Or, Kind::And, Kind::Sum, Kind::Product};

    const RuleToken &next() const { return m_at < m_tokens.size() ? m_tokens[m_at] : m_end; }
    bool atOperator(std::string_view sign) const
    {
        return next().kind == Token::Operator && next().text == sign;
    }
    bool take(Token kind) { return next().kind == kind && ++m_at > 0; }

    Failure unexpected(std::string_view wanted) const
    {
        const TextSpan span = next().span;
        if (m_at >= m_tokens.size())
            return failInFormula(m_text, span,
                                 fmt::format("The formula ends too soon. It needs {}.", wanted));
        return failInFormula(m_text, span,
                             fmt::format("{} stands in the place of {}.",
                                         quotedCell(m_text.substr(span.begin, span.end - span.begin)),
                                         wanted));
    }

    /// A node that began at `start` and ends with the last token taken.
    Formula ended(Formula node, TextSpan start) const
    {
        node.span = {start.begin, m_tokens[m_at - 1].span.end, start.line};
        return node;
    }

    template <typename Read>
    Result<Formula> nested(const Read &read)
    {
        if (++m_depth > deepestFormulaNesting)
            return failInFormula(
                m_text, next().span,
                fmt::format(
                    "The formula is nested past the limit of {} levels. Give a part of it a line of its own.",
                    deepestFormulaNesting));
        Result<Formula> formula = read();
        --m_depth;
        return formula;
    }

    bool continues(Kind kind) const
    {
        if (kind == Kind::Or || kind == Kind::And)
            return next().isWord(kind == Kind::Or ? "or" : "and");
        return kind == Kind::Sum ? atOperator("+") || atOperator("-") : atOperator("*") || atOperator("/");
    }

    Result<Formula> chain(std::size_t level)
    {
        const TextSpan start = next().span;
        Formula node{.kind = chainKinds[level]};
        for (bool inverted = false;; ++m_at) {
            HUNCH_TRY(node.parts.emplace_back(), node.kind == Kind::And       ? test()
                                                 : node.kind == Kind::Product ? factor()
                                                                              : chain(level + 1));
            node.parts.back().inverted = inverted;
            if (!continues(node.kind))
                break;
            inverted = atOperator("-") || atOperator("/");
        }
        if (node.parts.size() == 1)
            return std::move(node.parts[0]);
        return ended(std::move(node), start);
    }

    Result<Formula> test()
    {
        constexpr std::size_t sumLevel = 2;
        const TextSpan start = next().span;
        Formula node{.kind = Kind::Not};
        if (next().isWord("not")) {
            ++m_at;
            HUNCH_TRY(node.parts.emplace_back(), nested([this] { return test(); }));
            return ended(std::move(node), start);
        }
        HUNCH_TRY(node.parts.emplace_back(), chain(sumLevel));
        node.kind = Kind::Comparison;
        node.relation = next().relation;
        if (!take(Token::Sign))
            return std::move(node.parts[0]);
        HUNCH_TRY(node.parts.emplace_back(), chain(sumLevel));
        if (next().kind == Token::Sign)
            return failInFormula(
                m_text, next().span,
                "Comparisons cannot be chained. Join two with \"and\", as in age > 18 and age < 65.");
        return ended(std::move(node), start);
    }

    /// As in mathematics, -2^2 is -4, and 2^3^2 is 2^9.
    Result<Formula> factor()
    {
        const TextSpan start = next().span;
        const bool isSigned = continues(Kind::Sum);
        const bool isNegative = atOperator("-");
        Formula node{.kind = isSigned ? Kind::Sum : Kind::Power};
        if (!isSigned) {
            HUNCH_TRY(node.parts.emplace_back(), atom());
            if (!atOperator("^"))
                return std::move(node.parts[0]);
        }
        ++m_at;
        HUNCH_TRY(node.parts.emplace_back(), nested([this] { return factor(); }));
        node.parts.back().inverted = isNegative;
        return ended(std::move(node), start);
    }

    Result<Formula> atom()
    {
        const RuleToken token = next();
        if (take(Token::Open)) {
            HUNCH_TRY(Formula inner, nested([this] { return chain(0); }));
            if (!take(Token::Close))
                return unexpected("a closing bracket");
            return ended(std::move(inner), token.span);
        }
        if (!token.isName() || token.isWord("and") || token.isWord("or") || token.isWord("not"))
            return unexpected(token.kind == Token::Stray && token.text.size() > 1
                                  ? "a name with both its quotation marks"
                                  : "a number, a name or an opening bracket");
        ++m_at;
        const bool isWord = token.kind == Token::Word;
        if (isWord && parseNumber(token.text))
            return Formula{Kind::Number, std::string(token.text), token.span};
        if (isWord && take(Token::Open))
            return call(token);
        return Formula{Kind::Name, std::string(token.text), token.span};
    }

    Result<Formula> call(const RuleToken &name)
    {
        Formula node{Kind::Call, foldCase(name.text)};
        const auto shape = std::ranges::find(functionShapes, node.text, &FunctionShape::name);
        if (shape == functionShapes.end())
            return failInFormula(m_text, name.span,
                                 fmt::format("There is no function {}. There are {}. A name with brackets in "
                                             "it needs quotation marks.",
                                             quotedCell(name.text),
                                             listInWords(formulaFunctions(), int(functionShapes.size()))));
        do {
            HUNCH_TRY(node.parts.emplace_back(), nested([this] { return chain(0); }));
        } while (take(Token::Comma));
        if (!take(Token::Close))
            return unexpected("a comma or a closing bracket");
        if (shape->arguments == 0 ? node.parts.size() < 2 : node.parts.size() != shape->arguments)
            return failInFormula(m_text, name.span,
                                 fmt::format("{} takes {}, not {}.", node.text,
                                             shape->arguments == 0 ? "two values or more"
                                                                   : counted(long(shape->arguments), "value"),
                                             node.parts.size()));
        return ended(std::move(node), name.span);
    }

    std::string_view m_text;
    std::span<const RuleToken> m_tokens;
    RuleToken m_end;
    std::size_t m_at = 0;
    int m_depth = 0;
};

std::vector<RuleToken> tokensWithoutComments(std::string_view text)
{
    std::vector<RuleToken> tokens = ruleTokens(text, Dialect::Formulas);
    std::erase_if(tokens, [](const RuleToken &token) { return token.kind == RuleToken::Kind::Comment; });
    return tokens;
}

Result<FormulaStatement> parseStatement(std::string_view text, std::span<const RuleToken> line)
{
    const auto sign = std::ranges::find(line, RuleToken::Kind::Sign, &RuleToken::kind);
    if (sign == line.begin() || sign == line.end() || sign->text != "=" || line[0].text.empty())
        return failInFormula(text, line[0].span, "Begin with a name and =, as in bmi = weight / height^2.");
    const TextSpan span{line[0].span.begin, std::prev(sign)->span.end, line[0].span.line};
    HUNCH_TRY(Formula formula, FormulaParser(text, {sign + 1, line.end()}, line.back().span).whole());
    return FormulaStatement{
        std::string(sign - line.begin() == 1 ? line[0].text : text.substr(span.begin, span.end - span.begin)),
        span, std::move(formula)};
}

} // namespace

Result<Formula> parseFormula(std::string_view text)
{
    const std::vector<RuleToken> tokens = tokensWithoutComments(text);
    return FormulaParser(text, tokens, tokens.empty() ? TextSpan() : tokens.back().span).whole();
}

Result<std::vector<FormulaStatement>> parseStatements(std::string_view text)
{
    const std::vector<RuleToken> tokens = tokensWithoutComments(text);
    std::vector<FormulaStatement> statements;
    for (auto first = tokens.begin(); first != tokens.end();) {
        const auto end = std::find_if(
            first, tokens.end(), [&](const RuleToken &token) { return token.span.line != first->span.line; });
        HUNCH_TRY(statements.emplace_back(), parseStatement(text, {first, end}));
        first = end;
    }
    return statements;
}

Failure failInFormula(std::string_view text, TextSpan span, std::string_view message)
{
    const std::string_view before = text.substr(0, span.begin);
    // In characters: the further bytes of one in UTF-8 begin with the bits 10.
    const auto column = std::ranges::count_if(before.substr(before.find_last_of("\r\n") + 1),
                                              [](char byte) { return (byte & 0xc0) != 0x80; });
    return fail("Line {}, column {}: {}", span.line, column + 1, message);
}

std::vector<std::string> formulaFunctions()
{
    return transformed<std::string>(functionShapes, &FunctionShape::name);
}

} // namespace hunch
