#include "app/data_options.h"
#include "app/output_guard.h"
#include "app/project_options.h"
#include "core/base/json.h"
#include "core/project/model_file.h"
#include "core/workflow/predict/prediction.h"

namespace hunch {
namespace {

Result<Usage> usageArgument(const Invocation &call, const ModelCard &card)
{
    HUNCH_TRY(const Project project, withSetOptions({}, call));
    SettingValues values = project.settingsOf("predict");
    for (const Parameter &parameter : predictionParameters()) {
        if (call.has("--" + parameter.key))
            values[parameter.key] = call.text("--" + parameter.key);
    }
    return Usage::from(values, card);
}

Result<> runPredict(const Invocation &call)
{
    HUNCH_CHECK(usageArgument(call, {}));
    HUNCH_TRY(const Model model, readModel(call.text("MODEL")));
    HUNCH_TRY(const Usage usage, usageArgument(call, model.card));
    const std::string units = call.has("--units") ? call.text("--units") : "check";
    if (units != "check" && units != "same")
        return failUsage("--units takes check or same, not \"{}\".", units);
    HUNCH_TRY(DataSource source, dataSourceArgument(call, "DATA"));
    source.options = readingForScoring(source.options, model);
    HUNCH_TRY(const Dataset table, readDataset(source, call.task()));
    call.notify(table.notices);
    const AbsentColumns absent =
        call.has("--allow-absent") ? AbsentColumns::LeaveBlank : AbsentColumns::Refuse;
    HUNCH_TRY(const Scores scores, scoreTable(model, table, usage, absent,
                                              units == "same" ? Units::Same : Units::Check, call.task()));
    call.notify(scores.notices);
    const OutputTable output = scoresAsTable(model, table, scores, usage);
    if (call.has("--out")) {
        HUNCH_CHECK(checkReplacesScores(call, call.text("--out"), output));
        return writeTable(call.text("--out"), output);
    }
    call.print(call.wantsJson() ? readableJson({{"predictions", rowsAsJson(output)}}) : csvText(output));
    return {};
}

} // namespace

Command predictCommand()
{
    std::vector<Option> options = {
        {.name = "MODEL", .help = "A model that train wrote", .required = true},
        {"DATA", "", "The cases to score; columns are matched by name", Arity::Many, true},
        {"--out", "FILE", "Write a .csv, .tsv or .xlsx file instead of printing"},
        {"--allow-absent", "", "Leave empty the inputs whose columns the file lacks", Arity::Flag},
        {"--units", "check|same", "With same, no column is refused for seeming to be in other units"},
        setOption()};
    for (const Parameter &parameter : predictionParameters())
        options.push_back({"--" + parameter.key, parameter.key == "horizon" ? "T" : "P", parameter.help});
    return {"predict", "Score new cases with a model", withDataOptions(std::move(options)), runPredict};
}

} // namespace hunch
