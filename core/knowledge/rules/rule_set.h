#pragma once

#include "core/base/result.h"
#include "core/cases/schema.h"
#include "core/table/formulas/tokens.h"

namespace hunch {

inline constexpr std::size_t largestRulesBytes = std::size_t(1) << 20;
inline constexpr int mostRules = 5000;
inline constexpr int deepestRuleNesting = 32;

struct RuleProblem {
    TextSpan span;
    std::string message;
    /// Training refuses rules with an error. Anything else is a notice.
    bool isError = true;
};

/// One run of letters of a floating motif.
struct MotifPart {
    /// For each letter, a flag for each value of the alphabet. Empty for a letter that matches anything.
    std::vector<std::vector<bool>> letters;
    /// How many positions may lie between the end of the part before and this one. For the first part: how
    /// many may lie before it in the sequence.
    int leastGap = 0;
    int mostGap = 0;
};

/// A condition bound to features. A motif at a fixed position becomes a Value condition for each letter.
struct Condition {
    enum class Kind {
        /// The category `feature` has one of the `allowed` values.
        Value,
        /// The number `feature` stands in `relation` to `threshold`.
        Threshold,
        /// The `motif` floats in the sequence whose positions are `feature` … `lastFeature`.
        Motif,
        /// `head` holds.
        Head,
        /// The only part does not hold.
        Not,
        /// At least `needed` of the parts hold, each counted by its weight().
        Group
    };

    Kind kind = Kind::Group;
    /// For the user: "CA125 > 200", "p-3 = M".
    std::string text;
    TextSpan span;
    int feature = -1;
    int lastFeature = -1;
    std::vector<bool> allowed;
    Relation relation = Relation::Equal;
    double threshold = 0;
    std::vector<MotifPart> motif;
    int head = -1;
    int needed = 0;
    std::vector<Condition> parts;
    /// Numbers the Value and Threshold conditions of a rule set from 0.
    int test = -1;
    /// For a letter of a fixed motif, the letter that matches anything in its place.
    char wildcard = 0;

    /// What it counts for in its group: 1, or for a floating motif the number of its letters.
    int weight() const;
    /// Of all its parts.
    int totalWeight() const;
};

struct Rule {
    int head = 0;
    /// A group that needs all its parts.
    Condition body;
    /// Written with ::-, so learning must not change it.
    bool fixed = false;
    TextSpan span;
};

struct RuleHead {
    std::string name;
    /// It holds when any of these does. With none it is false.
    std::vector<int> rules;
    /// The class that it is evidence for, or under a `not` against, by way of the heads that use it; -1 if
    /// none or several.
    int outcomeClass = -1;
    bool against = false;
};

/// Rules bound to the features of one schema.
struct RuleSet {
    /// In the order of the text.
    std::vector<Rule> rules;
    /// Each comes after the heads that its rules use.
    std::vector<RuleHead> heads;
    /// For each class, the head that names it, or -1: such a class is the default.
    std::vector<int> headOfClass;
    int testCount = 0;
    /// In the order of the text.
    std::vector<RuleProblem> problems;
    /// A head names no class, and stands for the positive one.
    bool speaksOfPositive = false;

    /// Whether a rule concludes some class, so that the set can classify.
    bool namesAClass() const;
    int errorCount() const;
};

/// Never fails: a rule that is wrong, or names a column that is gone, is left out and listed in `problems`.
/// A head or a bare name that means nothing is an error too, but its rule is bound as well as can be.
RuleSet bindRules(std::string_view text, const Schema &schema);

/// For importing a file: the first error, as "line 3: …", or else the notices. A text without a rule is an
/// error.
Result<RuleSet> checkRules(std::string_view text, const Schema &schema, Notices &notices);

/// Calls `visit` with the condition and with everything nested in it.
template <typename ConditionType, typename Visitor>
void forEachCondition(ConditionType &condition, Visitor &&visit)
{
    visit(condition);
    for (auto &part : condition.parts)
        forEachCondition(part, visit);
}

} // namespace hunch
