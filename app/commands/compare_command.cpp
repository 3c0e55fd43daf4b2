#include "app/data_options.h"
#include "app/view_options.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/figure/figure_numbers.h"
#include "core/figure/table_text.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/compare/kept_runs.h"
#include "core/workflow/compare/knowledge_weighing.h"

namespace hunch {
namespace {

std::vector<std::string> compareViewIds()
{
    std::vector<std::string> ids = viewIds(compareKind);
    // Those are asked for with --sealed.
    std::erase(ids, "sealed-scores");
    return ids;
}

Json scoreRowOutput(const Scoreboard &board, const ScoreRow &row, Measure tested)
{
    Json json{{"title", row.label.title}};
    for (const Measure measure : board.kind->measures)
        json[std::string(measure->key)] = row.of(measure).estimate.value;
    json["seconds"] = row.secondsPerFold * board.foldsDone;
    for (const Measure measure : board.kind->measures)
        json["intervals"][std::string(measure->key)] = {row.of(measure).estimate.low,
                                                        row.of(measure).estimate.high};
    json["pValues"] = Json::object();
    for (std::size_t other = 0; other < board.rows.size(); ++other) {
        if (const double pValue = row.of(tested).pValues[other]; !std::isnan(pValue))
            json["pValues"][board.rows[other].label.id] = pValue;
    }
    return json;
}

Json scoresOutput(const Scoreboard &board, Measure measure, const Notices &warnings)
{
    Json json{{"verdict", verdictOf(board, measure).sentence()},
              {"protocol", protocolNames()[int(board.protocol.kind)]},
              {"folds", board.protocol.folds},
              {"repeats", board.protocol.repeats},
              {"cases", board.protocol.drawnCases > 0 && !board.protocol.hasOwnTestCases()
                            ? board.protocol.drawnCases
                            : board.caseCount},
              {"positive", board.positiveClass},
              {"measure", measure->key},
              {"method", protocolInWords(board) + " " + testsInWords(board)},
              {"learners", Json::object()},
              {"baselines", Json::object()},
              {"problems", Json::object()},
              {"warnings", warnings}};
    if (const auto *survival = board.kind.as<SurvivalOutcome>())
        json["horizon"] = survival->horizon;
    for (const ScoreRow &row : board.rows) {
        if (!row.problem.empty())
            json["problems"][row.label.id] = row.problem;
        else
            json[row.kind == EntrantKind::Learner ? "learners" : "baselines"][row.label.id] =
                scoreRowOutput(board, row, measure);
    }
    return json;
}

Result<OpenedProject> openForComparing(const Invocation &call)
{
    std::vector<SettingOption> options;
    for (const Parameter &parameter : compareParameters())
        options.push_back({"--" + parameter.key, "compare", parameter.key});
    options.push_back({"--prevalence", "predict", "prevalence"});
    HUNCH_TRY(OpenedProject opened, openProjectArgument(call, options));
    Project &project = opened.study.project;
    HUNCH_TRY(project, withTestFileOptions(std::move(project), call));
    if (call.has("--test-file"))
        project.settings["compare"]["protocol"] = "test-file";
    else if (call.has("--folds") && !call.has("--protocol"))
        project.settings["compare"]["protocol"] = "folds";
    return opened;
}

/// A look is on record before it is shown.
Result<ComparisonSources> lookAtSealedCases(const Invocation &call, const OpenedProject &opened)
{
    HUNCH_TRY(const Scoreboard scores, revealSealedScores(opened.study, *opened.results, call.task()));
    HUNCH_CHECK(changeSavedRecord(
        call, [&](ResultStore &saved) { return recordSealedLook(opened.study, saved, scores); }));
    call.notify({fmt::format("The project now records {} at the sealed cases.",
                             counted(std::ssize(opened.results->record().sealedLooks), "look"))});
    return ComparisonSources{.scores = scores};
}

Result<ComparisonSources> compareOpenCases(const Invocation &call, const OpenedProject &opened)
{
    HUNCH_TRY(const ComparisonPointer result,
              compareAnalysis.run({opened.study, *opened.results, call.task()}));
    call.notify(result->warnings);
    if (call.has("--keep"))
        HUNCH_CHECK(changeSavedRecord(call, [&](ResultStore &saved) {
            return compareAnalysis.inputs(opened.study).map([&](Fingerprint inputs) {
                keepScores(saved, compareKind, call.text("--keep"), {inputs.text(), result->scores});
            });
        }));
    return ComparisonSources{result, result->scores};
}

Result<std::string> chosenView(const Invocation &call)
{
    if (!call.has("--view") && !call.has("--subgroup"))
        return "";
    const std::string name = call.has("--view") ? call.text("--view") : "subgroups";
    HUNCH_TRY(
        std::string id,
        checkValue({.key = "--view", .kind = ParameterKind::Choice, .choices = compareViewIds()}, name));
    if (call.has("--sealed") && comparisonView(id).needs != ViewNeeds::Scores)
        return failUsage("The sealed cases give scores only, not the view \"{}\".", id);
    return id;
}

/// Files and JSON keep every digit of a figure's numbers.
Table roundedForReading(Table numbers)
{
    for (std::vector<Cell> &row : numbers.rows) {
        for (Cell &cell : row) {
            if (cell.number && *cell.number != std::floor(*cell.number) && parseNumber(cell.text))
                cell.text = formatNumber(*cell.number);
        }
    }
    return numbers;
}

Result<> runCompare(const Invocation &call)
{
    if (call.has("--sealed") && call.has("--keep"))
        return failUsage(
            "--keep is for runs on the open cases. A look at the sealed ones is on record anyway.");
    HUNCH_TRY(const std::string view, chosenView(call));
    HUNCH_TRY(const OpenedProject opened, openForComparing(call));
    HUNCH_CHECK(checkViewOptions(call, opened));
    HUNCH_TRY(const ComparisonSources sources,
              call.has("--sealed") ? lookAtSealedCases(call, opened) : compareOpenCases(call, opened));
    const Scoreboard &board = *sources.scores;
    const Measure measure = measureOf(opened.study.project);
    Json output = scoresOutput(board, measure, sources.result ? sources.result->warnings : Notices());
    if (output.at("learners").empty())
        return fail("{}", joinList(problemsOf(board), " "));
    call.notify(problemsOf(board));

    HUNCH_TRY(const Exhibit ranking, viewAsked(call, "scores", sources, opened));
    const std::string usualPicture = board.kind.offers("roc") ? "roc" : "intervals";
    HUNCH_TRY(const Exhibit asked, viewAsked(call, view.empty() ? usualPicture : view, sources, opened));
    HUNCH_TRY(const Exhibit picture,
              std::holds_alternative<Figure>(asked) ? asked : viewAsked(call, usualPicture, sources, opened));
    Table table = std::get<Table>(ranking);
    std::string text = verdictOf(board, measure).sentence() + "\n";
    if (const auto answer = sources.result ? answerInScores(board, opened.study.project) : std::nullopt) {
        output["knowledge"] = answer->sentence();
        text += answer->sentence() + "\n";
    }
    text += "\n" + plainText(table);
    if (!view.empty() && view != "scores") {
        table = std::holds_alternative<Table>(asked) ? std::get<Table>(asked)
                                                     : numbersOf(std::get<Figure>(asked));
        output["view"] = viewOutput(table);
        if (std::holds_alternative<Table>(asked))
            text += "\n" + plainText(table);
        else if (!call.has("--figure"))
            text += "\n" + plainText(roundedForReading(table));
    }
    call.printAnswer(output, text);
    return writeViewsIfAsked(call, table, std::get<Figure>(picture));
}

} // namespace

Command compareCommand()
{
    return {
        "compare", "Compare learners on held-out cases, with intervals and corrected tests",
        withDataOptionsOf(
            "--test-file",
            withViewOptions(
                {{"--folds", "K", "The number of folds; 10 unless the project says otherwise"},
                 {"--cases", "N", "Draw N cases afresh for each repeat"},
                 {"--protocol", "NAME", "folds or leave-one-out"},
                 {"--test-file", "DATA", "Test the final models on these cases"},
                 {"--units", "check|same", "With same, no column of the test file is refused for its units"},
                 {"--sealed", "", "Score the sealed cases. The project file records each look", Arity::Flag},
                 {"--scores", "COLUMN,COLUMN", "Columns that join as existing scores to beat"},
                 {"--measure", "NAME", "Rank and test by " + joinList(compareParameter("measure").choices)},
                 {"--subgroup", "COLUMN", "Split the results by a column"},
                 {"--prevalence", "SHARE", "The positive class's share where the model will be used"},
                 {"--threshold", "RISK", "The threshold that the views of thresholds mark"},
                 {"--view", "NAME",
                  "Also print, or write to --figure or --table, one of " + joinList(compareViewIds())},
                 {"--view-learner", "ID", "The learner of a view that shows one; the best without it"}})),
        runCompare};
}

} // namespace hunch
