#include "core/workflow/hand_on/hand_on.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/workflow/analyses.h"
#include "core/workflow/compare/comparing.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/estimate_cells.h"
#include "core/workflow/hand_on/calculation.h"
#include "core/workflow/model/project_model.h"

namespace hunch {
namespace {

Result<EquationCost> computeEquationCost(const AnalysisRun<EquationCost> &run,
                                         const EquationCostOptions &options)
{
    HUNCH_TRY(const ComparisonPointer result,
              compareAnalysis.run({run.study, run.results, run.task, {}, Shelf::Aside}, options.comparison));
    const Scoreboard &board = result->scores;
    const Measure measure = options.comparison.measure;
    const ScoreRow &own = board.rows[0];
    if (!own.problem.empty())
        return fail("{}", own.problem);
    EquationCost cost{
        .table = {.title = "What an equation would cost: " + scoredCasesInWords(board),
                  .header = {"Learner", std::string(measure->title), "Difference from " + own.label.title},
                  .rows = {{{own.label.title}, scoreCell(measure, own.of(measure).estimate), {}}},
                  .caption = "With 95% intervals. " + protocolInWords(board)}};
    std::vector<std::string> sentences;
    for (int row = 1; row < std::ssize(result->learners); ++row) {
        const ScoreRow &other = board.rows[row];
        if (!other.problem.empty())
            continue;
        const Estimate change = scoreDifference(result->comparison, row, 0, measure);
        const std::string size = scoreInWords(measure, std::abs(change.value)) +
                                 ((change.value < 0) != measure->isLoss ? " worse" : " better");
        const bool isShown = change.low > 0 || change.high < 0;
        cost.offers.push_back({result->learners[row].id, other.label.title});
        cost.table.rows.push_back({{other.label.title},
                                   scoreCell(measure, other.of(measure).estimate),
                                   scoreCell(measure, change)});
        sentences.push_back(fmt::format("{} is {} in {}{}.", other.label.title, size, measure->words,
                                        isShown ? "" : ", which could be chance"));
    }
    cost.sentence = joinList(sentences, " ");
    return cost;
}

} // namespace

Result<> checkHandsOn(const Model &model)
{
    HUNCH_CHECK(equationToHandOn(model));
    return {};
}

bool hasColumnsOfEquation(const Model &model, const Dataset &table)
{
    const Result<std::vector<int>> read = equationToHandOn(model).and_then(
        [&](const ModelEquation &equation) { return featuresIn(model, equation); });
    const NameIndex columns(table.columnNames());
    return read && std::ranges::all_of(*read, [&](int f) {
               return columns.find(model.schema->features[f].name).has_value();
           });
}

Result<std::string> calculatorBytes(const Model &model, const Path &file)
{
    const std::string type = fileType(file);
    if (type != "html" && type != "htm" && type != "xlsx")
        return failUsage("{}: the name of a calculator ends in .html or .xlsx.", file.string());
    return type == "xlsx" ? calculatorWorkbook(model) : calculatorHtml(model);
}

Result<EquationCostOptions> EquationCostOptions::of(const Study &study)
{
    HUNCH_TRY(const LearnerChoice own, projectLearner(study.project));
    const std::string ids = fmt::format("{},{},points{}", own.id, regressionIdOf(study.schema()),
                                        publishedLearner(study) ? ",recalibrated" : "");
    HUNCH_TRY(CompareOptions comparison, CompareOptions::of(study, {{"learners", ids}}));
    comparison.scores.clear();
    return EquationCostOptions{std::move(comparison)};
}

Fingerprint EquationCostOptions::inputs(const Study &study) const
{
    return comparison.inputs(study).add(comparison.measure->name);
}

const Analysis<EquationCostOptions, EquationCost> equationCostAnalysis{checkCases, computeEquationCost};

AnalysisEntry handOnEntry()
{
    const auto view = [](auto draw) {
        return viewOf(finalModelAnalysis,
                      [draw](Model model, const RecipeRequest &request) -> Result<Exhibit> {
                          model.card = cardOf(request.study.project);
                          return draw(model);
                      });
    };
    return {"hand-on", {}, {{"nomogram", view(nomogram)}, {"score-card", view(scoreCard)}}};
}

} // namespace hunch
