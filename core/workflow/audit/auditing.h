#pragma once

#include "core/workflow/audit/audit.h"
#include "core/workflow/compare/knowledge_weighing.h"
#include "core/workflow/result_store.h"
#include "core/workflow/study.h"

namespace hunch {

struct StudyAudit : Audit {
    /// For the cases that the project has.
    KnowledgeAnswer answer;
};

using AuditPointer = std::shared_ptr<const StudyAudit>;

Parameters auditParameters();

/// Of all that the audit depends on. Quick.
Result<Fingerprint> auditInputs(const Study &study);

/// The audit of the project's knowledge on its open cases: the stored one if it is current. `live` gets the
/// curves so far with the learner's title, on a worker thread.
using LiveAuditCurves = std::function<void(const LearningCurves &, const std::string &learnerTitle)>;
Result<AuditPointer> auditStudy(const Study &study, ResultStore &results, const Task &task = {},
                                const LiveAuditCurves &live = {});

} // namespace hunch
