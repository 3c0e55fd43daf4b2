#include "core/workflow/study.h"

#include "core/base/text.h"
#include "core/cases/outcomes/classes/classes.h"
#include "core/cases/outcomes/outcome_choice.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/cases/screening/copies.h"
#include "core/cases/screening/screening.h"
#include "core/cases/small_groups.h"
#include "core/knowledge/importances/directions.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/knowledge/named_values.h"
#include "core/workflow/data/column_vetting.h"
#include "core/workflow/data/sealing.h"
#include "core/workflow/equations/cases_to_come.h"

#include <algorithm>

namespace hunch {
namespace {

/// Only the states that a reader would take for missing matter, so most edits of a network change nothing
/// here.
DeclaredStates statesSpelledAsMissing(const Knowledge &knowledge)
{
    DeclaredStates states;
    for (const KnowledgeSource &source : knowledge.sources())
        source.kind().declareStates(source, states);
    return states;
}

/// The cases among which the seal is drawn: those of all rows, so that choosing rows moves none across it.
Result<Cases> casesOfAllRows(const StudyData &data, const Project &project)
{
    Shaping shaping = project.shaping;
    shaping.keepRows.clear();
    HUNCH_TRY(const auto table, shapeTable(data.dataset, shaping, project.data.options.orders));
    Notices ignored;
    HUNCH_TRY(const Cases cases,
              makeCases(*table, project.roles, ignored, statesSpelledAsMissing(project.knowledge)));
    return project.sealRecord.drawIgnoresCopies ? cases : withCopiesGrouped(cases, ignored);
}

Result<> makeStudyCases(StudyData &data, Project &project)
{
    data.notices = data.dataset->notices;
    data.changedOnDisk = !project.dataHash.empty() && project.dataHash != data.dataset->hash.text();
    if (project.roles.outcome.empty()) {
        data.problem = Error{"No column is the outcome yet. Choose one on the Data page."};
        return {};
    }
    data.named = namedValues(project.knowledge, *data.dataset);
    data.unseen = unseenValues(project.knowledge, *data.dataset);
    HUNCH_TRY(const Cases cases, makeCases(*data.dataset, project.roles, data.notices,
                                           statesSpelledAsMissing(project.knowledge), data.unseen));
    data.all = withCopiesGrouped(cases, data.notices);
    if (project.roles.hidesSmallGroups)
        data.all =
            withRareOperandsPooled(withRareValuesPooled(data.all, data.named, data.notices), *data.dataset);
    const bool hasSeal = project.seal || !project.sealRecord.rows.empty();
    const bool differs =
        hasSeal && (project.sealRecord.drawIgnoresCopies || !project.shaping.keepRows.empty());
    HUNCH_TRY(const Cases whole, differs ? casesOfAllRows(data, project) : data.all);
    applySeal(data, project, whole);
    data.fingerprint = data.all.fingerprint().add(data.sealed.sourceRows());
    addShaping(data.fingerprint, project.shaping);
    return {};
}

/// Leaves `data` as far as it got, so that a table whose outcome is gone can still be shown.
Result<> fillStudyData(StudyData &data, Project &project, const Task &task, bool screensAfresh = false)
{
    if (project.data.files.empty()) {
        data.problem = Error{"This project has no data yet. Add some on the Data page."};
        return {};
    }
    if (!data.dataset) {
        DataSource source = project.data;
        source.options.allowsNoCases = restsOnEquations(project);
        HUNCH_TRY(Dataset dataset, readDataset(source, task));
        if (dataset.rowCount == 0) {
            data.headerAlone = dataset.columnNames();
            return fail("{} has a header but no cases yet.", source.files.front().path.filename().string());
        }
        // Its first cases have come.
        screensAfresh |= source.options.allowsNoCases && !project.roles.screened;
        data.dataset = std::make_shared<Dataset>(std::move(dataset));
    }
    HUNCH_TRY(data.dataset, shapeTable(data.dataset, project.shaping, project.data.options.orders));
    vetChangedColumns(project, *data.dataset);
    if (screensAfresh)
        project.roles =
            screenColumnsAfresh(*data.dataset, project.roles, namesInKnowledge(project.knowledge));
    return makeStudyCases(data, project);
}

/// Those that are pooled, or would be if nothing named them.
DeclaredStates rareAmong(const DeclaredStates &named, const Cases &cases)
{
    DeclaredStates rare;
    for (const auto &[column, values] : named) {
        const std::optional<int> feature = cases.schema().findFeature(column);
        if (!feature || !cases.schema().features[*feature].isCategory())
            continue;
        const std::vector<bool> isRare = rareValues(cases, *feature);
        for (const std::string &value : values) {
            if (const auto index = findName(cases.schema().features[*feature].values, value);
                !index || isRare[*index])
                rare[column].push_back(value);
        }
    }
    return rare;
}

/// So that later changes of the data are noticed, and do not turn the knowledge round by making another class
/// the rarer.
void pinToData(Project &project, const StudyData &data)
{
    if (data.dataset && (project.dataHash.empty() || project.dataHash == data.dataset->hash.text())) {
        project.dataHash = data.dataset->hash.text();
        project.dataColumns = tableAsRead(data.dataset)->columnNames();
    }
    if (data.problem)
        return;
    const Schema &schema = data.all.schema();
    const auto *survival = schema.kind.as<SurvivalOutcome>();
    if (survival)
        project.roles.horizon = survival->horizon;
    if (project.roles.positive.empty()) {
        project.roles.positiveIsGuess =
            survival
                ? outcomeValuesOf(*data.dataset, project.roles).value_or(OutcomeValues()).positive.isGuess
                : suggestPositive({schema.classes, data.all.classCounts()}, project.roles.classLabels)
                      .isGuess;
        project.roles.positive = schema.classes[schema.positive];
    }
    if (std::ranges::any_of(*project.knowledge.edited<Importances>(),
                            [](const auto &entry) { return entry.second.ofLastValue; }))
        project.knowledge.setEdited(withLastValuesNamed(*project.knowledge.edited<Importances>(), schema));
}

} // namespace

Result<> Study::hasCases() const
{
    if (data->problem)
        return Failure(*data->problem);
    return data->open.size() > 0 ? Result<>() : fail("This project has no cases with an outcome.");
}

Fingerprint Study::fingerprint() const
{
    return project.knowledge.fingerprint().add(data->fingerprint).add(project.seed.value);
}

Study loadStudy(Project project, const Task &task, std::shared_ptr<const Dataset> dataset)
{
    auto data = std::make_shared<StudyData>();
    data->dataset = std::move(dataset);
    if (const Result<> filled = fillStudyData(*data, project, task); !filled)
        data->problem = filled.error();
    pinToData(project, *data);
    return {std::move(project), std::move(data)};
}

bool changesCases(const Project &before, const Project &after)
{
    return before.data != after.data || before.roles != after.roles || before.seal != after.seal ||
           before.dataHash != after.dataHash || before.shaping != after.shaping ||
           (before.knowledge != after.knowledge && !after.data.files.empty() &&
            statesSpelledAsMissing(before.knowledge) != statesSpelledAsMissing(after.knowledge));
}

bool namesOtherValues(const Knowledge &knowledge, const StudyData &data)
{
    if (data.problem || !data.dataset)
        return false;
    const DeclaredStates named = namedValues(knowledge, *data.dataset);
    return named != data.named && (unseenValues(knowledge, *data.dataset) != data.unseen ||
                                   rareAmong(named, data.all) != rareAmong(data.named, data.all));
}

Result<Study> reviseStudy(const Study &study, Project edited, const Task &task)
{
    if (!changesCases(study.project, edited) && !namesOtherValues(edited.knowledge, *study.data))
        return Study{std::move(edited), study.data};
    auto data = std::make_shared<StudyData>();
    if (edited.data.files != study.project.data.files)
        edited.dataHash.clear();
    if (edited.data == study.project.data && !edited.dataHash.empty())
        data->dataset = study.data->dataset;
    // The import dialog may hand over roles that have not been screened.
    const bool screensAfresh = edited.roles.outcome != study.project.roles.outcome ||
                               edited.roles.kind != study.project.roles.kind ||
                               edited.roles.time != study.project.roles.time ||
                               (study.project.roles.screened && !edited.roles.screened);
    if (const Result<> filled = fillStudyData(*data, edited, task, screensAfresh); !filled) {
        // A study that already has no cases may take several edits to mend.
        if (!study.data->problem || !data->dataset)
            return Failure(filled.error());
        data->problem = filled.error();
    }
    pinToData(edited, *data);
    return Study{std::move(edited), std::move(data)};
}

Result<Study> reloadStudy(const Study &study, const Task &task)
{
    Project project = study.project;
    project.dataHash.clear();
    Study reloaded = loadStudy(std::move(project), task);
    if (!reloaded.data->dataset)
        return Failure(*reloaded.data->problem);
    return reloaded;
}

} // namespace hunch
