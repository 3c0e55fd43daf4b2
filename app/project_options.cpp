#include "app/project_options.h"

#include "core/base/text.h"
#include "core/project/project_file.h"
#include "core/workflow/analyses.h"
#include "core/workflow/knowledge/knowledge_check.h"

namespace hunch {
namespace {

Result<Project> withExperimentNamed(const Project &project, const std::string &name)
{
    std::vector<std::string> titles;
    for (int i = 0; i < std::ssize(project.experiments); ++i) {
        const Experiment &experiment = project.experiments[i];
        if (name == std::to_string(i + 1) ||
            (!parseNumber(name) && foldCase(experiment.title).find(foldCase(name)) != std::string::npos))
            return withExperiment(project, experiment);
        titles.push_back(fmt::format("{} ({})", i + 1, experiment.title));
    }
    return failUsage("The project has no experiment \"{}\". It has {}.", name,
                     titles.empty() ? "none" : listInWords(titles));
}

} // namespace

Option setOption()
{
    return {"--set", "ID.KEY=VALUE", "A setting, such as iann.hidden=24; \"hunch learners\" lists them",
            Arity::Many};
}

Result<Project> withSetOptions(Project project, const Invocation &call)
{
    for (const std::string &setting : call.texts("--set")) {
        const std::size_t dot = setting.find('.');
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos || dot > equals)
            return failUsage("Write --set as ID.KEY=VALUE, such as iann.hidden=24, not \"{}\".", setting);
        HUNCH_TRY(project,
                  withSettingNamed(std::move(project), setting.substr(0, dot),
                                   setting.substr(dot + 1, equals - dot - 1), setting.substr(equals + 1)));
    }
    HUNCH_TRY(project.seed, call.seed(project.seed));
    return project;
}

std::vector<Option> withProjectOptions(std::vector<Option> own)
{
    own.insert(own.begin(), {.name = "PROJECT", .help = "A .hunch file", .required = true});
    own.push_back(setOption());
    own.push_back({"--experiment", "NAME",
                   "Start from one of the project's experiments: its number, or words of its title"});
    return own;
}

Result<OpenedProject> openProjectArgument(const Invocation &call, const std::vector<SettingOption> &options)
{
    HUNCH_TRY(ProjectFile file, readProject(call.text("PROJECT")));
    Project project = std::move(file.project);
    if (call.has("--experiment")) {
        HUNCH_TRY(project, withExperimentNamed(project, call.text("--experiment")));
    }
    HUNCH_TRY(project, withSetOptions(std::move(project), call));
    for (const auto &[option, group, key] : options) {
        if (call.has(option)) {
            HUNCH_TRY(project, withSettingNamed(std::move(project), group, key, call.text(option)));
        }
    }
    Study study = loadStudy(std::move(project), call.task());
    call.notify(study.data->notices);
    if (study.data->changedOnDisk)
        call.notify({"The data has changed since the project was saved. It is used as it now is."});
    call.notify(unusedKnowledge(study));
    return OpenedProject{std::move(study), std::make_shared<ResultStore>(std::move(file.record))};
}

} // namespace hunch
