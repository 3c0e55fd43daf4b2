#include "app/model_options.h"
#include "core/base/json.h"
#include "core/workflow/analyses.h"
#include "core/workflow/model/enough_cases.h"

namespace hunch {
namespace {

const std::vector<std::string> sampleSizeViewIds{"sample-size", "more-cases"};

Result<OpenedProject> projectOrNone(const Invocation &call)
{
    if (call.has("PROJECT"))
        return openProjectArgument(call, {{"--learner", "train", "learner"}});
    HUNCH_TRY(Project project, withSetOptions({}, call));
    return OpenedProject{loadStudy(std::move(project)), std::make_shared<ResultStore>()};
}

Result<> runSampleSize(const Invocation &call)
{
    HUNCH_CHECK(checkModelViewOptions(call, sampleSizeViewIds));
    HUNCH_TRY(OpenedProject opened, projectOrNone(call));
    Project &project = opened.study.project;
    // Data that cannot be read must not pass for none.
    if (!project.data.files.empty())
        HUNCH_CHECK(opened.study.hasCases());
    for (const Parameter &parameter : sampleSizeParameters()) {
        if (const std::string option = "--" + parameter.key; call.has(option)) {
            HUNCH_TRY(project,
                      withSettingNamed(std::move(project), sampleSizeKind, parameter.key, call.text(option)));
        }
    }
    HUNCH_TRY(const EnoughCases enough, EnoughCases::of(opened.study));
    Json json{
        {"cases", enough.needed.cases}, {"parameters", enough.plan.parameters}, {"r2", enough.needed.r2}};
    for (const SampleSize::Criterion &criterion : enough.needed.criteria)
        json["criteria"].push_back(
            {{"id", criterion.id}, {"title", criterion.title}, {"cases", criterion.cases}});
    if (enough.present > 0)
        json["present"] = enough.present;
    return showModelViews(call, opened, {{"sample-size"}, {"more-cases"}}, std::move(json));
}

} // namespace

Command sampleSizeCommand()
{
    std::vector<Option> options;
    for (const Parameter &parameter : sampleSizeParameters())
        options.push_back({"--" + parameter.key, parameter.choices.empty() ? "X" : "classes|survival|number",
                           parameter.help});
    options = withModelViewOptions(std::move(options), sampleSizeViewIds);
    std::ranges::find(options, "PROJECT", &Option::name)->required = false;
    return {"sample-size", "Work out how many cases a model needs", std::move(options), runSampleSize};
}

} // namespace hunch
