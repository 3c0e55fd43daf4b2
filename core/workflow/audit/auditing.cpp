#include "core/workflow/audit/auditing.h"

#include "core/workflow/analyses.h"
#include "core/workflow/audit/audit_views.h"
#include "core/workflow/audit/hints.h"
#include "core/workflow/curve/learning_curves.h"
#include "core/workflow/knowledge/knowledge_check.h"

namespace hunch {

namespace {

/// By then knowledge has done what it can, and larger fits would take most of the time.
constexpr int largestAuditSize = 320;
constexpr int mostAuditTestCases = 1000;

Result<StudyAudit> computeAudit(const AnalysisRun<StudyAudit> &run, const AuditOptions &options)
{
    CurveWatch watch{[&](const LearningCurves &soFar) { run.show({{options.informed.title, soFar}}); }};
    if (const auto earlier = run.results.latest<StudyAudit>().result)
        watch.earlier.emplace_back(earlier, &earlier->curves);
    HUNCH_TRY(Audit audit, auditKnowledge(options.informed, options.plain, run.study.project.knowledge,
                                          run.study.openCases(), options.plan, run.task, watch));
    HUNCH_TRY(KnowledgeAnswer answer, weighKnowledge(run.study, run.results, run.task));
    return StudyAudit{std::move(audit), std::move(answer)};
}

} // namespace

Parameters auditParameters()
{
    using enum ParameterKind;
    return {{"repeats", "Draws of each size", "More draws narrow the intervals and take longer.", Integer,
             "10", 2, 1000},
            {"sizes", "Training sizes",
             "Numbers of training cases, with commas between them. Auto doubles from 10 up to 320.",
             IntegerList, "auto", 1},
            weighedLearnerParameter()};
}

Result<AuditOptions> AuditOptions::of(const Study &study)
{
    HUNCH_TRY(const Settings settings,
              Settings::resolve(auditParameters(), study.project.settingsOf(auditKind)));
    HUNCH_TRY(Twins twins, weighedTwins(study.project));
    CurvePlan plan =
        curvePlanOf(settings, study, defaultCurveSizes(study.openCases().size(), largestAuditSize));
    plan.mostTestCases = mostAuditTestCases;
    return AuditOptions{std::move(twins), std::move(plan)};
}

Fingerprint AuditOptions::inputs(const Study &study) const
{
    Fingerprint print = study.fingerprint().add(informed.fingerprint()).add(plain.fingerprint());
    print.add(plan.sizes).add(plan.repeats).add(plan.measure->name);
    return print.add(compareAnalysis.inputs(withLearners(study, informed.id)).value_or(Fingerprint()));
}

const Analysis<AuditOptions, StudyAudit> auditAnalysis{checkKnowledge, computeAudit};

AnalysisEntry auditEntry()
{
    const auto curves = [](const Audit &audit, auto &) {
        return auditFigure(audit.curves, audit.learnerTitle);
    };
    const auto sources = [](const Audit &audit, auto &) { return auditSourcesTable(audit); };
    const auto hints = [](const Disagreements &all, const RecipeRequest &request) {
        return disagreementsTable(openHints(all, request.study.project), all);
    };
    return {auditKind,
            auditParameters(),
            {{"audit-curves", viewOf(auditAnalysis, curves)},
             {"audit-sources", viewOf(auditAnalysis, sources)},
             {"disagreements", viewOf(hintAnalysis, hints)}}};
}

} // namespace hunch
