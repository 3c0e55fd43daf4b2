#pragma once

#include "core/workflow/compare/comparing.h"
#include "core/workflow/compare/knowledge_answer.h"

namespace hunch {

// "Does my knowledge help?" is answered by one learner and its plain twin, tested as the project's comparison
// tests. Their rows are the same in any comparison, so one that holds both serves as well.

/// The settings group of the audit.
inline constexpr const char *auditKind = "audit";

/// The setting audit.learner.
Parameter weighedLearnerParameter();

/// Whether the project states anything that could be weighed.
bool hasKnowledgeToWeigh(const Project &project);

struct Twins {
    LearnerChoice informed;
    LearnerChoice plain;
};

/// Unless audit.learner names another: the model's learner if it uses the knowledge, or else Blend.
Result<Twins> weighedTwins(const Project &project);

/// Nothing unless the scores are complete and hold both twins. They must be of the project as it now is.
std::optional<KnowledgeAnswer> answerInScores(const Scoreboard &board, const Project &project);

/// From what has been computed already. Quick.
std::optional<KnowledgeAnswer> storedAnswer(const Study &study, const ResultStore &results);

Result<KnowledgeAnswer> weighKnowledge(const Study &study, ResultStore &results, const Task &task = {});

} // namespace hunch
