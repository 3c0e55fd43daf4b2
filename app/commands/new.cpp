#include "app/author_options.h"
#include "app/data_options.h"
#include "app/project_options.h"
#include "app/shaping_options.h"
#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/learning/prevalence.h"
#include "core/project/project_file.h"
#include "core/workflow/equations/cases_to_come.h"
#include "core/workflow/model/project_model.h"
#include "core/workflow/new_project.h"
#include "core/workflow/training.h"

namespace hunch {
namespace {

Result<> checkProjectTarget(const Invocation &call, const Path &file)
{
    HUNCH_CHECK(checkEnding(file, {"hunch", "json"}));
    std::error_code ignored;
    if (!std::filesystem::exists(file, ignored))
        return {};
    if (!call.has("--force"))
        return fail("{} already exists. Add --force to replace it.", file.string());
    if (fileType(file) != "hunch" && !readProject(file))
        return fail("{} is not a project, so it is not replaced. Give the new project a name of its own.",
                    file.string());
    return {};
}

void printNewProject(const Invocation &call, const Path &file, const Study &study)
{
    const Schema &schema = study.schema();
    const StudyData &data = *study.data;
    const auto *survival = schema.kind.as<SurvivalOutcome>();
    if (call.wantsJson()) {
        call.printJson(
            {{"project", file.string()},
             {"cases", data.all.size()},
             {"sealed", data.sealed.size()},
             {"features", schema.featureCount()},
             {"outcome", schema.kind->id},
             {"horizon", survival ? Json(survival->horizon) : Json()},
             {"classes", schema.classes},
             {"positive", schema.classes.empty() ? Json() : Json(schema.classes[schema.positive])}});
    } else if (restsOnEquations(study.project)) {
        call.print(fmt::format("{}: no cases yet, so it predicts by its equation.\n", file.string()));
    } else if (data.problem) {
        call.print(fmt::format("{}: a network of {}.\n", file.string(),
                               counted(study.project.knowledge.pooled<Network>()->nodeCount(), "node")));
    } else {
        call.print(fmt::format(
            "{}: {}{}, {}; the outcome {} {}.\n", file.string(), counted(data.all.size(), "case"),
            data.sealed.size() > 0 ? fmt::format(" ({} sealed)", data.sealed.size()) : "",
            counted(schema.featureCount(), "feature"), schema.outcome,
            schema.kind->givesProbabilities
                ? "has the classes " + listInWords(schema.classLabels)
                : fmt::format("is {} ({})", schema.kind->words, schema.kind->casesInWords(data.open))));
    }
}

/// Nothing can be looked up yet, so names are taken as they are typed.
Result<Roles> rolesWithoutCases(const Invocation &call)
{
    Roles roles{
        .outcome = call.text("--target"), .positive = call.text("--positive"), .time = call.text("--time")};
    if (call.has("--time") || call.has("--outcome"))
        roles.kind = call.has("--time") ? "survival" : call.text("--outcome");
    HUNCH_CHECK(Outcome::named(roles.kind));
    if (call.has("--horizon")) {
        roles.horizon = parseNumber(call.text("--horizon"));
        if (roles.horizon.value_or(0) <= 0)
            return failUsage("--horizon takes a time above 0.");
    }
    return roles;
}

Result<> runNew(const Invocation &call)
{
    const Path file = call.text("PROJECT");
    if (!call.has("--data") && !call.has("--network") && !call.has("--equation"))
        return failUsage("Give --data, or --network or --equation for a project that has no cases yet.");
    HUNCH_CHECK(checkProjectTarget(call, file));
    HUNCH_TRY(Project project,
              withSetOptions({.title = call.text("--title"), .about = call.text("--about")}, call));
    if (call.has("--learner")) {
        HUNCH_TRY(project, withProjectLearner(std::move(project), call.text("--learner")));
    }
    if (call.has("--threshold")) {
        HUNCH_TRY(project,
                  withSetting(std::move(project), "predict", thresholdParameter(), call.text("--threshold")));
    }
    std::shared_ptr<const Dataset> dataset;
    if (call.has("--data")) {
        HUNCH_TRY(project.data, dataSourceArgument(call, "--data"));
        DataSource source = project.data;
        source.options.allowsNoCases = call.has("--equation");
        HUNCH_TRY(Dataset table, readDataset(source, call.task()));
        HUNCH_TRY(dataset, shapedByOptions(call, std::move(table), project.data.options.orders));
        HUNCH_CHECK(checkOrders(*dataset, project.data.options));
        project.shaping = dataset->shaped ? dataset->shaped->shaping : Shaping();
    }
    const bool hasCases = dataset && dataset->rowCount > 0;
    HUNCH_TRY(project.roles, hasCases ? rolesArgument(call, *dataset) : rolesWithoutCases(call));
    KnowledgeFiles files;
    for (const KnowledgeKind *kind : knowledgeKinds()) {
        const std::string &option = kind->facts.option;
        HUNCH_TRY(const DataSource reading, dataSourceArgument(call.within(option + "-"), {}));
        HUNCH_TRY(const KnowledgeFiles own, knowledgeFilesArgument(call, *kind, reading.options));
        files.insert(files.end(), own.begin(), own.end());
    }
    Notices notices;
    const Result<Study> study =
        newStudy(std::move(project), dataset, files, call.has("--seal") ? Sealing::Yes : Sealing::No, notices,
                 call.task());
    call.notify(notices);
    HUNCH_CHECK(study);
    if (dataset || call.has("--equation"))
        HUNCH_CHECK(checkFinalModel(*study));
    HUNCH_CHECK(checkProjectModel(*study));
    HUNCH_CHECK(call.task().proceed());
    HUNCH_CHECK(writeProject(file, study->project));
    printNewProject(call, file, *study);
    return {};
}

std::vector<Option> withKnowledgeOptions(std::vector<Option> own)
{
    auto place = std::ranges::find(own, "--data", &Option::name);
    for (const KnowledgeKind *kind : knowledgeKinds())
        place =
            own.insert(place + 1, {kind->facts.option, "[AUTHOR=]FILE", kind->facts.optionHelp, Arity::Many});
    return own;
}

} // namespace

Command newCommand()
{
    return {
        "new", "Make a project from data and knowledge",
        withDataOptionsOf(
            "--importance",
            withDataOptions(withShapingOptions(withRoleOptions(withKnowledgeOptions(
                {{.name = "PROJECT", .help = "The .hunch file to write", .required = true},
                 {"--data", "DATA...", "A table, or CLASS=FILE for each class", Arity::Many},
                 {"--rules-encoding", "NAME", "The rule file's encoding, such as windows-1252"},
                 {"--equation-encoding", "NAME", "The equation file's encoding"},
                 {"--network-encoding", "NAME", "The network file's encoding"},
                 {"--seal", "", "Keep a quarter of the cases from every preview and comparison", Arity::Flag},
                 {"--learner", "ID", "The learner of the project's model"},
                 {"--threshold", "P", "The risk from which its model calls a case positive"},
                 {"--title", "TEXT", "The project's title"},
                 {"--about", "TEXT", "A few lines on the project"},
                 setOption(),
                 {"--force", "", "Replace an existing project", Arity::Flag}}))))),
        runNew};
}

} // namespace hunch
