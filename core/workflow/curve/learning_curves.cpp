#include "core/workflow/curve/learning_curves.h"

#include "core/base/lists.h"
#include "core/workflow/compare/comparison_views.h"
#include "core/workflow/compare/kept_runs.h"
#include "core/workflow/curve/curve_figure.h"
#include "core/workflow/knowledge/knowledge_check.h"

namespace hunch {

Parameters curveParameters()
{
    using enum ParameterKind;
    std::vector<std::string> shown = measureNames();
    shown.insert(shown.begin(), "auto");
    return {{.key = "learners",
             .title = "Learners",
             .help = "As for a comparison. Auto takes the learners of the comparison.",
             .kind = Text,
             .defaultValue = "auto",
             .expert = true},
            {"sizes", "Training sizes",
             "Numbers of training cases, with commas between them; 0 scores the knowledge alone. Auto "
             "doubles from 10.",
             IntegerList, "auto", 0},
            {"repeats", "Draws of each size", "More draws narrow the bands and take longer.", Integer, "10",
             1, mostRepeats},
            {.key = "measure",
             .title = "Score",
             .help = "Auto takes the score that ranks the comparison. Accuracy is drawn as the error.",
             .kind = Choice,
             .defaultValue = "auto",
             .choices = std::move(shown)}};
}

CurvePlan curvePlanOf(const Settings &settings, const Study &study, std::vector<int> usualSizes)
{
    std::vector<int> sizes =
        settings.isAutomatic("sizes") ? std::move(usualSizes) : settings.integers("sizes");
    std::ranges::sort(sizes);
    sizes.erase(std::ranges::unique(sizes).begin(), sizes.end());
    // Past this, the draws vary far more than the test does, and scoring would take most of the time.
    constexpr int enoughTestCases = 10'000;
    return {std::move(sizes), settings.integer("repeats"), study.project.seed, enoughTestCases,
            measureOf(study.project)};
}

Result<CurveOptions> CurveOptions::of(const Study &study)
{
    HUNCH_TRY(const Settings settings,
              Settings::resolve(curveParameters(), study.project.settingsOf(curveKind)));
    CurveOptions options{.plan = curvePlanOf(settings, study, defaultCurveSizes(study.openCases().size()))};
    if (!settings.isAutomatic("measure"))
        options.plan.measure = study.schema().kind->measureNamed(settings.text("measure"));
    HUNCH_TRY(options.learners,
              settings.isAutomatic("learners")
                  ? CompareOptions::of(study).map([](CompareOptions own) { return std::move(own.learners); })
                  : listedLearners(settings.text("learners"), study.project));
    return options;
}

Fingerprint CurveOptions::inputs(const Study &study) const
{
    return entrantsFingerprint(learners, study).add(plan.sizes).add(plan.repeats).add(plan.measure->name);
}

const Analysis<CurveOptions, LearningCurves> curveAnalysis{
    checkKnowledge,
    [](const AnalysisRun<LearningCurves> &run, const CurveOptions &options) {
        return learningCurves(run.study.openCases(), entrantsOf(options.learners, run.study), options.plan,
                              run.task,
                              {[&](const LearningCurves &soFar) { run.show(soFar); },
                               {run.results.latest<LearningCurves>().result}});
    },
    [](ResultStore &results, const Stored<LearningCurves> &stored) {
        keepCurves(results, {}, {stored.inputs.text(), *stored.result});
    }};

AnalysisEntry curveEntry()
{
    return {curveKind, curveParameters(), comparisonRecipes({ViewNeeds::Curves})};
}

std::string worthOfKnowledge(const LearningCurves &curves)
{
    // One size, fixed beforehand: the best of several would flatter the knowledge.
    constexpr int fewCases = 20;
    const auto nearest =
        std::ranges::min_element(curves.sizes, {}, [](int size) { return std::abs(size - fewCases); });
    const auto choices = transformed(
        curves.entrants, [](const EntrantCurve &entrant) { return chooseLearner(entrant.label.id); });
    for (int informed = 0; informed < std::ssize(choices) && curves.isComplete(); ++informed) {
        const auto twin = std::ranges::find_if(choices, [&](const Result<LearnerChoice> &other) {
            const Result<LearnerChoice> &own = choices[informed];
            return own && other && isTwinOf(*other, *own);
        });
        if (twin == choices.end())
            continue;
        const int plain = int(twin - choices.begin());
        const int size = int(nearest - curves.sizes.begin());
        const auto worth = knowledgeWorth(curves, informed, plain, size);
        // The worth's interval knows only the chance of the draws; the band also knows that of these cases.
        const double with = curves.score(informed, size).value;
        const Estimate without = curves.score(plain, size);
        const bool outsideBand = with < without.low || with > without.high;
        if (!worth || !worth->isGain() || !outsideBand || worth->cases == 0)
            return {};
        return fmt::format("With fewer cases, the knowledge helps {}: {}.",
                           curves.entrants[informed].label.title, worthInWords(*worth));
    }
    return {};
}

} // namespace hunch
