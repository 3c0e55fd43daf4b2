#include "core/workflow/model/validation_views.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/workflow/compare/entrant_lines.h"
#include "core/workflow/estimate_cells.h"
#include "core/workflow/model/project_model.h"

namespace hunch {
namespace {

const std::string &validatedTitle(const Validation &validation)
{
    return validation.scores.rows[validation.model].label.title;
}

std::string validationName(const Validation &validation)
{
    return validation.isExternal() ? "External" : "Internal";
}

std::string positiveLabelOf(const Validation &validation)
{
    const Schema &schema = validation.schema();
    return schema.kind->givesProbabilities ? schema.classLabels[schema.positive] : "";
}

/// "150 cases (41 malignant)".
std::string validatedCases(const Validation &validation)
{
    const int drawn = validation.comparison.protocol.drawnCases;
    const std::optional<int> events = validation.events();
    std::string cases =
        (drawn > 0 ? counted(drawn, "case") + " drawn from " : "") + counted(validation.cases(), "case");
    if (!events)
        return cases;
    const std::string label = positiveLabelOf(validation);
    return fmt::format("{} ({})", cases,
                       label.empty() ? counted(*events, "event") : counted(*events, label, label));
}

std::string leadInWords(const Validation &validation, Measure measure)
{
    const Estimate lead = validation.lead(measure);
    if (std::isnan(lead.low))
        return {};
    const bool isClear = lead.low > 0 || lead.high < 0;
    return fmt::format(" It is {} {}: the difference in {} is {}.",
                       !isClear                              ? "not clearly different from"
                       : (lead.value < 0) == measure->isLoss ? "better than"
                                                             : "worse than",
                       validation.scores.rows[validation.rival].label.title, measure->words,
                       scoreCell(measure, lead).text);
}

/// "0.934 (95% CI 0.868 to 0.968)".
std::string withNamedInterval(Cell cell)
{
    if (const std::size_t bracket = cell.text.find('('); bracket != std::string::npos)
        cell.text.insert(bracket + 1, "95% CI ");
    return cell.text;
}

std::string thresholdPercent(const Project &project)
{
    return formatNumber(100 * cardOf(project).threshold.value_or(0.5)) + "%";
}

Table sideBySide(const std::string &title, const Validations &validations)
{
    Table table{
        .title = title, .header = {"Measure"}, .positiveClass = positiveLabelOf(*validations.front())};
    for (const auto &validation : validations)
        table.header.push_back(validationName(*validation));
    return table;
}

/// A row with a cell for each item.
template <typename Items, typename CellOf>
void addSideBySide(Table &table, std::string_view name, const Items &items, CellOf cellOf)
{
    std::vector<Cell> &row = table.rows.emplace_back(1, Cell{std::string(name)});
    for (const auto &item : items)
        row.push_back(cellOf(*item));
}

Failure noThresholdForNumber()
{
    return failUsage("A threshold is a risk, so it does not apply to a number.");
}

} // namespace

std::string calibrationInWords(const Validation &validation)
{
    const SmoothCalibration &calibration = validation.calibration;
    const bool isRisk = validation.events().has_value();
    const auto shown = [&](double value) { return isRisk ? formatPercent(value) : formatNumber(value); };
    const Estimate &shift = calibration.intercept;
    std::string words =
        fmt::format("{} {} {} on average, where {} was observed.", isRisk ? "Risks" : "Predictions",
                    shift.low > 0    ? "run too low:"
                    : shift.high < 0 ? "run too high:"
                                     : "are",
                    shown(calibration.meanPredicted), shown(calibration.meanObserved));
    if (calibration.slope.high < 1 || calibration.slope.low > 1)
        words += fmt::format(" They are too {}: the calibration slope is {}.",
                             calibration.slope.high < 1 ? "extreme" : "cautious",
                             decimalCell(calibration.slope, 2).text);
    return words;
}

std::vector<std::string> validationInWords(const Validations &validations, const Project &project)
{
    const Measure measure = measureOf(project);
    std::vector<std::string> sentences;
    for (const auto &validation : validations) {
        std::string words = fmt::format("In {} on {}, the {} was {}. {}",
                                        validation->isExternal() ? "external validation" : "cross-validation",
                                        validatedCases(*validation), measure->words,
                                        withNamedInterval(scoreCell(measure, validation->score(measure))),
                                        calibrationInWords(*validation));
        if (const auto at = cardOf(project).threshold ? validation->atThreshold(project) : std::nullopt)
            words += fmt::format(" At the threshold of {}, sensitivity was {} and specificity {}.",
                                 thresholdPercent(project), percentCell(at->sensitivity).text,
                                 percentCell(at->specificity).text);
        sentences.push_back(std::move(words));
    }
    return sentences;
}

Verdict validationVerdict(const Validations &validations, const Project &project)
{
    const Validation &validation = *validations.back();
    const Measure measure = measureOf(project);
    return {fmt::format("{} on {}: {} {}.", validation.isExternal() ? "Tested externally" : "Cross-validated",
                        validatedCases(validation), measure->words,
                        scoreCell(measure, validation.score(measure)).text),
            calibrationInWords(validation) + leadInWords(validation, measure)};
}

Result<Verdict> thresholdVerdict(const Validations &validations, const Project &project)
{
    const Validation &validation = *validations.back();
    const std::optional<ThresholdScores> at = validation.atThreshold(project);
    if (!at)
        return noThresholdForNumber();
    const std::string label = positiveLabelOf(validation);
    return Verdict{fmt::format("At {}, it finds {} of the {} and clears {} of the others.",
                               thresholdPercent(project), formatPercent(at->sensitivity.value, 0),
                               label.empty() ? "cases with the event" : label + " cases",
                               formatPercent(at->specificity.value, 0)),
                   fmt::format("That is in {} validation.{}", foldCase(validationName(validation)),
                               cardOf(project).threshold
                                   ? ""
                                   : " No threshold is set: choose the risk at which you would act.")};
}

Table validationTable(const Validations &validations, const Project &project)
{
    using Of = const Validation &;
    const Validation &first = *validations.front();
    const Outcome &kind = first.schema().kind;
    Table table = sideBySide("Validation of " + validatedTitle(first), validations);
    const auto add = [&](std::string_view name, auto cellOf) {
        addSideBySide(table, name, validations, cellOf);
    };
    const auto count = [](int number) { return Cell{std::to_string(number), number}; };
    add("Cases", [&](Of one) { return count(one.cases()); });
    if (first.events())
        add(table.positiveClass.empty() ? "Events" : "Events (" + table.positiveClass + ")",
            [&](Of one) { return count(one.events().value_or(0)); });
    const Measure chosen = measureOf(project);
    for (const Measure measure : kind->measures) {
        // Hit rates are those of the likeliest class, whatever the threshold.
        if (measure == chosen || !measure->isPercent)
            add(measure->title, [&](Of one) { return scoreCell(measure, one.score(measure)); });
    }
    add("Calibration intercept", [](Of one) {
        const Estimate &shift = one.calibration.intercept;
        return decimalCell(shift, shift.high - shift.low >= 50 ? 0 : 2);
    });
    add("Calibration slope", [](Of one) { return decimalCell(one.calibration.slope, 2); });
    const std::string &rival = first.scores.rows[first.rival].label.title;
    const auto ofRival = [&](Of one, const Estimate &estimate) {
        return one.scores.rows[one.rival].label.title == rival ? scoreCell(chosen, estimate) : Cell();
    };
    add(fmt::format("{} of {}", chosen->title, rival),
        [&](Of one) { return ofRival(one, one.scores.rows[one.rival].of(chosen).estimate); });
    add(fmt::format("Difference in {}", chosen->words),
        [&](Of one) { return ofRival(one, one.lead(chosen)); });
    table.caption = fmt::format("With 95% intervals. Internal: {} The calibration intercept is "
                                "ideally 0, and the slope 1.",
                                protocolInWords(first.scores));
    if (const auto *survival = kind.as<SurvivalOutcome>())
        table.caption += fmt::format(" Risks are by {}.", survival->spanInWords(survival->horizon));
    return table;
}

Figure validatedCalibrationFigure(const Validations &validations)
{
    const Validation &first = *validations.front();
    const Schema &schema = first.schema();
    const bool isRisk = first.events().has_value();
    const std::string answer = schema.kind->answerInWords(schema);
    Figure figure{.title = "Calibration of " + validatedTitle(first),
                  .caption =
                      "A spline through the outcomes, with its 95% band. Below the diagonal, the model's "
                      "answers are too high.",
                  .x = isRisk ? shareAxis(answer) : Axis{answer},
                  .y = isRisk ? shareAxis("Observed") : Axis{"Observed"},
                  .series = {{.hue = Hue::Grey, .dashed = true}},
                  .square = true};
    std::vector<double> ends = isRisk ? std::vector<double>{0, 1} : std::vector<double>();
    for (const auto &validation : validations) {
        const SmoothCalibration &calibration = validation->calibration;
        if (calibration.predicted.empty()) {
            figure.caption += fmt::format(" {} validation allows no curve.", validationName(*validation));
            continue;
        }
        Series line{.name = validations.size() > 1 ? validationName(*validation) : "",
                    .hue = validation->isExternal() ? Hue::Vermilion : Hue::Blue,
                    .x = calibration.predicted};
        for (const Estimate &observed : calibration.observed) {
            line.y.push_back(observed.value);
            line.low.push_back(observed.low);
            line.high.push_back(observed.high);
        }
        ends.insert(ends.end(), {line.x.front(), line.x.back()});
        figure.series.push_back(std::move(line));
    }
    if (!ends.empty())
        figure.series[0].x = figure.series[0].y = {std::ranges::min(ends), std::ranges::max(ends)};
    return figure;
}

Result<Figure> thresholdCurveFigure(const Validations &validations, const Project &project)
{
    constexpr int steps = 50;
    // A threshold chosen on the external cohort would no longer be tested by it.
    const Validation &validation = *validations.front();
    if (!validation.events())
        return noThresholdForNumber();
    std::vector<Series> lines{{.name = "Sensitivity", .hue = Hue::Vermilion},
                              {.name = "Specificity", .hue = Hue::Blue}};
    const std::vector<double> thresholds =
        transformed(indicesBelow(steps + 1), [](int i) { return double(i) / steps; });
    for (const ThresholdScores &scores : validation.atThresholds(project, thresholds)) {
        for (Series &line : lines) {
            const Estimate &share = &line == &lines[0] ? scores.sensitivity : scores.specificity;
            line.y.push_back(share.value);
            line.low.push_back(share.low);
            line.high.push_back(share.high);
        }
    }
    lines[0].x = lines[1].x = thresholds;
    const double chosen = cardOf(project).threshold.value_or(0.5);
    lines.push_back({.hue = Hue::Grey, .dashed = true, .x = {chosen, chosen}, .y = {0, 1}});
    return Figure{.title = "Sensitivity and specificity by threshold",
                  .caption = fmt::format("{} in {} validation, with 95% bands. The dashed line is at {}.",
                                         validatedTitle(validation), foldCase(validationName(validation)),
                                         thresholdPercent(project)),
                  .x = shareAxis("Threshold"),
                  .y = shareAxis("Share called rightly"),
                  .series = std::move(lines)};
}

Result<Table> atThresholdTable(const Validations &validations, const Project &project)
{
    const Validation &first = *validations.front();
    if (!first.events())
        return noThresholdForNumber();
    std::vector<std::optional<ThresholdScores>> scores;
    scores.reserve(validations.size());
    for (const auto &validation : validations)
        scores.push_back(validation->atThreshold(project));
    Table table =
        sideBySide(fmt::format("{} at a threshold of {}", validatedTitle(first), thresholdPercent(project)),
                   validations);
    using Of = const ThresholdScores &;
    const auto add = [&](std::string_view name, auto cellOf) { addSideBySide(table, name, scores, cellOf); };
    add("Sensitivity", [](Of at) { return percentCell(at.sensitivity); });
    add("Specificity", [](Of at) { return percentCell(at.specificity); });
    add("Positive predictive value", [](Of at) { return percentCell(at.positivePredictiveValue); });
    add("Negative predictive value", [](Of at) { return percentCell(at.negativePredictiveValue); });
    add("Positive likelihood ratio", [](Of at) { return decimalCell(at.positiveLikelihoodRatio, 2); });
    add("Negative likelihood ratio", [](Of at) { return decimalCell(at.negativeLikelihoodRatio, 2); });
    const std::optional<double> prevalence = cardOf(project).prevalence;
    table.caption = "With 95% intervals. ";
    if (const auto *survival = first.schema().kind.as<SurvivalOutcome>())
        table.caption += fmt::format("For the event by {}, weighted for censoring.",
                                     survival->spanInWords(survival->horizon));
    else
        table.caption += prevalence
                             ? fmt::format("Risks and predictive values are for a prevalence of {}%.",
                                           formatNumber(100 * *prevalence))
                             : "Predictive values are for the prevalence among the cases validated on.";
    return table;
}

} // namespace hunch
