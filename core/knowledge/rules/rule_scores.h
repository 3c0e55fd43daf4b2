#pragma once

#include "core/base/json_fwd.h"
#include "core/cases/cases.h"
#include "core/knowledge/rules/rule_set.h"

namespace hunch {

/// What the soft score of one Value or Threshold condition takes from the training cases.
struct SoftTest {
    /// The score of a missing value.
    float mean = 0.5F;
    /// The logistic step of a threshold, on the logarithm of the value if `logarithmic`. Width 0 is sharp.
    float centre = 0;
    float width = 0;
    bool logarithmic = false;
};

/// How nearly cases meet rules, in 0 … 1: a group scores the mean of its parts, a head its best rule, `not`
/// one minus, a threshold a smooth step and a floating motif its best placement. It never looks at outcomes,
/// and holds aggregates only. Every result is a column, with a value for each case.
class RuleScorer
{
public:
    /// There may be no case: thresholds are then sharp. Blanks are read from asGiven(), here and below.
    static RuleScorer fit(std::string_view text, const Cases &training);
    static Result<RuleScorer> fromJson(const Json &json, const Schema &schema);
    Json toJson() const;

    const RuleSet &rules() const { return *m_rules; }
    const std::vector<SoftTest> &tests() const { return m_tests; }

    /// By head.
    std::vector<Cases::Values> headScores(const Cases &cases) const;
    /// Of any conditions of rules(), such as the bodies of its rules.
    std::vector<Cases::Values> scores(std::span<const Condition *const> conditions, const Cases &cases) const;

private:
    std::string m_text;
    std::shared_ptr<const RuleSet> m_rules = std::make_shared<RuleSet>();
    std::vector<SoftTest> m_tests;
};

/// Exact matching of any conditions of `rules`: 1 where it holds, 0 where it fails, and a blank where that
/// depends on a missing value.
std::vector<Cases::Values> exactMatches(const RuleSet &rules, std::span<const Condition *const> conditions,
                                        const Cases &cases);

/// The body of each rule, for scores() and exactMatches().
std::vector<const Condition *> ruleBodies(const RuleSet &rules);

} // namespace hunch
