#include "core/evaluation/baselines.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/classes/metrics.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/evaluation/risk_calibration.h"
#include "core/learners/catalogue.h"
#include "core/table/conversion.h"
#include <array>
#include <cmath>

namespace hunch {
namespace {

Cases withOnlyFeatures(const Cases &cases, const std::vector<Feature> &features,
                       std::vector<Cases::Values> columns)
{
    auto schema = std::make_shared<Schema>(cases.schema());
    schema->features = features;
    return {schema, std::move(columns), cases.rows()};
}

Result<Entrant> regressionBaseline(EntrantLabel label, EntrantKind kind, Cases cases, Cases scored)
{
    HUNCH_TRY(LearnerChoice regression, chooseLearner(cases.schema().kind->regression));
    return Entrant{
        std::move(regression), {}, std::move(label), kind, std::pair(std::move(cases), std::move(scored))};
}

Cases letterCounts(const Cases &cases)
{
    std::vector<Feature> letters;
    std::vector<Cases::Values> counts;
    std::map<std::string, int> firstLetterOf;
    for (int f = 0; f < cases.featureCount(); ++f) {
        const Feature &feature = cases.schema().features[f];
        if (!feature.place)
            continue;
        const auto [first, isNew] = firstLetterOf.try_emplace(feature.place->column, int(letters.size()));
        for (std::size_t value = 0; isNew && value < feature.values.size(); ++value) {
            letters.push_back({feature.place->column + " " + feature.values[value]});
            counts.emplace_back(cases.size());
        }
        const std::span<const float> column = cases.column(f);
        for (int i = 0; i < cases.size(); ++i) {
            if (!isBlank(column[i]))
                ++counts[first->second + int(column[i])][i];
        }
    }
    return withOnlyFeatures(cases, letters, std::move(counts));
}

Cases scoreColumnOf(const Cases &cases, const Column &column, const Feature &feature)
{
    Cases::Values values;
    if (feature.isCategory()) {
        const Column category = asCategory(column);
        const std::vector<int> known = matchValues(category.values, feature.values);
        for (const int row : cases.sourceRows()) {
            const int value = category.codes[row] < 0 ? -1 : known[category.codes[row]];
            values.push_back(value < 0 ? blankValue : float(value));
        }
    } else {
        const std::vector<double> numbers = asNumbers(column);
        for (const int row : cases.sourceRows())
            values.push_back(std::isfinite(float(numbers[row])) ? float(numbers[row]) : blankValue);
    }
    return withOnlyFeatures(cases, {feature}, {std::move(values)});
}

/// Whether a higher score goes with the other class.
bool runsBackwards(const Cases &cases)
{
    std::vector<double> present;
    std::vector<int> rows;
    for (int i = 0; i < cases.size(); ++i) {
        if (!isBlank(cases.value(i, 0))) {
            present.push_back(cases.value(i, 0));
            rows.push_back(i);
        }
    }
    const Cases known = cases.subset(rows);
    Pooled all = pooledOnce(Predictions(known.size(), known.schema().kind->width(known.schema())), known);
    all.ranking = std::move(present);
    return known.schema().kind->usual->influences(all).score < 0.5;
}

/// The score of the scored cases over `divisor`, with the median of `cases` for a blank.
std::shared_ptr<const std::vector<double>> filledScore(const Cases &cases, const Cases &scored,
                                                       double divisor)
{
    const float median = upperMedian(sortedKnown(cases.column(0)));
    auto filled = std::make_shared<std::vector<double>>();
    for (const float value : scored.column(0))
        filled->push_back((isBlank(value) ? median : value) / divisor);
    return filled;
}

/// What stands for certainty in a column of probabilities: 1, or 100 where it says that it holds
/// percentages. Only 0 and 1 is a verdict, not a probability.
std::optional<double> certaintyOf(const Column &column, const Cases &cases, const Cases &scored)
{
    float most = 0;
    bool isVerdict = true;
    for (const Cases *part : {&cases, &scored}) {
        for (const float value : part->column(0)) {
            if (isBlank(value))
                continue;
            if (value < 0)
                return std::nullopt;
            most = std::max(most, value);
            isVerdict = isVerdict && (value == 0 || value == 1);
        }
    }
    if (most <= 1)
        return isVerdict ? std::nullopt : std::optional(1.0);
    const std::string heading = foldCase(column.name + " " + column.unit);
    const bool inPercent = std::ranges::any_of(std::array{"%", "percent", "pct"}, [&](const char *sign) {
        return heading.find(sign) != std::string::npos;
    });
    return inPercent && most <= 100 ? std::optional(100.0) : std::nullopt;
}

/// A regression on these is the usual recalibration of a risk.
Cases asLogOdds(const Cases &cases, double certainty)
{
    constexpr double leastRisk = 1e-4;
    Cases::Values logOdds = transformed(cases.column(0), [&](float value) {
        return isBlank(value) ? blankValue : float(boundedLogOdds(value / certainty, leastRisk));
    });
    return withOnlyFeatures(cases, cases.schema().features, {std::move(logOdds)});
}

} // namespace

std::optional<Entrant> compositionBaseline(const Cases &cases, const Cases &scored)
{
    const Cases counts = letterCounts(cases);
    if (counts.featureCount() == 0)
        return std::nullopt;
    Result<Entrant> baseline =
        regressionBaseline({"composition", "Letter composition alone", Hue::Grey, true},
                           EntrantKind::Composition, counts, letterCounts(scored));
    return baseline ? std::optional(std::move(*baseline)) : std::nullopt;
}

Result<std::vector<Entrant>> existingScore(const std::string &column, const Dataset &dataset,
                                           const Cases &cases, const Dataset &scoredDataset,
                                           const Cases &scored)
{
    HUNCH_TRY(const int index, dataset.findColumn(column));
    const Column &source = dataset.columns[index];
    const auto *survival = cases.schema().kind.as<SurvivalOutcome>();
    if (source.name == cases.schema().outcome || (survival && source.name == survival->time))
        return fail("\"{}\" is the outcome, so it cannot be a score to beat.", source.name);
    if (source.kind != ColumnKind::Number && source.kind != ColumnKind::Category)
        return fail("A score to beat must be a number or a category, but \"{}\" is of the kind {}.",
                    source.name, kindName(source.kind));
    const Result<int> scoredIndex = scoredDataset.findColumn(source.name);
    if (!scoredIndex)
        return failAt("The test file", scoredIndex.error());

    Feature feature{source.name};
    if (source.kind == ColumnKind::Category)
        feature = {source.name, FeatureKind::Category, source.values};
    const Cases own = scoreColumnOf(cases, source, feature);
    const Cases ownScored = scoreColumnOf(scored, scoredDataset.columns[*scoredIndex], feature);
    if (std::ranges::all_of(own.column(0), isBlank))
        return fail("\"{}\" is empty, so it cannot be a score to beat.", source.name);
    const bool ordersCases =
        !feature.isCategory() && cases.classCount() == 2 && cases.schema().kind->usual->isShare;
    const bool turned = ordersCases && runsBackwards(own);
    const std::optional<double> certainty = ordersCases && cases.schema().kind->givesProbabilities
                                                ? certaintyOf(source, own, ownScored)
                                                : std::nullopt;
    const EntrantLabel label{
        (certainty ? "refitted:" : "score:") + source.name,
        fmt::format("{} alone ({}refitted)", source.name, turned ? "turned round and " : ""), Hue::Ink, true};
    HUNCH_TRY(Entrant refitted, regressionBaseline(label, EntrantKind::ExistingScore,
                                                   certainty ? asLogOdds(own, *certainty) : own,
                                                   certainty ? asLogOdds(ownScored, *certainty) : ownScored));
    if (ordersCases)
        refitted.ranking = filledScore(own, ownScored, turned ? -1 : 1);
    if (!certainty)
        return std::vector{std::move(refitted)};
    Entrant standing = refitted;
    standing.label = {"score:" + source.name, source.name + " as it stands", Hue::Ink};
    standing.ranking = filledScore(own, ownScored, *certainty);
    standing.asItStands = true;
    return std::vector{std::move(standing), std::move(refitted)};
}

} // namespace hunch
