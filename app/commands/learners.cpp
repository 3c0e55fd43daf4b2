#include "app/command.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/workflow/analyses.h"

namespace hunch {
namespace {

Json learnerAsJson(const LearnerChoice &choice)
{
    Json settings = Json::object();
    for (const Parameter &parameter : choice.learner->parameters) {
        settings[parameter.key] = {
            {"title", parameter.title}, {"default", parameter.defaultValue}, {"help", parameter.help}};
        if (!parameter.choices.empty())
            settings[parameter.key]["choices"] = parameter.choices;
    }
    return {{"title", choice.title},
            {"help", choice.learner->help},
            {"uses", choice.plain ? Aspects() : choice.learner->uses},
            {"storesCases", choice.learner->storesCases},
            {"settings", std::move(settings)}};
}

std::string learnerAsText(const Learner &learner)
{
    std::string text = fmt::format("{}: {}\n  {}\n", learner.id, learner.title, learner.help);
    if (!learner.uses.empty())
        text += fmt::format("  Uses your {}. Without knowledge: {}.\n", listInWords(learner.uses),
                            plainIdOf(learner));
    for (const Parameter &parameter : learner.parameters)
        text += fmt::format(
            "    {:<28} {}{}\n", fmt::format("{}.{}={}", learner.id, parameter.key, parameter.defaultValue),
            parameter.help, parameter.choices.empty() ? "" : " (" + joinList(parameter.choices) + ")");
    return text + "\n";
}

Result<> runLearners(const Invocation &call)
{
    if (!call.wantsJson()) {
        for (const Learner &learner : catalogue())
            call.print(learnerAsText(learner));
        return {};
    }
    Json learners = Json::object();
    for (const std::string &id : learnerIds()) {
        HUNCH_TRY(const LearnerChoice choice, chooseLearner(id));
        learners[id] = learnerAsJson(choice);
    }
    call.printJson({{"learners", std::move(learners)}});
    return {};
}

} // namespace

Command learnersCommand()
{
    return {"learners", "List the learners and their settings", {}, runLearners};
}

} // namespace hunch
