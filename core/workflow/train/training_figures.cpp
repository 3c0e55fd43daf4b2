#include "core/workflow/train/training_figures.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/prior/review.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace hunch {
namespace {

Series traceSeries(const Trace &trace, const std::vector<LearnerChoice> &choices, int lineOfFit)
{
    const LearnerChoice &choice = choices.at(trace.fit);
    const std::string who =
        trace.fit > 0 && choice.learner->plainTitle.empty() ? "No knowledge" : choice.title;
    // The chains of one sampler need no names of their own.
    return {.name = trace.measure != TraceMeasure::Error ? (lineOfFit == 0 ? who : "")
                    : choices.size() > 1                 ? who + ", " + foldCase(trace.line)
                                                         : trace.line,
            .hue = trace.fit > 0 ? Hue::Grey : choice.learner->hue,
            .dashed = trace.line.starts_with("Training"),
            .x = trace.steps,
            .y = trace.values};
}

std::vector<double> relativeToLargest(std::span<const double> values)
{
    const double largest = values.empty() ? 0 : std::ranges::max(values);
    return transformed(values,
                       [&](double value) { return largest > 0 ? std::max(0.0, value / largest) : 0; });
}

} // namespace

std::vector<TraceFigure> traceFigures(const Traces &traces, const std::vector<LearnerChoice> &choices)
{
    const std::array<Figure, 3> blanks{
        {{.title = "Error by epoch",
          .x = {.label = "Epoch"},
          .y = {.label = "Error", .percent = true, .minimum = 0}},
         {.title = "Cost by iteration",
          .caption = "The misfit to the training cases, which says little of new ones.",
          .x = {.label = "Iteration"},
          .y = {.label = "Cost"}},
         {.title = "Held-out loss as draws are averaged",
          .caption = "The model is the mean of its draws. Lower is better.",
          .x = {.label = "Draw"},
          .y = {.label = "Log loss on the held-out cases"}}}};
    std::vector<TraceFigure> figures;
    std::map<std::pair<int, TraceMeasure>, int> lines;
    for (const Trace &trace : traces) {
        auto found = std::ranges::find(figures, trace.measure, &TraceFigure::first);
        if (found == figures.end())
            found = figures.emplace(found, trace.measure, blanks[std::size_t(trace.measure)]);
        found->second.series.push_back(traceSeries(trace, choices, lines[{trace.fit, trace.measure}]++));
    }
    // A sampler's cost is only something to watch until there are draws to judge.
    if (std::ranges::count(figures, TraceMeasure::LogLoss, &TraceFigure::first) > 0)
        std::erase_if(figures, [](const TraceFigure &each) { return each.first == TraceMeasure::Cost; });
    return figures;
}

Figure drawsFigure(const std::vector<std::vector<float>> &draws, const LearnerChoice &choice)
{
    PlanePoints dots = cloudOf(draws).dots;
    return {.title = "Its draws in weight space",
            .caption = "Each dot is a neural network that the sampler drew.",
            .x = {.label = "First principal component"},
            .y = {.label = "Second"},
            .series = {{.mark = Mark::Points,
                        .hue = choice.learner->hue,
                        .x = std::move(dots.x),
                        .y = std::move(dots.y)}}};
}

Figure withSteadyAxes(Figure figure)
{
    const auto steady = [&](Axis &axis, std::vector<double> Series::*values, double margin) {
        double least = HUGE_VAL;
        double most = -HUGE_VAL;
        for (const Series &series : figure.series) {
            for (const double value : series.*values) {
                least = std::isfinite(value) ? std::min(least, value) : least;
                most = std::isfinite(value) ? std::max(most, value) : most;
            }
        }
        if (least >= most)
            return;
        axis.minimum = axis.minimum.value_or(least - margin * (most - least));
        axis.maximum = most + margin * (most - *axis.minimum);
    };
    steady(figure.x, &Series::x, figure.series.front().mark == Mark::Line ? 0 : 0.05);
    steady(figure.y, &Series::y, 0.05);
    return figure;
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
    std::vector<int> order = indicesBelow(relative.size());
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
