#include "core/workflow/audit/auditing.h"

#include "core/workflow/audit/audit_views.h"
#include "core/workflow/audit/hints.h"
#include "core/workflow/compare/comparison_settings.h"
#include "core/workflow/knowledge/knowledge_check.h"
#include "core/workflow/recipes.h"

#include <algorithm>

namespace hunch {

namespace {

/// By then knowledge has done what it can, and larger fits would take most of the time.
constexpr int largestAuditSize = 320;
constexpr int mostAuditTestCases = 1000;

struct AuditSetup {
    LearnerChoice informed;
    LearnerChoice plain;
    CurvePlan plan;
};

Result<AuditSetup> auditSetup(const Study &study)
{
    HUNCH_CHECK(checkKnowledge(study));
    HUNCH_TRY(const Settings settings,
              Settings::resolve(auditParameters(), study.project.settingsOf(auditKind)));
    HUNCH_TRY(Twins twins, weighedTwins(study.project));
    std::vector<int> sizes = settings.isAutomatic("sizes")
                                 ? defaultCurveSizes(study.openCases().size(), largestAuditSize)
                                 : settings.integers("sizes");
    std::ranges::sort(sizes);
    sizes.erase(std::ranges::unique(sizes).begin(), sizes.end());
    return AuditSetup{std::move(twins.informed),
                      std::move(twins.plain),
                      {std::move(sizes), settings.integer("repeats"), study.project.seed, mostAuditTestCases,
                       measureOf(study.project)}};
}

Fingerprint inputsOfAudit(const Study &study, const AuditSetup &setup)
{
    return study.fingerprint()
        .add(setup.informed.fingerprint())
        .add(setup.plain.fingerprint())
        .add(setup.plan.sizes)
        .add(setup.plan.repeats)
        .add(setup.plan.measure->name)
        .add(comparisonInputs(withLearners(study, setup.informed.id)).value_or(Fingerprint()));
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

Result<Fingerprint> auditInputs(const Study &study)
{
    HUNCH_TRY(const AuditSetup setup, auditSetup(study));
    return inputsOfAudit(study, setup);
}

Result<AuditPointer> auditStudy(const Study &study, ResultStore &results, const Task &task,
                                const LiveAuditCurves &live)
{
    HUNCH_TRY(const AuditSetup setup, auditSetup(study));
    CurveWatch watch;
    if (const AuditPointer earlier = results.latest<StudyAudit>(auditKind))
        watch.earlier.emplace_back(earlier, &earlier->curves);
    if (live)
        watch.live = [&](const LearningCurves &soFar) { live(soFar, setup.informed.title); };
    return results.findOrCompute<StudyAudit>(
        auditKind, inputsOfAudit(study, setup), [&]() -> Result<StudyAudit> {
            HUNCH_TRY(Audit audit,
                      auditKnowledge(setup.informed, setup.plain, study.project.knowledge, study.openCases(),
                                     setup.plan, results.sharing(task), watch));
            HUNCH_TRY(KnowledgeAnswer answer, weighKnowledge(study, results, task));
            return StudyAudit{std::move(audit), std::move(answer)};
        });
}

void addAuditRecipes(Recipes &recipes)
{
    const auto addView = [&](const std::string &id, Exhibit (*view)(const Audit &)) {
        recipes[id] = [view](const RecipeRequest &request) -> Result<Exhibit> {
            HUNCH_TRY(const AuditPointer audit, auditStudy(request.study, request.results, request.task));
            return view(*audit);
        };
    };
    addView("audit-curves",
            [](const Audit &audit) -> Exhibit { return auditFigure(audit.curves, audit.learnerTitle); });
    addView("audit-sources", [](const Audit &audit) -> Exhibit { return auditSourcesTable(audit); });
    recipes["disagreements"] = [](const RecipeRequest &request) -> Result<Exhibit> {
        HUNCH_TRY(const DisagreementsPointer all,
                  studyDisagreements(request.study, request.results, request.task));
        return disagreementsTable(openHints(*all, request.study.project), *all);
    };
}

} // namespace hunch
