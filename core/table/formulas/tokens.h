#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hunch {

/// Bytes of a text, and the line (from 1) on which they begin.
struct TextSpan {
    int begin = 0;
    int end = 0;
    int line = 1;
};

enum class Relation { Equal, Unequal, Less, AtMost, Greater, AtLeast };

inline bool relationHolds(double value, Relation relation, double threshold)
{
    if (value < threshold)
        return relation == Relation::Less || relation == Relation::AtMost || relation == Relation::Unequal;
    if (value > threshold)
        return relation == Relation::Greater || relation == Relation::AtLeast ||
               relation == Relation::Unequal;
    return relation == Relation::Equal || relation == Relation::AtMost || relation == Relation::AtLeast;
}

/// Rules and formulas quote names alike. In a formula, + - * / and ^ also end a word.
enum class Dialect { Rules, Formulas };

struct RuleToken {
    enum class Kind {
        /// A name, a value or a number.
        Word,
        Quoted,
        /// :- or ::-
        If,
        Sign,
        Open,
        Close,
        Comma,
        FullStop,
        At,
        /// ..
        Range,
        Comment,
        /// In formulas only. Its text is +, -, *, / or ^, however it was written.
        Operator,
        /// Anything else, such as a quotation mark that is not closed.
        Stray
    };

    Kind kind = Kind::Stray;
    /// Without quotation marks. It points into the text.
    std::string_view text;
    TextSpan span;
    Relation relation = Relation::Equal;

    /// Whether it is this word, in any letter case.
    bool isWord(std::string_view word) const;
    bool isName() const { return kind == Kind::Word || kind == Kind::Quoted; }
};

/// For the parser and the editor. No token reaches past the end of its line.
std::vector<RuleToken> ruleTokens(std::string_view text, Dialect dialect = Dialect::Rules);

/// A column's name or a value as a rule has to spell it: in quotation marks unless it is one word.
std::string spelledInRules(std::string_view name, Dialect dialect = Dialect::Rules);

std::string_view relationSign(Relation relation);

} // namespace hunch
