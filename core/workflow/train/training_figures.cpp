#include "core/workflow/train/training_figures.h"

#include "core/base/text.h"

#include <algorithm>
#include <array>
#include <numeric>

namespace hunch {
namespace {

Series traceSeries(const Trace &trace, const std::vector<LearnerChoice> &choices, int lineOfFit)
{
    const LearnerChoice &choice = choices.at(trace.fit);
    const bool isChain = trace.measure == TraceMeasure::LogLoss;
    const std::string who =
        trace.fit > 0 && choice.learner->plainTitle.empty() ? "No knowledge" : choice.title;
    return {.name = isChain && trace.fit == 0 ? trace.line
                    : isChain                 ? (lineOfFit == 0 ? who : "")
                    : choices.size() > 1      ? who + ", " + foldCase(trace.line)
                                              : trace.line,
            .hue = trace.fit > 0 ? Hue::Grey
                   : isChain     ? hueAt(lineOfFit)
                                 : choice.learner->hue,
            .dashed = trace.line.starts_with("Training"),
            .x = trace.steps,
            .y = trace.values};
}

std::vector<double> relativeToLargest(std::span<const double> values)
{
    const double largest = values.empty() ? 0 : std::ranges::max(values);
    std::vector<double> relative;
    for (const double value : values)
        relative.push_back(largest > 0 ? std::max(0.0, value / largest) : 0);
    return relative;
}

} // namespace

std::vector<TraceFigure> traceFigures(const Traces &traces, const std::vector<LearnerChoice> &choices)
{
    const std::array<std::pair<std::string, Axis>, 3> axes{
        {{"Epoch", {.label = "Error", .percent = true, .minimum = 0}},
         {"Iteration", {.label = "Cost"}},
         {"Iteration", {.label = "Log loss on the training cases"}}}};
    std::vector<TraceFigure> figures;
    std::map<std::pair<int, TraceMeasure>, int> lines;
    for (const Trace &trace : traces) {
        const auto &[step, y] = axes[std::size_t(trace.measure)];
        auto found = std::ranges::find(figures, trace.measure, &TraceFigure::first);
        if (found == figures.end())
            found = figures.emplace(
                found, trace.measure,
                Figure{.title = y.label + " by " + foldCase(step), .x = {.label = step}, .y = y});
        found->second.series.push_back(traceSeries(trace, choices, lines[{trace.fit, trace.measure}]++));
    }
    return figures;
}

Figure statedAgainstLearnedFigure(const Schema &schema, const Importances &stated,
                                  std::span<const double> learned, const std::string &method)
{
    return {.title = "Stated against learned importance",
            .caption =
                "A dot a feature. Above the line, the cases made more of it than was stated. " + method,
            .x = {.label = "Stated importance", .minimum = 0, .maximum = 1.05},
            .y = {.label = "Learned importance", .minimum = 0, .maximum = 1.05},
            .series = {{.hue = Hue::Grey, .dashed = true, .x = {0, 1}, .y = {0, 1}},
                       {.mark = Mark::Points,
                        .x = relativeImportances(stated, schema),
                        .y = relativeToLargest(learned),
                        .labels = schema.featureNames()}}};
}

Figure learnedImportanceFigure(const Schema &schema, std::span<const double> learned,
                               const std::string &method)
{
    constexpr std::size_t mostBars = 15;
    const std::vector<double> relative = relativeToLargest(learned);
    std::vector<int> order(relative.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int feature) { return relative[feature]; });
    order.resize(std::min(order.size(), mostBars));

    Figure figure{.title = "The features that mattered most",
                  .caption = method,
                  .x = {.label = "Learned importance", .minimum = 0, .maximum = 1},
                  .y = {.label = "Feature"},
                  .series = {{.mark = Mark::LyingBars}}};
    for (const int feature : order) {
        figure.series[0].x.push_back(relative[feature]);
        figure.series[0].y.push_back(double(figure.y.categories.size()));
        figure.y.categories.push_back(schema.features[feature].name);
    }
    return figure;
}

Figure modelPicture(const Diagram &diagram, const LearnerChoice &choice)
{
    return {.title = "What " + choice.title + " learned", .diagram = diagram};
}

Figure memberWeightsFigure(const std::vector<FitDetails::Share> &members, const LearnerChoice &choice)
{
    Figure figure{.title = "How far " + choice.title + " trusts each member",
                  .caption = "The weights are fitted to cases that each member had not seen.",
                  .x = {.label = "Weight", .percent = true, .minimum = 0},
                  .y = {.label = "Member"},
                  .series = {{.mark = Mark::LyingBars, .hue = choice.learner->hue}}};
    for (const FitDetails::Share &member : members) {
        figure.series[0].x.push_back(member.share);
        figure.series[0].y.push_back(double(figure.y.categories.size()));
        figure.y.categories.push_back(member.name);
    }
    return figure;
}

} // namespace hunch
