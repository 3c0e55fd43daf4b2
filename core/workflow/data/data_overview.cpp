#include "core/workflow/data/data_overview.h"

#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/cases/outcomes/outcome_choice.h"
#include "core/workflow/analyses.h"
#include "core/workflow/data/sequence_logo.h"
#include "core/workflow/outcomes/outcome_figures.h"

#include <algorithm>

namespace hunch {
namespace {

std::vector<int> unsealedRows(const StudyData &data)
{
    std::vector<int> rows = indicesBelow(data.dataset->rowCount);
    for (const int row : data.sealedRows)
        rows[row] = -1;
    std::erase(rows, -1);
    return rows;
}

} // namespace

Result<DataOverview> overviewOfData(const Study &study, const Task &task)
{
    const StudyData &data = *study.data;
    const Dataset &dataset = *data.dataset;
    DataOverview overview{.data = study.data,
                          .roles = study.project.roles,
                          .options = study.project.data.options,
                          .rows = unsealedRows(data),
                          .summaries = std::vector<ColumnSummary>(dataset.columns.size()),
                          .columnRoles = columnRoles(dataset, study.project.roles)};
    HUNCH_CHECK(parallelTry(int(dataset.columns.size()), [&](int column) {
        overview.summaries[column] = summariseColumn(dataset.columns[column], overview.rows);
        return task.proceed();
    }));
    if (data.problem) {
        // Without cases it is not known which rows are sealed.
        if (study.project.seal)
            overview.rows.clear();
        overview.classes = outcomeValuesOf(dataset, overview.roles).value_or(OutcomeValues()).classes;
        return overview;
    }
    overview.classes = {study.schema().classes, data.open.classCounts()};
    if (study.schema().kind.offers("outcome")) {
        overview.outcome = {outcomeFigure(data.open), outcomeTable(data.open)};
        // The column's own values, of which a number has none and an event may have more than two.
        Classes &own = overview.classes =
            outcomeValuesOf(dataset, overview.roles).value_or(OutcomeValues()).classes;
        for (const int row : data.sealedRows) {
            if (!own.ofRow.empty() && own.ofRow[row] >= 0)
                --own.counts[own.ofRow[row]];
        }
    }
    for (const std::string &column : sequenceColumnsOf(study.schema()))
        overview.logos.emplace_back(column, sequenceLogos(data.open, column));
    return overview;
}

std::set<int> sealedLines(const StudyData &data)
{
    std::set<int> lines;
    for (const int row : data.sealedRows)
        lines.insert(data.dataset->lines[row]);
    return lines;
}

void addDataRecipes(Recipes &recipes)
{
    recipes["sequence-logo"] = [](const RecipeRequest &request) -> Result<Exhibit> {
        HUNCH_CHECK(request.study.hasCases());
        HUNCH_TRY(const int outcome,
                  findClass(request.study.schema().classes, {}, request.argument("class")));
        std::vector<Figure> logos = sequenceLogos(request.study.openCases(), request.argument("column"));
        if (logos.empty())
            return fail("No input is a sequence called \"{}\".", request.argument("column"));
        return std::move(logos[outcome]);
    };
}

} // namespace hunch
