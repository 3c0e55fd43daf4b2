#include "app/data_options.h"
#include "app/model_options.h"
#include "app/view_options.h"
#include "core/base/json.h"
#include "core/figure/table_text.h"
#include "core/workflow/model/project_model.h"
#include "core/workflow/model/validation_views.h"

namespace hunch {
namespace {

const std::vector<std::string> validationViewIds{"validation", "smooth-calibration", "at-threshold",
                                                 "threshold-curve"};

void addEstimate(Json &json, std::string_view key, const Estimate &estimate)
{
    json[std::string(key)] = estimate.value;
    json["intervals"][std::string(key)] = {estimate.low, estimate.high};
}

Json validationOutput(const Validation &validation, const Project &project)
{
    Json json{{"cases", validation.cases()}, {"method", protocolInWords(validation.scores)}};
    if (const std::optional<int> events = validation.events())
        json["events"] = *events;
    for (const Measure measure : validation.schema().kind->measures)
        addEstimate(json, measure->key, validation.score(measure));
    addEstimate(json, "calibrationIntercept", validation.calibration.intercept);
    addEstimate(json, "calibrationSlope", validation.calibration.slope);
    json["meanPredicted"] = validation.calibration.meanPredicted;
    json["meanObserved"] = validation.calibration.meanObserved;

    const Measure measure = measureOf(project);
    const ScoreRow &rival = validation.scores.rows[validation.rival];
    json["rival"] = {{"learner", rival.label.id}};
    addEstimate(json["rival"], measure->key, rival.of(measure).estimate);
    addEstimate(json["rival"], "difference", validation.lead(measure));
    if (const std::optional<ThresholdScores> scores = validation.atThreshold(project)) {
        Json &at = json["atThreshold"] = {{"threshold", cardOf(project).threshold.value_or(0.5)}};
        addEstimate(at, "sensitivity", scores->sensitivity);
        addEstimate(at, "specificity", scores->specificity);
        addEstimate(at, "positivePredictiveValue", scores->positivePredictiveValue);
        addEstimate(at, "negativePredictiveValue", scores->negativePredictiveValue);
        addEstimate(at, "positiveLikelihoodRatio", scores->positiveLikelihoodRatio);
        addEstimate(at, "negativeLikelihoodRatio", scores->negativeLikelihoodRatio);
    }
    return json;
}

Result<> runValidate(const Invocation &call)
{
    HUNCH_CHECK(checkModelViewOptions(call, validationViewIds));
    HUNCH_TRY(OpenedProject opened, openProjectArgument(call, {{"--learner", "train", "learner"},
                                                               {"--rival", modelKind, "rival"},
                                                               {"--threshold", "predict", "threshold"},
                                                               {"--prevalence", "predict", "prevalence"},
                                                               {"--folds", compareKind, "folds"},
                                                               {"--repeats", compareKind, "repeats"},
                                                               {"--units", compareKind, "units"}}));
    Project &project = opened.study.project;
    HUNCH_TRY(project, withTestFileOptions(std::move(project), call));
    HUNCH_CHECK(checkProjectModel(opened.study));
    HUNCH_TRY(const Validations validations, validateModel(opened.study, *opened.results, call.task()));
    call.notify(validations.back()->notices);
    Json json{{"learner", validations.front()->scores.rows[validations.front()->model].label.id}};
    for (const auto &validation : validations)
        json[validation->isExternal() ? "external" : "internal"] = validationOutput(*validation, project);
    HUNCH_CHECK(showModelViews(call, opened, {{"validation"}, {"smooth-calibration"}}, std::move(json)));
    if (cardOf(project).threshold && !call.wantsJson() && !call.has("--view")) {
        HUNCH_TRY(const Table table, atThresholdTable(validations, project));
        call.print("\n" + plainText(table));
    }
    return {};
}

} // namespace

Command validateCommand()
{
    return {"validate", "Validate the project's model, by folds and on a test file",
            withDataOptionsOf(
                "--test-file",
                withModelViewOptions(
                    {{"--test-file", "DATA", "An external cohort to test the final model on"},
                     {"--units", "check|same", "With same, no column of it is refused for its units"},
                     {"--rival", "ID", "The learner to hold the model against"},
                     {"--threshold", "P", "The risk from which a case is called positive"},
                     {"--prevalence", "P", "The positive class's share where it will be used"},
                     {"--folds", "K", "The number of folds"},
                     {"--repeats", "R", "How often to split the cases afresh"}},
                    validationViewIds)),
            runValidate};
}

} // namespace hunch
