#include "app/figure_option.h"
#include "app/output_guard.h"
#include "app/project_options.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/project/model_file.h"
#include "core/workflow/model/project_model.h"
#include "core/workflow/training.h"

namespace hunch {
namespace {

void printTrained(const Invocation &call, const Model &model, const FitDetails &details)
{
    Json json = {{"cases", model.trainingCases}, {"learner", model.choice.id}, {"model", call.text("--out")}};
    std::string text = fmt::format("{} learned from {}; the model is in {}.\n", model.choice.title,
                                   counted(model.trainingCases, "case"), call.text("--out"));
    for (const auto &[key, value] : details.figures) {
        json[key] = value == std::floor(value) && std::abs(value) < 1e15 ? Json(long(value)) : Json(value);
        text += fmt::format("  {}: {}\n", key, formatNumber(value));
    }
    for (const FitDetails::Share &member : details.members) {
        json["members"][member.name] = member.share;
        text += fmt::format("  {}: weight {}\n", member.name, formatPercent(member.share, 0));
    }
    call.print(call.wantsJson() ? readableJson(json) : text);
}

Result<> runTrain(const Invocation &call)
{
    HUNCH_CHECK(checkFigureOptions(call));
    HUNCH_CHECK(checkReplacesModel(call, call.text("--out")));
    HUNCH_TRY(const OpenedProject opened, openProjectArgument(call, {{"--learner", "train", "learner"}}));
    const auto &[study, results] = opened;
    HUNCH_TRY(const LearnerChoice choice, projectLearner(study.project));
    if (choice.learner->storesCases)
        call.notify({storedCasesWarning(choice)});
    HUNCH_TRY(const auto model, finalModel(study, choice, *results, call.task()));
    const FitDetails details = detailsOf(*model);
    call.notify(details.notices);
    HUNCH_TRY(const Model carded, withModelCard(*model, study, *results, call.task()));
    HUNCH_CHECK(writeModel(carded, call.text("--out")));
    if (call.has("--figure")) {
        HUNCH_TRY(const Figure figure, trainingFigure(study, *results, call.text("--show"), call.task()));
        HUNCH_CHECK(writeFigureIfAsked(call, figure));
    }
    printTrained(call, *model, details);
    return {};
}

} // namespace

Command trainCommand()
{
    return {"train", "Train a model on every case of a project",
            withFigureOptions(withProjectOptions(
                {{"--learner", "ID", "The learner; blend unless the project names another"},
                 {"--out", "MODEL", "The model file to write", Arity::One, true},
                 {"--show", "VIEW",
                  "What --figure draws in place of the training: picture, members, stated or largest"}})),
            runTrain};
}

} // namespace hunch
