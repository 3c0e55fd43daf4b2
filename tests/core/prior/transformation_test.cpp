#include "core/base/parallel.h"
#include "core/prior/review.h"
#include "tests/support/prior_examples.h"
#include "tests/support/results.h"

#include <atomic>

namespace hunch {
namespace {

using test::valueOf;

PriorSettings priorSettingsWith(const SettingValues &values)
{
    return PriorSettings::from(valueOf(Settings::resolve(priorParameters(), values)));
}

NetworkInputs markerInputs(int features, int classes)
{
    const auto network = test::markerNetwork(features, classes);
    return valueOf(NetworkInputs::bind(network, test::markerSchema(*network)));
}

TEST(IntervalScale, RunsThroughTheCutPointsAndBack)
{
    const IntervalScale closed({0, 35, 200, 2000});
    EXPECT_DOUBLE_EQ(closed.placeOf(35), 1);
    EXPECT_DOUBLE_EQ(closed.placeOf(1100), 2.5);
    EXPECT_DOUBLE_EQ(closed.placeOf(-4), 0);
    EXPECT_DOUBLE_EQ(closed.placeOf(1e9), 3);

    const double endless = std::numeric_limits<double>::infinity();
    for (const IntervalScale &open :
         {IntervalScale({-endless, 0, endless}), IntervalScale({-endless, 35, 200, endless})}) {
        double before = 0;
        for (int value = -500; value < 500; value += 7) {
            EXPECT_GT(open.placeOf(value), before);
            before = open.placeOf(value);
            EXPECT_NEAR(open.valueAt(before), value, 1e-6);
        }
    }
}

TEST(BlockSource, TargetsAreTheNetworksProbabilities)
{
    const auto source = valueOf(BlockSource::make(
        valueOf(NetworkInputs::bind(test::figureThreeNetwork(), test::figureThreeSchema()))));
    const Batch block = valueOf(source.drawBlock(source.network(), 2000, Seed{1}));
    double squares = 0;
    for (int row = 0; row < block.size(); ++row) {
        ASSERT_NEAR(block.target(row, 1), block.input(row, 0) < 0 ? 0.9 : 0.1, 1e-6);
        squares += block.input(row, 0) * block.input(row, 0);
    }
    EXPECT_NEAR(squares / block.size(), 1, 0.06);
    EXPECT_EQ(medianConfidence(source.network()), 100);
}

TEST(BlockSource, ClassesInOneStateShareItsProbability)
{
    const auto network = test::markerNetwork(1, 2);
    network->nodes[0].bounds = {10, 20, 30};
    Schema schema = test::markerSchema(*network);
    schema.classes = schema.classLabels = {"11", "12", "25"};
    const auto source = valueOf(BlockSource::make(valueOf(NetworkInputs::bind(network, schema))));
    const std::vector<float> shares =
        valueOf(source.classProbabilities(*network, singleCase({unknownState, 0}, 2)));
    EXPECT_EQ(shares, (std::vector{0.375F, 0.375F, 0.25F}));
}

TEST(PriorReview, ReproducesFigureThree)
{
    const PriorSettings settings =
        priorSettingsWith({{"networks", "300"}, {"hidden", "2"}, {"starts", "independent"}});
    for (const Seed seed : {Seed{1}, Seed{2}}) {
        const PriorReview review =
            valueOf(reviewPrior(test::figureThreeNetwork(), test::figureThreeSchema(), settings,
                                valueOf(parseAlignments("auto", settings.hidden)), seed));
        const auto score = [&](Alignment alignment) { return review.alignments.at(int(alignment)); };
        EXPECT_LE(score(Alignment::Matching).error, 0.05);
        EXPECT_LE(score(Alignment::Exhaustive).error, 0.05);
        EXPECT_GE(score(Alignment::Naive).error, 4 * score(Alignment::Matching).error);
        // A Beta(10, 90) has this variance. Training magnifies rounding, so another compiler acts as another
        // seed, and each is held against that known figure: over seeds, the naive Gaussian has 21 ± 2
        // times it, and the matched one 1.9 ± 0.3 times. The bounds lie three deviations out or more.
        constexpr double stated = 0.09 / 101;
        EXPECT_NEAR(review.prior->probe.network.averageVariance(), stated, 2e-4);
        EXPECT_GE(score(Alignment::Naive).averageVariance, 15 * stated);
        EXPECT_LE(score(Alignment::Matching).averageVariance, 3 * stated);
    }
}

TEST(Transformation, GivesEachMirrorImageItsOwnGaussian)
{
    // Two hidden units have 2! × 2² forms.
    const PriorSettings settings = priorSettingsWith(
        {{"networks", "600"}, {"hidden", "2"}, {"starts", "independent"}, {"alignment", "naive"}});
    const PriorReview review =
        valueOf(reviewPrior(test::figureThreeNetwork(), test::figureThreeSchema(), settings, {}, Seed{1}));
    EXPECT_EQ(review.prior->mixture.size(), 8);
    EXPECT_GE(review.prior->agreement(), 0.85);
}

TEST(Transformation, IsFaithfulWithThreeClassesAndTwoLayers)
{
    const auto prior = valueOf(transformNetwork(
        markerInputs(2, 3), priorSettingsWith({{"networks", "150"}, {"hidden", "8,6"}}), Seed{1}));
    // The steps at cut points are smoothed on purpose, which leaves an error of 0.066 ± 0.004 over seeds. It
    // must stay small beside the network's own doubt: its square adds less than half to that variance.
    EXPECT_LT(std::pow(prior->meanError(), 2), prior->probe.network.averageVariance() / 2);
    EXPECT_NEAR(prior->varianceRatio(), 1, 0.15);
}

TEST(Transformation, IsBuiltOnceForAllFoldsButNeverKeptAfterAStop)
{
    const NetworkInputs inputs = markerInputs(3, 2);
    const PriorSettings settings = priorSettingsWith({{"networks", "40"}, {"block", "100"}});
    const SharedWork work;
    std::stop_source stop;
    const auto stoppedBuild =
        transformNetwork(inputs, settings, Seed{2}, Task(stop.get_token()).sharing(work),
                         [&](int, const Weights &) { stop.request_stop(); });
    EXPECT_EQ(stoppedBuild.error().kind, ErrorKind::Stopped);

    std::atomic<int> trained = 0;
    parallelFor(6, [&](int) {
        EXPECT_TRUE(transformNetwork(inputs, settings, Seed{2}, Task().sharing(work),
                                     [&](int, const Weights &) { ++trained; }));
    });
    EXPECT_EQ(trained, 40);
    const auto priorFor = [&](Seed seed, const Task &task) {
        return valueOf(transformNetwork(inputs, settings, seed, task));
    };
    const auto shared = priorFor(Seed{2}, Task().sharing(work));
    EXPECT_NE(priorFor(Seed{3}, Task().sharing(work))->aligned, shared->aligned);
    // Nothing is kept for the whole program: another job builds the same prior anew.
    const auto own = priorFor(Seed{2}, {});
    EXPECT_NE(own, shared);
    EXPECT_EQ(own->aligned, shared->aligned);
}

TEST(Ensemble, DoesNotDependOnTheThreads)
{
    const BlockSource source = valueOf(BlockSource::make(markerInputs(3, 2)));
    const PriorSettings settings = priorSettingsWith({{"networks", "20"}, {"block", "100"}});
    setThreadLimit(1);
    const Ensemble serial = valueOf(trainEnsemble(source, settings, Seed{4}));
    setThreadLimit(0);
    EXPECT_EQ(valueOf(trainEnsemble(source, settings, Seed{4})).networks, serial.networks);
}

TEST(Transformation, RefusesSizesPastItsLimits)
{
    const NetworkInputs inputs = markerInputs(3, 2);
    EXPECT_TRUE(test::failsWith(transformNetwork(inputs, priorSettingsWith({{"hidden", "256,256"}}), Seed{}),
                                {"20,000 weights"}));
    EXPECT_TRUE(test::failsWith(parseAlignments("naive,best", std::vector{2}), {"best", "matching"}));
    EXPECT_EQ(valueOf(parseAlignments("auto", std::vector{8})).size(), 4);
}

} // namespace
} // namespace hunch
