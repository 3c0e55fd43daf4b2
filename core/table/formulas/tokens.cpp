#include "core/table/formulas/tokens.h"

#include "core/table/written_values.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace hunch {

namespace {

using TokenKind = RuleToken::Kind;

struct RuleSign {
    std::string_view text;
    TokenKind kind;
    Relation relation = Relation::Equal;
};

// A sign comes before any shorter one that it begins with.
constexpr std::array<RuleSign, 21> ruleSigns{{{"::-", TokenKind::If},
                                              {":-", TokenKind::If},
                                              {"..", TokenKind::Range},
                                              {"!=", TokenKind::Sign, Relation::Unequal},
                                              {"<=", TokenKind::Sign, Relation::AtMost},
                                              {">=", TokenKind::Sign, Relation::AtLeast},
                                              {"\\=", TokenKind::Sign, Relation::Unequal},
                                              {"<>", TokenKind::Sign, Relation::Unequal},
                                              {"=<", TokenKind::Sign, Relation::AtMost},
                                              {"=>", TokenKind::Sign, Relation::AtLeast},
                                              {"==", TokenKind::Sign, Relation::Equal},
                                              {"≠", TokenKind::Sign, Relation::Unequal},
                                              {"≤", TokenKind::Sign, Relation::AtMost},
                                              {"≥", TokenKind::Sign, Relation::AtLeast},
                                              {"=", TokenKind::Sign, Relation::Equal},
                                              {"<", TokenKind::Sign, Relation::Less},
                                              {">", TokenKind::Sign, Relation::Greater},
                                              {"(", TokenKind::Open},
                                              {")", TokenKind::Close},
                                              {",", TokenKind::Comma},
                                              {"@", TokenKind::At}}};

struct ArithmeticSign {
    std::string_view text;
    std::string_view meaning;
};

// With those that come along when an equation is pasted from a paper.
constexpr std::array<ArithmeticSign, 11> arithmeticSigns{{{"**", "^"},
                                                          {"^", "^"},
                                                          {"+", "+"},
                                                          {"-", "-"},
                                                          {"−", "-"},
                                                          {"–", "-"},
                                                          {"*", "*"},
                                                          {"×", "*"},
                                                          {"·", "*"},
                                                          {"/", "/"},
                                                          {"÷", "/"}}};

struct QuotationMarks {
    std::string_view opening;
    std::array<std::string_view, 2> closing;
};

// Word processors turn straight marks into curly ones.
constexpr std::array<QuotationMarks, 5> quotationMarks{
    {{"\"", {"\"", "\""}}, {"'", {"'", "'"}}, {"`", {"'", "’"}}, {"“", {"”", "”"}}, {"‘", {"’", "’"}}}};

/// The bytes of the white space, no-break space or byte-order mark that the text begins with.
std::size_t leadingSpace(std::string_view text)
{
    if (text.starts_with("\u00a0"))
        return 2;
    if (text.starts_with("\ufeff"))
        return 3;
    return static_cast<unsigned char>(text.front()) <= ' ' ? 1 : 0;
}

template <typename Table, typename Member>
auto *entryBeginning(const Table &table, Member member, std::string_view text)
{
    const auto found =
        std::ranges::find_if(table, [&](const auto &entry) { return text.starts_with(entry.*member); });
    return found == table.end() ? nullptr : &*found;
}

const ArithmeticSign *operatorBeginning(std::string_view text, Dialect dialect)
{
    return dialect == Dialect::Formulas ? entryBeginning(arithmeticSigns, &ArithmeticSign::text, text)
                                        : nullptr;
}

bool endsWord(std::string_view rest, Dialect dialect)
{
    if (rest.empty())
        return true;
    const char first = rest.front();
    if (isAsciiDigit(first) || isAsciiLetter(first))
        return false;
    return leadingSpace(rest) > 0 || std::string_view(";{}").find(first) != std::string_view::npos ||
           entryBeginning(ruleSigns, &RuleSign::text, rest) || operatorBeginning(rest, dialect) ||
           entryBeginning(quotationMarks, &QuotationMarks::opening, rest);
}

/// A point inside a word belongs to it ("1.5", "Cl.thickness"), as does a per cent sign ("LYM%").
std::size_t wordLength(std::string_view line, Dialect dialect)
{
    std::size_t length = 0;
    for (; !endsWord(line.substr(length), dialect); ++length) {
        const std::string_view after = line.substr(length + 1);
        if (line[length] == '.' && (endsWord(after, dialect) || after.starts_with('%')))
            break;
        // The sign of an exponent, as in 1e-3.
        if ((line[length] | 0x20) == 'e' && (after.starts_with('-') || after.starts_with('+')) &&
            after.size() > 1 && parseNumber(line.substr(0, length + 3)))
            ++length;
    }
    return length;
}

/// The token that the rest of a line begins with. Its span is counted from there.
RuleToken firstToken(std::string_view line, Dialect dialect)
{
    const auto token = [&](TokenKind kind, std::size_t length) {
        return RuleToken{kind, line.substr(0, length), {0, int(length)}};
    };
    if (line.starts_with('%'))
        return token(TokenKind::Comment, line.size());
    if (const RuleSign *sign = entryBeginning(ruleSigns, &RuleSign::text, line))
        return {sign->kind, line.substr(0, sign->text.size()), {0, int(sign->text.size())}, sign->relation};
    if (const ArithmeticSign *sign = operatorBeginning(line, dialect))
        return {TokenKind::Operator, sign->meaning, {0, int(sign->text.size())}};
    if (const QuotationMarks *marks = entryBeginning(quotationMarks, &QuotationMarks::opening, line)) {
        const std::size_t start = marks->opening.size();
        for (std::size_t end = start; end < line.size(); ++end) {
            for (const std::string_view closing : {marks->closing[0], marks->closing[1]}) {
                if (line.substr(end).starts_with(closing))
                    return {
                        TokenKind::Quoted, line.substr(start, end - start), {0, int(end + closing.size())}};
            }
        }
        return token(TokenKind::Stray, line.size());
    }
    if (const std::size_t length = wordLength(line, dialect))
        return token(TokenKind::Word, length);
    return token(line.starts_with('.') ? TokenKind::FullStop : TokenKind::Stray, 1);
}

} // namespace

bool RuleToken::isWord(std::string_view word) const
{
    return kind == Kind::Word && std::ranges::equal(text, word, {}, asciiUpper, asciiUpper);
}

std::vector<RuleToken> ruleTokens(std::string_view text, Dialect dialect)
{
    std::vector<RuleToken> tokens;
    std::size_t at = 0;
    for (int line = 1; at < text.size(); ++line) {
        const std::size_t lineEnd = std::min(text.find_first_of("\r\n", at), text.size());
        while (at < lineEnd) {
            const std::string_view rest = text.substr(at, lineEnd - at);
            if (const std::size_t space = leadingSpace(rest)) {
                at += space;
                continue;
            }
            RuleToken token = firstToken(rest, dialect);
            token.span = {int(at), int(at) + token.span.end, line};
            at = token.span.end;
            tokens.push_back(token);
        }
        at += text.substr(lineEnd).starts_with("\r\n") ? 2 : 1;
    }
    return tokens;
}

std::string spelledInRules(std::string_view name, Dialect dialect)
{
    const std::vector<RuleToken> tokens = ruleTokens(name, dialect);
    const bool oneWord = tokens.size() == 1 && tokens[0].kind == TokenKind::Word && tokens[0].text == name;
    if (oneWord && !tokens[0].isWord("not") && !tokens[0].isWord("and") && !tokens[0].isWord("or"))
        return std::string(name);
    return name.find('"') == std::string_view::npos ? fmt::format("\"{}\"", name) : fmt::format("“{}”", name);
}

std::string_view relationSign(Relation relation)
{
    constexpr std::array<std::string_view, 6> signs{"=", "!=", "<", "<=", ">", ">="};
    return signs[std::size_t(relation)];
}

} // namespace hunch
