#include "core/learners/trees/booster.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/cases/small_groups.h"
#include "core/learners/scoring/targets.h"

#include <xgboost/c_api.h>

namespace hunch {
namespace {

/// Up to here every threshold is tried and lies midway between two cases. Beyond, histograms are quicker.
constexpr int mostCasesForExactSplits = 400;

Result<> xgboost(int status)
{
    if (status == 0)
        return {};
    const std::string_view message = XGBGetLastError();
    return fail("XGBoost failed: {}", message.substr(0, message.find('\n')));
}

/// Among thousands of features and few cases, only one with an effect of its own can be told from chance, and
/// searching the others takes nearly all the time.
std::vector<int> screenedFeatures(const Cases &cases, const Guidance &guidance)
{
    constexpr int featuresAlwaysSearched = 500;
    std::vector<int> features = guidance.features();
    const int kept = std::max(featuresAlwaysSearched, cases.size());
    if (std::ssize(features) <= kept)
        return features;
    const std::vector<FeatureSignal> signals = featureSignals(cases, guidance.importances);
    std::ranges::stable_sort(features, std::greater(),
                             [&](int feature) { return signals[feature].strength; });
    features.resize(kept);
    std::ranges::sort(features);
    return features;
}

/// Leaves out what cannot be split on, which keeps a category with many values cheap.
std::vector<Booster::Input> splittableInputs(const Cases &cases, const Guidance &guidance)
{
    std::vector<Booster::Input> inputs;
    for (const int feature : screenedFeatures(cases, guidance)) {
        const std::span<const float> column = cases.column(feature);
        if (std::ranges::adjacent_find(column, std::not_equal_to()) == column.end())
            continue;
        const std::size_t values = cases.schema().features[feature].values.size();
        if (values <= 2 || cases.schema().features[feature].isRanked()) {
            inputs.push_back({feature});
            continue;
        }
        const std::vector<int> counts = countsOfCodes(column, values);
        for (int value = 0; value < std::ssize(counts); ++value) {
            if (counts[value] > 1)
                inputs.push_back({feature, value});
        }
    }
    return inputs;
}

/// NumPy's array interface, by which XGBoost takes arrays.
template <typename Value>
std::string arrayInterface(const std::vector<Value> &values)
{
    static_assert(std::endian::native == std::endian::little);
    return fmt::format(R"({{"data": [{}, true], "shape": [{}], "typestr": "<{}{}", "version": 3}})",
                       std::bit_cast<std::uintptr_t>(values.data()), values.size(),
                       std::is_floating_point_v<Value> ? 'f' : 'u', sizeof(Value));
}

Result<std::shared_ptr<void>> sparseMatrix(const Cases &cases, std::span<const Booster::Input> inputs)
{
    struct Source {
        std::span<const float> column;
        int firstInput = 0;
        /// For one-of-c inputs; -1 for a value that has none.
        std::vector<int> inputOfValue;
    };
    std::vector<Source> sources;
    for (int input = 0; input < std::ssize(inputs); ++input) {
        const auto [feature, value] = inputs[input];
        if (input == 0 || feature != inputs[input - 1].feature)
            sources.push_back({cases.column(feature), input});
        if (value >= 0) {
            sources.back().inputOfValue.resize(cases.schema().features[feature].values.size(), -1);
            sources.back().inputOfValue[value] = input;
        }
    }
    std::vector<std::uint64_t> rowStarts{0};
    std::vector<std::uint32_t> indices;
    std::vector<float> values;
    indices.reserve(cases.size() * sources.size());
    values.reserve(indices.capacity());
    for (int i = 0; i < cases.size(); ++i) {
        for (const Source &source : sources) {
            const bool asItIs = source.inputOfValue.empty();
            if (const int input = asItIs ? source.firstInput : source.inputOfValue[int(source.column[i])];
                input >= 0) {
                indices.push_back(input);
                values.push_back(asItIs ? source.column[i] : 1);
            }
        }
        rowStarts.push_back(indices.size());
    }
    DMatrixHandle matrix = nullptr;
    HUNCH_CHECK(xgboost(XGDMatrixCreateFromCSR(
        arrayInterface(rowStarts).c_str(), arrayInterface(indices).c_str(), arrayInterface(values).c_str(),
        inputs.size(), R"({"missing": NaN, "nthread": 1})", &matrix)));
    return std::shared_ptr<void>(matrix, XGDMatrixFree);
}

Result<> setField(const std::shared_ptr<void> &matrix, const char *field, const std::vector<float> &values)
{
    return xgboost(XGDMatrixSetFloatInfo(matrix.get(), field, values.data(), values.size()));
}

/// XGBoost has one base score for all classes, so each case is given its own.
Result<std::shared_ptr<void>> startedMatrix(const Cases &cases, std::span<const Booster::Input> inputs,
                                            std::vector<double> base)
{
    HUNCH_TRY(auto matrix, sparseMatrix(cases, inputs));
    if (base.size() == 2)
        base = {base[1] - base[0]};
    const LogOdds margins = repeatedRows(base, cases.size());
    HUNCH_CHECK(setField(matrix, "base_margin", {margins.data(), margins.data() + margins.size()}));
    return matrix;
}

using BoosterParameters = std::vector<std::pair<const char *, std::string>>;

const char *objectiveFor(const Schema &schema)
{
    if (schema.kind->givesProbabilities)
        return schema.classCount() == 2 ? "binary:logistic" : "multi:softprob";
    return schema.kind.as<SurvivalOutcome>() ? "survival:cox" : "reg:squarederror";
}

/// A class, a number's standard score, or a time that is negative where follow-up ended without the event.
std::vector<float> boosterLabels(const Cases &cases)
{
    const Schema &schema = cases.schema();
    if (schema.kind->givesProbabilities)
        return {cases.outcomes().begin(), cases.outcomes().end()};
    if (!schema.kind.as<SurvivalOutcome>())
        return transformed<float>(WorkingTargets::of(cases).values, std::identity());
    // Only the order counts, and a time of 0 has no sign.
    const std::vector<double> sorted = sortedKnown(cases.rows().values);
    return transformed<float>(indicesBelow(cases.size()), [&](int i) {
        const auto rank = 1 + (std::ranges::lower_bound(sorted, cases.rows().values[i]) - sorted.begin());
        return cases.outcomes()[i] == schema.positive ? rank : -rank;
    });
}

BoosterParameters boosterParameters(const Cases &cases, const BoosterSettings &settings, Seed seed)
{
    // The usual 1 allows no split at all among fewer than eight cases.
    double leastInLeaf = std::min(1.0, cases.size() / 100.0);
    // For a number it counts cases, and for a time the expected events.
    if (cases.schema().kind.as<NumberOutcome>())
        leastInLeaf = leastCasesToDescribe;
    else if (cases.schema().kind.as<SurvivalOutcome>())
        leastInLeaf = std::clamp(cases.classCounts()[cases.schema().positive] / 10.0, 1.0, 10.0);
    BoosterParameters parameters{
        {"nthread", "1"},
        {"verbosity", "0"},
        {"seed", std::to_string(seed.value % 1000003)},
        // Its generator belongs to the thread, so a round must not depend on what ran there before.
        {"seed_per_iteration", "1"},
        {"objective", objectiveFor(cases.schema())},
        {"tree_method", cases.size() <= mostCasesForExactSplits ? "exact" : "hist"},
        {"max_bin", "32"},
        {"max_depth", std::to_string(settings.depth)},
        {"eta", fmt::format("{}", settings.rate)},
        {"colsample_bylevel", fmt::format("{}", settings.inputShare)},
        {"subsample", "0.8"},
        {"min_child_weight", fmt::format("{}", leastInLeaf)}};
    if (cases.classCount() != 2)
        parameters.emplace_back("num_class", std::to_string(cases.classCount()));
    return parameters;
}

/// XGBoost constrains the trees of all classes alike, which means something for two classes only.
void addConstraints(BoosterParameters &parameters, std::span<const Booster::Input> inputs,
                    const Guidance &guidance, const Schema &schema)
{
    if (schema.classCount() != 2 || std::ranges::none_of(guidance.signs, std::identity()))
        return;
    std::vector<std::string> signs;
    for (const Booster::Input &input : inputs) {
        const int sign =
            input.value == guidance.signedValue(input.feature) ? guidance.signs[input.feature] : 0;
        signs.push_back(std::to_string(schema.positive == 1 || scoreWidth(schema) == 1 ? sign : -sign));
    }
    parameters.emplace_back("monotone_constraints", "(" + joinList(signs, ",") + ")");
}

/// From XGBoost's JSON model, in which a leaf's value stands among the split conditions.
Forest::Tree convertedTree(const Json &tree, std::span<const Booster::Input> inputs, const Schema &schema,
                           std::vector<double> &gains)
{
    Forest::Tree converted;
    std::vector<int> pending{0};
    for (std::size_t next = 0; next < pending.size(); ++next) {
        const auto field = [&, node = pending[next]](const char *key) -> const Json & {
            return tree.at(key).at(node);
        };
        int yes = field("left_children");
        int no = field("right_children");
        float value = field("split_conditions");
        if (yes < 0) {
            converted.nodes.push_back({.value = value});
            continue;
        }
        const Booster::Input &input = inputs[field("split_indices").get<int>()];
        if (input.value >= 0 && field("default_left") != 0)
            std::swap(yes, no);
        if (const Feature &feature = schema.features[input.feature];
            feature.isCategory() && !feature.isRanked())
            value = float(std::max(input.value, 0));
        gains[input.feature] += field("loss_changes").get<double>();
        converted.nodes.push_back({input.feature, value, int(pending.size())});
        pending.insert(pending.end(), {yes, no});
    }
    return converted;
}

} // namespace

Result<Booster> Booster::start(const Cases &cases, const Cases &test, const Guidance &guidance,
                               const BoosterSettings &settings, Seed seed)
{
    Booster booster;
    booster.m_inputs = splittableInputs(cases, guidance);
    booster.m_base = cases.schema().kind->givesProbabilities ? logClassShares(cases) : std::vector{0.0};
    booster.m_testCases = test.size();
    if (booster.m_inputs.empty() || cases.classCount() < 2)
        return booster;

    HUNCH_TRY(booster.m_training,
              startedMatrix(withNumbersAveraged(cases), booster.m_inputs, booster.m_base));
    HUNCH_CHECK(setField(booster.m_training, "label", boosterLabels(cases)));
    const std::vector<float> weights = transformed<float>(booster.m_inputs, [&](const Input &input) {
        return std::pow(guidance.importances[input.feature], 2);
    });
    if (std::ranges::min(weights) < std::ranges::max(weights))
        HUNCH_CHECK(setField(booster.m_training, "feature_weights", weights));
    std::vector<DMatrixHandle> cached{booster.m_training.get()};
    if (test.size() > 0) {
        HUNCH_TRY(booster.m_test, startedMatrix(test, booster.m_inputs, booster.m_base));
        cached.push_back(booster.m_test.get());
    }

    BoosterHandle handle = nullptr;
    HUNCH_CHECK(xgboost(XGBoosterCreate(cached.data(), cached.size(), &handle)));
    booster.m_booster = Handle(handle, XGBoosterFree);
    BoosterParameters parameters = boosterParameters(cases, settings, seed);
    addConstraints(parameters, booster.m_inputs, guidance, cases.schema());
    for (const auto &[name, value] : parameters)
        HUNCH_CHECK(xgboost(XGBoosterSetParam(handle, name, value.c_str())));
    return booster;
}

Result<> Booster::growTo(int rounds, const Task &task)
{
    for (; m_booster && m_rounds < rounds; ++m_rounds) {
        HUNCH_CHECK(task.proceed());
        HUNCH_CHECK(xgboost(XGBoosterUpdateOneIter(m_booster.get(), m_rounds, m_training.get())));
    }
    return {};
}

Result<LogOdds> Booster::testLogOdds() const
{
    if (!m_test)
        return repeatedRows(m_base, m_testCases);
    const bst_ulong *shape = nullptr;
    bst_ulong dimensions = 0;
    const float *margins = nullptr;
    const char *asMargins =
        R"({"type": 1, "training": false, "iteration_begin": 0, "iteration_end": 0, "strict_shape": true})";
    HUNCH_CHECK(xgboost(XGBoosterPredictFromDMatrix(m_booster.get(), m_test.get(), asMargins, &shape,
                                                    &dimensions, &margins)));
    LogOdds logOdds = LogOdds::Zero(m_testCases, std::ssize(m_base));
    const auto width = long(shape[1]);
    logOdds.rightCols(width) = Eigen::MatrixXf::Map(margins, width, m_testCases).transpose().cast<double>();
    return logOdds;
}

Result<Forest> Booster::forest(const Schema &schema) const
{
    Forest forest;
    forest.base = m_base;
    forest.gains.resize(schema.featureCount());
    forest.rounds = m_rounds;
    if (m_rounds == 0)
        return forest;
    bst_ulong length = 0;
    const char *text = nullptr;
    HUNCH_CHECK(
        xgboost(XGBoosterSaveModelToBuffer(m_booster.get(), R"({"format": "json"})", &length, &text)));
    HUNCH_TRY(const Json saved, parseJson({text, length}));
    return readingJson([&]() -> Result<Forest> {
        const Json &model = saved.at("learner").at("gradient_booster").at("model");
        for (const Json &tree : model.at("trees")) {
            const int outcomeClass = model.at("tree_info").at(forest.trees.size());
            forest.trees.push_back(convertedTree(tree, m_inputs, schema, forest.gains));
            forest.trees.back().outcomeClass = m_base.size() == 2 ? 1 : outcomeClass;
        }
        return std::move(forest);
    });
}

} // namespace hunch
