#pragma once

#include "core/knowledge/rules/rule_scores.h"

#include <array>

namespace hunch {

enum class Matching {
    Soft,
    /// 1 where a condition holds whatever the missing values are.
    Surely,
    /// 1 where it holds for some of them.
    Possibly
};

/// Matches conditions against a run of cases, all side by side. It remembers the heads.
class RuleMatcher
{
public:
    /// `tests` is needed for soft matching only.
    RuleMatcher(const RuleSet &rules, std::span<const SoftTest> tests, const Cases &cases, int firstCase,
                int caseCount, bool soft);

    Cases::Values match(const Condition &condition, Matching matching) const;

private:
    std::span<const float> valuesOf(int feature) const;
    Cases::Values matchValues(int feature, const std::vector<bool> &allowed, Matching matching,
                              std::optional<float> blankScore) const;
    Cases::Values matchThreshold(const Condition &condition, Matching matching) const;
    Cases::Values matchedLetters(const Condition &motif, Matching matching) const;
    Cases::Values matchedWeight(const Condition &group, Matching matching) const;

    std::span<const SoftTest> m_tests;
    const Cases &m_cases;
    int m_firstCase;
    int m_caseCount;
    /// By kind of matching, then by head.
    std::array<std::vector<Cases::Values>, 3> m_heads;
};

/// The soft score of a Threshold condition for a value that is not missing.
float softStep(const Condition &condition, const SoftTest &test, float value);

} // namespace hunch
