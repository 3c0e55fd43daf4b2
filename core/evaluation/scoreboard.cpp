#include "core/evaluation/scoreboard.h"

#include "core/base/lists.h"
#include "core/cases/outcomes/classes/class_measures.h"
#include "core/evaluation/risk_curves.h"

#include <unordered_map>

namespace hunch {
namespace {

/// Sorts the pooled cases into parts: folds, or independent units.
struct Partition {
    std::vector<int> partOfCase;
    int parts = 0;

    /// A score for each part, whose mean is the whole score.
    std::vector<double> scores(const CaseInfluences &whole) const
    {
        std::vector<double> scores(parts, whole.score);
        const double meanSize = double(partOfCase.size()) / parts;
        for (std::size_t i = 0; i < partOfCase.size(); ++i)
            scores[partOfCase[i]] += whole.influences[i] / meanSize;
        return scores;
    }

    std::vector<double> totals(const CaseInfluences &whole) const
    {
        std::vector<double> totals(parts);
        for (std::size_t i = 0; i < partOfCase.size(); ++i)
            totals[partOfCase[i]] += whole.score + whole.influences[i];
        return totals;
    }
};

/// How the held-out cases of a comparison depend on each other.
struct Dependence {
    Partition folds;
    /// Groups, or cases where each stands alone.
    Partition units;
    bool singleTest = false;
    double testToTrainingRatio = 0;
};

Dependence dependenceOf(const Comparison &comparison)
{
    Dependence dependence{.singleTest = comparison.protocol.hasOwnTestCases()};
    const std::vector<int> &groups = comparison.scored.groups();
    std::unordered_map<int, int> units;
    double training = 0;
    for (const auto &fold : comparison.folds) {
        for (const int i : fold->test) {
            dependence.folds.partOfCase.push_back(dependence.folds.parts);
            dependence.units.partOfCase.push_back(
                units.try_emplace(groups.empty() ? i : groups[i], int(units.size())).first->second);
        }
        ++dependence.folds.parts;
        training += fold->trainingCases;
    }
    dependence.units.parts = int(units.size());
    if (dependence.singleTest)
        dependence.folds = dependence.units;
    else
        dependence.testToTrainingRatio = double(dependence.folds.partOfCase.size()) / std::max(training, 1.0);
    return dependence;
}

/// What the paired tests need of one row and measure. Empty where the score is undefined.
struct PairedScores {
    std::vector<double> byFold;
    std::vector<double> byUnit;
};

Estimate intervalOf(const MeasureInfo &info, const CaseInfluences &whole, const PairedScores &scores,
                    const Dependence &dependence)
{
    MeanScore mean = meanScore(scores.byFold, dependence.testToTrainingRatio);
    mean.value = whole.score;
    if (info.isShare)
        return shareInterval(mean, mean.variance > 0 ? whole.worth
                                                     : std::min<double>(whole.worth, dependence.units.parts));
    Estimate score = studentInterval(mean);
    if (info.isLoss && score.low < 0)
        score.low = 0;
    if (!info.isLoss && score.high > 1)
        score.high = 1;
    return score;
}

double pairedPValue(Measure measure, const PairedScores &first, const PairedScores &second,
                    const Dependence &dependence)
{
    constexpr double roundingError = 1e-9;
    if (first.byFold.size() < 2 || second.byFold.size() < 2)
        return undefined;
    int wins = 0;
    int losses = 0;
    for (std::size_t unit = 0; unit < first.byUnit.size(); ++unit) {
        wins += first.byUnit[unit] > second.byUnit[unit] + roundingError;
        losses += first.byUnit[unit] < second.byUnit[unit] - roundingError;
    }
    const bool singleCases = dependence.units.parts == std::ssize(dependence.units.partOfCase);
    if (dependence.singleTest && singleCases && measure->isHitRate)
        return signTestPValue(wins, losses);
    const auto pValueOf = [&](std::vector<double> PairedScores::*parts, double testToTrainingRatio) {
        std::vector<double> differences((first.*parts).size());
        std::ranges::transform(first.*parts, second.*parts, differences.begin(), std::minus());
        return studentPValue(meanScore(differences, testToTrainingRatio));
    };
    // A few folds can be alike by chance. The cases themselves bound how sure a difference is: by their own
    // spread, and where few differ, by the chance of all falling one way.
    return std::max({pValueOf(&PairedScores::byFold, dependence.testToTrainingRatio),
                     pValueOf(&PairedScores::byUnit, 0), signTestPValue(wins + losses, 0)});
}

/// The best row is picked after the fact, so every pair counts as a test made.
void testAllPairs(std::vector<ScoreRow> &rows, Measure measure, const std::vector<PairedScores> &scores,
                  const Dependence &dependence, const std::vector<Entrant> &entrants)
{
    std::vector<double> raw;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        rows[row].scores[measure].pValues.assign(rows.size(), undefined);
        for (std::size_t other = 0; other < row; ++other)
            raw.push_back(pairedPValue(measure, scores[row], scores[other], dependence));
    }
    const std::vector<double> adjusted = holmAdjusted(raw);
    std::size_t pair = 0;
    for (int row = 0; row < std::ssize(rows); ++row) {
        for (int other = 0; other < row; ++other, ++pair) {
            const bool planned = entrants[row].twin == other || entrants[other].twin == row;
            rows[row].scores[measure].pValues[other] = rows[other].scores[measure].pValues[row] =
                planned ? raw[pair] : adjusted[pair];
        }
    }
}

std::vector<double> rocOnGrid(const Pooled &all)
{
    const std::vector<OperatingPoint> points = operatingPoints(all.ranking, all);
    if (points.empty())
        return {};
    return transformed(rocGrid(), [&](double falseAlarms) { return sensitivityAt(points, 1 - falseAlarms); });
}

Scoreboard emptyScoreboard(const Comparison &comparison)
{
    const Schema &schema = comparison.scored.schema();
    const int foldsDone = int(comparison.folds.size());
    Scoreboard board{.protocol = comparison.protocol,
                     .caseCount = comparison.scored.size(),
                     .grouped = !comparison.scored.groups().empty(),
                     .foldsDone = foldsDone,
                     .foldsPlanned = comparison.foldsPlanned,
                     .classCount = schema.classCount(),
                     .positiveClass = schema.classLabels[schema.positive],
                     .kind = schema.kind};
    for (const Entrant &entrant : comparison.entrants)
        board.rows.push_back({entrant.label, entrant.kind, entrant.problem});
    double training = 0;
    for (const auto &fold : comparison.folds) {
        training += double(fold->trainingCases) / foldsDone;
        for (std::size_t row = 0; row < board.rows.size(); ++row)
            board.rows[row].secondsPerFold += fold->seconds[row] / foldsDone;
    }
    board.trainingCases = int(std::lround(training));
    return board;
}

} // namespace

const Score &ScoreRow::of(Measure measure) const
{
    static const Score none;
    return scores.contains(measure) ? scores.at(measure) : none;
}

std::vector<int> Scoreboard::ranking(Measure measure) const
{
    const auto badness = [&](int row) {
        const double value = rows[row].of(measure).estimate.value;
        const double rounded = std::round((measure->isLoss ? value : -value) * 1e12);
        return std::tuple(std::isnan(value), std::isnan(value) ? 0 : rounded,
                          rows[row].kind != EntrantKind::Majority, rows[row].kind == EntrantKind::Learner);
    };
    std::vector<int> order = indicesBelow(rows.size());
    std::ranges::stable_sort(order, {}, badness);
    return order;
}

bool Scoreboard::beats(int row, int other, Measure measure) const
{
    const double lead = rows[row].of(measure).estimate.value - rows[other].of(measure).estimate.value;
    return (measure->isLoss ? lead < 0 : lead > 0) &&
           rows[row].of(measure).pValues[other] < significanceLevel;
}

Scoreboard scoreboardOf(const Comparison &comparison)
{
    const Dependence dependence = dependenceOf(comparison);
    Scoreboard board = emptyScoreboard(comparison);
    std::map<Measure, std::vector<PairedScores>> paired;
    for (int row = 0; row < std::ssize(board.rows); ++row) {
        const Pooled all = pooled(comparison, row);
        if (board.kind.offers("roc"))
            board.rows[row].roc = rocOnGrid(all);
        for (const Measure measure : board.kind->measures) {
            PairedScores &scores = paired[measure].emplace_back();
            const CaseInfluences whole = all.cases.empty() ? CaseInfluences() : measure->influences(all);
            if (whole.influences.empty())
                continue;
            scores = {dependence.folds.scores(whole), dependence.units.totals(whole)};
            const bool knownExactly =
                board.rows[row].kind == EntrantKind::Majority && measure->isShare && !measure->isHitRate;
            board.rows[row].scores[measure].estimate =
                knownExactly ? Estimate{whole.score} : intervalOf(*measure, whole, scores, dependence);
        }
    }
    for (const Measure measure : board.kind->measures)
        testAllPairs(board.rows, measure, paired[measure], dependence, comparison.entrants);
    return board;
}

std::vector<std::pair<Estimate, Estimate>> scoresAtThresholds(const Comparison &comparison, Pooled all,
                                                              const std::vector<double> &risks,
                                                              const std::vector<double> &thresholds)
{
    const int positive = comparison.scored.schema().positive;
    const Dependence dependence = dependenceOf(comparison);
    const auto estimateOf = [&](Measure measure) {
        const CaseInfluences whole = measure->influences(all);
        return whole.influences.empty()
                   ? Estimate()
                   : intervalOf(*measure, whole, {dependence.folds.scores(whole)}, dependence);
    };
    std::vector<std::pair<Estimate, Estimate>> scores;
    for (const double threshold : thresholds) {
        for (int i = 0; i < all.predictions.size(); ++i) {
            std::ranges::fill(all.predictions.row(i), 0.5);
            all.predictions.row(i)[positive] = risks[i] >= threshold;
        }
        scores.emplace_back(estimateOf(&classMeasure::sensitivity), estimateOf(&classMeasure::specificity));
    }
    return scores;
}

Estimate scoreDifference(const Comparison &comparison, int entrant, int other, Measure measure)
{
    if (!comparison.hasResults(entrant) || !comparison.hasResults(other))
        return {};
    CaseInfluences difference = measure->influences(pooled(comparison, entrant));
    const CaseInfluences second = measure->influences(pooled(comparison, other));
    if (difference.influences.empty() || second.influences.empty())
        return {};
    difference.score -= second.score;
    std::ranges::transform(difference.influences, second.influences, difference.influences.begin(),
                           std::minus());
    const Dependence dependence = dependenceOf(comparison);
    const Estimate byFold =
        studentInterval(meanScore(dependence.folds.scores(difference), dependence.testToTrainingRatio));
    const Estimate byUnit = studentInterval(meanScore(dependence.units.scores(difference)));
    return {difference.score, std::min(byFold.low, byUnit.low), std::max(byFold.high, byUnit.high)};
}

std::vector<double> rocGrid()
{
    constexpr int steps = 25;
    std::vector<double> grid;
    for (int step = 0; step <= steps; ++step)
        grid.push_back(double(step * step) / (steps * steps));
    return grid;
}

} // namespace hunch
