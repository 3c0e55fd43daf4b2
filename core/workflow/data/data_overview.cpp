#include "core/workflow/data/data_overview.h"

#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/workflow/analyses.h"
#include "core/workflow/data/sequence_logo.h"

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
        if (const Result<int> outcome = dataset.findColumn(overview.roles.outcome))
            overview.classes = classesOf(dataset.columns[*outcome]).value_or(Classes());
        return overview;
    }
    overview.classes = {study.schema().classes, data.open.classCounts()};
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
