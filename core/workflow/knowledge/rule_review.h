#pragma once

#include "core/figure/figure.h"
#include "core/figure/table.h"
#include "core/knowledge/rules/rule_counts.h"
#include "core/workflow/study.h"

namespace hunch {

/// The project's rules held against its open cases.
struct RuleReview {
    RuleSet rules;
    /// By rule.
    std::vector<RuleCount> counts;
    Table table;
    /// Of the importances that the rules would set.
    Figure importances;
};

Result<RuleReview> reviewRules(const Study &study);

} // namespace hunch
