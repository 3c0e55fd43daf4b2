#pragma once

#include "core/knowledge/rules/rule_scores.h"
#include "core/numerics/matrix.h"

namespace hunch {

/// The rules read as a statement of likelihood: in the class that a rule names, each of its conditions holds
/// more often than by chance. Gives, as cases × classes, each class's log likelihood ratio against chance,
/// and 0 for a class without a rule. Its scale and its zero follow from the rules alone.
Matrix ruleLikelihoodRatios(const RuleScorer &scorer, const Cases &cases);

/// 1 for a class whose rules hold exactly, 0 where they fail, and a half where a blank leaves it open.
Matrix ruleVerdicts(const RuleSet &rules, const Cases &cases);

} // namespace hunch
