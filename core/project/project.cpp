#include "core/project/project.h"

namespace hunch {

const SettingValues &Project::settingsOf(const std::string &group) const
{
    static const SettingValues none;
    const auto found = settings.find(group);
    return found == settings.end() ? none : found->second;
}

Result<Project> withSetting(Project project, const std::string &group, const Parameter &parameter,
                            std::string_view value)
{
    HUNCH_TRY(const std::string checked, checkValue(parameter, value));
    SettingValues &values = project.settings[group];
    values[parameter.key] = checked;
    if (checked == checkValue(parameter, parameter.defaultValue))
        values.erase(parameter.key);
    if (values.empty())
        project.settings.erase(group);
    return project;
}

Project withExperiment(Project project, const Experiment &experiment)
{
    for (const auto &[group, values] : experiment.settings)
        project.settings[group] = values;
    return project;
}

} // namespace hunch
