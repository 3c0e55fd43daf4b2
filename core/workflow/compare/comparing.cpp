#include "core/workflow/compare/comparing.h"

#include "core/base/text.h"
#include "core/evaluation/baselines.h"
#include "core/evaluation/leakage.h"
#include "core/learners/catalogue.h"
#include "core/workflow/compare/comparison_settings.h"
#include "core/workflow/compare/kept_runs.h"
#include "core/workflow/compare/test_file.h"
#include "core/workflow/curve/curve_figure.h"
#include "core/workflow/knowledge/knowledge_check.h"
#include "core/workflow/training.h"

namespace hunch {
namespace {

constexpr const char *asideComparisonKind = "compare aside";

/// Of the cases, and of the learners with the knowledge that each sees.
Fingerprint entrantsFingerprint(const Study &study, const std::vector<LearnerChoice> &learners)
{
    Fingerprint print = study.data->fingerprint;
    for (const Entrant &entrant : entrantsOf(learners, study))
        print.add(entrant.fingerprint());
    return print.add(study.project.seed.value);
}

Result<Fingerprint> entrantsFingerprint(const Study &study)
{
    HUNCH_CHECK(checkKnowledge(study));
    HUNCH_TRY(const Settings settings, compareSettings(study.project));
    HUNCH_TRY(const std::vector<LearnerChoice> learners, comparedLearners(study));
    // Scores and subgroups can come from columns that are no inputs.
    return entrantsFingerprint(study, learners).add(settings.text("scores")).add(study.data->dataset->hash);
}

Result<std::vector<Entrant>> entrantsFor(const Study &study, const std::vector<LearnerChoice> &learners,
                                         const Cases &training, const TestCases &scored)
{
    HUNCH_TRY(const Settings settings, compareSettings(study.project));
    std::vector<Entrant> entrants = entrantsOf(learners, study);
    for (const std::string &column : chosenScores(study, settings)) {
        HUNCH_TRY(std::vector<Entrant> rows,
                  existingScore(column, *study.data->dataset, training, *scored.dataset, scored.cases));
        std::ranges::move(rows, std::back_inserter(entrants));
    }
    if (std::optional<Entrant> composition = compositionBaseline(training, scored.cases))
        entrants.push_back(std::move(*composition));
    return entrants;
}

Result<ComparisonResult> computeComparison(const Study &study, Fingerprint inputs, ResultStore &results,
                                           const Task &task,
                                           const std::function<void(ComparisonPointer)> &live)
{
    HUNCH_TRY(const Protocol protocol, chosenProtocol(study));
    const bool judgesFinalModels = protocol.kind == ProtocolKind::TestFile && protocol.drawnCases == 0;
    const Cases &cases = judgesFinalModels ? study.data->all : study.openCases();
    HUNCH_TRY(TestCases scored, protocol.kind == ProtocolKind::TestFile
                                    ? readTestFile(study, task)
                                    : TestCases{study.data->dataset, cases});
    ComparisonResult result{.inputs = inputs,
                            .dataset = scored.dataset,
                            .trainedPrevalence =
                                ratio(cases.classCounts()[cases.schema().positive], cases.size()),
                            .warnings = scored.notices};
    HUNCH_TRY(result.learners, comparedLearners(study));
    HUNCH_TRY(std::vector<Entrant> entrants, entrantsFor(study, result.learners, cases, scored));
    for (std::size_t i = 0; judgesFinalModels && i < result.learners.size(); ++i)
        entrants[i].givenModel = [&study, &results, choice = result.learners[i]](const Task &own) {
            return finalModel(study, choice, results, own);
        };
    std::ranges::move(leakageWarnings(study.openCases(), task), std::back_inserter(result.warnings));

    const auto resultOf = [&](const Comparison &comparison) {
        ComparisonResult filled = result;
        filled.comparison = comparison;
        filled.scores = scoreboardOf(comparison);
        return filled;
    };
    ComparisonWatch watch;
    if (live)
        watch = [&](const Comparison &soFar) { live(std::make_shared<ComparisonResult>(resultOf(soFar))); };
    return runComparison(cases, scored.cases, entrants, protocol, results.sharing(task), watch).map(resultOf);
}

} // namespace

Result<Fingerprint> comparisonInputs(const Study &study)
{
    HUNCH_TRY(Fingerprint print, entrantsFingerprint(study));
    HUNCH_TRY(const Protocol protocol, chosenProtocol(study));
    print.add(protocol.kind).add(protocol.drawnCases);
    if (protocol.kind == ProtocolKind::TestFile)
        return print.add(testFileFingerprint(study.project));
    return print.add(protocol.folds).add(protocol.repeats);
}

Result<Fingerprint> sealedInputs(const Study &study)
{
    return entrantsFingerprint(study);
}

Result<Fingerprint> curveInputs(const Study &study)
{
    HUNCH_CHECK(checkKnowledge(study));
    HUNCH_TRY(const std::vector<LearnerChoice> learners, curveLearners(study));
    HUNCH_TRY(const CurvePlan plan, chosenCurvePlan(study));
    return entrantsFingerprint(study, learners).add(plan.sizes).add(plan.repeats).add(plan.measure->name);
}

Result<ComparisonPointer> compareLearners(const Study &study, ResultStore &results, const Task &task,
                                          const std::function<void(ComparisonPointer)> &live)
{
    HUNCH_TRY(const Fingerprint inputs, comparisonInputs(study));
    HUNCH_TRY(ComparisonPointer result, results.findOrCompute<ComparisonResult>(compareKind, inputs, [&] {
        return computeComparison(study, inputs, results, task, live);
    }));
    keepScores(results, compareKind, {}, {inputs.text(), result->scores});
    return result;
}

ComparisonPointer storedComparison(const Study &study, const ResultStore &results)
{
    const Result<Fingerprint> inputs = comparisonInputs(study);
    if (!inputs)
        return nullptr;
    ComparisonPointer own = results.find<ComparisonResult>(compareKind, *inputs);
    return own ? own : results.find<ComparisonResult>(asideComparisonKind, *inputs);
}

Result<ComparisonPointer> compareAside(const Study &study, ResultStore &results, const Task &task)
{
    if (ComparisonPointer stored = storedComparison(study, results))
        return stored;
    HUNCH_TRY(const Fingerprint inputs, comparisonInputs(study));
    return results.findOrCompute<ComparisonResult>(
        asideComparisonKind, inputs, [&] { return computeComparison(study, inputs, results, task, {}); });
}

Result<CurvesPointer> drawCurvesAside(const Study &study, ResultStore &results, const Task &task)
{
    HUNCH_TRY(const Fingerprint inputs, curveInputs(study));
    return results.findOrCompute<LearningCurves>("curve aside", inputs, [&] {
        ResultStore apart;
        apart.shareWorkWith(results);
        return drawLearningCurves(study, apart, task).map([](const CurvesPointer &curves) {
            return *curves;
        });
    });
}

Result<Scoreboard> revealSealedScores(const Study &study, ResultStore &results, const Task &task)
{
    HUNCH_TRY(const Fingerprint inputs, sealedInputs(study));
    const Cases &sealed = study.data->sealedToScore;
    if (sealed.size() == 0)
        return fail("This project has no sealed cases. \"hunch new --seal\" makes one that has.");
    HUNCH_TRY(const std::vector<LearnerChoice> learners, comparedLearners(study));
    HUNCH_TRY(const std::vector<Entrant> entrants,
              entrantsFor(study, learners, study.openCases(), {study.data->dataset, sealed}));
    const Protocol protocol{.kind = ProtocolKind::Sealed, .seed = study.project.seed};
    HUNCH_TRY(const Comparison comparison,
              runComparison(study.openCases(), sealed, entrants, protocol, results.sharing(task)));
    Scoreboard scores = scoreboardOf(comparison);
    results.changeRecord([&](Record &record) { record.sealedLooks.push_back(sealedLook(study)); });
    keepScores(results, sealedKind, {}, {inputs.text(), scores});
    return scores;
}

std::string sealedLook(const Study &study)
{
    Fingerprint print = study.project.knowledge.fingerprint();
    for (const auto &[group, values] : study.project.settings) {
        if (!chooseLearner(group))
            continue;
        for (const auto &[key, value] : values)
            print.add(group).add(key).add(value);
    }
    return print.add(study.data->fingerprint).text();
}

Result<CurvesPointer> drawLearningCurves(const Study &study, ResultStore &results, const Task &task,
                                         const std::function<void(CurvesPointer)> &live)
{
    HUNCH_TRY(const Fingerprint inputs, curveInputs(study));
    HUNCH_TRY(const std::vector<LearnerChoice> learners, curveLearners(study));
    HUNCH_TRY(const CurvePlan plan, chosenCurvePlan(study));
    CurveWatch watch{.earlier = {results.latest<LearningCurves>(curveKind)}};
    if (live)
        watch.live = [&](const LearningCurves &soFar) { live(std::make_shared<LearningCurves>(soFar)); };
    HUNCH_TRY(CurvesPointer curves, results.findOrCompute<LearningCurves>(curveKind, inputs, [&] {
        return learningCurves(study.openCases(), entrantsOf(learners, study), plan, results.sharing(task),
                              watch);
    }));
    keepCurves(results, {}, {inputs.text(), *curves});
    return curves;
}

std::string worthOfKnowledge(const LearningCurves &curves)
{
    // One size, fixed beforehand: the best of several would flatter the knowledge.
    constexpr int fewCases = 20;
    const auto nearest =
        std::ranges::min_element(curves.sizes, {}, [](int size) { return std::abs(size - fewCases); });
    std::vector<Result<LearnerChoice>> choices;
    choices.reserve(curves.entrants.size());
    for (const EntrantCurve &entrant : curves.entrants)
        choices.push_back(chooseLearner(entrant.label.id));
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
        return fmt::format("With fewer cases, your knowledge helps {}: {}.",
                           curves.entrants[informed].label.title, worthInWords(*worth));
    }
    return {};
}

} // namespace hunch
