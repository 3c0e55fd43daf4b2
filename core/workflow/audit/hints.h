#pragma once

#include "core/workflow/audit/checks/disagreement.h"
#include "core/workflow/result_store.h"
#include "core/workflow/study.h"

namespace hunch {

using DisagreementsPointer = std::shared_ptr<const Disagreements>;

/// Where the open cases contradict the knowledge: the stored result if it is current.
Result<DisagreementsPointer> studyDisagreements(const Study &study, ResultStore &results,
                                                const Task &task = {});

/// The stored result, or null. Quick.
DisagreementsPointer currentDisagreements(const Study &study, const ResultStore &results);

/// Those that the user has not dismissed, for one editor ("importance", "rules", "network") or for all.
std::vector<Disagreement> openHints(const Disagreements &all, const Project &project,
                                    std::string_view editor = {});

/// Fails if the knowledge has changed since the disagreements were found.
Result<Project> withHintAccepted(Project project, const Disagreements &all, const std::string &key);
Project withHintDismissed(Project project, const std::string &key);

} // namespace hunch
