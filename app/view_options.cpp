#include "app/view_options.h"

#include "app/data_options.h"
#include "app/figure_option.h"
#include "app/output_guard.h"
#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/figure/table_text.h"
#include "core/project/project_file.h"
#include "core/workflow/compare/kept_runs.h"

namespace hunch {
namespace {

Result<> checkTableType(const Path &target)
{
    const std::vector<std::string> types{"csv", "tsv", "xlsx", "md", "tex"};
    if (!findName(types, fileType(target)))
        return failUsage("--table writes {} files, not \"{}\".", listInWords(types), target.string());
    return {};
}

} // namespace

std::vector<Option> withViewOptions(std::vector<Option> own)
{
    own.insert(own.begin(),
               {{"--learners", "ID,ID", "The learners; settings of their own follow colons, as in knn:k=5"},
                {"--repeats", "R", "How often to split the cases afresh"}});
    own.insert(own.end(), {{"--table", "FILE", "Write the table as csv, tsv, xlsx, md or tex"},
                           {"--keep", "NAME", "Keep this run's summary in the project, under a name"},
                           {"--overlay", "NAME", "Show a kept run beside this one", Arity::Many}});
    return withFigureOptions(withProjectOptions(std::move(own)));
}

Result<> checkViewOptions(const Invocation &call, const OpenedProject &opened)
{
    HUNCH_CHECK(checkFigureOptions(call));
    if (call.has("--table"))
        HUNCH_CHECK(checkTableType(call.text("--table")));
    // A recipe lists the runs that it overlays a line each.
    if (call.has("--keep") && splitList(call.text("--keep"), '\n') != call.texts("--keep"))
        return failUsage("--keep needs a name for the run, on one line and with no space at either end.");
    const std::vector<std::string> kept = keptRunNames(opened.results->record());
    for (const std::string &name : call.texts("--overlay")) {
        if (std::ranges::count(kept, name) == 0)
            return failUsage("The project has kept no run \"{}\". It has {}.", name,
                             kept.empty() ? "none" : listInWords(kept));
    }
    return {};
}

Result<Exhibit> viewAsked(const Invocation &call, const std::string &id, const ComparisonSources &sources,
                          const OpenedProject &opened)
{
    const FigureRecipe recipe{
        id, {{"overlay", joinList(call.texts("--overlay"), "\n")}, {"learner", call.text("--view-learner")}}};
    HUNCH_TRY(Exhibit exhibit, comparisonExhibit(recipe, sources, opened.study, opened.results->record()));
    if (auto *figure = std::get_if<Figure>(&exhibit))
        *figure = styled(*figure, styleOf(opened.study.project.report, recipe));
    return exhibit;
}

Result<Project> withTestFileOptions(Project project, const Invocation &call)
{
    HUNCH_TRY(const DataSource test, dataSourceArgument(call.within("--test-file-"), {}));
    if (call.has("--test-file") || test.options != ReadOptions())
        project.testFileReading = test.options;
    if (call.has("--test-file"))
        project.settings["compare"]["test-file"] = testFileSetting(project, call.text("--test-file"));
    return project;
}

Json viewOutput(const Table &table)
{
    Json json{{"title", table.title},
              {"caption", table.caption},
              {"header", table.header},
              {"rows", Json::array()}};
    for (const std::vector<Cell> &row : table.rows) {
        Json &cells = json["rows"].emplace_back(Json::array());
        for (const Cell &cell : row)
            cells.push_back(cell.number && !cell.interval ? Json(*cell.number) : Json(cell.text));
    }
    return json;
}

Result<> writeViewsIfAsked(const Invocation &call, const Table &table, const Figure &figure)
{
    if (call.has("--table")) {
        HUNCH_CHECK(checkReplacesResults(call, call.text("--table"), table));
        HUNCH_CHECK(writeTableFile(call.text("--table"), table));
    }
    return writeFigureIfAsked(call, figure);
}

Result<> changeSavedRecord(const Invocation &call, const std::function<Result<>(ResultStore &)> &change)
{
    HUNCH_TRY(const ProjectFile file, readProject(call.text("PROJECT")));
    ResultStore saved(file.record);
    HUNCH_CHECK(change(saved));
    // Cases whose score is on record must stay the sealed ones.
    const bool isUndrawn = file.project.seal && file.project.sealRecord.rows.empty();
    const Project project = isUndrawn ? loadStudy(file.project, call.task()).project : file.project;
    HUNCH_CHECK(writeProject(call.text("PROJECT"), project, saved.record()));
    return {};
}

} // namespace hunch
