#pragma once

#include "core/figure/figure.h"
#include "core/figure/table.h"
#include "core/knowledge/importances/importances.h"
#include "core/knowledge/rules/rule_counts.h"

namespace hunch {

/// A row a rule, in their order: how many cases it fires on, how often rightly, and how nearly it is met.
Table rulesTable(const RuleSet &rules, const std::vector<RuleCount> &counts, const Cases &cases);

/// Upright bars along a sequence, or else lying bars for the most important features.
Figure importancesFigure(const Importances &importances, const Schema &schema);

/// "The rules would fit better 17 positions earlier."
std::string shiftInWords(const RuleShift &shift);

} // namespace hunch
