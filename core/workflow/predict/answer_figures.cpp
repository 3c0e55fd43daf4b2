#include "core/workflow/predict/answer_figures.h"

#include "core/cases/outcomes/number/number_outcome.h"

#include <numeric>

namespace hunch {

Figure classProbabilitiesFigure(const Schema &schema, const Predictions &oneCase, const std::string &caption)
{
    const bool hasIntervals = !oneCase.low.empty();
    Series classes{.mark = hasIntervals ? Mark::Intervals : Mark::LyingBars,
                   .x = oneCase.values,
                   .y = std::vector<double>(schema.classCount()),
                   .low = oneCase.low,
                   .high = oneCase.high};
    std::iota(classes.y.begin(), classes.y.end(), 0.0);
    return {.title = hasIntervals ? "Probabilities, with 95% intervals" : "Probabilities",
            .caption = caption,
            .x = {.label = "Probability", .percent = true, .minimum = 0, .maximum = 1},
            .y = {.label = schema.outcome, .categories = schema.classLabels},
            .series = {std::move(classes)}};
}

Figure influencesFigure(const std::vector<Influence> &influences, const Schema &schema, int shownClass)
{
    constexpr std::size_t mostShown = 8;
    const bool isRisk = !schema.kind.as<NumberOutcome>();
    const std::string changed = schema.kind->givesProbabilities
                                    ? "the probability of " + schema.classLabels[shownClass]
                                : isRisk ? "the risk"
                                         : schema.outcome;
    Figure figure{.title = "The values that moved it most",
                  .caption = "Each value is held against leaving it empty.",
                  .x = {.label = "Change in " + changed, .percent = isRisk},
                  .series = {{.mark = Mark::LyingBars, .hue = Hue::Vermilion},
                             {.mark = Mark::LyingBars, .hue = Hue::Blue}}};
    for (std::size_t i = 0; i < std::min(mostShown, influences.size()); ++i) {
        Series &side = figure.series[influences[i].change < 0];
        side.x.push_back(influences[i].change);
        side.y.push_back(double(i));
        side.low.push_back(0);
        figure.y.categories.push_back(influences[i].finding);
    }
    return figure;
}

} // namespace hunch
