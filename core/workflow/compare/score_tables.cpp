#include "core/workflow/compare/score_tables.h"

#include "core/base/text.h"
#include "core/cases/outcomes/classes/class_measures.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/estimate_cells.h"

namespace hunch {
namespace {

Cell entrantCell(const EntrantLabel &label)
{
    return {.text = label.title, .hue = label.hue};
}

Cell whiskerCell(Measure measure, const ScoreRow &row)
{
    const Estimate &estimate = row.of(measure).estimate;
    if (std::isnan(estimate.low))
        return {};
    return {scoreInWords(measure, estimate.low) + " to " + scoreInWords(measure, estimate.high),
            estimate.value, row.label.hue, std::pair(estimate.low, estimate.high)};
}

/// Rounded so that the cases of each true class still add up.
std::vector<double> wholeCounts(const Confusion &confusion, double repeats)
{
    std::vector<double> counts;
    for (int actual = 0; actual < confusion.classCount; ++actual) {
        double sum = 0;
        for (int predicted = 0; predicted < confusion.classCount; ++predicted) {
            const double before = std::round(sum / repeats);
            sum += confusion.count(actual, predicted);
            counts.push_back(std::round(sum / repeats) - before);
        }
    }
    return counts;
}

std::string standingInWords(const Scoreboard &board, Measure measure, int row, int best)
{
    if (!board.rows[row].problem.empty())
        return "could not run";
    if (!board.isComplete() || std::isnan(board.rows[row].of(measure).estimate.value))
        return {};
    if (row == best)
        return "best";
    const double pValue = board.rows[row].of(measure).pValues[best];
    if (std::isnan(pValue))
        return "too few cases to test";
    // The correction lifts many a p to 1, where it says nothing more.
    if (pValue > 0.99)
        return "not distinguishable";
    return (board.beats(best, row, measure) ? "worse, " : "not distinguishable, ") + pValueInWords(pValue);
}

std::string scoreCaption(const Scoreboard &board)
{
    return fmt::format("{} {} {}", protocolInWords(board), testsInWords(board),
                       board.kind->scoresInWords(board.positiveClass, board.classCount));
}

std::string positiveClassOf(const Comparison &comparison)
{
    const Schema &schema = comparison.scored.schema();
    const std::string &positive = schema.classLabels[schema.positive];
    return schema.kind->givesProbabilities ? positiveClassInWords(positive, schema.classCount())
                                           : schema.kind->scoresInWords(positive, schema.classCount());
}

std::vector<int> scoredRows(const Scoreboard &board, Measure measure)
{
    std::vector<int> rows = board.ranking(measure);
    std::erase_if(rows, [&](int row) { return std::isnan(board.rows[row].of(measure).estimate.value); });
    return rows;
}

Table tableOfScores(std::string title, const Scoreboard &board, Measure order,
                    const std::vector<Measure> &shown, bool withTime)
{
    Table table{std::move(title), {"Learner"}, {}, scoreCaption(board)};
    for (const Measure measure : shown)
        table.header.emplace_back(measure->title);
    if (withTime)
        table.header.emplace_back("Seconds a fold");
    for (const int index : board.ranking(order)) {
        const ScoreRow &row = board.rows[index];
        if (!row.problem.empty())
            continue;
        std::vector<Cell> &cells = table.rows.emplace_back(1, entrantCell(row.label));
        for (const Measure measure : shown)
            cells.push_back(scoreCell(measure, row.of(measure).estimate));
        if (withTime)
            cells.push_back(decimalCell({row.secondsPerFold}));
    }
    return table;
}

} // namespace

Table rankingTable(const Scoreboard &board, Measure measure)
{
    std::vector<Measure> others = board.kind->headline;
    std::erase(others, measure);
    Table table{board.protocol.kind == ProtocolKind::Sealed ? "Scores on the sealed cases" : "Scores",
                {"Learner", std::string(measure->title), "95% interval"},
                {},
                scoreCaption(board)};
    for (const Measure other : others)
        table.header.emplace_back(other->title);
    table.header.emplace_back("Against the best");

    const std::vector<int> ranking = board.ranking(measure);
    for (const int index : ranking) {
        const ScoreRow &row = board.rows[index];
        const auto valueOf = [&](Measure shown) {
            return row.problem.empty() && board.foldsDone > 0
                       ? scoreCell(shown, {row.of(shown).estimate.value})
                       : Cell();
        };
        std::vector<Cell> cells{entrantCell(row.label), valueOf(measure), whiskerCell(measure, row)};
        std::ranges::transform(others, std::back_inserter(cells), valueOf);
        cells.push_back({standingInWords(board, measure, index, ranking.front())});
        table.rows.push_back(std::move(cells));
    }
    return table;
}

Figure rankingFigure(const Scoreboard &board, Measure measure)
{
    const MeasureInfo &info = *measure;
    Figure figure{fmt::format("{} with its 95% interval", info.title),
                  scoreCaption(board),
                  {.label = std::string(info.title), .percent = info.isPercent},
                  {.label = "Learner"}};
    for (const int index : scoredRows(board, measure)) {
        const ScoreRow &row = board.rows[index];
        const auto [value, low, high] = row.of(measure).estimate;
        figure.series.push_back({{},
                                 Mark::Intervals,
                                 row.label.hue,
                                 row.label.dashed,
                                 {value},
                                 {double(figure.y.categories.size())},
                                 {std::isnan(low) ? value : low},
                                 {std::isnan(high) ? value : high},
                                 {row.label.title}});
        figure.y.categories.push_back(row.label.title);
    }
    return figure;
}

Table allScoresTable(const Scoreboard &board, Measure measure, bool withTime)
{
    return tableOfScores("Every score, with its 95% interval", board, measure, board.kind->measures,
                         withTime);
}

Table callScoresTable(const Scoreboard &board, Measure measure)
{
    namespace of = classMeasure;
    return tableOfScores("How often the likeliest class is right", board, measure,
                         {&of::accuracy, &of::balancedAccuracy, &of::sensitivity, &of::specificity}, false);
}

Table riskScoresTable(const Scoreboard &board, Measure measure)
{
    namespace of = classMeasure;
    return tableOfScores("How good the risks are, and how quick", board, measure,
                         {&of::auc, &of::logLoss, &of::brier}, true);
}

Table pairTable(const Scoreboard &board, Measure measure)
{
    const MeasureInfo &info = *measure;
    Table table{fmt::format("Each against each, by {}", info.words),
                {"Ahead", "Behind", "By", "Corrected test", "Finding"},
                {},
                scoreCaption(board)};
    const std::vector<int> rows = scoredRows(board, measure);
    for (auto ahead = rows.begin(); ahead != rows.end(); ++ahead) {
        const Score &score = board.rows[*ahead].of(measure);
        for (const int behind : std::ranges::subrange(ahead + 1, rows.end())) {
            const double lead =
                std::abs(score.estimate.value - board.rows[behind].of(measure).estimate.value);
            const double pValue = board.isComplete() ? score.pValues[behind] : undefined;
            std::vector<Cell> &cells = table.rows.emplace_back(std::vector<Cell>{
                entrantCell(board.rows[*ahead].label),
                entrantCell(board.rows[behind].label),
                {info.isPercent ? formatDecimals(100 * lead, 1) + " points" : scoreInWords(measure, lead),
                 lead}});
            if (std::isnan(pValue))
                cells.insert(cells.end(), {Cell{"undefined"}, Cell()});
            else
                cells.insert(cells.end(),
                             {Cell{pValueInWords(pValue), pValue},
                              Cell{board.beats(*ahead, behind, measure) ? "better" : "not distinguishable"}});
        }
    }
    return table;
}

Table subgroupTable(const Comparison &comparison, const Subgroups &subgroups)
{
    const std::vector<Measure> &shown = comparison.scored.schema().kind->bySubgroup;
    Table table{"Scores by " + subgroups.column,
                {subgroups.column, "Cases", "Learner"},
                {},
                "The held-out predictions of the whole comparison, split by subgroup; 95% intervals as for "
                "the whole. " +
                    positiveClassOf(comparison)};
    for (const Measure measure : shown)
        table.header.emplace_back(measure->title);
    for (const Subgroups::Part &part : subgroups.parts) {
        const Scoreboard board = scoreboardOf(restrictedTo(comparison, part.members));
        const long cases = std::ranges::count(part.members, true);
        for (const ScoreRow &row : board.rows) {
            if (!row.problem.empty())
                continue;
            std::vector<Cell> &cells = table.rows.emplace_back(std::vector<Cell>{
                {part.name}, {std::to_string(cases), double(cases)}, entrantCell(row.label)});
            for (const Measure measure : shown)
                cells.push_back(scoreCell(measure, row.of(measure).estimate));
        }
    }
    return table;
}

Figure confusionFigure(const Comparison &comparison, int entrant)
{
    const Pooled all = pooled(comparison, entrant);
    const Confusion confusion = confusionOf(all.predictions, all.outcomes);
    const std::vector<std::string> &classes = comparison.scored.schema().classLabels;
    const double repeats = comparison.folds.empty() ? 1 : comparison.folds.back()->repeat + 1;
    Figure figure{"Confusion: " + comparison.entrants[entrant].label.title,
                  fmt::format("Held-out cases{}, and their share of the true class. {}",
                              repeats > 1 ? " in an average repeat, rounded to whole cases" : "",
                              positiveClassOf(comparison)),
                  {.label = "Predicted class", .categories = classes},
                  {.label = "True class", .categories = classes}};
    HeatMap &cells = figure.heatMap.emplace();
    cells.counts = wholeCounts(confusion, repeats);
    for (int actual = 0; actual < confusion.classCount; ++actual) {
        for (int predicted = 0; predicted < confusion.classCount; ++predicted) {
            const double count = confusion.count(actual, predicted);
            const double share = ratio(count, confusion.casesOf(actual));
            cells.texts.push_back(
                fmt::format("{:.0f} ({})", cells.counts[cells.values.size()], formatPercent(share, 0)));
            cells.values.push_back(std::isnan(share) ? 0 : share);
        }
    }
    return figure;
}

Table mistakesTable(const Comparison &comparison, int entrant, const Dataset &dataset)
{
    const Cases &scored = comparison.scored;
    const std::vector<std::string> &classes = scored.schema().classLabels;
    const std::vector<Mistake> mistakes = mistakesOf(pooled(comparison, entrant));
    const auto id = std::ranges::find(dataset.columns, ColumnKind::Id, &Column::kind);
    Table table{
        "Mistakes: " + comparison.entrants[entrant].label.title,
        {"Case", "True class", "Predicted", "Probability of the true class", "Wrong in"},
        {},
        fmt::format("{} wrong in at least half of the repeats, the most confident first. A confident mistake "
                    "can be a wrong label. {}",
                    counted(std::ssize(mistakes), "case was", "cases were"), positiveClassOf(comparison))};
    if (id != dataset.columns.end())
        table.header.insert(table.header.begin() + 1, id->name);
    for (const Mistake &mistake : mistakes) {
        const int row = scored.sourceRows()[mistake.scoredCase];
        std::vector<Cell> &cells = table.rows.emplace_back(
            std::vector<Cell>{{dataset.placeOf(row)},
                              {classes[scored.outcomes()[mistake.scoredCase]]},
                              {classes[mistake.predicted]},
                              percentCell({mistake.probabilityOfTruth}),
                              {fmt::format("{} of {}", mistake.timesWrong, mistake.timesScored)}});
        if (id != dataset.columns.end())
            cells.insert(cells.begin() + 1, {id->text(row)});
    }
    return table;
}

} // namespace hunch
