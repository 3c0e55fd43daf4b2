#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/cases/small_groups.h"
#include "core/table/written_values.h"
#include "core/workflow/hand_on/calculation.h"
#include "core/workflow/hand_on/hand_on.h"

namespace hunch {
namespace {

/// Past 0 and 100, so that the names at the ends have room.
constexpr std::pair nomogramEnds(-7.0, 107.0);

/// What some values of one input add to the total.
struct InputScale {
    int feature = 0;
    std::vector<float> values;
    std::vector<std::string> labels;
    std::vector<double> points;
    /// Values between these lie between their points.
    bool isContinuous = false;
    /// A count or a grade, of which fractions would mean nothing.
    bool isCount = false;
};

/// A model as points to add up: its score is `base` plus `perPoint` for each.
struct PointScales {
    ModelEquation equation;
    std::vector<InputScale> inputs;
    double base = 0;
    double perPoint = 1;
    double greatestTotal = 0;

    bool isWhole() const { return equation.perPoint != 0; }
};

/// The multiples of a round step, about `count` of them, from `low` to `high`.
std::vector<double> roundValuesWithin(double low, double high, int count)
{
    std::vector<double> values;
    const double step = high > low ? roundStep(1.5 * (high - low) / count) : 0;
    for (double at = std::ceil(low / step - 1e-6); step > 0 && at <= high / step + 1e-6; ++at)
        values.push_back(at * step + 0.0);
    return values;
}

double termsScore(const ModelEquation &equation, std::span<const double> values)
{
    double score = equation.intercept;
    for (std::size_t t = 0; t < equation.terms.size(); ++t)
        score += equation.terms[t].coefficient == 0 ? 0 : equation.terms[t].coefficient * values[t];
    return score;
}

/// Each case is a place among each input's values.
Cases casesAtPlaces(const Model &model, const PointScales &scales, const std::vector<std::vector<int>> &cases)
{
    std::vector<Cases::Values> columns(model.schema->featureCount(), Cases::Values(cases.size()));
    for (std::size_t i = 0; i < cases.size(); ++i) {
        for (std::size_t k = 0; k < scales.inputs.size(); ++k)
            columns[scales.inputs[k].feature][i] = scales.inputs[k].values[cases[i][k]];
    }
    return {model.schema, std::move(columns), {std::vector<int>(cases.size(), -1)}};
}

std::vector<double> scoresAtPlaces(const Model &model, const PointScales &scales,
                                   const std::vector<std::vector<int>> &cases)
{
    const std::vector<double> values = scales.equation.termValues(casesAtPlaces(model, scales, cases));
    return transformed(indicesBelow(cases.size()), [&](int i) {
        return termsScore(scales.equation, std::span(values).subspan(i * scales.equation.terms.size()));
    });
}

/// A model keeps no values, but its quantiles tie where many cases share one.
bool gathersOnWholeNumbers(const Model &model, int feature)
{
    const std::vector<double> &quantiles = model.blanks->quantiles(feature);
    std::set<double> wholes;
    bool hasTies = false;
    for (std::size_t i = 0; i < quantiles.size(); ++i) {
        const bool isTie = i > 0 && quantiles[i] == quantiles[i - 1];
        hasTies = hasTies || isTie;
        if (quantiles[i] == std::round(quantiles[i]))
            wholes.insert(quantiles[i]);
        else if (isTie)
            return false;
    }
    return hasTies && wholes.size() > 1;
}

/// The start of a range may be outside a formula's domain, as 0 is for a logarithm.
void startWithinDomains(const Model &model, PointScales &scales)
{
    for (std::size_t k = 0; k < scales.inputs.size(); ++k) {
        std::vector<int> places =
            transformed(scales.inputs, [](const InputScale &input) { return int(input.values.size() / 2); });
        places[k] = 0;
        std::vector<float> &values = scales.inputs[k].values;
        if (scales.inputs[k].isContinuous && values.size() > 1 &&
            !model.predictor->undefinedCases(casesAtPlaces(model, scales, {places})).empty())
            values[0] +=
                scales.inputs[k].isCount && values[1] - values[0] > 1 ? 1 : (values[1] - values[0]) / 10;
    }
}

/// Round values over the training range, and closer together while the points between two are far from even.
void refineScale(const Model &model, PointScales &scales, std::size_t input)
{
    constexpr int rounds = 3;
    InputScale &scale = scales.inputs[input];
    for (int round = 0; round < rounds; ++round) {
        const std::vector<float> coarse = std::exchange(scale.values, {});
        for (std::size_t i = 0; i + 1 < coarse.size(); ++i) {
            const double gap = double(coarse[i + 1]) - coarse[i];
            const double step = roundStep(gap / 1.99);
            scale.values.insert(scale.values.end(),
                                {coarse[i], float(std::round((coarse[i] + 0.49 * gap) / step) * step)});
        }
        scale.values.push_back(coarse.back());
        std::vector<std::vector<int>> cases(scale.values.size(), std::vector<int>(scales.inputs.size()));
        for (int i = 0; i < std::ssize(cases); ++i)
            cases[i][input] = i;
        const std::vector<double> scores = scoresAtPlaces(model, scales, cases);
        const std::vector<float> fine = std::exchange(scale.values, {});
        const auto [least, greatest] = std::ranges::minmax(scores);
        for (std::size_t i = 0; i < fine.size(); ++i) {
            const auto between = [&] {
                return std::lerp(scores[i - 1], scores[i + 1],
                                 double(fine[i] - fine[i - 1]) / (fine[i + 1] - fine[i - 1]));
            };
            if (i % 2 == 0 || ((!scale.isCount || fine[i] == std::round(fine[i])) &&
                               std::abs(scores[i] - between()) > 0.01 * (greatest - least) + 1e-9))
                scale.values.push_back(fine[i]);
        }
    }
}

Result<InputScale> valuesToList(const Model &model, const ModelEquation &equation, int index)
{
    const Feature &feature = model.schema->features[index];
    InputScale scale{index, transformed<float>(indicesBelow(feature.values.size()), std::identity()),
                     feature.values};
    if (feature.isCategory())
        return scale;
    std::set<double> allCuts;
    for (const ModelEquation::Term &term : equation.terms) {
        if (term.feature == index)
            allCuts.insert(term.cuts.begin(), term.cuts.end());
    }
    if (const std::vector<double> cuts(allCuts.begin(), allCuts.end()); !cuts.empty()) {
        scale.values = {std::numeric_limits<float>::lowest()};
        scale.labels = {fmt::format("below {}", cuts[0])};
        for (std::size_t i = 0; i < cuts.size(); ++i) {
            scale.values.push_back(float(cuts[i]));
            scale.labels.push_back(i + 1 < cuts.size() ? fmt::format("{} to <{}", cuts[i], cuts[i + 1])
                                                       : fmt::format("{} or more", cuts[i]));
        }
        if (cuts == std::vector{1.0} && model.ranges[index].least == 0 && model.ranges[index].greatest == 1)
            scale.labels = {"0", "1"};
        return scale;
    }
    const auto [least, greatest] = model.ranges[index];
    if (model.ranges[index].isEmpty())
        return fail("Too few training cases have {} to tell its range. The calculator needs none.",
                    quotedCell(feature.name));
    std::set<float> values{least, greatest};
    scale.isCount = gathersOnWholeNumbers(model, index);
    for (const double value : roundValuesWithin(least, greatest, 8))
        values.insert(float(value));
    if (scale.isCount)
        std::erase_if(values, [&](float value) { return value != std::round(value) && value != least; });
    scale.values.assign(values.begin(), values.end());
    scale.isContinuous = true;
    // A range from 0 to 1 is most often a sign that is absent or present.
    if (least == 0 && greatest == 1)
        scale = {index, {0, 1}, {"0", "1"}};
    return scale;
}

/// Tries the sum of the inputs' own points against the equation on random cases.
bool addsUp(const Model &model, const PointScales &scales)
{
    Random random(Seed{});
    std::vector<std::vector<int>> cases(200);
    for (std::vector<int> &places : cases)
        places = transformed(scales.inputs,
                             [&](const InputScale &input) { return random.below(int(input.values.size())); });
    const std::vector<double> scores = scoresAtPlaces(model, scales, cases);
    return std::ranges::all_of(indicesBelow(cases.size()), [&](int i) {
        double total = 0;
        for (std::size_t k = 0; k < scales.inputs.size(); ++k)
            total += scales.inputs[k].points[cases[i][k]];
        return std::abs(scales.base + scales.perPoint * total - scores[i]) < 1e-4 * (1 + std::abs(scores[i]));
    });
}

void measurePoints(const Model &model, PointScales &scales)
{
    std::vector<std::vector<int>> cases{std::vector<int>(scales.inputs.size())};
    for (std::size_t k = 0; k < scales.inputs.size(); ++k) {
        for (int place = 0; place < std::ssize(scales.inputs[k].values); ++place)
            cases.emplace_back(scales.inputs.size())[k] = place;
    }
    const std::vector<double> scores = scoresAtPlaces(model, scales, cases);
    scales.base = scores[0];
    double widest = 0;
    auto next = scores.begin() + 1;
    for (InputScale &input : scales.inputs) {
        input.points.assign(next, next + std::ssize(input.values));
        next += std::ssize(input.values);
        const auto [least, greatest] = std::ranges::minmax(input.points);
        scales.base += least - scores[0];
        widest = std::max(widest, greatest - least);
        for (double &points : input.points)
            points -= least;
    }
    scales.perPoint = scales.isWhole() ? std::abs(scales.equation.perPoint) : widest > 0 ? widest / 100 : 1;
    for (InputScale &input : scales.inputs) {
        for (double &points : input.points)
            points = scales.isWhole() ? std::round(points / scales.perPoint) : points / scales.perPoint;
        scales.greatestTotal += std::ranges::max(input.points);
    }
}

Result<PointScales> pointScalesOf(const Model &model, std::size_t mostInputs)
{
    PointScales scales;
    HUNCH_TRY(scales.equation, equationToHandOn(model));
    HUNCH_TRY(const std::vector<int> features, featuresIn(model, scales.equation));
    if (features.empty() || features.size() > mostInputs)
        return fail(
            "The model reads {}, and a page has room for 1 to {}. The learner Point score chooses a few.",
            counted(std::ssize(features), "input"), mostInputs);
    for (const int feature : features) {
        HUNCH_TRY(scales.inputs.emplace_back(), valuesToList(model, scales.equation, feature));
    }
    startWithinDomains(model, scales);
    for (std::size_t k = 0; k < scales.inputs.size(); ++k) {
        if (!scales.inputs[k].isContinuous)
            continue;
        refineScale(model, scales, k);
        scales.inputs[k].labels =
            transformed(scales.inputs[k].values, [](float value) { return fmt::format("{:.6g}", value); });
    }
    measurePoints(model, scales);
    if (!addsUp(model, scales))
        return fail(
            "In this equation the effect of one input depends on another, so points cannot be added up. "
            "The calculator and the workbook serve.");
    return scales;
}

std::string answerInCell(const Model &model, double answer)
{
    return model.schema->kind.as<NumberOutcome>() ? formatNumber(answer, 4) : formatPercent(answer);
}

std::string usageCaption(const Model &model, const PointScales &scales)
{
    std::string caption;
    for (const InputScale &input : scales.inputs) {
        const Feature &feature = model.schema->features[input.feature];
        const auto derived =
            std::ranges::find(model.schema->lineage.derived, feature.name, &DerivedColumn::name);
        if (derived != model.schema->lineage.derived.end())
            caption += fmt::format(" {} = {}.", feature.name, derived->formula);
    }
    if (model.card.threshold)
        caption += fmt::format(" The threshold is {}%.", formatNumber(100 * *model.card.threshold));
    if (model.card.prevalence)
        caption +=
            fmt::format(" Risks are for a prevalence of {}%.", formatNumber(100 * *model.card.prevalence));
    return caption;
}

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

std::vector<double> totalsToList(const PointScales &scales)
{
    if (!scales.isWhole()) {
        std::vector<double> totals = roundValuesWithin(0, scales.greatestTotal, 50);
        totals.push_back(scales.greatestTotal);
        return totals;
    }
    std::set<double> totals{0};
    for (const InputScale &input : scales.inputs) {
        for (const double before : std::exchange(totals, {})) {
            for (const double points : input.points)
                totals.insert(before + points);
        }
    }
    return {totals.begin(), totals.end()};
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

Result<Table> scoreCard(const Model &model)
{
    HUNCH_TRY(const PointScales scales, pointScalesOf(model, 100));
    const Schema &schema = *model.schema;
    Table table{.title = "Score card",
                .header = {"Item", "Value", "Points"},
                .caption =
                    std::string("Add up the points of every input, and find the total among the last rows.") +
                    (scales.isWhole() ? "" : " Between two lines, interpolate.") +
                    usageCaption(model, scales)};
    const auto pointsCell = [&](double points) {
        return Cell{formatDecimals(points, scales.isWhole() ? 0 : 2), points};
    };
    for (const InputScale &input : scales.inputs) {
        for (std::size_t i = 0; i < input.points.size(); ++i)
            table.rows.push_back(
                {{titleOf(schema.features[input.feature])}, {input.labels[i]}, pointsCell(input.points[i])});
    }
    for (const double total : totalsToList(scales)) {
        const double answer = answerAtScore(model, scales.equation, scales.base + scales.perPoint * total);
        table.rows.push_back(
            {{schema.kind->answerInWords(schema)}, {answerInCell(model, answer), answer}, pointsCell(total)});
    }
    return table;
}

} // namespace hunch
