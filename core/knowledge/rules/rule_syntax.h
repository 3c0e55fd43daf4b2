#pragma once

#include "core/knowledge/rules/rule_set.h"

namespace hunch {

/// A motif as written: @-40..-30 `TTGACA' gap 15..19 `TATAAT'.
struct MotifSyntax {
    struct Position {
        int value = 0;
        TextSpan span;
    };
    struct Part {
        std::string letters;
        /// Of the letters alone.
        TextSpan span;
        int leastGap = 0;
        int mostGap = 0;
    };

    /// Empty for the first sequence column.
    std::string column;
    /// Where it starts: one position, the two ends of a range, or none for "anywhere".
    std::vector<Position> start;
    std::vector<Part> parts;
};

/// A condition as written, before its names are looked up.
struct ConditionSyntax {
    enum class Kind {
        /// `name relation value`
        Comparison,
        /// `name` alone, or `name value` without a sign.
        Name,
        Motif,
        Not,
        /// `needed of (parts)`
        Count
    };

    Kind kind = Kind::Name;
    TextSpan span;
    std::string name;
    TextSpan nameSpan;
    Relation relation = Relation::Equal;
    std::string value;
    int needed = 0;
    MotifSyntax motif;
    std::vector<ConditionSyntax> parts;
};

struct RuleSyntax {
    std::string head;
    bool fixed = false;
    std::vector<ConditionSyntax> conditions;
    TextSpan span;
};

struct ParsedRules {
    std::vector<RuleSyntax> rules;
    std::vector<RuleProblem> problems;
};

/// A mistake costs only the rule that holds it.
ParsedRules parseRules(std::string_view text);

} // namespace hunch
