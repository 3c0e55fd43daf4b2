#include "core/workflow/new_project.h"

#include "core/cases/screening/screening.h"
#include "core/workflow/data/column_vetting.h"
#include "core/workflow/equations/cases_to_come.h"

namespace hunch {
namespace {

/// An author without a list gets the importances of their first source that ranks features.
void addFirstImportances(Knowledge &knowledge, const Schema &schema, Notices &notices, const Task &task)
{
    std::set<std::string> ranked;
    for (const KnowledgeSource &source : std::vector(knowledge.sources())) {
        const KnowledgeKind &kind = source.kind();
        if (source.holds<Importances>())
            ranked.insert(source.author);
        if (!kind.facts.ranksAs || !ranked.insert(source.author).second)
            continue;
        if (const Result<Importances> importances = kind.importances(source, schema, task))
            knowledge.put(KnowledgeSource(*importances, source.author));
        else
            notices.push_back(
                fmt::format("The {} sets no importances. {}", kind.facts.id, importances.error().message));
    }
}

Result<> addKnowledgeOfCases(Study &study, const KnowledgeFiles &files, Notices &notices, const Task &task)
{
    Knowledge &knowledge = study.project.knowledge;
    // Importances come last, since they may speak of values that only another source names.
    for (auto kind = knowledgeKinds().rbegin(); kind != knowledgeKinds().rend(); ++kind) {
        for (const KnowledgeFile &file : files) {
            if (file.kind != *kind || file.kind->facts.standsAlone)
                continue;
            HUNCH_TRY(KnowledgeSource source, file.kind->read(file, study.schema(), notices));
            knowledge.put(std::move(source));
            HUNCH_TRY(study, reviseStudy(study, study.project, task));
        }
    }
    for (const KnowledgeSource &source : knowledge.sources())
        std::ranges::move(source.kind().misfits(source, study.openCases()), std::back_inserter(notices));
    addFirstImportances(knowledge, study.schema(), notices, task);
    return {};
}

} // namespace

Result<Study> newStudy(Project project, std::shared_ptr<const Dataset> dataset, const KnowledgeFiles &files,
                       Sealing sealing, Notices &notices, const Task &task)
{
    const bool hasData = !project.data.files.empty() && (!dataset || dataset->rowCount > 0);
    for (const KnowledgeFile &file : files) {
        if (!file.kind->facts.standsAlone)
            continue;
        HUNCH_TRY(KnowledgeSource source, file.kind->read(file, {}, notices));
        project.knowledge.put(std::move(source));
    }
    if (!files.empty())
        project.knowledge.editedAuthor = files.front().author;
    if (project.title.empty() && (hasData || !files.empty()))
        project.title = (hasData ? project.data.files.front().path : files.front().path).stem().string();
    if (hasData) {
        if (!dataset) {
            HUNCH_TRY(Dataset read, readDataset(project.data, task));
            dataset = std::make_shared<Dataset>(std::move(read));
        }
        HUNCH_TRY(dataset, shapeTable(dataset, project.shaping, project.data.options.orders));
        std::set<std::string> trusted = namesInKnowledge(project.knowledge);
        for (const KnowledgeFile &file : files)
            file.kind->nameColumnsInFile(file, trusted, task);
        project.roles = screenColumnsAfresh(*dataset, project.roles, trusted);
    }
    project.roles = withHorizonOfEquation(std::move(project.roles), project.knowledge);
    Study study = loadStudy(std::move(project), task, hasData ? std::move(dataset) : nullptr);
    if (!hasData) {
        const auto needsData = [](const KnowledgeFile &file) { return !file.kind->facts.standsAlone; };
        if (std::ranges::any_of(files, needsData) || sealing == Sealing::Yes)
            return failUsage("Rules, importances and a seal need data.");
        return study;
    }
    HUNCH_CHECK(study.hasCases());
    // Only the first load says which positive class and horizon it took.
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

} // namespace hunch
