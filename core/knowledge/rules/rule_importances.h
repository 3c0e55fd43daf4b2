#pragma once

#include "core/knowledge/importances/importances.h"
#include "core/knowledge/rules/rule_set.h"

namespace hunch {

/// Features ranked by how many rules mention them. A floating motif mentions each position in proportion to
/// the share of its placements that cover it.
Importances importancesFromRules(const RuleSet &rules, const Schema &schema);

} // namespace hunch
