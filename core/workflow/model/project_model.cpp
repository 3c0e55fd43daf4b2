#include "core/workflow/model/project_model.h"

#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/learners/catalogue.h"
#include "core/learning/prevalence.h"
#include "core/workflow/model/validation_views.h"

namespace hunch {
namespace {

/// The project's own validation while that takes about a second. Past that, five folds of a draw of the
/// cases. Nothing for so many inputs that even those would take long.
std::optional<ValidationOptions> quickValidation(ValidationOptions options, const Cases &cases)
{
    constexpr long fewCells = 20'000;
    constexpr int mostDrawn = 2000;
    constexpr int mostInputs = 500;
    if (cases.featureCount() > mostInputs)
        return {};
    Protocol &protocol = options.compare.protocol;
    const bool hasManyFits =
        protocol.kind == ProtocolKind::LeaveOneOut || protocol.folds * protocol.repeats > 50;
    if (std::int64_t(cases.size()) * cases.featureCount() > fewCells || hasManyFits)
        protocol = {ProtocolKind::Folds, 5, 1, cases.size() > mostDrawn ? mostDrawn : 0, protocol.seed};
    options.compare.learners.resize(1);
    return options;
}

} // namespace

Parameters modelParameters()
{
    using enum ParameterKind;
    return {{"rival", "Rival",
             "The learner that the model is held against. Auto takes a published equation, or else the "
             "regression.",
             Text, "auto"},
            {"references", "References",
             "COLUMN=VALUE for the reference of a category, or COLUMN=10 for an effect per 10 units; a line "
             "each.",
             Text},
            {"intended-use", "Intended use",
             "For whom and for what decision the model is meant. It travels with the saved model.", Text}};
}

Parameter modelParameter(const std::string &key)
{
    const Parameters all = modelParameters();
    return *std::ranges::find(all, key, &Parameter::key);
}

std::string modelSetting(const Project &project, const std::string &key)
{
    const SettingValues &values = project.settingsOf(modelKind);
    return values.contains(key) ? values.at(key) : modelParameter(key).defaultValue;
}

bool namesItsLearner(const Project &project)
{
    return project.settingsOf("train").contains("learner");
}

Result<Project> withProjectLearner(Project project, const std::string &id)
{
    HUNCH_TRY(const LearnerChoice choice, chooseLearner(id, project.settings));
    project.settings["train"]["learner"] = choice.id;
    if (project.settingsOf(compareKind).contains("learners")) {
        std::string &list = project.settings[compareKind]["learners"];
        const auto listed = chooseLearners(list, project.settings);
        if (listed && std::ranges::count(*listed, choice.id, &LearnerChoice::id) == 0)
            list += "," + choice.id;
    }
    return project;
}

std::optional<LearnerChoice> publishedLearner(const Study &study)
{
    const Result<LearnerChoice> choice = chooseLearner("published", study.project.settings);
    if (choice && study.hasCases() && choice->canRun(study.schema(), study.project.knowledge))
        return *choice;
    return {};
}

std::vector<std::string> alwaysShownLearners(const Study &study)
{
    std::vector<std::string> ids;
    if (const auto own = projectLearner(study.project))
        ids.push_back(own->id);
    if (const auto published = publishedLearner(study); published && ids != std::vector{published->id})
        ids.push_back(published->id);
    return ids;
}

std::string regressionIdOf(const Schema &schema)
{
    return chooseLearner(schema.kind->regression)->learner->id;
}

Result<LearnerChoice> unpenalisedLearner(const Study &study)
{
    if (study.schema().classCount() > 2)
        return fail("The ordinary fit with p-values is for two classes. Merge classes on the Data page.");
    const std::string &id = study.schema().kind->regression;
    return chooseLearner(id, {{id, {{"penalty", "0"}}}});
}

Result<> checkProjectModel(const Study &study)
{
    if (study.hasCases() && namesItsLearner(study.project)) {
        HUNCH_TRY(const LearnerChoice learner, projectLearner(study.project));
        HUNCH_CHECK(learner.canRun(study.schema(), study.project.knowledge));
    }
    const ModelCard card = cardOf(study.project);
    const Outcome &kind = study.schema().kind;
    if (card.threshold && kind.as<NumberOutcome>())
        return failUsage("A threshold is a risk, so it does not apply to {}.", kind->words);
    if (card.prevalence && !kind->givesProbabilities)
        return failUsage("A prevalence does not apply to {}.", kind->words);
    return {};
}

ModelCard cardOf(const Project &project)
{
    const SettingValues &usage = project.settingsOf("predict");
    return {project.title, modelSetting(project, "intended-use"), statedThreshold(usage),
            statedPrevalence(usage)};
}

Result<Model> withModelCard(Model model, const Study &study, ResultStore &results, const Task &task)
{
    model.card = cardOf(study.project);
    // They may be left from an earlier outcome.
    if (model.schema->kind.as<NumberOutcome>())
        model.card.threshold.reset();
    if (!model.schema->kind->givesProbabilities)
        model.card.prevalence.reset();

    Study named = study;
    named.project.settings["train"]["learner"] = model.choice.id;
    const Result<ValidationOptions> internal = validationAnalysis.options(named);
    if (!internal)
        return model;
    const bool isEquation = model.predictor->equation(*model.schema).has_value();
    Validations validations;
    const auto add = [&](const ValidationOptions &own, std::optional<ValidationOptions> otherwise) {
        auto found = results.find<Validation>(own.inputs(named));
        // Too few cases to validate on, or a test file that has moved, must not cost the user the model.
        if (!found && otherwise && isEquation)
            found = validationAnalysis.run({named, results, task, {}, Shelf::Aside}, *otherwise)
                        .value_or(nullptr);
        if (found)
            validations.push_back(found);
    };
    add(*internal, quickValidation(*internal, study.openCases()));
    if (const auto external = internal->external())
        add(*external, external);
    HUNCH_CHECK(task.proceed());
    model.card.validation = validationInWords(validations, study.project);
    return model;
}

} // namespace hunch
