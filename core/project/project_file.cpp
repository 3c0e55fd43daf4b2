#include "core/project/project_file.h"

#include "core/base/files.h"
#include "core/base/json_keys.h"
#include "core/cases/data_json.h"
#include "core/project/migration.h"

namespace hunch {

HUNCH_JSON_KEYS(Shaping, JsonKey("formulas", &T::formulas, Written),
                JsonKey("keepRows", &T::keepRows, Written), JsonKey("recodings", &T::recodings, Written),
                JsonKey("labels", &T::labels, Written), JsonKey("units", &T::units, Written))
HUNCH_JSON_KEYS(FigureRecipe, JsonKey("id", &T::id, Needed), JsonKey("arguments", &T::arguments, Written))
HUNCH_JSON_KEYS(SeriesStyle, JsonKey("name", &T::name, Needed), JsonKey("shownAs", &T::shownAs),
                JsonKey("hidden", &T::hidden))
HUNCH_JSON_KEYS(AxisStyle, JsonKey("label", &T::label), JsonKey("minimum", &T::minimum),
                JsonKey("maximum", &T::maximum))
HUNCH_JSON_KEYS(FigureStyle, JsonKey("series", &T::series), JsonKey("x", &T::x), JsonKey("y", &T::y),
                JsonKey("bands", &T::bands))
HUNCH_JSON_KEYS(ReportPlan, JsonKey("leftOut", &T::leftOut, Written), JsonKey("notes", &T::notes, Written),
                JsonKey("figures", &T::figures, Written), JsonKey("askedFor", &T::askedFor),
                JsonKey("title", &T::title), JsonKey("authors", &T::authors), JsonKey("styles", &T::styles))

namespace {

constexpr std::string_view projectFormat = "Hunch project";
constexpr std::size_t largestProjectBytes = std::size_t(256) << 20;

using StoredGroups = std::map<std::string, SettingValues>;

/// A person who edits the file may well write 24 for "24".
StoredGroups groupsFromJson(const Json &json)
{
    StoredGroups groups;
    for (const auto &[group, values] : json.get_ref<const Json::object_t &>()) {
        for (const auto &[key, value] : values.get_ref<const Json::object_t &>())
            groups[group][key] = value.is_string() ? value.get<std::string>() : value.dump();
    }
    return groups;
}

Json recordToJson(const Record &record)
{
    Json summaries = Json::array();
    for (const ResultSummary &summary : record.summaries)
        summaries.push_back({{"kind", summary.kind},
                             {"name", summary.name},
                             {"inputs", summary.fingerprint},
                             {"figures", summary.figures ? *summary.figures : Json::object()}});
    return {{"previewsSeen", record.previewsSeen},
            {"suggestionsSeen", record.suggestionsSeen},
            {"sealedLooks", record.sealedLooks},
            {"results", std::move(summaries)}};
}

Record recordFromJson(const Json &json)
{
    Record record;
    record.previewsSeen = std::clamp(json.value("previewsSeen", 0), 0, 1'000'000'000);
    record.suggestionsSeen = json.value("suggestionsSeen", false);
    record.sealedLooks = json.value("sealedLooks", record.sealedLooks);
    for (const Json &summary : json.value("results", Json::array()))
        record.summaries.push_back({summary.at("kind"), summary.at("name"), summary.at("inputs"),
                                    std::make_shared<Json>(summary.at("figures"))});
    return record;
}

Json sealRecordToJson(const SealRecord &record)
{
    Json json = Json::object();
    for (const SealRecord::SketchedColumn &column : record.columns)
        json["columns"].push_back({column.name, column.index});
    for (const SealRecord::Locks &locks : record.locks)
        json["locks"].push_back({locks.runLength, locks.hex});
    if (!record.rows.empty())
        json["rows"] = record.rows;
    if (record.drawIgnoresCopies)
        json["drawIgnoresCopies"] = true;
    return json;
}

SealRecord sealRecordFromJson(const Json &json)
{
    SealRecord record{.rows = json.value("rows", ""),
                      .drawIgnoresCopies = json.value("drawIgnoresCopies", false)};
    for (const Json &column : json.value("columns", Json::array()))
        record.columns.push_back({column.at(0), column.at(1)});
    for (const Json &locks : json.value("locks", Json::array()))
        record.locks.push_back({locks.at(0), locks.at(1)});
    return record;
}

Result<Project> projectFromJson(const Json &json, const Path &folder)
{
    Project project;
    project.title = json.value("title", "");
    project.about = json.value("about", "");
    project.data = dataSourceFromJson(json.at("data"), folder);
    project.dataHash = json.value("dataHash", "");
    project.dataColumns = json.value("dataColumns", std::vector<std::string>());
    project.roles = rolesFromJson(json.at("roles"));
    if (const Json seal = json.value("seal", Json()); !seal.is_null())
        project.seal = Seed{seal.get<std::uint64_t>()};
    project.sealRecord = sealRecordFromJson(json.value("sealRecord", Json::object()));
    project.seed.value = json.value("seed", project.seed.value);
    HUNCH_TRY(project.knowledge, knowledgeFromJson(json.at("knowledge")));
    project.shaping = json.value("shaping", Shaping());
    project.settings = groupsFromJson(json.value("settings", Json::object()));
    if (json.contains("testFile"))
        project.testFileReading = dataSourceFromJson(json.at("testFile"), folder).options;
    for (const Json &experiment : json.value("experiments", Json::array()))
        project.experiments.push_back(
            {experiment.at("title"), experiment.at("kind"), groupsFromJson(experiment.at("settings"))});
    project.dismissedHints = json.value("dismissedHints", project.dismissedHints);
    project.report = json.value("report", ReportPlan());
    return project;
}

/// With links resolved, so that a path through ".." leads where it says.
Path folderOfProject(const Path &file)
{
    std::error_code ignored;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored).parent_path();
}

} // namespace

std::string projectText(const Project &project, const Record &record, const Path &folder)
{
    Json experiments = Json::array();
    for (const Experiment &experiment : project.experiments)
        experiments.push_back(
            {{"title", experiment.title}, {"kind", experiment.kind}, {"settings", experiment.settings}});
    return readableJson({{"format", projectFormat},
                         {"version", projectFormatVersion},
                         {"title", project.title},
                         {"about", project.about},
                         {"data", toJson(project.data, folder)},
                         {"dataHash", project.dataHash},
                         {"dataColumns", project.dataColumns},
                         {"roles", toJson(project.roles)},
                         {"seal", project.seal ? Json(project.seal->value) : Json()},
                         {"seed", project.seed.value},
                         {"shaping", project.shaping},
                         {"knowledge", toJson(project.knowledge)},
                         {"settings", project.settings},
                         {"testFile", toJson(DataSource{{}, project.testFileReading}, folder)},
                         {"experiments", std::move(experiments)},
                         {"dismissedHints", project.dismissedHints},
                         {"report", project.report},
                         {"record", recordToJson(record)},
                         {"sealRecord", sealRecordToJson(project.sealRecord)}});
}

Result<ProjectFile> parseProject(std::string_view text, const Path &folder)
{
    HUNCH_TRY(Json json, parseJson(text));
    HUNCH_TRY(const int version, checkFormat(json, projectFormat, projectFormatVersion));
    return readingJson([&]() -> Result<ProjectFile> {
        json = migratedProject(std::move(json), version);
        HUNCH_TRY(Project project, projectFromJson(json, folder));
        return ProjectFile{std::move(project), recordFromJson(json.value("record", Json::object()))};
    });
}

Result<ProjectFile> readProject(const Path &file)
{
    HUNCH_TRY(const std::string bytes, readBytes(file, largestProjectBytes));
    auto read = decodeText(bytes).and_then(
        [&](const std::string &text) { return parseProject(text, folderOfProject(file)); });
    if (!read)
        return failAt(file.string(), read.error());
    read->onDisk = Fingerprint().add(bytes);
    return read;
}

Result<Fingerprint> writeProject(const Path &file, const Project &project, const Record &record)
{
    const std::string text = projectText(project, record, folderOfProject(file));
    if (text.size() > largestProjectBytes)
        return fail("{} would pass the limit of {} MB for a project.", file.string(),
                    largestProjectBytes >> 20);
    HUNCH_CHECK(writeFile(file, text));
    return Fingerprint().add(text);
}

} // namespace hunch
