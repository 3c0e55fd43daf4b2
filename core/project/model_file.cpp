#include "core/project/model_file.h"

#include "core/base/files.h"
#include "core/base/json_keys.h"
#include "core/base/version.h"
#include "core/cases/data_json.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/learners/catalogue.h"
#include "core/project/migration.h"

namespace hunch {

HUNCH_JSON_KEYS(ModelCard, JsonKey("title", &T::title), JsonKey("intendedUse", &T::intendedUse),
                JsonKey("threshold", &T::threshold), JsonKey("prevalence", &T::prevalence),
                JsonKey("validation", &T::validation))

namespace {

constexpr std::string_view modelFormat = "Hunch model";

Result<Model> modelFromJson(const Json &json)
{
    Model model;
    const std::string id = json.at("learner");
    HUNCH_TRY(model.choice, chooseLearner(id, {{id.substr(0, id.find(':')), json.at("settings")}}));
    HUNCH_TRY(Schema schema, schemaFromJson(json.at("schema")));
    model.schema = std::make_shared<Schema>(std::move(schema));

    if (std::ranges::count(model.choice.learner->outcomes, model.schema->kind->id) == 0)
        return fail("The file is damaged: its learner cannot predict {}.", model.schema->kind->words);

    const Json &training = json.at("training");
    model.trainingCases = training.at("cases");
    model.classCounts = training.at("classCounts").get<std::vector<int>>();
    for (const Json &range : training.at("ranges"))
        model.ranges.push_back(range.is_null() ? ValueRange() : ValueRange{range.at(0), range.at(1)});
    if (std::ssize(model.classCounts) != model.schema->classCount() ||
        std::ssize(model.ranges) != model.schema->featureCount())
        return fail("The file is damaged: its summary of the training cases does not fit its features.");

    HUNCH_TRY(Imputer blanks, Imputer::fromJson(json.at("blanks"), *model.schema));
    model.blanks = std::make_shared<Imputer>(std::move(blanks));
    model.averaging = json.at("averaging") == "random" ? BlankAveraging::Random : BlankAveraging::Stratified;
    model.trust = std::clamp(json.at("trust").get<double>(), 0.0, 1.0);
    model.card = json.value("card", ModelCard());
    const double threshold = model.card.threshold.value_or(0);
    const double prevalence = model.card.prevalence.value_or(0.5);
    if (threshold < 0 || threshold > 1 || prevalence <= 0 || prevalence >= 1)
        return fail("The file is damaged: its threshold or prevalence is not between 0 and 1.");
    HUNCH_TRY(model.predictor, model.choice.learner->load(json.at("model"), *model.schema));
    return model;
}

} // namespace

std::string modelText(const Model &model)
{
    Json ranges = Json::array();
    for (const ValueRange &range : model.ranges)
        ranges.push_back(range.isEmpty() ? Json() : Json{range.least, range.greatest});
    return readableJson({{"format", modelFormat},
                         {"version", modelFormatVersion},
                         {"savedBy", fmt::format("Hunch {}", programVersion())},
                         {"learner", model.choice.id},
                         {"settings", model.choice.settings.values()},
                         {"card", model.card},
                         {"schema", toJson(*model.schema)},
                         {"training",
                          {{"cases", model.trainingCases},
                           {"classCounts", model.classCounts},
                           {"ranges", std::move(ranges)}}},
                         {"blanks", model.blanks->toJson()},
                         {"averaging", model.averaging == BlankAveraging::Random ? "random" : "stratified"},
                         {"trust", model.trust},
                         {"model", model.predictor->save()}});
}

Result<Model> parseModel(std::string_view text)
{
    HUNCH_TRY(Json json, parseJson(text));
    HUNCH_TRY(const int version, checkFormat(json, modelFormat, modelFormatVersion));
    auto model = readingJson([&] { return modelFromJson(migratedModel(std::move(json), version)); });
    if (!model)
        model.error().kind = ErrorKind::BadInput;
    return model;
}

std::string storedCasesWarning(const LearnerChoice &choice)
{
    return fmt::format(
        "A model of {} consists of training cases, so its file holds their values. Share it only "
        "where you could share the data.",
        choice.title);
}

Result<> checkModelEnding(const Path &file)
{
    return checkEnding(file, {"hunch-model", "json"});
}

Result<> writeModel(const Model &model, const Path &file)
{
    HUNCH_CHECK(checkModelEnding(file));
    return writeFile(file, modelText(model));
}

Result<Model> readModel(const Path &file)
{
    HUNCH_TRY(const std::string text, readText(file));
    auto model = parseModel(text);
    if (!model)
        return failAt(file.string(), model.error());
    return model;
}

} // namespace hunch
