#include "core/workflow/compare/decision_figures.h"

#include "core/base/text.h"
#include "core/evaluation/risk_curves.h"
#include "core/evaluation/scoreboard.h"
#include "core/learning/prevalence.h"
#include "core/workflow/compare/entrant_lines.h"
#include "core/workflow/estimate_cells.h"

namespace hunch {
namespace {

double prevalenceInUse(const Comparison &comparison, const Prevalence &prevalence)
{
    return prevalence.stated.value_or(positiveShareOf(comparison.scored));
}

std::string prevalenceInWords(const Comparison &comparison, const Prevalence &prevalence)
{
    if (!comparison.scored.schema().kind->givesProbabilities)
        return fmt::format("Weighted for censoring; the average risk is {}.",
                           formatPercent(positiveShareOf(comparison.scored)));
    return fmt::format("At a prevalence of {}, {}.", formatPercent(prevalenceInUse(comparison, prevalence)),
                       prevalence.stated ? "as stated for where the model will be used"
                                         : "that of these cases");
}

/// As they would be given at the prevalence in use.
std::vector<double> risksInUse(const Comparison &comparison, const Pooled &all, const Prevalence &prevalence)
{
    const int positive = comparison.scored.schema().kind->rankedBy(comparison.scored.schema());
    return prevalence.stated && !all.asItStands
               ? risksOf(atPrevalence(all.predictions, positive, prevalence.trained, *prevalence.stated),
                         positive)
               : risksOf(all.predictions, positive);
}

std::vector<OperatingPoint> pointsInUse(const Comparison &comparison, const Pooled &all,
                                        const Prevalence &prevalence)
{
    return operatingPoints(risksInUse(comparison, all, prevalence), all);
}

/// A hundred, reaching less far where the positive class is rare.
std::vector<double> decisionThresholds(double prevalence)
{
    constexpr int count = 100;
    const double largest = std::min(0.95, 10 * prevalence);
    std::vector<double> thresholds;
    for (int i = 1; i <= count; ++i)
        thresholds.push_back(largest * i / count);
    return thresholds;
}

} // namespace

Figure precisionRecallFigure(const Comparison &comparison, const Prevalence &prevalence)
{
    const double inUse = prevalenceInUse(comparison, prevalence);
    Figure figure{titleWithPositiveClass("Precision and recall", comparison),
                  prevalenceInWords(comparison, prevalence) +
                      " AP is the average precision; the level line is chance.",
                  shareAxis("Recall (sensitivity)"),
                  shareAxis("Precision (positive predictive value)"),
                  {{.hue = Hue::Grey, .dashed = true, .x = {0, 1}, .y = {inUse, inUse}}}};
    for (const int entrant : drawnEntrants(comparison)) {
        const Pooled all = pooled(comparison, entrant);
        const auto points = operatingPoints(all.ranking, all.outcomes, comparison.scored.schema().positive);
        Series line = entrantLine(comparison.entrants[entrant].label,
                                  "AP " + formatDecimals(averagePrecision(points, inUse), 3));
        for (const OperatingPoint &point : points) {
            if (const double precision = point.positivePredictiveValue(inUse); !std::isnan(precision)) {
                line.x.push_back(point.sensitivity);
                line.y.push_back(precision);
            }
        }
        thinLine(line);
        figure.series.push_back(std::move(line));
    }
    return figure;
}

Figure decisionFigure(const Comparison &comparison, const Prevalence &prevalence)
{
    const double inUse = prevalenceInUse(comparison, prevalence);
    const std::vector<double> thresholds = decisionThresholds(inUse);
    Figure figure{
        titleWithPositiveClass("Decision curve", comparison),
        prevalenceInWords(comparison, prevalence) +
            " A learner is of use at the thresholds where its line is above those of treating all and none.",
        {.label = "Threshold risk", .percent = true, .minimum = 0},
        {.label = "Net benefit", .minimum = -inUse / 5, .maximum = inUse * 1.05}};
    const auto addLine = [&](Series line, const auto &pointAt) {
        line.x = thresholds;
        for (const double threshold : thresholds)
            line.y.push_back(pointAt(threshold).netBenefit(inUse));
        figure.series.push_back(std::move(line));
    };
    addLine({"Treat all", Mark::Line, Hue::Grey},
            [](double threshold) { return OperatingPoint{threshold, 1, 0}; });
    addLine({"Treat none", Mark::Line, Hue::Ink},
            [](double threshold) { return OperatingPoint{threshold, 0, 1}; });
    for (const int entrant : drawnEntrants(comparison)) {
        const auto points = pointsInUse(comparison, pooled(comparison, entrant), prevalence);
        addLine(entrantLine(comparison.entrants[entrant].label),
                [&](double threshold) { return operatingPointAt(points, threshold); });
    }
    return figure;
}

Figure thresholdFigure(const Comparison &comparison, int entrant, const Prevalence &prevalence,
                       double threshold)
{
    constexpr int steps = 200;
    const auto points = pointsInUse(comparison, pooled(comparison, entrant), prevalence);
    Series sensitivity{"Sensitivity", Mark::Line, Hue::Vermilion};
    Series specificity{"Specificity", Mark::Line, Hue::Blue};
    for (int step = 0; step <= steps; ++step) {
        const OperatingPoint point = operatingPointAt(points, double(step) / steps);
        sensitivity.x.push_back(point.threshold);
        sensitivity.y.push_back(point.sensitivity);
        specificity.y.push_back(point.specificity);
    }
    specificity.x = sensitivity.x;
    return {titleWithPositiveClass("Thresholds", comparison),
            comparison.entrants[entrant].label.title + ". " + prevalenceInWords(comparison, prevalence),
            shareAxis("Risk from which a case is called positive"),
            shareAxis("Share called rightly"),
            {sensitivity,
             specificity,
             {.hue = Hue::Grey, .dashed = true, .x = {threshold, threshold}, .y = {0, 1}}}};
}

Table thresholdTable(const Comparison &comparison, int entrant, const Prevalence &prevalence,
                     double threshold)
{
    constexpr int steps = 20;
    const Pooled all = pooled(comparison, entrant);
    const auto points = pointsInUse(comparison, all, prevalence);
    const double inUse = prevalenceInUse(comparison, prevalence);
    std::vector<double> thresholds{threshold};
    for (int step = 1; step < steps; ++step)
        thresholds.push_back(double(step) / steps);
    const auto scores =
        scoresAtThresholds(comparison, all, risksInUse(comparison, all, prevalence), thresholds);
    Table table{
        titleWithPositiveClass(comparison.entrants[entrant].label.title + " by threshold", comparison),
        {"Threshold", "Sensitivity", "Specificity", "PPV", "NPV", "Net benefit"},
        {},
        prevalenceInWords(comparison, prevalence) +
            " PPV and NPV are the shares of positive and of negative calls that are right. Intervals are "
            "made as those of the scores are. A threshold picked from this table will do a little "
            "worse on new cases."};
    for (int step = 0; step < steps; ++step) {
        const OperatingPoint point = operatingPointAt(points, thresholds[step]);
        table.rows.push_back(
            {{formatNumber(100 * point.threshold) + (step == 0 ? "% (chosen)" : "%"), point.threshold},
             percentCell(scores[step].first),
             percentCell(scores[step].second),
             percentCell({point.positivePredictiveValue(inUse)}),
             percentCell({point.negativePredictiveValue(inUse)}),
             decimalCell({point.netBenefit(inUse)})});
    }
    return table;
}

} // namespace hunch
