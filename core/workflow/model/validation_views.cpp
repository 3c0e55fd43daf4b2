#include "core/workflow/model/validation_views.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/cases/small_groups.h"
#include "core/cases/splits.h"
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
    return validation.isExternal() ? "External" : validation.isOfSealedCases() ? "Hold-out" : "Internal";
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
    std::string cases = (drawn > 0 ? counted(drawn, "case") + " drawn from " : "") +
                        counted(validation.cases(), validation.isOfSealedCases() ? "sealed case" : "case");
    if (!events)
        return cases;
    const std::string label = positiveLabelOf(validation);
    return fmt::format("{} ({})", cases,
                       label.empty() ? counted(*events, "event") : counted(*events, label, label));
}

/// Empty where the difference has no interval.
std::string standingOfLead(const Estimate &lead, Measure measure)
{
    return std::isnan(lead.low)                  ? ""
           : lead.low <= 0 && lead.high >= 0     ? "not clearly different from"
           : (lead.value < 0) == measure->isLoss ? "better than"
                                                 : "worse than";
}

std::string leadInWords(const Validation &validation, Measure measure)
{
    const Estimate lead = validation.lead(measure);
    const std::string standing = standingOfLead(lead, measure);
    return standing.empty() ? ""
                            : fmt::format(" It is {} {}: the difference in {} is {}.", standing,
                                          validation.scores.rows[validation.rival].label.title,
                                          measure->words, scoreCell(measure, lead).text);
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
        table.header.push_back(validationName(*validation) +
                               (validation->isOfSealedCases() ? " (sealed)" : ""));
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

std::string calibrationFinding(const Validation &validation)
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

Failure noThresholdForNumber()
{
    return failUsage("A threshold is a risk, so it does not apply to a number.");
}

} // namespace

std::vector<std::string> validationInWords(const Validations &validations, const Project &project)
{
    const Measure measure = measureOf(project);
    std::vector<std::string> sentences;
    for (const auto &validation : validations) {
        std::string words = fmt::format("In {} on {}, the {} was {}. {}",
                                        validation->comparison.protocol.hasOwnTestCases()
                                            ? foldCase(validationName(*validation)) + " validation"
                                            : "cross-validation",
                                        validatedCases(*validation), measure->words,
                                        withNamedInterval(scoreCell(measure, validation->score(measure))),
                                        calibrationFinding(*validation));
        if (const auto at = cardOf(project).threshold ? validation->atThreshold(project) : std::nullopt)
            words += fmt::format(" At the threshold of {}, sensitivity was {} and specificity {}.",
                                 thresholdPercent(project), percentCell(at->sensitivity).text,
                                 percentCell(at->specificity).text);
        sentences.push_back(std::move(words));
    }
    return sentences;
}

std::string rivalInWords(const Validation &validation, Measure measure)
{
    const Estimate lead = validation.lead(measure);
    const std::string standing = standingOfLead(lead, measure);
    if (standing.empty())
        return {};
    const ScoreRow &rival = validation.scores.rows[validation.rival];
    return fmt::format(
        "In {} validation, the model was {} the comparator “{}”, whose {} was {}; the difference was {}.",
        foldCase(validationName(validation)), standing, rival.label.title, measure->words,
        scoreCell(measure, rival.of(measure).estimate).text, scoreCell(measure, lead).text);
}

Verdict validationVerdict(const Validations &validations, const Project &project)
{
    const Validation &validation = mainValidation(validations);
    const Measure measure = measureOf(project);
    return {fmt::format("{} on {}: {} {}.", validation.isExternal() ? "Tested externally" : "Cross-validated",
                        validatedCases(validation), measure->words,
                        scoreCell(measure, validation.score(measure)).text),
            calibrationFinding(validation) + leadInWords(validation, measure)};
}

Result<Verdict> thresholdVerdict(const Validations &validations, const Project &project)
{
    const Validation &validation = mainValidation(validations);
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
    table.caption = "With 95% intervals.";
    for (const auto &validation : validations)
        table.caption +=
            fmt::format(" {}: {}", validationName(*validation), protocolInWords(validation->scores));
    table.caption += " The calibration intercept is ideally 0, and the slope 1.";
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
    Figure figure{
        .title = "Calibration of " + validatedTitle(first),
        .caption = fmt::format(
            "A spline through the outcomes{}. Below the diagonal, the model's answers are too high.",
            validations.size() > 2 ? "" : ", with its 95% band"),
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
                    .hue = validation->isExternal()        ? Hue::Vermilion
                           : validation->isOfSealedCases() ? Hue::Green
                                                           : Hue::Blue,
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

Result<Figure> binnedResidualFigure(const Validations &validations)
{
    const Validation &validation = mainValidation(validations);
    const int units = independentUnits(validation.comparison.scored);
    if (validation.events())
        return failUsage("Residuals are drawn only for an outcome that is a number.");
    if (units < 2 * leastCasesToDescribe)
        return fail("There are too few cases to draw their residuals in groups.");
    // Each case once, by its first answer.
    const Pooled all = pooled(validation.comparison, validation.model);
    std::map<int, std::pair<double, double>> byCase;
    for (std::size_t i = 0; i < all.cases.size(); ++i)
        byCase.try_emplace(all.cases[i], all.predictions.values[i],
                           all.values[i] - all.predictions.values[i]);
    auto cases = transformed(byCase, [](const auto &entry) { return entry.second; });
    std::ranges::stable_sort(cases, {}, &std::pair<double, double>::first);

    const std::size_t bins = std::clamp(units / 15, 2, 10);
    Series spread{.hue = Hue::Blue};
    Series means{.mark = Mark::Points};
    for (std::size_t bin = 0; bin < bins; ++bin) {
        const std::size_t first = bin * cases.size() / bins;
        const auto own = std::span(cases).subspan(first, (bin + 1) * cases.size() / bins - first);
        const MeanScore residual = meanScore(transformed(own, &std::pair<double, double>::second));
        const double answer = meanScore(transformed(own, &std::pair<double, double>::first)).value;
        const auto add = [&](Series &series, double reach) {
            series.x.push_back(answer);
            series.y.push_back(residual.value);
            series.low.push_back(residual.value - reach);
            series.high.push_back(residual.value + reach);
        };
        add(spread, 2 * std::sqrt(residual.variance * double(own.size())));
        add(means, studentInterval(residual).high - residual.value);
    }
    const Schema &schema = validation.schema();
    return Figure{
        .title = "Residuals of " + validatedTitle(validation),
        .caption = fmt::format("In {} validation, with {} in {} equal groups by their prediction. Points are "
                               "means with 95% intervals, and the band is two standard deviations either "
                               "way. A trend means bias, and a funnel means an unequal spread.",
                               foldCase(validationName(validation)), validatedCases(validation), bins),
        .x = {schema.kind->answerInWords(schema)},
        .y = {"Observed less predicted"},
        .series = {spread,
                   {.hue = Hue::Grey, .dashed = true, .x = {means.x.front(), means.x.back()}, .y = {0, 0}},
                   means}};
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
