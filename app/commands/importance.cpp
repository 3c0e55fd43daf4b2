#include "app/author_options.h"
#include "app/figure_option.h"
#include "app/project_options.h"
#include "core/base/json.h"
#include "core/knowledge/importances/effect_words.h"
#include "core/knowledge/importances/effects.h"
#include "core/knowledge/importances/importance_list.h"
#include "core/workflow/knowledge/rule_exhibits.h"

namespace hunch {
namespace {

Result<> runImportance(const Invocation &call)
{
    HUNCH_CHECK(checkFigureOptions(call));
    HUNCH_TRY(OpenedProject opened, openProjectArgument(call));
    HUNCH_CHECK(chooseAuthor(call, opened.study.project.knowledge, "importances"));
    const Study &study = opened.study;
    HUNCH_CHECK(study.hasCases());
    const Importances &importances = *study.project.knowledge.edited<Importances>();
    HUNCH_CHECK(writeFigureIfAsked(call, importancesFigure(importances, study.schema())));
    if (!call.wantsJson()) {
        call.print(csvText(importancesAsTable(importances, study.schema())));
        return {};
    }
    Json values = Json::object();
    const std::vector<Importance> byFeature = importancesByFeature(importances, study.schema());
    for (std::size_t feature = 0; feature < byFeature.size(); ++feature)
        values[study.schema().features[feature].name] = byFeature[feature].value;
    Json json{{"importances", values}, {"effects", Json::object()}};
    for (int f = 0; f < study.schema().featureCount(); ++f) {
        if (!byFeature[f].effects.empty() && bindEffects(byFeature[f], f, study.schema()))
            json["effects"][study.schema().features[f].name] =
                effectsInWords(byFeature[f], f, study.schema(), importances.share);
    }
    if (importances.share)
        json["share"] = *importances.share;
    call.printJson(json);
    return {};
}

} // namespace

Command importanceCommand()
{
    return {"importance", "Print a project's importances as a list that --importance reads",
            withFigureOptions(withProjectOptions({authorOption()})), runImportance};
}

} // namespace hunch
