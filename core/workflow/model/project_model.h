#pragma once

#include "core/workflow/training.h"

namespace hunch {

// A project names its model by train.learner, predict.threshold and predict.prevalence.

/// The group of settings, and the analysis whose views are about the project's model.
inline constexpr const char *modelKind = "model";

Parameters modelParameters();
/// One of modelParameters(), and its value in a project.
Parameter modelParameter(const std::string &key);
std::string modelSetting(const Project &project, const std::string &key);

/// The user has chosen the learner, and not left it to Hunch.
bool namesItsLearner(const Project &project);
/// With this learner as its model, and so in its comparison.
Result<Project> withProjectLearner(Project project, const std::string &id);

/// The learner `published`, if the project has an equation for it.
std::optional<LearnerChoice> publishedLearner(const Study &study);
/// The ids that a comparison never leaves out: the project's model and any published equation.
std::vector<std::string> alwaysShownLearners(const Study &study);
/// The id of the outcome's regression, with knowledge: logistic, linear or cox.
std::string regressionIdOf(const Schema &schema);
/// The regression for the project's outcome, by maximum likelihood and without knowledge.
Result<LearnerChoice> unpenalisedLearner(const Study &study);

/// Refuses a named learner that cannot run, and a threshold or prevalence that means nothing for the outcome.
Result<> checkProjectModel(const Study &study);

/// Quick, and so without the validation.
ModelCard cardOf(const Project &project);

/// The model to save or export: one of the study's final models, with its card. An equation is validated for
/// that, on a draw of the cases where there are many; another model gets what validation has been done.
Result<Model> withModelCard(Model model, const Study &study, ResultStore &results, const Task &task);

} // namespace hunch
