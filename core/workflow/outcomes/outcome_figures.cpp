#include "core/workflow/outcomes/outcome_figures.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/cases/small_groups.h"
#include "core/table/written_values.h"
#include "core/workflow/estimate_cells.h"

namespace hunch {
namespace {

/// With the interval of the logarithm of the cumulative hazard, which stays within 0 and 1.
Estimate shareFreeAt(const KaplanMeier &curve, double time)
{
    const auto [at, survival, variance] = curve.at(time);
    if (survival <= 0 || survival >= 1)
        return {survival, survival, survival};
    const double power = std::exp(-1.959964 * std::sqrt(variance) / std::log(survival));
    return {survival, std::pow(survival, power), std::pow(survival, 1 / power)};
}

/// From 0, with the horizon among them where it can be.
std::vector<double> followUpTicks(const SurvivalOutcome &survival)
{
    const double end = std::isfinite(survival.reach) ? survival.reach : survival.horizon;
    double step = roundStep(end / 4);
    for (const double parts : {0.5, 1.0, 2.0, 3.0, 5.0, 10.0}) {
        if (const double count = end / survival.horizon * parts;
            count >= 4 && count <= 9 &&
            std::fmod(survival.horizon * (survival.horizon < 10 ? 2 : 1), parts) == 0)
            step = survival.horizon / parts;
    }
    std::vector<double> ticks;
    for (int i = 0; i * step <= end; ++i)
        ticks.push_back(i * step);
    return ticks;
}

/// Round times, where the cases are people: a step at its own time would tell one patient's.
std::vector<double> timesToDraw(const KaplanMeier &curve, double longest, const Schema &schema)
{
    constexpr std::size_t mostSteps = 1000;
    std::vector<double> times{0};
    if (!schema.hidesSmallGroups && curve.steps().size() <= mostSteps) {
        std::ranges::transform(curve.steps(), std::back_inserter(times), &KaplanMeier::Step::time);
        times.push_back(longest);
    } else if (longest > 0) {
        const double step = roundStep(longest / 30);
        for (int i = 1; (i - 1) * step <= longest; ++i)
            times.push_back(roundedTo(i * step, step));
    }
    return times;
}

Figure histogramOf(const Cases &cases)
{
    const std::vector<double> &values = cases.rows().values;
    const Schema &schema = cases.schema();
    Figure figure{"Histogram of " + schema.outcome,
                  fmt::format("{}: {}.", counted(cases.size(), "case"), schema.kind->casesInWords(cases)),
                  {.label = schema.outcome},
                  {.label = "Cases", .minimum = 0}};
    const auto [least, most] = std::ranges::minmax(values);
    double step =
        most > least ? roundStep((most - least) / std::clamp(std::sqrt(cases.size()), 4.0, 20.0)) : 1;
    if (std::ranges::all_of(values, [](double value) { return value == std::floor(value); }))
        step = std::max(step, 1.0);
    const auto binOf = [&](double value) { return std::floor(value / step + 1e-9); };
    Series &bars = figure.series.emplace_back(Series{.mark = Mark::Bars});
    bars.y.resize(std::size_t(binOf(most) - binOf(least)) + 1);
    for (const double value : values)
        ++bars.y[std::size_t(binOf(value) - binOf(least))];
    bars.x = transformed(indicesBelow(bars.y.size()),
                         [&, first = binOf(least)](int bin) { return (first + bin + 0.5) * step; });
    return figure;
}

Table spreadTableOf(const Cases &cases)
{
    const double cut = cases.schema().kind.as<NumberOutcome>()->cut;
    const std::vector<int> counts = cases.classCounts();
    const auto rowOf = [&](int side, std::string_view words) {
        return std::vector<Cell>{{cases.schema().classLabels[side]},
                                 {fmt::format("{} {}", words, formatNumber(cut, 6))},
                                 {std::to_string(counts[side]), counts[side]}};
    };
    return {"Low and high",
            {"Side", cases.schema().outcome, "Cases"},
            {rowOf(0, "up to"), rowOf(1, "above")},
            "Rules and networks speak of these. Learners predict the number itself."};
}

} // namespace

Figure survivalFigure(std::string title, std::vector<Series> series, const Schema &schema)
{
    const SurvivalOutcome &survival = *schema.kind.as<SurvivalOutcome>();
    const SurvivalOutcome shown = survival.asShown();
    for (Series &one : series) {
        for (double &time : one.x)
            time /= survival.horizon / shown.horizon;
    }
    return {.title = std::move(title),
            .x = {.label = shown.timeInWords(), .minimum = 0, .ticks = followUpTicks(shown)},
            .y = {.label = "Free of the event", .percent = true, .minimum = 0, .maximum = 1},
            .series = std::move(series)};
}

Figure kaplanMeierFigure(std::string title, const std::vector<FollowedGroup> &groups, const Schema &schema)
{
    std::vector<Series> lines;
    for (const FollowedGroup &group : groups) {
        const KaplanMeier curve(group.cases);
        Series line{.name = groups.size() > 1 ? group.name : "", .hue = group.hue, .steps = true};
        line.x = timesToDraw(curve, std::ranges::max(group.cases, {}, &FollowUp::time).time, schema);
        for (const double time : line.x) {
            const Estimate share = shareFreeAt(curve, time);
            line.y.push_back(share.value);
            line.low.push_back(share.low);
            line.high.push_back(share.high);
        }
        lines.push_back(std::move(line));
    }
    Figure figure = survivalFigure(std::move(title), std::move(lines), schema);
    figure.caption = fmt::format(
        "Kaplan–Meier estimates{}{}.", groups.size() > 2 ? "" : " with 95% intervals",
        schema.hidesSmallGroups ? ", read at round times so that they tell no patient's own" : "");
    return figure;
}

Table atRiskTable(const std::vector<FollowedGroup> &groups, const Schema &schema)
{
    const SurvivalOutcome &survival = *schema.kind.as<SurvivalOutcome>();
    const SurvivalOutcome shown = survival.asShown();
    const std::vector<double> ticks = followUpTicks(shown);
    Table table{
        "Numbers at risk",
        {shown.unit.empty() ? "Time" : asOpening(shown.unit)},
        {},
        "Cases still followed and free of the event. Risks are Kaplan–Meier estimates with 95% intervals."};
    for (const double tick : ticks)
        table.header.push_back(formatNumber(tick, 6));
    table.header.push_back("Risk by " + survival.spanInWords(survival.horizon));
    for (const FollowedGroup &group : groups) {
        const KaplanMeier curve(group.cases);
        std::vector<Cell> &cells = table.rows.emplace_back(1, Cell{.text = group.name, .hue = group.hue});
        for (const double tick : ticks) {
            const int atRisk = curve.atRisk(tick * (survival.horizon / shown.horizon));
            cells.push_back({std::to_string(atRisk), atRisk});
        }
        const Estimate free = shareFreeAt(curve, survival.horizon);
        cells.push_back(curve.atRisk(survival.horizon) == 0 && free.value > 0
                            ? Cell{"not reached"}
                            : percentCell(free.low < free.high
                                              ? Estimate{1 - free.value, 1 - free.high, 1 - free.low}
                                              : Estimate{1 - free.value}));
    }
    return table;
}

Figure outcomeFigure(const Cases &cases)
{
    if (cases.schema().kind.as<NumberOutcome>())
        return histogramOf(cases);
    Figure figure = kaplanMeierFigure("Kaplan–Meier curve", {{.cases = followUpsOf(cases)}}, cases.schema());
    figure.caption = fmt::format("{}: {}. {}", counted(cases.size(), "case"),
                                 cases.schema().kind->casesInWords(cases), figure.caption);
    return figure;
}

Table outcomeTable(const Cases &cases)
{
    if (cases.schema().kind.as<NumberOutcome>())
        return spreadTableOf(cases);
    return atRiskTable({{"At risk", Hue::Blue, followUpsOf(cases)}}, cases.schema());
}

} // namespace hunch
