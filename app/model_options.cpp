#include "app/model_options.h"

#include "app/figure_option.h"
#include "app/view_options.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/figure/table_text.h"
#include "core/workflow/model/model_views.h"

namespace hunch {

std::vector<Option> withModelViewOptions(std::vector<Option> own, const std::vector<std::string> &views)
{
    own.insert(own.begin(), {"--learner", "ID", "Another learner than the project's own"});
    own.insert(own.end(), {{"--view", "VIEW", "The table or figure: " + joinList(views)},
                           {"--table", "FILE", "Write the table as csv, tsv, xlsx, md or tex"}});
    return withFigureOptions(withProjectOptions(std::move(own)));
}

Result<> checkModelViewOptions(const Invocation &call, const std::vector<std::string> &views)
{
    if (call.has("--view") && std::ranges::count(views, call.text("--view")) == 0)
        return failUsage("--view must be one of {}, not \"{}\".", joinList(views), call.text("--view"));
    return checkViewOptions(call, {.results = std::make_shared<ResultStore>()});
}

Result<> showModelViews(const Invocation &call, const OpenedProject &opened, ModelViews usual, Json json)
{
    const auto request = [&](const FigureRecipe &recipe) {
        return RecipeRequest{opened.study, *opened.results, call.task(), recipe};
    };
    FigureRecipe asked = usual.table;
    if (call.has("--view"))
        asked.id = call.text("--view");
    HUNCH_TRY(const Exhibit exhibit, makeExhibit(request(asked)));
    const bool isTable = std::holds_alternative<Table>(exhibit);
    HUNCH_TRY(const Exhibit table, isTable ? exhibit : makeExhibit(request(usual.table)));
    HUNCH_TRY(const Exhibit figure, !isTable               ? exhibit
                                    : call.has("--figure") ? makeExhibit(request(usual.figure))
                                                           : Exhibit(Figure()));
    HUNCH_TRY(const Verdict verdict, modelViewVerdict(request(asked)));
    json["verdict"] = verdict.sentence();
    if (isTable && call.has("--view"))
        json["view"] = viewOutput(std::get<Table>(table));
    call.printAnswer(json, verdict.sentence() + "\n\n" + plainText(std::get<Table>(table)));
    return writeViewsIfAsked(call, std::get<Table>(table), std::get<Figure>(figure));
}

} // namespace hunch
