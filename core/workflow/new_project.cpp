#include "core/workflow/new_project.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/bayesnet/network_files.h"
#include "core/cases/screening/screening.h"
#include "core/knowledge/importance_list.h"
#include "core/knowledge/network_binding.h"
#include "core/knowledge/rules/rule_importances.h"
#include "core/workflow/data/column_vetting.h"

namespace hunch {
namespace {

Result<Importances> firstImportances(const Study &study, const KnowledgeFiles &files, Notices &notices,
                                     const Task &task)
{
    const Knowledge &knowledge = study.project.knowledge;
    const Schema &schema = study.schema();
    if (!files.importance.empty())
        return readImportanceList(files.importance, schema, notices, files.importanceReading);
    if (!knowledge.rules->empty())
        return importancesFromRules(bindRules(*knowledge.rules, schema), schema);
    if (!bindNetwork(*knowledge.network, schema).canPredict())
        return Importances();
    const auto information = informationByFeature(*knowledge.network, schema, task);
    if (!information) {
        notices.push_back("The network sets no importances. " + information.error().message);
        return Importances();
    }
    return rankedImportances(*information, schema, ImportanceSource::Network);
}

Result<> addKnowledgeOfCases(Study &study, const KnowledgeFiles &files, Notices &notices, const Task &task)
{
    Knowledge &knowledge = study.project.knowledge;
    if (!files.rules.empty()) {
        HUNCH_TRY(std::string text, readText(files.rules, files.rulesEncoding, largestRulesBytes));
        if (const auto checked = checkRules(text, study.schema(), notices); !checked)
            return failAt(files.rules.string(), checked.error());
        knowledge.rules = std::make_shared<std::string>(std::move(text));
        HUNCH_TRY(study, reviseStudy(study, study.project, task));
    }
    if (!files.network.empty()) {
        const NetworkBinding binding = bindNetwork(*knowledge.network, study.schema());
        for (const BindingMismatch &mismatch :
             mismatchesWithCases(*knowledge.network, binding, study.openCases()))
            notices.push_back(mismatch.message);
    }
    HUNCH_TRY(Importances importances, firstImportances(study, files, notices, task));
    knowledge.importances = std::make_shared<Importances>(std::move(importances));
    HUNCH_TRY(study, reviseStudy(study, study.project, task));
    return {};
}

/// A file that cannot be read names nothing here; it is refused when its knowledge is taken in.
std::set<std::string> namesInKnowledgeFiles(const Project &project, const KnowledgeFiles &files,
                                            const Task &task)
{
    Knowledge knowledge = project.knowledge;
    if (!files.rules.empty())
        knowledge.rules = std::make_shared<std::string>(
            readText(files.rules, files.rulesEncoding, largestRulesBytes).value_or(""));
    std::set<std::string> names = namesInKnowledge(knowledge);
    if (files.importance.empty())
        return names;
    if (const auto list = readDataset({{{files.importance}}, files.importanceReading}, task)) {
        for (const Column &column : list->columns) {
            for (const std::string &value : column.values)
                names.insert(foldCase(value));
        }
    }
    return names;
}

} // namespace

Result<Study> newStudy(Project project, std::shared_ptr<const Dataset> dataset, const KnowledgeFiles &files,
                       Sealing sealing, Notices &notices, const Task &task)
{
    if (!files.network.empty()) {
        HUNCH_TRY(Network network, readNetwork(files.network, notices, files.networkEncoding));
        project.knowledge.network = std::make_shared<Network>(std::move(network));
    }
    const bool hasData = !project.data.files.empty();
    if (project.title.empty())
        project.title = (hasData ? project.data.files.front().path : files.network).stem().string();
    if (hasData) {
        if (!dataset) {
            HUNCH_TRY(Dataset read, readDataset(project.data, task));
            dataset = std::make_shared<Dataset>(std::move(read));
        }
        HUNCH_TRY(dataset, shapeTable(dataset, project.shaping, project.data.options.orders));
        project.roles =
            screenColumnsAfresh(*dataset, project.roles, namesInKnowledgeFiles(project, files, task));
    }
    Study study = loadStudy(std::move(project), task, std::move(dataset));
    if (!hasData) {
        if (!files.rules.empty() || !files.importance.empty() || sealing == Sealing::Yes)
            return failUsage("Rules, importances and a seal need data.");
        return study;
    }
    HUNCH_CHECK(study.hasCases());
    notices.insert(notices.end(), study.data->notices.begin(), study.data->notices.end());
    if (sealing == Sealing::Yes ||
        (sealing == Sealing::IfEnoughCases && study.data->all.size() >= leastCasesToSeal)) {
        Project sealed = study.project;
        sealed.seal = sealed.seed.child("seal");
        HUNCH_TRY(study, reviseStudy(study, std::move(sealed), task));
    }
    HUNCH_CHECK(addKnowledgeOfCases(study, files, notices, task));
    std::ranges::copy_if(study.data->notices, std::back_inserter(notices),
                         [&](const std::string &notice) { return std::ranges::count(notices, notice) == 0; });
    return study;
}

Notices unusedKnowledge(const Study &study)
{
    if (!study.hasCases())
        return {};
    Notices notices;
    const Knowledge &knowledge = study.project.knowledge;
    for (const RuleProblem &problem : bindRules(*knowledge.rules, study.schema()).problems) {
        if (problem.isError)
            notices.push_back(
                fmt::format("The rule on line {} cannot be used. {}", problem.span.line, problem.message));
    }
    if (const auto unbound = unboundImportances(*knowledge.importances, study.schema()); !unbound.empty())
        notices.push_back(
            fmt::format("No input has the name of these importances: {}.", listInWords(unbound)));
    return notices;
}

} // namespace hunch
