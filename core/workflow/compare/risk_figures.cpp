#include "core/workflow/compare/risk_figures.h"

#include "core/base/text.h"
#include "core/evaluation/risk_calibration.h"
#include "core/evaluation/risk_curves.h"
#include "core/evaluation/validation/smooth_calibration.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/compare/entrant_lines.h"
#include "core/workflow/estimate_cells.h"

namespace hunch {
namespace {

Figure emptyRocFigure(std::string title)
{
    return {.title = std::move(title),
            .caption = "The diagonal is chance.",
            .x = shareAxis("1 − specificity"),
            .y = shareAxis("Sensitivity"),
            .series = {guideLine()},
            .square = true};
}

RiskCalibration entrantCalibration(const Comparison &comparison, int entrant)
{
    const int positive = comparison.scored.schema().positive;
    const Pooled all = pooled(comparison, entrant);
    if (!all.schema->kind->givesProbabilities) {
        const SmoothCalibration smooth = smoothCalibrationOf(all);
        return {.slope = smooth.slope, .intercept = smooth.intercept};
    }
    return calibrationOf(risksOf(all.predictions, positive), all.outcomes, positive, all.unitAppearances);
}

} // namespace

Figure rocFigure(const Comparison &comparison)
{
    Figure figure = emptyRocFigure(titleWithPositiveClass("ROC", comparison));
    for (const int entrant : drawnEntrants(comparison)) {
        const Pooled all = pooled(comparison, entrant);
        const std::vector<OperatingPoint> points = operatingPoints(all.ranking, all);
        Series line =
            entrantLine(comparison.entrants[entrant].label, "AUC " + formatDecimals(areaUnder(points), 3));
        for (const OperatingPoint &point : points) {
            line.x.push_back(1 - point.specificity);
            line.y.push_back(point.sensitivity);
        }
        thinLine(line);
        figure.series.push_back(std::move(line));
    }
    return figure;
}

Figure rocFigure(const Scoreboard &board)
{
    Figure figure = emptyRocFigure(titleWithPositiveClass("ROC", board.kind, board.positiveClass));
    for (const ScoreRow &row : board.rows) {
        if (row.roc.empty() || row.kind == EntrantKind::Majority)
            continue;
        Series &line = figure.series.emplace_back(entrantLine(row.label));
        line.x = rocGrid();
        line.y = row.roc;
        line.x.insert(line.x.begin(), 0);
        line.y.insert(line.y.begin(), 0);
    }
    return figure;
}

Figure calibrationFigure(const Comparison &comparison)
{
    Figure figure{titleWithPositiveClass("Calibration", comparison),
                  "Held-out cases in bins of equal size. On the diagonal, risks mean what they say. Any "
                  "bands are Wilson's 95% intervals.",
                  shareAxis("Predicted risk"),
                  shareAxis("Observed share"),
                  {guideLine()}};
    figure.square = true;
    for (const int entrant : drawnEntrants(comparison)) {
        const RiskCalibration calibration = entrantCalibration(comparison, entrant);
        Series line = entrantLine(comparison.entrants[entrant].label,
                                  "slope " + formatDecimals(calibration.slope.value, 2));
        for (const RiskCalibration::Bin &bin : calibration.bins) {
            line.x.push_back(bin.meanRisk);
            line.y.push_back(bin.observed.value);
            line.low.push_back(bin.observed.low);
            line.high.push_back(bin.observed.high);
        }
        if (line.x.size() == 1)
            line.mark = Mark::Points;
        figure.series.push_back(std::move(line));
    }
    return figure;
}

Table calibrationTable(const Comparison &comparison)
{
    const Schema &schema = comparison.scored.schema();
    Table table{"Calibration slope and intercept",
                {"Learner", "Slope", "Intercept"},
                {},
                "The slope is ideally 1; below that, answers are too extreme. The intercept, with the slope "
                "held at 1, is ideally 0; above that, answers are too low. 95% intervals are Wald's, "
                "counting each case or group once. " +
                    (schema.kind->givesProbabilities
                         ? positiveClassInWords(schema.classLabels[schema.positive], schema.classCount())
                         : schema.kind->answerInWords(schema) + ".")};
    for (const int entrant : drawnEntrants(comparison)) {
        const RiskCalibration calibration = entrantCalibration(comparison, entrant);
        const EntrantLabel &label = comparison.entrants[entrant].label;
        table.rows.push_back({{.text = label.title, .hue = label.hue},
                              decimalCell(calibration.slope, 2),
                              decimalCell(calibration.intercept, 2)});
    }
    return table;
}

Figure riskDistributionFigure(const Comparison &comparison, int entrant)
{
    constexpr int bins = 20;
    const Schema &schema = comparison.scored.schema();
    const Pooled all = pooled(comparison, entrant);
    Figure figure{titleWithPositiveClass("Risks by outcome", comparison),
                  comparison.entrants[entrant].label.title +
                      ", on held-out cases. The less the outcomes overlap, the better.",
                  shareAxis("Predicted risk of " + schema.classLabels[schema.positive]),
                  {.label = "Share of the outcome's cases", .percent = true, .minimum = 0}};
    for (const bool isPositive : {false, true}) {
        const std::string others =
            schema.classCount() == 2 ? schema.classLabels[1 - schema.positive] : "Other classes";
        Series bars{isPositive ? schema.classLabels[schema.positive] : others, Mark::Bars,
                    isPositive ? Hue::Vermilion : Hue::Blue};
        std::vector<double> counts(bins);
        double total = 0;
        for (int i = 0; i < all.predictions.size(); ++i) {
            if ((all.outcomes[i] == schema.positive) == isPositive) {
                ++counts[std::clamp(int(all.predictions.row(i)[schema.positive] * bins), 0, bins - 1)];
                ++total;
            }
        }
        for (int bin = 0; bin < bins && total > 0; ++bin) {
            bars.x.push_back((bin + 0.5) / bins);
            bars.y.push_back(counts[bin] / total);
        }
        figure.series.push_back(std::move(bars));
    }
    return figure;
}

Figure rejectionFigure(const Comparison &comparison)
{
    const Schema &schema = comparison.scored.schema();
    Figure figure{
        "Error when the least certain cases are set aside",
        "A learner that knows when it is unsure errs less as more held-out cases are left to a person. " +
            positiveClassInWords(schema.classLabels[schema.positive], schema.classCount()),
        {.label = "Cases rejected as too uncertain", .percent = true, .minimum = 0},
        {.label = "Error on the rest", .percent = true, .minimum = 0}};
    for (const int entrant : drawnEntrants(comparison)) {
        const Pooled all = pooled(comparison, entrant);
        Series &line = figure.series.emplace_back(entrantLine(comparison.entrants[entrant].label));
        for (const RejectionPoint &point : rejectionCurve(all.predictions, all.outcomes)) {
            line.x.push_back(point.rejected);
            line.y.push_back(point.error);
            line.labels.push_back("Kept when at least " + formatPercent(point.certainty) + " sure");
        }
    }
    return figure;
}

} // namespace hunch
