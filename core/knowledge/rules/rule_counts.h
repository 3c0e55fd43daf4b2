#pragma once

#include "core/base/task.h"
#include "core/cases/cases.h"
#include "core/knowledge/rules/rule_set.h"

namespace hunch {

struct RuleCount {
    int fires = 0;
    /// Of those, the cases of the class that its head is evidence for (or, if against, of another class).
    /// Absent when the head leads to no one class.
    std::optional<int> rightly;
    /// Its mean soft score among all such cases, and among the rest; NaN where there are none.
    double softWhereRight = std::numeric_limits<double>::quiet_NaN();
    double softElsewhere = std::numeric_limits<double>::quiet_NaN();
};

/// By rule of bindRules(text, cases.schema()).
std::vector<RuleCount> countRules(std::string_view text, const Cases &cases);

struct RuleShift {
    /// To add to every position in the rules.
    int positions = 0;
    /// The mean correlation of each class with its soft score, as written and shifted.
    double fitAsWritten = 0;
    double fitShifted = 0;
};

/// A shift along the sequence under which the rules fit the cases clearly better, beyond what trying many
/// shifts would give by chance. Nothing if there is none, or on a stop.
std::optional<RuleShift> findBetterShift(std::string_view text, const Cases &cases, const Task &task = {});

} // namespace hunch
