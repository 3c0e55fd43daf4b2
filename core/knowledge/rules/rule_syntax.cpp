#include "core/knowledge/rules/rule_syntax.h"

#include "core/base/text.h"
#include "core/table/formulas/tokens.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace hunch {

namespace {

using Tokens = std::span<const RuleToken>;
using enum RuleToken::Kind;

std::optional<int> wholeNumberIn(std::string_view text)
{
    const auto number = parseNumber(text);
    if (!number || *number != std::round(*number) || std::abs(*number) > 1e6)
        return std::nullopt;
    return int(*number);
}

/// Reads the tokens of one rule. After a failure, here() is where it went wrong.
class RuleReader
{
public:
    explicit RuleReader(Tokens tokens) : m_tokens(tokens) {}

    TextSpan here() const { return m_tokens[std::min(m_next, m_tokens.size() - 1)].span; }

    Result<RuleSyntax> rule()
    {
        RuleSyntax rule{.head = name()};
        if (rule.head.empty())
            return expected("what the rule concludes");
        if (!at(If))
            return expected(fmt::format("\":-\" after \"{}\"", rule.head));
        rule.fixed = take().text == "::-";
        HUNCH_TRY(rule.conditions, conditions(0));
        if (!skip(FullStop))
            return expected("a comma and another condition, or a full stop");
        rule.span = spanFrom(0);
        return rule;
    }

private:
    bool at(RuleToken::Kind kind, std::size_t ahead = 0) const
    {
        return m_next + ahead < m_tokens.size() && m_tokens[m_next + ahead].kind == kind;
    }
    bool atWord(std::string_view word, std::size_t ahead = 0) const
    {
        return at(Word, ahead) && m_tokens[m_next + ahead].isWord(word);
    }
    const RuleToken &take() { return m_tokens[m_next++]; }
    bool skip(RuleToken::Kind kind) { return at(kind) && ++m_next; }
    bool skipWord(std::string_view word) { return atWord(word) && ++m_next; }
    TextSpan spanFrom(std::size_t first) const
    {
        return {m_tokens[first].span.begin, m_tokens[m_next - 1].span.end, m_tokens[first].span.line};
    }

    Failure expected(std::string_view what) const
    {
        if (m_next == m_tokens.size())
            return fail("The rule ends too soon. Expected {}.", what);
        const RuleToken &token = m_tokens[m_next];
        if (token.text == ";" || token.isWord("or"))
            return fail("For \"or\", write one rule for each alternative, or \"1 of (…)\".");
        if (token.kind == Stray && token.text != "{" && token.text != "}")
            return fail("A quotation mark is not closed on its line.");
        return fail("Expected {}, but found \"{}\".", what, token.text);
    }

    /// One quoted name, or the words that follow on one line.
    std::string name()
    {
        if (at(Quoted))
            return std::string(take().text);
        std::string words;
        const int line = here().line;
        while (at(Word) && here().line == line && !atWord("and") && (words.empty() || !atWord("or")))
            words.append(words.empty() ? "" : " ").append(take().text);
        return words;
    }

    Result<std::vector<ConditionSyntax>> conditions(int depth)
    {
        std::vector<ConditionSyntax> list;
        do {
            HUNCH_TRY(ConditionSyntax next, condition(depth));
            list.push_back(std::move(next));
        } while (skip(Comma) || skipWord("and"));
        return list;
    }

    Result<std::vector<ConditionSyntax>> bracketed(int depth)
    {
        if (!skip(Open))
            return expected("\"(\"");
        HUNCH_TRY(auto list, conditions(depth + 1));
        if (!skip(Close))
            return expected("a comma or \")\"");
        return list;
    }

    Result<ConditionSyntax> condition(int depth)
    {
        if (depth > deepestRuleNesting)
            return fail("Conditions are nested more than {} deep, which is the limit.", deepestRuleNesting);
        const std::size_t first = m_next;
        HUNCH_TRY(ConditionSyntax read, atWord("not")                                ? negation(depth)
                                        : at(Word) && atWord("of", 1) && at(Open, 2) ? count(depth)
                                        : at(At)                                     ? motif()
                                                                                     : comparison());
        read.span = spanFrom(first);
        return read;
    }

    Result<ConditionSyntax> negation(int depth)
    {
        take();
        ConditionSyntax read{.kind = ConditionSyntax::Kind::Not};
        if (at(Open)) {
            HUNCH_TRY(read.parts, bracketed(depth));
        } else {
            HUNCH_TRY(read.parts.emplace_back(), condition(depth + 1));
        }
        return read;
    }

    Result<ConditionSyntax> count(int depth)
    {
        ConditionSyntax read{.kind = ConditionSyntax::Kind::Count};
        HUNCH_TRY(read.needed, wholeNumber("how many conditions must hold"));
        take();
        HUNCH_TRY(read.parts, bracketed(depth));
        return read;
    }

    Result<ConditionSyntax> comparison()
    {
        const std::size_t first = m_next;
        ConditionSyntax read{.name = name()};
        if (read.name.empty())
            return expected("a condition");
        read.nameSpan = spanFrom(first);
        if (at(RuleToken::Kind::Sign)) {
            read.kind = ConditionSyntax::Kind::Comparison;
            read.relation = take().relation;
            if (!at(Word) && !at(Quoted))
                return expected(fmt::format("a value for \"{}\"", read.name));
            read.value = name();
        } else if (m_next > first + 1) {
            read.value = read.name.substr(m_tokens[first].text.size() + 1);
            read.name = m_tokens[first].text;
            read.nameSpan = m_tokens[first].span;
        }
        return read;
    }

    Result<int> wholeNumber(std::string_view what)
    {
        const auto number = at(Word) ? wholeNumberIn(m_tokens[m_next].text) : std::nullopt;
        if (!number)
            return expected(what);
        take();
        return *number;
    }

    bool skipRange() { return skip(Range) || skipWord("to"); }

    Result<> motifStart(MotifSyntax &motif)
    {
        if ((at(Word) || at(Quoted)) && atWord("at", 1)) {
            motif.column = take().text;
            take();
        }
        if (skipWord("any"))
            return {};
        do {
            const TextSpan span = here();
            HUNCH_TRY(const int position,
                      wholeNumber("a position such as -3, a range such as -40..-30, or \"any\""));
            motif.start.push_back({position, span});
        } while (motif.start.size() < 2 && skipRange());
        return {};
    }

    Result<> motifPart(MotifSyntax &motif, int leastGap, int mostGap)
    {
        if (!at(Quoted) && !at(Word))
            return expected("the motif's letters, such as `TATAAT'");
        const RuleToken &token = take();
        // Opening and closing marks may differ in length, so count from the token's own letters.
        const int begin = token.span.begin + (token.kind == Word ? 0 : openingLength(token));
        motif.parts.push_back({std::string(token.text),
                               {begin, begin + int(token.text.size()), token.span.line},
                               leastGap,
                               mostGap});
        return {};
    }

    static int openingLength(const RuleToken &quoted)
    {
        const int marks = quoted.span.end - quoted.span.begin - int(quoted.text.size());
        return marks == 6 ? 3 : 1;
    }

    Result<ConditionSyntax> motif()
    {
        take();
        ConditionSyntax read{.kind = ConditionSyntax::Kind::Motif};
        HUNCH_CHECK(motifStart(read.motif));
        if (at(RuleToken::Kind::Sign) && m_tokens[m_next].relation == Relation::Equal)
            take();
        HUNCH_CHECK(motifPart(read.motif, 0, 0));
        while (skipWord("gap")) {
            HUNCH_TRY(const int least, wholeNumber("a gap such as 17 or 15..19"));
            HUNCH_TRY(const int most, skipRange() ? wholeNumber("the longest gap") : least);
            if (least < 0 || most < least)
                return fail("A gap runs from the shorter length to the longer, as in \"gap 15..19\".");
            HUNCH_CHECK(motifPart(read.motif, least, most));
        }
        return read;
    }

    Tokens m_tokens;
    std::size_t m_next = 0;
};

std::size_t tokensOnFirstLine(Tokens tokens)
{
    return std::ranges::find_if(
               tokens, [&](const RuleToken &token) { return token.span.line != tokens.front().span.line; }) -
           tokens.begin();
}

/// Lines of prose above the first rule: they hold no sign of a rule.
Tokens afterTitle(Tokens tokens, std::vector<RuleProblem> &problems)
{
    while (!tokens.empty()) {
        const std::size_t length = tokensOnFirstLine(tokens);
        const bool hasSigns = std::ranges::any_of(tokens.first(length), [](const RuleToken &token) {
            return token.kind == If || token.kind == RuleToken::Kind::Sign || token.kind == At;
        });
        if (hasSigns || (length < tokens.size() && tokens[length].kind == If))
            break;
        if (tokens[length - 1].kind == FullStop)
            problems.push_back(
                {{tokens.front().span.begin, tokens[length - 1].span.end, tokens.front().span.line},
                 "This line has no \":-\", so it is taken for a title.",
                 false});
        tokens = tokens.subspan(length);
    }
    return tokens;
}

bool beginsLetterBlock(Tokens tokens)
{
    return tokens.size() > 2 && tokens[0].isWord("for") && tokens[1].kind == Word && tokens[2].isWord("from");
}

/// "For i from … {@<i>`Y' ::- @<i>`C'. …}" spells out an ambiguity letter, which motifs know already.
std::size_t letterBlockLength(Tokens tokens, std::vector<RuleProblem> &problems)
{
    const auto end = std::ranges::find(tokens, "}", &RuleToken::text);
    const Tokens block(tokens.begin(), end);
    bool onlyLetters = end != tokens.end();
    for (std::size_t i = 1; i < block.size(); ++i) {
        if (block[i].kind == If && (block[i - 1].kind != Quoted || block[i - 1].text.size() != 1))
            onlyLetters = false;
    }
    if (!onlyLetters)
        problems.push_back({tokens.front().span,
                            "A \"For i from\" block can only define ambiguity letters, and ends with \"}\". "
                            "For a motif that floats, write a range: @-40..-30 `TTGACA'."});
    return std::min(block.size() + 1, tokens.size());
}

/// Up to its full stop or, where that is missing, up to the line of the next rule.
std::size_t ruleLength(Tokens tokens)
{
    std::size_t lineStart = 0;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        if (i > 0 && tokens[i].span.line != tokens[i - 1].span.line && tokens[i].kind != If)
            lineStart = i;
        if (tokens[i].kind == FullStop)
            return i + 1;
        if (tokens[i].kind == If && lineStart > 0 && lineStart < i)
            return lineStart;
    }
    return tokens.size();
}

} // namespace

ParsedRules parseRules(std::string_view text)
{
    ParsedRules parsed;
    if (text.size() > largestRulesBytes) {
        parsed.problems.push_back(
            {{},
             fmt::format("The rules are longer than {} MB, which is the limit.", largestRulesBytes >> 20)});
        return parsed;
    }
    std::vector<RuleToken> tokens = ruleTokens(text);
    std::erase_if(tokens, [](const RuleToken &token) { return token.kind == Comment; });

    Tokens rest = afterTitle(tokens, parsed.problems);
    for (int statements = 0; !rest.empty(); ++statements) {
        if (statements == mostRules) {
            parsed.problems.push_back(
                {rest.front().span,
                 fmt::format("There are more than {}, which is the limit.", counted(mostRules, "rule"))});
            break;
        }
        if (beginsLetterBlock(rest)) {
            rest = rest.subspan(letterBlockLength(rest, parsed.problems));
            continue;
        }
        const std::size_t length = ruleLength(rest);
        RuleReader reader(rest.first(length));
        if (auto rule = reader.rule())
            parsed.rules.push_back(std::move(*rule));
        else
            parsed.problems.push_back({reader.here(), rule.error().message});
        rest = rest.subspan(length);
    }
    return parsed;
}

} // namespace hunch
