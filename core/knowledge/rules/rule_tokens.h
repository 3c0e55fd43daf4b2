#pragma once

#include "core/knowledge/rules/rule_set.h"

namespace hunch {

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
        /// Anything else, such as a quotation mark that is not closed.
        Stray
    };

    Kind kind = Kind::Stray;
    /// Without quotation marks. It points into the text.
    std::string_view text;
    TextSpan span;
    Relation relation = Relation::Equal;

    /// Whether it is this word, which is given in lower case.
    bool isWord(std::string_view word) const;
    bool isName() const { return kind == Kind::Word || kind == Kind::Quoted; }
};

/// For the parser and the editor. No token reaches past the end of its line.
std::vector<RuleToken> ruleTokens(std::string_view text);

/// A column's name or a value as a rule has to spell it: in quotation marks unless it is one word.
std::string spelledInRules(std::string_view name);

std::string_view relationSign(Relation relation);

} // namespace hunch
