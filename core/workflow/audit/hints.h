#pragma once

#include "core/workflow/analysis.h"
#include "core/workflow/audit/checks/disagreement.h"

namespace hunch {

using DisagreementsPointer = std::shared_ptr<const Disagreements>;

/// Where the open cases contradict the knowledge.
extern const Analysis<NoOptions, Disagreements> hintAnalysis;

/// Those that the user has not dismissed, for one editor ("importance", "rules", "network") or for all.
std::vector<Disagreement> openHints(const Disagreements &all, const Project &project,
                                    std::string_view editor = {});

/// Fails if the knowledge has changed since the disagreements were found.
Result<Project> withHintAccepted(Project project, const Disagreements &all, const std::string &key);
Project withHintDismissed(Project project, const std::string &key);

} // namespace hunch
