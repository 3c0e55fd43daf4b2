#pragma once

#include "core/knowledge/rules/rule_counts.h"
#include "core/report/figure.h"
#include "core/report/table.h"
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
