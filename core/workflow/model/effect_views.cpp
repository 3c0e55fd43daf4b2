#include "core/workflow/model/effect_views.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/knowledge/importances/effect_words.h"
#include "core/workflow/analyses.h"
#include "core/workflow/estimate_cells.h"
#include "core/workflow/model/model_probes.h"
#include "core/workflow/model/project_model.h"

namespace hunch {
namespace {

bool effectsAreRatios(const ModelEffects &all)
{
    return !all.model->schema->kind.as<NumberOutcome>();
}

/// Per its units, and as a ratio unless the outcome is a number.
Estimate shownEffect(const Estimate &perUnit, const InputEffect &effect, const ModelEffects &all)
{
    const auto shown = [&](double value) {
        return effectsAreRatios(all) ? std::exp(value * effect.per) : value * effect.per;
    };
    return {shown(perUnit.value), shown(perUnit.low), shown(perUnit.high)};
}

Cell effectCell(const Estimate &perUnit, const InputEffect &effect, const ModelEffects &all)
{
    const Estimate shown = shownEffect(perUnit, effect, all);
    // Two decimals, and more where those would show fewer than two digits.
    const double size = effectsAreRatios(all)
                            ? shown.value
                            : std::fmax(std::abs(shown.value), std::fmax(-shown.low, shown.high));
    const int decimals = size >= 100  ? 0
                         : size >= 10 ? 1
                         : size > 0   ? std::clamp(1 - int(std::floor(std::log10(size))), 2, 6)
                                      : 2;
    return decimalCell(shown, decimals);
}

Cell learnedCell(const InputEffect &effect, const ModelEffects &all)
{
    return effect.isEstimable ? effectCell(effect.coefficient, effect, all) : Cell{"not estimable"};
}

/// "Age, per 10 years", "Side: left vs right".
std::string effectName(const InputEffect &effect, const ModelEffects &all)
{
    if (effect.points)
        return effect.words;
    const Feature &feature = all.model->schema->features[effect.feature];
    if (feature.isCategory())
        return fmt::format("{}: {} vs {}", titleOf(feature), effect.value, effect.against);
    if (const ValueRange range = all.model->ranges[effect.feature];
        range.least == 0 && range.greatest == 1 && effect.per == 1)
        return titleOf(feature) + ": 1 vs 0";
    const std::string count = formatNumber(effect.per, 6);
    return fmt::format("{}, per {}", feature.label.empty() ? feature.name : feature.label,
                       !feature.unit.empty() ? count + " " + feature.unit
                       : effect.per == 1     ? "unit"
                                             : count);
}

std::string describedModelTitle(const ModelEffects &all)
{
    const LearnerChoice &choice = all.model->choice;
    return all.isUnpenalised ? choice.learner->title + " (unpenalised)" : choice.title;
}

std::string effectsTitle(const ModelEffects &all)
{
    const std::string title = describedModelTitle(all);
    return effectsAreRatios(all) ? fmt::format("{}s of {}", effectTitle(*all.model->schema), title)
                                 : fmt::format("Differences in {}: {}", all.model->schema->outcome, title);
}

std::string effectsCaption(const ModelEffects &all)
{
    const Schema &schema = *all.model->schema;
    const bool areHazards = effectsAreRatios(all) && !schema.kind->givesProbabilities;
    std::string caption = fmt::format(
        "Effects on {}, from {}{}. ", areHazards ? "the hazard of the event" : directedOutcome(schema),
        counted(all.model->trainingCases, "case"),
        all.withheldCases > 0
            ? fmt::format("; the saved model also learns from the {} sealed", all.withheldCases)
            : "");
    if (!all.equation)
        return caption + "The model is no equation, so these are means over the cases" +
               (all.hasIntervalsOfRegression
                    ? ". The approximate 95% intervals have the width of a Bayesian regression's, and are "
                      "wider where the two differ."
                    : ", without intervals.");
    caption += all.isUnpenalised ? "By maximum likelihood, with Wald's 95% intervals and tests."
               : !all.equation->covariance.empty() ? "With 95% credible intervals."
                                                   : "The model gives no intervals.";
    if (all.model->trust < 1)
        caption += " With so few cases, its answers are less sure than these effects imply.";
    return caption;
}

/// With six significant digits, like the coefficients. Names and quoted values stay as they are.
std::string withShortNumbers(std::string_view formula)
{
    std::string text;
    bool isQuoted = false;
    while (!formula.empty()) {
        const std::string_view word =
            formula.substr(0, std::max<std::size_t>(1, formula.find_first_of(" (),\"^-")));
        formula.remove_prefix(word.size());
        isQuoted = isQuoted != (word == "\"");
        const std::optional<double> number = isQuoted ? std::nullopt : parseNumber(word);
        text += number && word.size() > 8 ? formatNumber(*number, 6) : std::string(word);
    }
    return text;
}

Cell statedCell(const InputEffect &effect, const ModelEffects &all)
{
    if (!std::isnan(effect.stated.value))
        return effectCell(effect.stated, effect, all);
    return {effect.statedSign > 0 ? "raises" : effect.statedSign < 0 ? "lowers" : ""};
}

} // namespace

Verdict effectsVerdict(const ModelEffects &all)
{
    const Schema &schema = *all.model->schema;
    if (all.effects.empty())
        return {"No input moves the answer of " + all.model->choice.title + ".",
                "It says the same of every case."};
    std::vector<int> strongest = strongestInputs(all);
    strongest.resize(std::min<std::size_t>(strongest.size(), 3));
    const InputEffect &first = *std::ranges::max_element(all.effects, {}, &InputEffect::strength);
    Verdict verdict{
        fmt::format("{} rests most on {}.", describedModelTitle(all),
                    listInWords(transformed(strongest, [&](int f) { return titleOf(schema.features[f]); }))),
        fmt::format("The {} is {} for {}.", foldCase(effectTitle(schema)), learnedCell(first, all).text,
                    effectName(first, all))};
    if (!all.equation && !all.hasIntervalsOfRegression && schema.classCount() == 2)
        verdict.rest +=
            fmt::format(" For intervals, choose {}.", chooseLearner(regressionIdOf(schema))->title);
    std::vector<std::string> contrary;
    for (const InputEffect &effect : all.effects) {
        if (effect.statedSign * effect.coefficient.low < 0 && effect.statedSign * effect.coefficient.high < 0)
            contrary.push_back(effectName(effect, all));
    }
    if (!contrary.empty())
        verdict.rest += fmt::format(" Clearly opposite to what was stated: {}.", joinList(contrary, "; "));
    return verdict;
}

Table effectTable(const ModelEffects &all)
{
    const Schema &schema = *all.model->schema;
    Table table{effectsTitle(all),
                {"Input"},
                std::vector<std::vector<Cell>>(all.effects.size()),
                effectsCaption(all)};
    const bool hasCurves = all.equation && std::ranges::any_of(all.effects, &InputEffect::isCurved);
    for (std::size_t i = 0; i < all.effects.size(); ++i)
        table.rows[i] = {
            {effectName(all.effects[i], all) + (hasCurves && all.effects[i].isCurved ? " *" : "")}};
    using Of = const InputEffect &;
    const auto addUnlessEmpty = [&](const std::string &header, auto cellOf) {
        const std::vector<Cell> cells = transformed(all.effects, cellOf);
        if (std::ranges::all_of(cells, &std::string::empty, &Cell::text))
            return;
        table.header.push_back(header);
        for (std::size_t i = 0; i < cells.size(); ++i)
            table.rows[i].push_back(cells[i]);
    };
    addUnlessEmpty("Points", [](Of one) {
        return one.points ? Cell{std::to_string(*one.points), *one.points} : Cell();
    });
    addUnlessEmpty(effectTitle(schema), [&](Of one) { return learnedCell(one, all); });
    addUnlessEmpty("Test", [](Of one) {
        return std::isnan(one.pValue) ? Cell() : Cell{pValueInWords(one.pValue), one.pValue};
    });
    addUnlessEmpty("Stated", [&](Of one) { return statedCell(one, all); });
    if (hasCurves)
        table.caption += " * Not a straight line: this is the mean over the usual values.";
    if (!std::ranges::all_of(all.effects, &InputEffect::isEstimable))
        table.caption +=
            " Not estimable: too few cases, or all with one outcome, or a repeat of another input.";
    if (schema.kind->givesProbabilities)
        table.positiveClass = schema.classLabels[schema.positive];
    return table;
}

Figure effectFigure(const ModelEffects &all)
{
    constexpr std::size_t mostRows = 20;
    const Schema &schema = *all.model->schema;
    std::vector<int> rows = indicesBelow(all.effects.size());
    std::ranges::stable_sort(rows, std::greater(), [&](int row) { return all.effects[row].strength; });
    rows.resize(std::min(rows.size(), mostRows));
    std::ranges::sort(rows);

    const bool hasStated =
        std::ranges::any_of(rows, [&](int row) { return !std::isnan(all.effects[row].stated.value); });
    const double none = effectsAreRatios(all) ? 1 : 0;
    Series learned{hasStated ? "Learned" : "", Mark::Intervals, all.model->choice.learner->hue};
    Series stated{"Stated", Mark::Intervals, Hue::Grey};
    Figure figure{.title = effectsTitle(all),
                  .caption = rows.size() < all.effects.size()
                                 ? fmt::format("The {} strongest of {}. {}", rows.size(), all.effects.size(),
                                               effectsCaption(all))
                                 : effectsCaption(all),
                  .x = {.label = effectTitle(schema), .logarithmic = effectsAreRatios(all)}};
    int headed = -1;
    for (const int row : rows) {
        const InputEffect &effect = all.effects[row];
        // The values of one input go under a heading, since their whole names would crowd out the plot.
        const bool isLevel = !effect.points && schema.features[effect.feature].values.size() > 2;
        if (isLevel && std::exchange(headed, effect.feature) != effect.feature)
            figure.y.categories.push_back(titleOf(schema.features[effect.feature]) + ":");
        const auto add = [&](Series &series, const Estimate &perUnit, double offset) {
            // A very wide interval would leave no room for the others.
            const auto held = [&](double value) { return none == 1 ? std::clamp(value, 1e-3, 1e3) : value; };
            const Estimate shown = shownEffect(perUnit, effect, all);
            series.x.push_back(held(shown.value));
            series.y.push_back(double(figure.y.categories.size()) + offset);
            series.low.push_back(held(std::isnan(shown.low) ? shown.value : shown.low));
            series.high.push_back(held(std::isnan(shown.high) ? shown.value : shown.high));
        };
        if (effect.isEstimable)
            add(learned, effect.coefficient, hasStated ? -0.15 : 0);
        if (!std::isnan(effect.stated.value))
            add(stated, effect.stated, 0.15);
        figure.y.categories.push_back(isLevel ? " " + effect.value + " vs " + effect.against
                                              : effectName(effect, all));
    }
    figure.series = {{.hue = Hue::Grey,
                      .dashed = true,
                      .x = {none, none},
                      .y = {-0.5, double(figure.y.categories.size()) - 0.5}},
                     learned};
    if (hasStated)
        figure.series.push_back(stated);
    return figure;
}

Figure effectCurveFigure(const ModelEffects &effects, const Cases &cases, int feature)
{
    const Model &model = *effects.model;
    const Schema &schema = *model.schema;
    const Feature &input = schema.features[feature];
    const bool isRisk = !schema.kind.as<NumberOutcome>();
    const std::vector<InputProbe> probes = probesAlong(cases, feature);
    const Cases background =
        effects.equation ? typicalCase(cases) : backgroundCases(model, cases, probes.size());
    const Cases probed = probedCases(background, probes);
    // A number's interval is that of a case's own value, and the ends of intervals cannot be averaged.
    Predictions answers =
        isRisk && effects.equation ? model.predictWithIntervals(probed) : model.predict(probed);
    const auto shown = [&](std::vector<double> values) {
        answers.values = std::move(values);
        return meansOfRuns(risksOf(answers, schema.kind->rankedBy(schema)), background.size());
    };
    const Series curve{.mark = input.isCategory() ? Mark::Points : Mark::Line,
                       .hue = model.choice.learner->hue,
                       .x = transformed<double>(probes, &InputProbe::value),
                       .y = shown(answers.values),
                       .low = shown(answers.low),
                       .high = shown(answers.high)};
    return {.title = fmt::format("Effect of {} in {}", titleOf(input), model.choice.title),
            .caption =
                fmt::format("{}{}",
                            effects.equation ? "With each other input at its median or commonest value."
                                             : "The mean over " + counted(background.size(), "case") +
                                                   ", each given this value in turn (partial dependence).",
                            curve.low.empty() ? "" : " With its 95% interval."),
            .x = {.label = titleOf(input), .categories = input.values},
            .y = {.label = schema.kind->answerInWords(schema),
                  .percent = isRisk,
                  .minimum = isRisk ? std::optional(0.0) : std::nullopt},
            .series = {curve}};
}

Result<Table> modelEquationTable(const ModelEffects &all)
{
    if (!all.equation)
        return fail("{} is no equation. A regression or a point score is.", all.model->choice.title);
    const Schema &schema = *all.model->schema;
    const auto row = [](const std::string &term, double coefficient) {
        return std::vector<Cell>{{term}, {formatNumber(coefficient, 6), coefficient}};
    };
    Table table{
        "The equation of " + all.model->choice.title,
        {"Term", "Coefficient"},
        {row("Intercept", all.equation->intercept)},
        fmt::format("The intercept plus each term times its coefficient is {}. A test counts as 1 or 0.",
                    !effectsAreRatios(all) ? "the expected " + schema.outcome
                    : schema.kind->givesProbabilities
                        ? "the log-odds of " + schema.classLabels[schema.positive]
                        : "the logarithm of the relative hazard")};
    for (const ModelEquation::Term &term : all.equation->terms) {
        if (term.coefficient != 0)
            table.rows.push_back(row(withShortNumbers(term.formula), term.coefficient));
    }
    return table;
}

} // namespace hunch
