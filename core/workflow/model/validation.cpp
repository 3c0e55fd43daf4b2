#include "core/workflow/model/validation.h"

#include "core/base/lists.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/evaluation/risk_curves.h"
#include "core/learners/catalogue.h"
#include "core/learning/prevalence.h"
#include "core/workflow/compare/comparing.h"
#include "core/workflow/compare/kept_runs.h"
#include "core/workflow/knowledge/knowledge_check.h"
#include "core/workflow/model/project_model.h"

namespace hunch {
namespace {

bool fitsAlike(const LearnerChoice &one, const LearnerChoice &other, const Knowledge &knowledge)
{
    const bool isOrdinary = one.settings.has("penalty") && one.settings.numberIfSet("penalty") == 0.0;
    return one.learner == other.learner && one.settings.values() == other.settings.values() &&
           (one.plain == other.plain || knowledge.sources().empty() || isOrdinary);
}

/// Nothing leaves the baseline as the rival.
Result<std::optional<LearnerChoice>> rivalOf(const LearnerChoice &model, const Study &study)
{
    const Project &project = study.project;
    if (const std::string named = modelSetting(project, "rival"); named != automatic) {
        HUNCH_TRY(const LearnerChoice rival, chooseLearner(named, project.settings));
        HUNCH_CHECK(rival.canRun(study.schema(), project.knowledge));
        return rival.id == model.id ? std::nullopt : std::optional(rival);
    }
    if (auto published = publishedLearner(study); published && published->id != model.id)
        return published;
    for (const std::string &id : {regressionIdOf(study.schema()), study.schema().kind->regression}) {
        HUNCH_TRY(const LearnerChoice rival, chooseLearner(id, project.settings));
        if (!fitsAlike(model, rival, project.knowledge))
            return std::optional(rival);
    }
    return std::optional<LearnerChoice>();
}

int entrantWithId(const Comparison &comparison, const std::string &id)
{
    const auto found = std::ranges::find_if(comparison.entrants, [&](const Entrant &entrant) {
        return entrant.kind == EntrantKind::Learner && entrant.label.id == id;
    });
    return found == comparison.entrants.end() ? -1 : int(found - comparison.entrants.begin());
}

/// The project's own comparison serves where it has these learners, since their rows are the same in any.
Result<ComparisonPointer> comparisonWith(const CompareOptions &options, const AnalysisRun<Validation> &run)
{
    if (options.protocol.kind == ProtocolKind::Sealed) {
        const Cases &open = run.study.openCases();
        HUNCH_TRY(const Comparison comparison,
                  runComparison(open, run.study.data->sealedToScore, entrantsOf(options.learners, run.study),
                                options.protocol, run.task));
        return std::make_shared<const ComparisonResult>(
            ComparisonResult{.trainedPrevalence = positiveShareOf(open),
                             .comparison = comparison,
                             .scores = scoreboardOf(comparison)});
    }
    CompareOptions usual = compareOptionsOf(run.study);
    usual.protocol = options.protocol;
    ComparisonPointer stored = run.results.find<ComparisonResult>(usual.inputs(run.study));
    if (stored && std::ranges::all_of(options.learners, [&](const LearnerChoice &choice) {
            return entrantWithId(stored->comparison, choice.id) >= 0;
        }))
        return stored;
    return compareAnalysis.run({run.study, run.results, run.task, {}, Shelf::Aside}, options);
}

Result<Validation> computeValidation(const AnalysisRun<Validation> &run, const ValidationOptions &options)
{
    const std::vector<LearnerChoice> &learners = options.compare.learners;
    HUNCH_TRY(const ComparisonPointer result, comparisonWith(options.compare, run));
    const Comparison &comparison = result->comparison;
    Validation validation{.comparison = comparison,
                          .scores = result->scores,
                          .model = entrantWithId(comparison, learners.front().id),
                          .rival = entrantWithId(comparison, learners.back().id),
                          .trainedPrevalence = result->trainedPrevalence,
                          .notices = result->warnings};
    if (!comparison.hasResults(validation.model))
        return fail("{} could not be validated. {}", learners.front().title,
                    comparison.entrants[validation.model].problem);
    if (!comparison.hasResults(validation.rival))
        validation.notices.push_back(fmt::format("The rival, {}, could not run. {}", learners.back().title,
                                                 comparison.entrants[validation.rival].problem));
    if (validation.rival == validation.model || !comparison.hasResults(validation.rival))
        validation.rival = int(comparison.entrants.size()) - 1;
    validation.calibration = smoothCalibrationOf(pooled(comparison, validation.model));
    return validation;
}

} // namespace

const Analysis<ValidationOptions, Validation> validationAnalysis{checkKnowledge, computeValidation};

std::optional<int> Validation::events() const
{
    if (schema().kind.as<NumberOutcome>())
        return {};
    return comparison.scored.classCounts()[schema().positive];
}

Estimate Validation::lead(Measure measure) const
{
    return scoreDifference(comparison, model, rival, measure);
}

std::optional<ThresholdScores> Validation::atThreshold(const Project &project) const
{
    if (schema().kind.as<NumberOutcome>())
        return {};
    return atThresholds(project, {cardOf(project).threshold.value_or(0.5)}).front();
}

std::vector<ThresholdScores> Validation::atThresholds(const Project &project,
                                                      const std::vector<double> &thresholds) const
{
    const std::optional<double> prevalence =
        schema().kind->givesProbabilities ? cardOf(project).prevalence : std::nullopt;
    const Pooled all = pooled(comparison, model);
    const Predictions given =
        prevalence ? atPrevalence(all.predictions, schema().positive, trainedPrevalence, *prevalence)
                   : all.predictions;
    const std::vector<double> risks = risksOf(given, schema().kind->rankedBy(schema()));
    return transformed(thresholds, [&](double threshold) {
        return thresholdScoresOf(comparison, all, risks, threshold, prevalence);
    });
}

Result<ValidationOptions> ValidationOptions::of(const Study &study)
{
    HUNCH_TRY(CompareOptions compare, CompareOptions::of(study));
    HUNCH_TRY(const LearnerChoice model, projectLearner(study.project));
    HUNCH_TRY(const auto rival, rivalOf(model, study));
    compare.learners = {model};
    if (rival)
        compare.learners.push_back(*rival);
    compare.scores.clear();
    // The model learns from all cases, so a draw would validate another.
    compare.protocol.drawnCases = 0;
    if (compare.protocol.hasOwnTestCases())
        compare.protocol.kind = ProtocolKind::Folds;
    return ValidationOptions{std::move(compare)};
}

std::optional<ValidationOptions> ValidationOptions::external() const
{
    ValidationOptions other = *this;
    other.compare.protocol.kind = ProtocolKind::TestFile;
    return compare.testFile.empty() ? std::nullopt : std::optional(other);
}

Result<Validations> validateModel(const Study &study, ResultStore &results, const Task &task)
{
    HUNCH_TRY(const ValidationOptions options, validationAnalysis.options(study));
    Validations validations;
    // The test file first, so that a fault in it is told at once.
    if (const auto external = options.external()) {
        HUNCH_TRY(validations.emplace_back(), validationAnalysis.run({study, results, task}, *external));
    }
    HUNCH_TRY(const auto internal, validationAnalysis.run({study, results, task}, options));
    validations.insert(validations.begin(), internal);
    return validations;
}

Result<Validations> validateModelWithSealed(const Study &study, ResultStore &results, const Task &task)
{
    HUNCH_TRY(Validations validations, validateModel(study, results, task));
    HUNCH_TRY(ValidationOptions options, validationAnalysis.options(study));
    const Record record = results.record();
    const auto look = keptScores(record, sealedKind);
    const auto wasNotScored = [&](const LearnerChoice &choice) {
        return std::ranges::none_of(look->figures.rows, [&](const ScoreRow &row) {
            return row.label.id == choice.id && row.problem.empty();
        });
    };
    if (!look || !sealedScoresAreCurrent(study, record) || wasNotScored(options.compare.learners.front()))
        return validations;
    std::erase_if(options.compare.learners, wasNotScored);
    options.compare.protocol = {.kind = ProtocolKind::Sealed, .seed = study.project.seed};
    HUNCH_TRY(const auto sealed, validationAnalysis.run({study, results, task}, options));
    validations.insert(validations.begin() + 1, sealed);
    return validations;
}

} // namespace hunch
