#pragma once

#include "core/base/task.h"
#include "core/cases/cases.h"
#include "core/knowledge/knowledge.h"

namespace hunch {

enum class DisagreementKind {
    Importance,
    Direction,
    Rule,
    Condition,
    RuleShift,
    TableRow,
    MissingArc,
    IdleArc
};

/// "importance", "direction", "rule", "condition", "shift", "row", "add-arc", "drop-arc".
std::string_view kindName(DisagreementKind kind);

/// The page on which it is edited: "importance", "rules" or "network".
std::string_view editorOf(DisagreementKind kind);

/// Something stated that the cases contradict. It holds aggregates only.
struct Disagreement {
    DisagreementKind kind = DisagreementKind::Importance;
    /// The same for as long as the statement stands, so that it can stay dismissed.
    std::string key;
    /// What its editor should show: a feature's name, a node's name, or the number of a rule's line.
    std::string item;
    /// Where in that node: a row of its table, or the other end of an arc that leads to it.
    int row = -1;
    std::string parent;
    /// A sentence each: what is amiss, and the figures that say so.
    std::string claim;
    std::string evidence;
    /// What accepting does: "Set it to 0.9".
    std::string remedy;
    double pValue = 1;
    /// Allowing for all the tests that were made.
    double adjustedPValue = 1;
    /// Applies the remedy, marked as taken from the cases, to the knowledge that it was found in.
    std::function<Result<Knowledge>(Knowledge)> accept;
    std::string author;
};

struct Disagreements {
    /// Strongest first.
    std::vector<Disagreement> found;
    long testCount = 0;
    int caseCount = 0;
    /// Of the knowledge that was tested.
    Fingerprint knowledge;
    /// What could not be tested.
    Notices notices;
};

/// With true knowledge, the chance that it finds anything is at most 5%. It fits no learner, so it is quick.
Result<Disagreements> findDisagreements(const Knowledge &knowledge, const Cases &cases,
                                        const Task &task = {});

} // namespace hunch
