#include "core/workflow/outcomes/held_out_views.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/cases/small_groups.h"
#include "core/evaluation/validation/hazard_trend.h"
#include "core/evaluation/validation/smooth_calibration.h"
#include "core/workflow/compare/entrant_lines.h"
#include "core/workflow/estimate_cells.h"
#include "core/workflow/outcomes/outcome_figures.h"

namespace hunch {
namespace {

/// Each scored case once, with the mean of its answers over the repeats.
struct MeanAnswers {
    Cases cases;
    std::vector<double> answers;
};

MeanAnswers meanAnswersOf(const Comparison &comparison, int entrant)
{
    const Pooled all = pooled(comparison, entrant);
    const std::vector<int> counts = countsOfCodes(all.cases, comparison.scored.size());
    std::vector<double> means(counts.size());
    for (std::size_t i = 0; i < all.cases.size(); ++i)
        means[all.cases[i]] += all.predictions.values[i] / counts[all.cases[i]];
    std::vector<int> answered = indicesBelow(counts.size());
    std::erase_if(answered, [&](int i) { return counts[i] == 0; });
    return {comparison.scored.subset(answered), transformed(answered, [&](int i) { return means[i]; })};
}

/// Each case's value, less `share` of its answer, against that answer.
Figure dotsByAnswer(const Comparison &comparison, int entrant, const std::string &title, std::string axis,
                    double share)
{
    constexpr std::size_t mostDots = 5000;
    const auto [cases, answers] = meanAnswersOf(comparison, entrant);
    const EntrantLabel &label = comparison.entrants[entrant].label;
    Series dots{.mark = Mark::Points, .hue = label.hue};
    for (std::size_t i = 0; i < answers.size(); i += answers.size() / mostDots + 1) {
        dots.x.push_back(answers[i]);
        dots.y.push_back(cases.rows().values[i] - share * answers[i]);
    }
    const auto [least, most] = std::ranges::minmax(answers);
    return {title + ": " + label.title,
            dots.x.size() < answers.size()
                ? fmt::format("A dot for each of {} of the held-out cases.", dots.x.size())
                : "A dot a held-out case.",
            {.label = cases.schema().kind->answerInWords(cases.schema())},
            {.label = std::move(axis)},
            {guideLine(least, most, 1 - share), std::move(dots)}};
}

std::vector<FollowedGroup> groupsByRisk(const Comparison &comparison, int entrant)
{
    const MeanAnswers mean = meanAnswersOf(comparison, entrant);
    if (mean.answers.empty())
        return {};
    const std::vector<FollowUp> followUps = followUpsOf(mean.cases);
    std::vector<FollowedGroup> groups{
        {"Low risk", Hue::Blue}, {"Middle risk", Hue::Grey}, {"High risk", Hue::Vermilion}};
    // Too few for thirds are halved.
    const bool hasThirds = mean.cases.size() >= 6 * leastCasesToDescribe;
    const double low = quantileOf(mean.answers, hasThirds ? 1.0 / 3 : 0.5);
    const double high = hasThirds ? quantileOf(mean.answers, 2.0 / 3) : low;
    std::array<double, 3> sums{};
    std::array<std::vector<int>, 3> rows;
    for (std::size_t i = 0; i < followUps.size(); ++i) {
        const int group = int(mean.answers[i] > low) + int(mean.answers[i] > high);
        groups[group].cases.push_back(followUps[i]);
        sums[group] += mean.answers[i];
        rows[group].push_back(int(i));
    }
    std::vector<FollowedGroup> shown;
    for (std::size_t group = 0; group < groups.size(); ++group) {
        if (areTooFewPeople(mean.cases, rows[group]))
            continue;
        shown.push_back(std::move(groups[group]));
        shown.back().name += fmt::format(" ({})", formatPercent(sums[group] / double(rows[group].size()), 0));
    }
    return shown;
}

std::string riskGroupCaption(const Comparison &comparison, int entrant)
{
    return fmt::format(
        " Groups are of equal size, by the held-out risks of {}; in brackets is the mean that it predicted.",
        comparison.entrants[entrant].label.title);
}

/// Of a number, or of having one value of a category.
HazardTrend trendOfInput(const std::vector<TrendCase> &scored, std::span<const float> column,
                         std::optional<int> value)
{
    std::vector<TrendCase> known;
    for (std::size_t i = 0; i < scored.size(); ++i) {
        if (!isBlank(column[i]))
            known.push_back(
                {scored[i].followUp, value ? double(int(column[i]) == *value) : column[i], scored[i].offset});
    }
    return hazardTrendOf(std::move(known));
}

} // namespace

Figure smoothCalibrationFigure(const Comparison &comparison)
{
    const Schema &schema = comparison.scored.schema();
    const bool isRisk = schema.kind.offers("roc");
    const std::string answer = schema.kind->answerInWords(schema);
    Figure figure{
        "Calibration",
        fmt::format(
            "A smooth curve through the held-out cases{}. On the diagonal, answers mean what they say.",
            isRisk ? ", weighted for censoring" : ""),
        isRisk ? shareAxis(answer) : Axis{answer},
        isRisk ? shareAxis("Observed risk") : Axis{"Observed mean"}};
    figure.square = true;
    std::vector<double> reached;
    for (const int entrant : drawnEntrants(comparison)) {
        const SmoothCalibration calibration = smoothCalibrationOf(pooled(comparison, entrant));
        Series line = entrantLine(comparison.entrants[entrant].label,
                                  "slope " + formatDecimals(calibration.slope.value, 2));
        line.x = calibration.predicted;
        line.y = transformed(calibration.observed, &Estimate::value);
        line.low = transformed(calibration.observed, &Estimate::low);
        line.high = transformed(calibration.observed, &Estimate::high);
        reached.insert(reached.end(), line.x.begin(), line.x.end());
        if (!line.x.empty())
            figure.series.push_back(std::move(line));
    }
    figure.series.insert(figure.series.begin(),
                         isRisk || reached.empty()
                             ? guideLine()
                             : guideLine(std::ranges::min(reached), std::ranges::max(reached)));
    return figure;
}

Figure observedFigure(const Comparison &comparison, int entrant)
{
    Figure figure = dotsByAnswer(comparison, entrant, "Observed against predicted",
                                 "Observed " + comparison.scored.schema().outcome, 0);
    figure.caption += " The closer to the diagonal, the better.";
    return figure;
}

Figure residualFigure(const Comparison &comparison, int entrant)
{
    Figure figure = dotsByAnswer(comparison, entrant, "Residuals", "Observed less predicted", 1);
    figure.caption += " A funnel means that intervals are too wide for some and too narrow for others; the "
                      "logarithm of the outcome may then do better.";
    return figure;
}

Figure riskGroupFigure(const Comparison &comparison, int entrant)
{
    Figure figure = kaplanMeierFigure("Survival by risk group", groupsByRisk(comparison, entrant),
                                      comparison.scored.schema());
    figure.caption += riskGroupCaption(comparison, entrant);
    return figure;
}

Table riskGroupTable(const Comparison &comparison, int entrant)
{
    Table table = atRiskTable(groupsByRisk(comparison, entrant), comparison.scored.schema());
    table.caption += riskGroupCaption(comparison, entrant);
    return table;
}

Table proportionalHazardsTable(const Comparison &comparison, int entrant)
{
    constexpr std::size_t mostTerms = 60;
    const auto [cases, risks] = meanAnswersOf(comparison, entrant);
    std::vector<TrendCase> scored;
    for (const FollowUp &followUp : followUpsOf(cases))
        scored.push_back(
            {followUp, std::log(-std::log1p(-std::clamp(risks[scored.size()], 1e-9, 1 - 1e-9)))});
    const HazardTrend whole = hazardTrendOf(scored);
    for (TrendCase &one : scored)
        one.offset = std::isnan(whole.coefficient) ? 0 : whole.coefficient * one.value;

    std::vector<std::pair<std::string, HazardTrend>> terms{{"The risk as a whole", whole}};
    int f = 0;
    for (; f < cases.featureCount() && terms.size() < mostTerms; ++f) {
        const Feature &feature = cases.schema().features[f];
        if (!feature.isCategory() || feature.ordered) {
            terms.emplace_back(feature.name, trendOfInput(scored, cases.column(f), {}));
            continue;
        }
        const std::vector<int> counts = countsOfCodes(cases.column(f), feature.values.size());
        for (int value = counts.size() == 2; value < std::ssize(counts) && terms.size() < 2 * mostTerms;
             ++value) {
            if (counts[value] >= leastCasesToDescribe)
                terms.emplace_back(feature.name + ": " + feature.values[value],
                                   trendOfInput(scored, cases.column(f), value));
        }
    }
    const std::vector<double> pValues = holmAdjusted(transformed(terms, [](const auto &term) {
        return std::isnan(term.second.score) ? undefined : normalPValue(term.second.score);
    }));
    Table table{
        "Proportional hazards: " + comparison.entrants[entrant].label.title,
        {"Term", "z", "Corrected test", "Finding"},
        {},
        "The learners take each hazard ratio to be the same early and late. Where it is not, trust risks "
        "at other times than the horizon less. Grambsch and Therneau's test on Schoenfeld residuals, beside "
        "the held-out risk, with Holm's correction."};
    if (f < cases.featureCount())
        table.caption += fmt::format(" Only the first {} are tested.", counted(f, "input"));
    for (std::size_t i = 0; i < terms.size(); ++i) {
        const double score = terms[i].second.score;
        if (std::isnan(score))
            table.rows.push_back({{terms[i].first}, {}, {}, {"too few events to test"}});
        else
            table.rows.push_back({{terms[i].first},
                                  decimalCell({score}, 2),
                                  {pValueInWords(pValues[i]), pValues[i]},
                                  {pValues[i] >= significanceLevel ? "no sign of change"
                                   : score > 0                     ? "its hazard ratio rises with time"
                                                                   : "its hazard ratio falls with time"}});
    }
    return table;
}

} // namespace hunch
