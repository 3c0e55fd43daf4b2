#include "core/workflow/compare/comparing.h"

#include "core/evaluation/baselines.h"
#include "core/evaluation/leakage.h"
#include "core/evaluation/risk_curves.h"
#include "core/learners/catalogue.h"
#include "core/workflow/compare/kept_runs.h"
#include "core/workflow/compare/test_file.h"
#include "core/workflow/knowledge/knowledge_check.h"
#include "core/workflow/training.h"

namespace hunch {
namespace {

Result<std::vector<Entrant>> entrantsFor(const Study &study, const CompareOptions &options,
                                         const Cases &training, const TestCases &scored)
{
    std::vector<Entrant> entrants = entrantsOf(options.learners, study);
    for (const std::string &column : options.scores) {
        HUNCH_TRY(std::vector<Entrant> rows,
                  existingScore(column, *study.data->dataset, training, *scored.dataset, scored.cases));
        std::ranges::move(rows, std::back_inserter(entrants));
    }
    if (std::optional<Entrant> composition = compositionBaseline(training, scored.cases))
        entrants.push_back(std::move(*composition));
    return entrants;
}

/// Something to read while the first fold of many cases runs, or a prior is built: a few folds of a few
/// cases, without the learners that must prepare. No fold of it counts as planned.
/// Gives the number of cases that it scored.
std::size_t showFirstLook(const AnalysisRun<ComparisonResult> &run, const CompareOptions &options)
{
    constexpr int folds = 3;
    constexpr int fewCases = 120;
    const Cases &open = run.study.openCases();
    std::vector<Entrant> entrants = entrantsOf(options.learners, run.study);
    const auto slow =
        std::erase_if(entrants, [](const Entrant &one) { return bool(one.choice.learner->prepare); });
    if (entrants.empty() || (slow == 0 && open.size() <= 2 * fewCases))
        return 0;
    const Protocol protocol{ProtocolKind::Folds, folds, 1, std::min(fewCases, open.size()),
                            options.protocol.seed};
    const auto show = [&](const Comparison &comparison) {
        ComparisonResult look{.dataset = run.study.data->dataset,
                              .trainedPrevalence = positiveShareOf(open),
                              .comparison = comparison,
                              .scores = scoreboardOf(comparison)};
        look.comparison.foldsPlanned = look.scores.foldsPlanned = 0;
        run.show(std::move(look));
    };
    return runComparison(open, open, entrants, protocol, run.task.quiet(), show).map(show)
               ? protocol.drawnCases
               : 0;
}

Result<ComparisonResult> computeComparison(const AnalysisRun<ComparisonResult> &run,
                                           const CompareOptions &options)
{
    const Study &study = run.study;
    const Protocol &protocol = options.protocol;
    const bool judgesFinalModels = protocol.kind == ProtocolKind::TestFile && protocol.drawnCases == 0;
    const Cases &cases = judgesFinalModels ? study.data->all : study.openCases();
    HUNCH_TRY(TestCases scored, protocol.kind == ProtocolKind::TestFile
                                    ? readTestFile(study, options, run.task)
                                    : TestCases{study.data->dataset, cases});
    ComparisonResult result{.learners = options.learners,
                            .dataset = scored.dataset,
                            .trainedPrevalence = positiveShareOf(cases),
                            .warnings = scored.notices};
    HUNCH_TRY(std::vector<Entrant> entrants, entrantsFor(study, options, cases, scored));
    for (std::size_t i = 0; judgesFinalModels && i < result.learners.size(); ++i)
        entrants[i].givenModel = [&run, choice = result.learners[i]](const Task &own) {
            return finalModel(run.study, choice, run.results, own);
        };
    const std::size_t seen = run.live && !protocol.hasOwnTestCases() ? showFirstLook(run, options) : 0;
    std::ranges::move(leakageWarnings(study.openCases(), run.task), std::back_inserter(result.warnings));

    const auto resultOf = [&](const Comparison &comparison) {
        ComparisonResult filled = result;
        filled.comparison = comparison;
        filled.scores = scoreboardOf(comparison);
        return filled;
    };
    ComparisonWatch watch;
    if (run.live)
        watch = [&](const Comparison &soFar) {
            std::size_t scoredCases = 0;
            for (const auto &fold : soFar.folds)
                scoredCases += fold->test.size();
            if (scoredCases >= seen)
                run.show(resultOf(soFar));
        };
    return runComparison(cases, scored.cases, entrants, protocol, run.task, watch).map(resultOf);
}

} // namespace

const Analysis<CompareOptions, ComparisonResult> compareAnalysis{
    checkKnowledge, computeComparison, [](ResultStore &results, const Stored<ComparisonResult> &stored) {
        keepScores(results, compareKind, {}, {stored.inputs.text(), stored.result->scores});
    }};

Result<Scoreboard> revealSealedScores(const Study &study, ResultStore &results, const Task &task)
{
    HUNCH_TRY(const CompareOptions options, compareAnalysis.options(study));
    const Cases &sealed = study.data->sealedToScore;
    if (sealed.size() == 0)
        return fail("This project has no sealed cases. \"hunch new --seal\" makes one that has.");
    HUNCH_TRY(const std::vector<Entrant> entrants,
              entrantsFor(study, options, study.openCases(), {study.data->dataset, sealed}));
    const Protocol protocol{.kind = ProtocolKind::Sealed, .seed = study.project.seed};
    HUNCH_TRY(const Comparison comparison,
              runComparison(study.openCases(), sealed, entrants, protocol, results.sharing(task)));
    Scoreboard scores = scoreboardOf(comparison);
    HUNCH_CHECK(recordSealedLook(study, results, scores));
    return scores;
}

Result<> recordSealedLook(const Study &study, ResultStore &results, const Scoreboard &scores)
{
    HUNCH_TRY(const CompareOptions options, compareAnalysis.options(study));
    results.changeRecord([&](Record &record) { record.sealedLooks.push_back(sealedLook(study)); });
    keepScores(results, sealedKind, {}, {options.sealedInputs(study).text(), scores});
    return {};
}

bool sealedScoresAreCurrent(const Study &study, const Record &record)
{
    const auto kept = keptScores(record, sealedKind);
    const auto inputs = [&](const CompareOptions &options) { return options.sealedInputs(study).text(); };
    return kept && compareAnalysis.options(study).map(inputs) == kept->inputs;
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

} // namespace hunch
