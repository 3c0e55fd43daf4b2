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

/// "effectiveSamples" as "effective samples".
std::string keyInWords(const std::string &key)
{
    if (key == "rHat")
        return "R-hat";
    std::string words;
    for (const char letter : key)
        words +=
            letter >= 'A' && letter <= 'Z' ? std::string{' ', char(letter - 'A' + 'a')} : std::string{letter};
    return words;
}

void printTrained(const Invocation &call, const Model &model, const FitDetails &details)
{
    Json json = {{"cases", model.trainingCases}, {"learner", model.choice.id}, {"model", call.text("--out")}};
    std::string text = fmt::format("{} learned from {}; the model is in {}.\n", model.choice.title,
                                   counted(model.trainingCases, "case"), call.text("--out"));
    std::vector<std::string> sources;
    for (const auto &[key, value] : details.figures) {
        json[key] =
            value == std::floor(value) && std::abs(value) < 1e15 ? Json(std::int64_t(value)) : Json(value);
        if (constexpr std::string_view share = "share."; !key.starts_with(share))
            text += fmt::format("  {}: {}\n", keyInWords(key), formatNumber(value));
        else if (value >= 0.005)
            sources.push_back(fmt::format("the {} ({})", key.substr(share.size()), formatPercent(value, 0)));
    }
    if (sources.size() > 1)
        text += fmt::format("It rests on {}.\n", listInWords(sources));
    for (const FitDetails::Share &member : details.members) {
        json["members"][member.name] = member.share;
        text += fmt::format("  {}: weight {}\n", member.name, formatPercent(member.share, 0));
    }
    call.printAnswer(json, text);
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
    return {
        "train", "Train a model on every case of a project",
        withFigureOptions(withProjectOptions(
            {{"--learner", "ID", "The learner; blend unless the project names another"},
             {"--out", "MODEL", "The model file to write", Arity::One, true},
             {"--show", "VIEW",
              "What --figure draws in place of the training: picture, members, draws, stated or largest"}})),
        runTrain};
}

} // namespace hunch
