#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/workflow/hand_on/calculation.h"
#include "core/workflow/hand_on/hand_on.h"
#include "core/workflow/hand_on/point_scales.h"

namespace hunch {
namespace {

/// Past 0 and 100, so that the names at the ends have room.
constexpr std::pair nomogramEnds(-7.0, 107.0);

void addRuler(Figure &figure, std::string title, std::vector<double> places, std::vector<std::string> labels,
              Hue hue)
{
    std::vector<double> rows(places.size(), double(figure.y.categories.size()));
    figure.y.categories.push_back(std::move(title));
    figure.series.push_back({.mark = Mark::Ruler,
                             .hue = hue,
                             .x = std::move(places),
                             .y = std::move(rows),
                             .labels = std::move(labels)});
}

/// A tick without its name would be of no use, so values that crowd each other go on further rulers.
void addValueRulers(Figure &figure, const InputScale &input, const std::string &title, double width)
{
    // In hundredths of the scale, at the usual size of print. A ruler has names above and below it.
    constexpr double letterWidth = 1.9;
    constexpr std::size_t longestShared = 16;
    std::vector<int> order = indicesBelow(input.points.size());
    std::ranges::stable_sort(order, {}, [&](int i) { return input.points[i]; });
    std::vector<std::pair<double, std::string>> ticks;
    for (const int i : order) {
        const double place = 100 * input.points[i] / width;
        if (!ticks.empty() && place - ticks.back().first < 1e-4 &&
            ticks.back().second.size() + input.labels[i].size() <= longestShared)
            ticks.back().second += ", " + input.labels[i];
        else
            ticks.emplace_back(place, input.labels[i]);
    }
    std::vector<double> freeFrom;
    std::vector<Series> rulers;
    for (const auto &[place, label] : ticks) {
        const double length = letterWidth * double(label.size());
        const double left =
            std::max(nomogramEnds.first, std::min(place - length / 2, nomogramEnds.second - length));
        const std::size_t lane =
            std::ranges::find_if(freeFrom, [&](double end) { return end <= left; }) - freeFrom.begin();
        freeFrom.resize(std::max(freeFrom.size(), lane + 1));
        freeFrom[lane] = left + length + letterWidth;
        rulers.resize((freeFrom.size() + 1) / 2);
        rulers[lane / 2].x.push_back(place);
        rulers[lane / 2].labels.push_back(label);
    }
    for (Series &ruler : rulers) {
        // Unnamed ends give every ruler the input's whole length.
        ruler.x.insert(ruler.x.end(), {0, ticks.back().first});
        ruler.labels.resize(ruler.x.size());
        addRuler(figure, &ruler == &rulers[0] ? title : "", ruler.x, ruler.labels, Hue::Ink);
    }
}

/// A ruler for each stretch along which the points only rise or only fall. Values with the same points share
/// a tick.
void addNumberRulers(Figure &figure, const InputScale &input, const std::string &title, double width)
{
    std::vector<double> places;
    std::vector<std::string> labels;
    std::string name = title;
    for (std::size_t i = 0, first = 0; i < input.points.size(); ++i) {
        const double place = 100 * input.points[i] / width;
        const auto same =
            std::ranges::find_if(places, [&](double other) { return std::abs(other - place) < 1e-4; });
        const std::size_t count = places.size();
        if (same != places.end() && same + 1 == places.end()) {
            labels.back() = first == 0                     ? "≤" + input.labels[i]
                            : i + 1 == input.points.size() ? "≥" + input.labels[first]
                                                           : input.labels[first] + " to " + input.labels[i];
            continue;
        }
        if (count > 1 && (place > places.back()) != (places.back() > places[count - 2])) {
            addRuler(figure, std::exchange(name, title + ", continued"), places, labels, Hue::Ink);
            places.erase(places.begin(), places.end() - 1);
            labels.erase(labels.begin(), labels.end() - 1);
        }
        first = i;
        places.push_back(place);
        labels.push_back(input.labels[i]);
    }
    addRuler(figure, name, std::move(places), std::move(labels), Hue::Ink);
}

void addAnswerRuler(Figure &figure, const Model &model, const PointScales &scales)
{
    const auto answerAt = [&](double place) {
        return answerAtScore(model, scales.equation,
                             scales.base + scales.perPoint * scales.greatestTotal * place / 100);
    };
    const bool isNumber = model.schema->kind.as<NumberOutcome>();
    const std::vector<double> usual{0.001, 0.01, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.99, 0.999};
    const auto isReached = [&](double answer) { return answer >= answerAt(0) && answer <= answerAt(100); };
    std::vector<double> answers = !isNumber && std::ranges::count_if(usual, isReached) > 4
                                      ? usual
                                      : roundValuesWithin(answerAt(0), answerAt(100), 8);
    std::erase_if(answers, std::not_fn(isReached));
    const std::vector<double> places = transformed(answers, [&](double answer) {
        double low = 0;
        for (int halving = 1; halving < 40; ++halving) {
            if (const double place = low + std::ldexp(100, -halving); answerAt(place) <= answer)
                low = place;
        }
        return low;
    });
    addRuler(figure, model.schema->kind->answerInWords(*model.schema), places,
             transformed(answers,
                         [&](double answer) {
                             return isNumber ? fmt::format("{:.6g}", answer)
                                             : fmt::format("{:.4g}%", 100 * answer);
                         }),
             Hue::Vermilion);
}

/// Where the horizon is some years, the model at up to two of the customary ones before it.
std::vector<Model> atEarlierYears(const Model &model)
{
    const auto *survival = model.schema->kind.as<SurvivalOutcome>();
    std::vector<Model> models;
    if (!survival || survival->asShown().unit != "years")
        return models;
    const double horizon = survival->asShown().horizon;
    for (const double years : {5, 3, 1}) {
        if (years >= horizon || models.size() == 2)
            continue;
        Schema schema = *model.schema;
        schema.kind = survival->at(survival->unit == "days" ? 365 * years : years);
        models.insert(models.begin(), model)->schema = std::make_shared<const Schema>(std::move(schema));
    }
    return models;
}

} // namespace

Result<Figure> nomogram(const Model &model)
{
    HUNCH_TRY(const PointScales scales, pointScalesOf(model, 25));
    Figure figure{.title = "Nomogram",
                  .caption =
                      "Read each input's points off the top scale, add them up, and read the answer below "
                      "that total." +
                      usageCaption(model, scales),
                  .x = {.minimum = nomogramEnds.first, .maximum = nomogramEnds.second, .hideTicks = true}};
    const auto addPoints = [&](const std::string &title, double greatest) {
        std::vector<double> ticks =
            roundValuesWithin(0, greatest, scales.isWhole() ? std::min(12, int(greatest)) : 12);
        addRuler(figure, title, transformed(ticks, [&](double tick) { return 100 * tick / greatest; }),
                 transformed(ticks, [](double tick) { return fmt::format("{:g}", tick); }), Hue::Blue);
    };
    double width = 1;
    for (const InputScale &input : scales.inputs)
        width = std::max(width, std::ranges::max(input.points));
    addPoints("Points", width);
    for (const InputScale &input : scales.inputs)
        (input.isContinuous ? addNumberRulers : addValueRulers)(
            figure, input, titleOf(model.schema->features[input.feature]), width);
    addPoints("Total points", scales.greatestTotal);
    for (const Model &earlier : atEarlierYears(model))
        addAnswerRuler(figure, earlier, scales);
    addAnswerRuler(figure, model, scales);
    return figure;
}

} // namespace hunch
