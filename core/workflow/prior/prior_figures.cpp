#include "core/workflow/prior/prior_figures.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workflow/compare/entrant_lines.h"

#include <algorithm>
#include <cmath>

namespace hunch {

namespace {

/// The cells of classes × probe cases to draw: those of the positive class, or with more than two classes a
/// different class from case to case.
std::vector<int> probeCellsToDraw(const PriorReview &review, int count)
{
    const Batch &cases = review.prior->probe.cases;
    std::vector<int> cells(std::min(count, cases.size()));
    for (int row = 0; row < std::ssize(cells); ++row)
        cells[row] =
            (cases.classCount() == 2 ? review.positiveClass : row % cases.classCount()) * cases.size() + row;
    return cells;
}

Series probePoints(const PriorReview &review, const std::vector<double> &x, const std::vector<double> &y)
{
    Series series{.mark = Mark::Points};
    for (const int cell : probeCellsToDraw(review, 400)) {
        series.x.push_back(x[cell]);
        series.y.push_back(y[cell]);
    }
    return series;
}

Axis chanceAxis(std::string label, double maximum = 1)
{
    return {.label = std::move(label), .percent = true, .minimum = 0, .maximum = maximum};
}

std::string chanceOfPositive(const PriorReview &review)
{
    const std::string &label = review.classLabels[review.positiveClass];
    const std::string &outcome = review.inputs.network().nodes[review.inputs.binding().outcomeNode].name;
    return parseNumber(label) ? fmt::format("Chance that {} is {}", outcome, label) : "Chance of " + label;
}

Figure againstNetworkFigure(const PriorReview &review, std::string title, std::string_view other)
{
    const std::string chance =
        review.classLabels.size() == 2 ? chanceOfPositive(review) : "Chance of a class";
    return {.title = std::move(title),
            .x = chanceAxis(chance + ", by the network"),
            .y = chanceAxis(fmt::format("By {}", other)),
            .series = {guideLine()}};
}

/// The positive class's probability along the one input, through the probe cases.
Series curveOverInput(const PriorReview &review, const std::vector<double> &outputs)
{
    const Batch &cases = review.prior->probe.cases;
    const NetworkInputs::Entry &entry = review.inputs.entries().front();
    std::vector<int> rows = indicesBelow(cases.size());
    std::ranges::sort(rows, {}, [&](int row) { return cases.input(row, 0); });
    const std::vector<double> &bounds = entry.scale.bounds();
    Series curve;
    for (const int row : rows) {
        const double place = (cases.input(row, 0) - entry.inputAt(0)) / (entry.inputAt(1) - entry.inputAt(0));
        // The far part of an endless state would squeeze everything else.
        if ((std::isinf(bounds.front()) && place < 0.3) ||
            (std::isinf(bounds.back()) && place > entry.states - 0.3))
            continue;
        curve.x.push_back(entry.scale.valueAt(place));
        curve.y.push_back(outputs[review.positiveClass * cases.size() + row]);
    }
    return curve;
}

/// Holds only the network's own answer.
Figure functionFigure(const PriorReview &review, std::string title)
{
    if (!hasOneNumberInput(review))
        return againstNetworkFigure(review, std::move(title), "the neural network");
    Series stated = curveOverInput(review, review.prior->probe.stated);
    stated.name = "Stated network";
    stated.hue = Hue::Ink;
    stated.dashed = true;
    return {.title = std::move(title),
            .x = {.label = review.inputs.inputNames().front()},
            .y = chanceAxis(chanceOfPositive(review)),
            .series = {std::move(stated)}};
}

void addFunction(Figure &figure, const PriorReview &review, const Weights &weights, std::string name, Hue hue)
{
    const Probe &probe = review.prior->probe;
    const std::vector<double> outputs = outputsOf(review.shape(), weights, probe.cases);
    Series &series =
        figure.series.emplace_back(hasOneNumberInput(review) ? curveOverInput(review, outputs)
                                                             : probePoints(review, probe.stated, outputs));
    series.name = std::move(name);
    series.hue = hue;
}

} // namespace

PriorVerdict judgePrior(const PriorReview &review)
{
    const NetworkPrior &prior = *review.prior;
    const double spreadRatio = std::sqrt(prior.varianceRatio());
    const bool meansAgree = prior.agreement() >= 0.85;
    PriorVerdict verdict{.faithful = meansAgree && !(spreadRatio > 1.5 || spreadRatio < 1 / 1.5)};
    verdict.lead = verdict.faithful ? "The prior says what your network says."
                   : meansAgree     ? "The prior gives your network's answers, but not its confidence."
                                    : "The prior follows your network only roughly.";
    verdict.detail = fmt::format("It reproduces {} of how the chances vary, typically within {}",
                                 formatPercent(prior.agreement(), 0),
                                 counted(std::max(1L, std::lround(100 * prior.meanError())), "point"));
    if (std::abs(spreadRatio - 1) < 0.1)
        verdict.detail += ", and is just as unsure";
    else if (!std::isnan(spreadRatio))
        verdict.detail += fmt::format(", and is {} times as unsure", formatDecimals(spreadRatio, 1));
    verdict.detail += '.';
    if (!verdict.faithful)
        verdict.detail += review.settings.sharedStart
                              ? " Try less weight decay, under More settings, or more hidden units."
                              : " Try shared starting weights, or the matching alignment.";
    return verdict;
}

Figure fidelityFigure(const PriorReview &review)
{
    Figure figure = againstNetworkFigure(review, "Does it say what the network says?", "the prior");
    figure.series.push_back(
        probePoints(review, review.prior->probe.network.mean, review.prior->opinion.mean));
    return figure;
}

Figure spreadFidelityFigure(const PriorReview &review)
{
    const auto root = [](double variance) { return std::sqrt(variance); };
    Series points = probePoints(review, transformed(review.prior->probe.network.variance, root),
                                transformed(review.prior->opinion.variance, root));
    const double end = 1.05 * std::max({std::ranges::max(points.x), std::ranges::max(points.y), 0.01});
    return {.title = "Is it as unsure as the network?",
            .x = chanceAxis("Standard deviation of the chance, by the network", end),
            .y = chanceAxis("By the prior", end),
            .series = {guideLine(0, end), std::move(points)}};
}

bool hasOneNumberInput(const PriorReview &review)
{
    return review.inputs.entries().size() == 1 && !review.inputs.entries().front().scale.isEmpty();
}

Figure meanFunctionsFigure(const PriorReview &review)
{
    constexpr std::array hues{Hue::Vermilion, Hue::Orange, Hue::Green, Hue::Purple, Hue::Blue};
    Figure figure = functionFigure(review, "Each alignment's mean network");
    for (const AlignmentScore &score : review.alignments)
        addFunction(figure, review, score.mean, alignmentTitle(score.alignment), hues[int(score.alignment)]);
    return figure;
}

Figure priorPartFigure(const PriorReview &review, PriorPart part)
{
    const std::string name = fmt::format("{} {}", part.isCluster ? "cluster" : "network", part.index + 1);
    Figure figure = functionFigure(review, fmt::format("What {} computes", name));
    const NetworkPrior &prior = *review.prior;
    addFunction(
        figure, review,
        part.isCluster ? prior.mixture[part.index].gaussian.mean : prior.ensemble.networks[part.index],
        hasOneNumberInput(review) ? "The " + std::string(part.isCluster ? "cluster's mean" : "neural network")
                                  : "",
        Hue::Blue);
    return figure;
}

Table alignmentTable(const PriorReview &review)
{
    Table table{
        .title = "Alignments of the hidden units",
        .header = {"Alignment", "Error", "Average variance"},
        .caption = fmt::format(
            "{} from independent starts, on {} each. Error is the root mean square distance of the mean "
            "network's output from the Bayesian network's. The variance is that of the output under one "
            "Gaussian; the Bayesian network's own is {}.",
            counted(review.settings.networks, "network"), counted(review.settings.block, "virtual case"),
            formatDecimals(review.prior->probe.network.averageVariance(), 4))};
    for (const AlignmentScore &score : review.alignments) {
        table.rows.push_back({{alignmentTitle(score.alignment)},
                              {formatDecimals(score.error, 3), score.error},
                              {formatDecimals(score.averageVariance, 4), score.averageVariance}});
    }
    return table;
}

} // namespace hunch
