#include "core/workflow/setting_groups.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/learners/catalogue.h"
#include "core/workflow/audit/auditing.h"
#include "core/workflow/compare/comparison_settings.h"
#include "core/workflow/predict/prediction.h"
#include "core/workflow/prior/prior_building.h"
#include "core/workflow/training.h"

namespace hunch {

Result<Parameters> parametersOfGroup(const std::string &group)
{
    if (group == "compare")
        return compareParameters();
    if (group == "curve")
        return curveParameters();
    if (group == priorKind)
        return priorReviewParameters();
    if (group == auditKind)
        return auditParameters();
    if (group == "train")
        return trainingParameters();
    if (group == "predict")
        return predictionParameters();
    HUNCH_TRY(const LearnerChoice choice, chooseLearner(group));
    return choice.learner->parameters;
}

Result<Project> withSettingNamed(Project project, const std::string &group, const std::string &key,
                                 const std::string &value)
{
    HUNCH_TRY(const Parameters parameters, parametersOfGroup(foldCase(group)));
    const auto checked = Settings::resolve(parameters, {{key, value}});
    if (!checked)
        return failAt(group, checked.error());
    const std::string &own =
        parameters[findName(transformed(parameters, &Parameter::key), key).value_or(0)].key;
    project.settings[foldCase(group)][own] = checked->text(own);
    return project;
}

} // namespace hunch
