#pragma once

#include "core/workflow/audit/audit.h"
#include "core/workflow/compare/knowledge_weighing.h"

namespace hunch {

struct StudyAudit : Audit {
    /// For the cases that the project has.
    KnowledgeAnswer answer;
};

Parameters auditParameters();

struct AuditOptions : Twins {
    CurvePlan plan;

    static Result<AuditOptions> of(const Study &study);
    Fingerprint inputs(const Study &study) const;
};

/// The audit of the project's knowledge on its open cases. A result so far has only the curves and the title.
extern const Analysis<AuditOptions, StudyAudit> auditAnalysis;

} // namespace hunch
