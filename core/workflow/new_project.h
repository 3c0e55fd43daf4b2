#pragma once

#include "core/knowledge/knowledge_kind.h"
#include "core/workflow/study.h"

namespace hunch {

/// A project made in the window from this many cases or more has a quarter sealed.
inline constexpr int leastCasesToSeal = 100;

enum class Sealing { No, Yes, IfEnoughCases };

using KnowledgeFiles = std::vector<KnowledgeFile>;

/// Reads the knowledge into `project`, and the data unless `dataset` has it. Without a list of importances
/// the rules set them, and failing those the network. Fails unless the data, where there is any, gives cases
/// to learn from.
Result<Study> newStudy(Project project, std::shared_ptr<const Dataset> dataset, const KnowledgeFiles &files,
                       Sealing sealing, Notices &notices, const Task &task = {});

} // namespace hunch
