#include "core/base/json.h"
#include "core/bayesnet/sampling.h"
#include "core/knowledge/network/network_binding.h"
#include "tests/core/learners/fitting.h"
#include "tests/support/prior_examples.h"

#include <mutex>
#include <set>

namespace hunch {
namespace {

using test::errorOn;
using test::markerNetwork;
using test::valueOf;

Cases markerCases(const Network &network, int count, Seed seed)
{
    const CaseStates states = sampleCases(network, count, seed);
    Random random(seed.child("values"));
    std::vector<Cases::Values> columns(network.nodeCount() - 1);
    for (std::size_t feature = 0; feature < columns.size(); ++feature) {
        for (const int state : states.byNode[feature + 1])
            columns[feature].push_back(float(state + random.uniform(0, 0.999)));
    }
    return {std::make_shared<Schema>(test::markerSchema(network)),
            std::move(columns),
            {.outcomes = {states.byNode[0].begin(), states.byNode[0].end()}}};
}

Model fitMlpLearner(const std::string &id, const Cases &cases, std::shared_ptr<const Network> network,
                    const FitWatch &watch = {})
{
    const SettingValues smallPrior{{"networks", "100"}, {"block", "500"}};
    const LearnerChoice choice =
        valueOf(chooseLearner(id, {{"bayes-mlp", smallPrior}, {"prior-cost-mlp", smallPrior}}));
    return valueOf(fitModel(choice, cases, {.knowledge = {KnowledgeSource(*network)}, .watch = watch}));
}

TEST(NetworkMlps, EveryVariantGainsFromARightNetworkAndSurvivesSaving)
{
    const auto network = markerNetwork(3, 3);
    const Cases few = markerCases(*network, 9, Seed{1});
    const Cases others = markerCases(*network, 2000, Seed{2});
    const double plainError = errorOn(fitMlpLearner("bayes-mlp-plain", few, network), others);
    for (const std::string id : {"bayes-mlp", "bayes-mlp:prior=sample", "bayes-mlp:prior=gaussian",
                                 "bayes-mlp:hidden=6,4", "pooled-mlp", "prior-sample-mlp", "prior-cost-mlp",
                                 "prior-cost-mlp:cost=quadratic", "prior-cost-mlp:cost=transformed"}) {
        const Model model = fitMlpLearner(id, few, network);
        EXPECT_LT(errorOn(model, others), plainError - 0.02) << id;
        const PredictorPointer loaded =
            valueOf(model.choice.learner->load(Json::parse(model.predictor->save().dump()), few.schema()));
        EXPECT_EQ(loaded->predict(few).values, model.predict(few).values) << id;
    }
}

TEST(NetworkMlps, ManyCasesOverruleAWrongNetwork)
{
    const auto right = markerNetwork(4, 2);
    const Cases cases = markerCases(*right, 300, Seed{3});
    const Cases others = markerCases(*right, 4000, Seed{4});
    const auto wrong = markerNetwork(4, 2, 1);
    EXPECT_LE(errorOn(fitMlpLearner("bayes-mlp", cases, wrong), others),
              errorOn(fitMlpLearner("bayes-mlp-plain", cases, wrong), others) + 0.015);
}

TEST(NetworkMlps, PoolingWeighsTheNetworkByItsConfidence)
{
    const auto network = markerNetwork(2, 2);
    const Cases cases = markerCases(*network, 10, Seed{5});
    const auto stated = valueOf(classPosteriors(*network, bindNetwork(*network, cases.schema()), cases));
    const Predictions alone = fitMlpLearner("pooled-mlp-plain", cases, network).predict(cases);
    const Predictions pooled = fitMlpLearner("pooled-mlp", cases, network).predict(cases);
    for (std::size_t i = 0; i < stated.size(); ++i)
        EXPECT_NEAR(pooled.values[i], (30 * stated[i] + 10 * alone.values[i]) / 40, 1e-9);
}

TEST(NetworkMlps, IntervalsNarrowWithCasesAndChainsAreTraced)
{
    const auto network = markerNetwork(2, 2);
    const Cases others = markerCases(*network, 100, Seed{6});
    std::mutex mutex;
    std::set<std::string> lines;
    const FitWatch watch{.trace = [&](const TracePoint &point) {
        const std::scoped_lock lock(mutex);
        lines.insert(point.line);
    }};
    const auto meanWidth = [&](int count) {
        const Model model = fitMlpLearner("bayes-mlp", markerCases(*network, count, Seed{7}), network, watch);
        EXPECT_GT(model.predictor->details(others.schema()).figures.at("effectiveSamples"), 100);
        const Predictions predictions = model.predictWithIntervals(others);
        double sum = 0;
        for (std::size_t i = 0; i < predictions.low.size(); ++i)
            sum += predictions.high[i] - predictions.low[i];
        return sum / double(predictions.low.size());
    };
    EXPECT_LT(meanWidth(600), 0.7 * meanWidth(5));
    EXPECT_EQ(lines, (std::set<std::string>{"Chain 1", "Chain 2", "Chain 3", "Chain 4"}));
}

TEST(NetworkMlps, BlanksAreFilledThroughTheNetwork)
{
    // F1 nearly copies F0, and says nothing of its own. A blank F0 must then be read off F1.
    const auto network = markerNetwork(2, 2);
    network->nodes[1].probabilities = {0.9, 0.05, 0.05, 0.05, 0.05, 0.9};
    Node &copy = network->nodes[2];
    copy.parents = {1};
    copy.probabilities = {0.98, 0.01, 0.01, 0.01, 0.98, 0.01, 0.01, 0.01, 0.98};
    copy.confidence = {1000, 1000, 1000};
    const Cases four = markerCases(*network, 4, Seed{8});
    const Model model = fitMlpLearner("bayes-mlp:doubt=0", four.subset({}), network);
    const Cases blanks =
        four.withColumns({{0, Cases::Values(4, blankValue)}, {1, {0.5F, 2.5F, blankValue, 0.5F}}});
    const Predictions predictions = model.predict(blanks);
    EXPECT_GT(predictions.row(0)[0], 0.85);
    EXPECT_LT(predictions.row(1)[0], 0.15);
    EXPECT_NEAR(predictions.row(2)[0], 0.5, 0.1);
    EXPECT_EQ(predictions.row(3)[0], predictions.row(0)[0]);
}

TEST(NetworkMlps, OtherFeaturesJoinOnlyWhenAskedOrWithoutANetwork)
{
    const Cases cases = markerCases(*markerNetwork(4, 2), 200, Seed{9});
    const auto weightOfLast = [&](const std::string &id, const std::shared_ptr<Network> &network) {
        return fitMlpLearner(id, cases, network).predictor->details(cases.schema()).learnedImportance.back();
    };
    EXPECT_EQ(weightOfLast("bayes-mlp", markerNetwork(1, 2)), 0);
    EXPECT_EQ(weightOfLast("bayes-mlp-plain", markerNetwork(1, 2)), 0);
    EXPECT_GT(weightOfLast("bayes-mlp:other-features=true", markerNetwork(1, 2)), 0.1);
    EXPECT_GT(weightOfLast("prior-cost-mlp:cost=quadratic:other-features=true", markerNetwork(1, 2)), 0.1);
    EXPECT_GT(weightOfLast("prior-sample-mlp", std::make_shared<Network>()), 0.1);
}

TEST(NetworkMlps, DamagedWeightsAreRefused)
{
    const auto network = markerNetwork(2, 2);
    const Cases cases = markerCases(*network, 10, Seed{10});
    const Model model = fitMlpLearner("pooled-mlp", cases, network);
    for (const Json &hidden : {Json::array({7}), Json::array({-1}), Json::array({2'000'000'000})}) {
        Json saved = model.predictor->save();
        saved["hidden"] = hidden;
        EXPECT_FALSE(model.choice.learner->load(saved, cases.schema())) << hidden;
    }
}

} // namespace
} // namespace hunch
