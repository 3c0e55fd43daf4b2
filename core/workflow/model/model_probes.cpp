#include "core/workflow/model/model_probes.h"

#include "core/base/lists.h"
#include "core/cases/outcomes/classes/metrics.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/small_groups.h"

namespace hunch {

std::vector<double> meansOfRuns(const std::vector<double> &values, int run)
{
    std::vector<double> means(values.size() / run);
    for (std::size_t i = 0; i < values.size(); ++i)
        means[i / run] += values[i] / run;
    return means;
}

std::vector<InputProbe> probesAlong(const Cases &cases, int f)
{
    constexpr int steps = 40;
    const Feature &feature = cases.schema().features[f];
    if (feature.isCategory())
        return transformed(indicesBelow(feature.values.size()),
                           [&](int v) { return InputProbe{f, float(v)}; });
    const std::vector<float> known = sortedKnown(cases.column(f));
    if (known.empty())
        return {};
    std::pair ends(quantileOf(known, 0.025), quantileOf(known, 0.975));
    // The least and the greatest value are single cases' own.
    if (ends.first == ends.second)
        ends = coarseRange(cases.column(f)).value_or(std::pair<float, float>(ends));
    return transformed(indicesBelow(steps + 1), [&](int step) {
        return InputProbe{f, float(std::lerp(ends.first, ends.second, double(step) / steps))};
    });
}

Cases typicalCase(const Cases &cases)
{
    std::vector<Cases::Values> columns;
    columns.reserve(cases.featureCount());
    for (int f = 0; f < cases.featureCount(); ++f) {
        const Feature &feature = cases.schema().features[f];
        if (feature.isCategory()) {
            const std::vector<int> counts = countsOfCodes(cases.column(f), feature.values.size());
            columns.push_back({float(std::ranges::max_element(counts) - counts.begin())});
        } else {
            columns.push_back({upperMedian(sortedKnown(cases.column(f)))});
        }
    }
    return {cases.sharedSchema(), std::move(columns), {.outcomes = {-1}}};
}

Cases backgroundCases(const Model &model, const Cases &cases, std::size_t probes)
{
    constexpr long mostAnswers = 6000;
    const long count = std::min<long>(cases.size(), std::clamp<long>(mostAnswers / long(probes + 1), 1, 100));
    if (count <= 1)
        return typicalCase(cases);
    const auto rows =
        transformed<int>(indicesBelow(count), [&](int i) { return long(i) * cases.size() / count; });
    return model.blanks->fill(cases.subset(rows)).withBlanksForgotten();
}

Cases probedCases(const Cases &background, const std::vector<InputProbe> &probes)
{
    const int size = background.size();
    const Cases copies =
        background.subset(transformed(indicesBelow(probes.size() * size), [&](int i) { return i % size; }));
    std::map<int, Cases::Values> changed;
    for (long i = 0; i < std::ssize(probes); ++i) {
        const std::span<const float> column = copies.column(probes[i].feature);
        Cases::Values &values =
            changed.try_emplace(probes[i].feature, column.begin(), column.end()).first->second;
        std::fill_n(values.begin() + i * size, size, probes[i].value);
    }
    return copies.withColumns({changed.begin(), changed.end()});
}

std::vector<double> meanScoresOf(const Model &model, const Cases &cases, int run)
{
    const Outcome &kind = model.schema->kind;
    std::vector<double> scores = risksOf(model.predict(cases), kind->rankedBy(*model.schema));
    if (!kind.as<NumberOutcome>()) {
        for (double &score : scores) {
            // A tree can be quite sure, which has no log-odds.
            const double risk = std::clamp(score, 1e-4, 1 - 1e-4);
            score = std::log(kind->givesProbabilities ? risk / (1 - risk) : -std::log1p(-risk));
        }
    }
    return meansOfRuns(scores, run);
}

} // namespace hunch
