#include "core/project/migration.h"

#include "core/base/json.h"

namespace hunch {
namespace {

void keepAnswersOfModel(Json &model)
{
    model["averaging"] = "random";
    model["trust"] = 1;
}

/// Format 1 looked for no codes, placeholders, units, pairs or lists in cells, and refused no class as a
/// stray.
void keepCellsAsWritten(Json &project)
{
    if (Json &data = project.at("data"); !data.at("files").empty())
        data["asWritten"] = Json::array({"*"});
}

void keepNewCellsAsWritten(Json &model)
{
    for (Json &feature : model.at("schema").at("features")) {
        if (!feature.contains("values"))
            feature["asWritten"] = true;
    }
}

/// Format 1 tidied no layout, so its rows and the names of its columns are those of the untidied sheet.
void keepLayout(Json &project)
{
    if (Json &data = project.at("data"); !data.at("files").empty())
        data["asIs"] = {"merged-cells", "header-rows",  "summaries", "hidden-columns",
                        "repeat-rows",  "cell-formats", "escapes"};
}

/// Experiments went by accuracy, and whoever edited importances saw what the cases suggest.
void keepMeasuresAndLooks(Json &project)
{
    if (project.contains("experiments")) {
        for (Json &experiment : project["experiments"]) {
            if (const std::string kind = experiment.value("kind", ""); kind == "compare" || kind == "curve")
                experiment["settings"][kind].emplace("measure", "accuracy");
        }
    }
    if (project.contains("record"))
        project["record"]["suggestionsSeen"] = project["record"].value("previewsSeen", 0) > 0;
}

/// Format 1 knew no scales, and its directions spoke of the later of two values in sorted order.
void keepSortedOrder(Json &project)
{
    project.at("data")["recogniseScales"] = false;
    for (Json &importance : project.at("knowledge").at("importances")) {
        if (importance.contains("direction"))
            importance["ofLastValue"] = true;
    }
}

/// Format 1 drew the sealed cases at each opening, and kept together only those of one id.
void keepSealedCases(Json &project)
{
    if (!project.value("seal", Json()).is_null())
        project["sealRecord"] = {{"drawIgnoresCopies", true}};
}

/// Format 1 had one author, and a key for each kind of knowledge.
void listSources(Json &project)
{
    Json sources = Json::array();
    Json &knowledge = project.at("knowledge");
    for (const char *kind : {"importances", "rules"})
        sources.push_back({{"kind", kind}, {"content", std::move(knowledge.at(kind))}});
    if (knowledge.contains("network"))
        sources.push_back({{"kind", "network"}, {"content", std::move(knowledge["network"])}});
    knowledge = std::move(sources);
}

} // namespace

Json migratedProject(Json json, int version)
{
    if (version == 1) {
        keepMeasuresAndLooks(json);
        keepCellsAsWritten(json);
        keepLayout(json);
        keepSortedOrder(json);
        keepSealedCases(json);
        listSources(json);
        json["version"] = 2;
    }
    return json;
}

Json migratedModel(Json json, int version)
{
    if (version == 1) {
        keepNewCellsAsWritten(json);
        keepAnswersOfModel(json);
        json["version"] = 2;
    }
    return json;
}

} // namespace hunch
