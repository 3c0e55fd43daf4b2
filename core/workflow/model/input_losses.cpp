#include "core/workflow/model/input_losses.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workflow/compare/comparison_settings.h"
#include "core/workflow/estimate_cells.h"
#include "core/workflow/knowledge/knowledge_check.h"
#include "core/workflow/model/model_effects.h"
#include "core/workflow/model/model_probes.h"

namespace hunch {
namespace {

constexpr int mostDroppedInputs = 30;
/// From this correlation on, two inputs share half of their variance.
constexpr double repeatingCorrelation = 0.7;

/// A number's ranks, or an indicator for each value of a category; centred, of length 1, and 0 where blank.
std::vector<std::vector<double>> unitColumnsOf(const Cases &cases, int f)
{
    constexpr std::size_t mostValues = 12;
    const Feature &feature = cases.schema().features[f];
    const std::vector<float> known = sortedKnown(cases.column(f));
    const bool byValue = feature.isCategory() && !feature.isRanked();
    std::vector<std::vector<double>> columns(byValue ? std::min(feature.values.size(), mostValues) : 1);
    for (std::size_t v = 0; v < columns.size(); ++v) {
        const auto rankOf = [&](float value) {
            const auto [first, last] = std::ranges::equal_range(known, value);
            return double((first - known.begin()) + (last - known.begin()));
        };
        const auto coded = [&](float value) { return byValue ? double(value == float(v)) : rankOf(value); };
        double mean = 0;
        for (const float value : known)
            mean += coded(value) / double(known.size());
        std::vector<double> &column = columns[v];
        column = transformed(cases.column(f),
                             [&](float value) { return isBlank(value) ? 0 : coded(value) - mean; });
        const double length =
            std::sqrt(std::inner_product(column.begin(), column.end(), column.begin(), 0.0));
        for (double &value : column)
            value = length > 1e-3 ? value / length : 0;
    }
    return columns;
}

/// For each of the features, the others among them that repeat it.
std::vector<std::vector<std::string>> repeatingInputs(const Cases &all, const std::vector<int> &features)
{
    const int count = std::min(all.size(), 5000);
    const Cases cases = all.subset(
        transformed<int>(indicesBelow(count), [&](int i) { return std::int64_t(i) * all.size() / count; }));
    const auto columns = transformed(features, [&](int f) { return unitColumnsOf(cases, f); });
    std::vector<std::vector<std::string>> repeats(features.size());
    for (std::size_t a = 0; a < features.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            double closest = 0;
            for (const std::vector<double> &one : columns[a]) {
                for (const std::vector<double> &other : columns[b])
                    closest = std::max(
                        closest, std::abs(std::inner_product(one.begin(), one.end(), other.begin(), 0.0)));
            }
            if (closest >= repeatingCorrelation) {
                repeats[a].push_back(titleOf(cases.schema().features[features[b]]));
                repeats[b].push_back(titleOf(cases.schema().features[features[a]]));
            }
        }
    }
    return repeats;
}

Result<InputLosses> computeInputLosses(const AnalysisRun<InputLosses> &run, const InputLossOptions &options)
{
    const Cases &cases = run.study.openCases();
    std::vector<int> features = indicesBelow(cases.featureCount());
    if (cases.featureCount() > mostDroppedInputs) {
        HUNCH_TRY(const auto effects, effectAnalysis.run({run.study, run.results, run.task, {}, Shelf::Aside},
                                                         {options.learner, {}, true}));
        features = strongestInputs(*effects);
        features.resize(std::min<std::size_t>(features.size(), mostDroppedInputs));
    }
    // An input that is the same in every case tells nothing, while knowledge that names it still binds.
    const Cases typical = typicalCase(cases);
    std::vector<Entrant> entrants(features.size() + 1,
                                  makeEntrant(options.learner, run.study.project.knowledge));
    for (std::size_t i = 0; i < features.size(); ++i) {
        const Cases without =
            cases.withColumns({{features[i], Cases::Values(cases.size(), typical.value(0, features[i]))}});
        entrants[i + 1].ownFeatures = {without, without};
    }
    HUNCH_TRY(const Comparison comparison, runComparison(cases, cases, entrants, options.protocol, run.task));
    if (!comparison.hasResults(0))
        return fail("{} could not be validated. {}", options.learner.title, comparison.entrants[0].problem);

    const Measure measure = options.measure;
    InputLosses all{options.learner.title, measure, measure->influences(pooled(comparison, 0)).score,
                    cases.featureCount()};
    const auto repeats = repeatingInputs(cases, features);
    for (int i = 0; i < std::ssize(features); ++i)
        all.losses.push_back({titleOf(cases.schema().features[features[i]]),
                              measure->isLoss ? scoreDifference(comparison, i + 1, 0, measure)
                                              : scoreDifference(comparison, 0, i + 1, measure),
                              repeats[i]});
    std::ranges::stable_sort(all.losses, std::greater(), [](const InputLosses::Loss &one) {
        return std::isnan(one.loss.value) ? std::numeric_limits<double>::lowest() : one.loss.value;
    });
    return all;
}

std::string inputLossCaption(const InputLosses &all)
{
    return fmt::format(
        "With every input, the {} of {} is {}. Each loss is that of learning again without one input, in the "
        "same folds, with its 95% interval.{}",
        all.measure->words, all.learner, scoreInWords(all.measure, all.score),
        std::ssize(all.losses) < all.inputCount
            ? fmt::format(" Of {}, only the {} with the strongest effects were tried.",
                          counted(all.inputCount, "input"), all.losses.size())
            : "");
}

} // namespace

const Analysis<InputLossOptions, InputLosses> inputLossAnalysis{checkKnowledge, computeInputLosses};

Result<InputLossOptions> InputLossOptions::of(const Study &study)
{
    HUNCH_TRY(LearnerChoice learner, projectLearner(study.project));
    // One repeat, since every input costs a cross-validation of its own.
    return InputLossOptions{std::move(learner), {.seed = study.project.seed}, measureOf(study.project)};
}

Fingerprint InputLossOptions::inputs(const Study &study) const
{
    return FinalModelOptions{learner}.inputs(study).add(measure->name);
}

Verdict inputLossVerdict(const InputLosses &all)
{
    std::vector<std::string> needed;
    std::vector<std::string> spare;
    bool hasRepeats = false;
    for (const InputLosses::Loss &one : all.losses) {
        if (one.loss.low > 0)
            needed.push_back(one.input);
        else if (one.loss.value <= 0)
            spare.insert(spare.begin(), one.input);
        hasRepeats = hasRepeats || !one.repeats.empty();
    }
    return {spare.empty() ? "Every input adds a little, at least."
                          : fmt::format("Nothing was lost without {}{}.",
                                        spare.size() > 1 ? "any one of " : "", listInWords(spare, 4)),
            fmt::format("{} Drop one at a time, on the Data page{}.",
                        needed.empty() ? "No single input is clearly needed."
                                       : "Clearly needed: " + listInWords(needed, 4) + ".",
                        hasRepeats ? ": of inputs that repeat each other, each hides the loss of the other"
                                   : "")};
}

Table inputLossTable(const InputLosses &all)
{
    const bool hasRepeats =
        std::ranges::any_of(all.losses, [](const auto &one) { return !one.repeats.empty(); });
    Table table{"The loss from dropping each input",
                {"Input", fmt::format("Loss in {}", all.measure->words)},
                {},
                fmt::format("{} {} each other, by a rank correlation of {} or more.", inputLossCaption(all),
                            hasRepeats ? "Some inputs repeat" : "No inputs repeat", repeatingCorrelation)};
    if (hasRepeats)
        table.header.emplace_back("Repeats");
    for (const InputLosses::Loss &one : all.losses) {
        table.rows.push_back({{one.input}, scoreCell(all.measure, one.loss), {listInWords(one.repeats, 3)}});
        table.rows.back().resize(table.header.size());
    }
    return table;
}

Figure inputLossFigure(const InputLosses &all)
{
    Figure figure{
        .title = "The loss from dropping each input",
        .caption = inputLossCaption(all),
        .x = {.label = fmt::format("Loss in {}", all.measure->words), .percent = all.measure->isPercent}};
    Series losses{.mark = Mark::Intervals};
    for (const InputLosses::Loss &one : all.losses) {
        losses.x.push_back(one.loss.value);
        losses.y.push_back(double(figure.y.categories.size()));
        losses.low.push_back(one.loss.low);
        losses.high.push_back(one.loss.high);
        figure.y.categories.push_back(one.input);
    }
    figure.series = {
        {.hue = Hue::Grey, .dashed = true, .x = {0, 0}, .y = {-0.5, double(all.losses.size()) - 0.5}},
        losses};
    return figure;
}

} // namespace hunch
