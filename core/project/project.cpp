#include "core/project/project.h"

namespace hunch {
namespace {

template <typename Whole, typename... Parts>
void carryChangedParts(Whole &whole, const Whole &before, const Whole &after, Parts Whole::*...parts)
{
    ((before.*parts == after.*parts ? void() : void(whole.*parts = after.*parts)), ...);
}

template <typename Map>
void carryChangedEntries(Map &map, const Map &before, const Map &after)
{
    std::erase_if(
        map, [&](const auto &entry) { return before.contains(entry.first) && !after.contains(entry.first); });
    for (const auto &[key, value] : after) {
        if (const auto earlier = before.find(key); earlier == before.end() || earlier->second != value)
            map[key] = value;
    }
}

} // namespace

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

Project withChanges(Project project, const Project &before, const Project &after)
{
    // Columns are corrected in quick succession, so those maps are merged by entry.
    auto roles = project.roles.columns;
    auto kinds = project.data.options.kinds;
    carryChangedEntries(roles, before.roles.columns, after.roles.columns);
    carryChangedEntries(kinds, before.data.options.kinds, after.data.options.kinds);
    carryChangedParts(project, before, after, &Project::title, &Project::about, &Project::data,
                      &Project::dataHash, &Project::dataColumns, &Project::roles, &Project::seal,
                      &Project::sealRecord, &Project::knowledge, &Project::seed, &Project::settings,
                      &Project::experiments, &Project::dismissedHints, &Project::report,
                      &Project::testFileReading);
    carryChangedParts(project.shaping, before.shaping, after.shaping, &Shaping::formulas, &Shaping::keepRows);
    carryChangedEntries(project.shaping.recodings, before.shaping.recodings, after.shaping.recodings);
    carryChangedEntries(project.shaping.labels, before.shaping.labels, after.shaping.labels);
    carryChangedEntries(project.shaping.units, before.shaping.units, after.shaping.units);
    project.roles.columns = std::move(roles);
    project.data.options.kinds = std::move(kinds);
    return project;
}

Project withExperiment(Project project, const Experiment &experiment)
{
    for (const auto &[group, values] : experiment.settings)
        project.settings[group] = values;
    return project;
}

} // namespace hunch
