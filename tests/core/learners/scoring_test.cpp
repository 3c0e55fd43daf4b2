#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/learners/gaussian_process.h"
#include "core/learners/scoring/targets.h"
#include "core/learners/trees/random_forest.h"
#include "core/learners/trees/tree_nodes.h"
#include "tests/core/learners/fitting.h"

// The learners that serve every kind of outcome.

#include <gmock/gmock.h>

namespace hunch {
namespace {

using namespace test;

enum class MadeKind { Classes, Number, Time };
using TrueScore = double (*)(double, double);

double slopingScore(double a, double b)
{
    return a - 0.6 * b;
}

double saddleScore(double a, double b)
{
    return 3 * std::tanh(2 * a * b);
}

/// Of the inputs A, B and C, the last says nothing. A number has a spread of 5 about 100 + 10 × score. The
/// score 0 has a hazard of 0.1, and the horizon is 5.
Cases scoredCases(MadeKind kind, int count, TrueScore truth, Seed seed = {})
{
    Random random(seed);
    std::vector<Cases::Values> columns(3);
    Cases::Rows rows;
    for (int i = 0; i < count; ++i) {
        for (Cases::Values &column : columns)
            column.push_back(float(random.normal()));
        const double score = truth(columns[0][i], columns[1][i]);
        if (kind == MadeKind::Classes) {
            rows.outcomes.push_back(random.uniform() < 1 / (1 + std::exp(-score)));
        } else if (kind == MadeKind::Number) {
            rows.values.push_back(100 + 10 * score + 5 * random.normal());
            rows.outcomes.push_back(rows.values.back() > 100);
        } else {
            const double event = -10 * std::log(1 - random.uniform()) / std::exp(score);
            rows.values.push_back(std::min(event, random.uniform(0, 30)));
            rows.outcomes.push_back(rows.values.back() == event);
        }
    }
    Schema schema = casesFromColumns({{"A"}, {"B"}, {"C"}}, columns, rows).schema();
    if (kind != MadeKind::Classes)
        schema.kind = kind == MadeKind::Number ? Outcome(std::make_shared<NumberOutcome>(100))
                                               : Outcome(std::make_shared<SurvivalOutcome>(5));
    return {std::make_shared<Schema>(std::move(schema)), std::move(columns), std::move(rows)};
}

double trueAnswer(MadeKind kind, double score)
{
    if (kind == MadeKind::Number)
        return 100 + 10 * score;
    return kind == MadeKind::Time ? 1 - std::exp(-0.5 * std::exp(score)) : 1 / (1 + std::exp(-score));
}

/// The share of the true answers' variance that the model's answers explain.
double truthExplained(const Model &model, MadeKind kind, TrueScore truth)
{
    const Cases unseen = scoredCases(kind, 300, truth, {99});
    const Predictions answers = model.predict(unseen);
    Eigen::ArrayXd right(unseen.size());
    double missed = 0;
    for (int i = 0; i < unseen.size(); ++i) {
        right[i] = trueAnswer(kind, truth(unseen.value(i, 0), unseen.value(i, 1)));
        missed += std::pow(answers.row(i).back() - right[i], 2);
    }
    return 1 - missed / (right - right.mean()).square().sum();
}

double shareOfMember(const Model &model, const std::string &name)
{
    const std::vector<FitDetails::Share> members = detailsOf(model).members;
    const auto found = std::ranges::find(members, name, &FitDetails::Share::name);
    return found == members.end() ? 0 : found->share;
}

class EveryKind : public testing::TestWithParam<const char *>
{
};

TEST_P(EveryKind, FindsTheTruthAndKeepsItWhenSaved)
{
    for (const MadeKind kind : {MadeKind::Number, MadeKind::Time}) {
        // One fit varies with the generator, which differs between versions of XGBoost.
        constexpr unsigned draws = 4;
        double explained = 0;
        for (unsigned draw = 0; draw < draws; ++draw) {
            const Cases cases = scoredCases(kind, 200, slopingScore, {draw});
            const Model model = fittedModel(GetParam(), cases);
            explained += truthExplained(model, kind, slopingScore) / draws;
            const PredictorPointer loaded =
                valueOf(model.choice.learner->load(model.predictor->save(), cases.schema()));
            EXPECT_THAT(loaded->predict(cases).values,
                        testing::Pointwise(testing::DoubleNear(1e-4), model.predict(cases).values));
        }
        EXPECT_GT(explained, 0.75) << int(kind);
    }
}

TEST_P(EveryKind, HoldsNewNumbersInItsIntervals)
{
    const Cases unseen = scoredCases(MadeKind::Number, 1000, slopingScore, {99});
    const Predictions answers = fittedModel(GetParam(), scoredCases(MadeKind::Number, 300, slopingScore))
                                    .predictWithIntervals(unseen);
    ASSERT_EQ(std::ssize(answers.low), unseen.size());
    const auto held = std::ranges::count_if(indicesBelow(unseen.size()), [&](int i) {
        return answers.low[i] <= unseen.rows().values[i] && unseen.rows().values[i] <= answers.high[i];
    });
    EXPECT_NEAR(double(held) / unseen.size(), 0.95, 0.03);
}

TEST_P(EveryKind, FollowsTheStatedDirectionsAndCopesWithNextToNoCases)
{
    const Knowledge knowledge =
        knowledgeOfFeatures({{"A", {1, Direction::Raises}}, {"B", {0.6, Direction::Lowers}}, {"C", {0}}});
    for (const MadeKind kind : {MadeKind::Number, MadeKind::Time}) {
        const Cases cases = scoredCases(kind, 100, slopingScore);
        EXPECT_GT(truthExplained(fittedModel(GetParam(), cases, knowledge), kind, slopingScore), 0.65)
            << int(kind);
        for (const int count : {1, 2, 5}) {
            const Predictions answers = fittedModel(GetParam(), cases.subset(indicesBelow(count)), knowledge)
                                            .predictWithIntervals(cases);
            EXPECT_TRUE(asRow(answers.values).allFinite() && asRow(answers.low).allFinite())
                << int(kind) << " " << count;
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Learners, EveryKind,
                         testing::Values("blend", "forest", "gaussian-process", "boosted-trees", "iann"));

TEST(Blend, LeavesALineToTheRegressionAndASaddleToTheOthers)
{
    for (const MadeKind kind : {MadeKind::Classes, MadeKind::Number, MadeKind::Time}) {
        EXPECT_GT(
            shareOfMember(fittedModel("blend", scoredCases(kind, 40, slopingScore)), "Bayesian regression"),
            0.85)
            << int(kind);
        const Model model = fittedModel("blend", scoredCases(kind, 300, saddleScore));
        EXPECT_LT(shareOfMember(model, "Bayesian regression"), 0.2) << int(kind);
        EXPECT_GT(truthExplained(model, kind, saddleScore), 0.6) << int(kind);
    }
}

TEST(Blend, IntervalsHoldTheRiskWithFewCasesAndAreNarrowWithMany)
{
    const Cases unseen = clinicCases({.cases = 200, .seed = {99}});
    std::map<int, double> widths;
    for (const auto &[size, draws] : {std::pair(30, 20), {200, 5}}) {
        // For all cases, and for those whose risk is extreme.
        std::array<double, 2> held{};
        std::array<double, 2> counts{};
        double width = 0;
        for (int draw = 0; draw < draws; ++draw) {
            const Predictions found =
                fittedModel("blend", clinicCases({.cases = size, .seed = Seed().child("draw", draw)}))
                    .predictWithIntervals(unseen);
            for (int i = 0; i < unseen.size(); ++i) {
                const double risk = clinicRisk(unseen, i);
                for (int part = 0; part <= int(risk < 0.1 || risk > 0.9); ++part) {
                    held[part] += found.low[2 * i + 1] <= risk && risk <= found.high[2 * i + 1];
                    ++counts[part];
                }
                width += found.high[2 * i + 1] - found.low[2 * i + 1];
            }
        }
        EXPECT_GE(held[0] / counts[0], 0.9) << size;
        EXPECT_GE(held[1] / counts[1], 0.85) << size;
        widths[size] = width / counts[0];
    }
    EXPECT_LE(widths[200], 0.35);
}

TEST(Blend, PassesOnHowFarEachAuthorIsTrusted)
{
    const auto said = [](Direction ofA, Direction ofB) {
        return Importances{{"A", {1, ofA}}, {"B", {0.7, ofB}}};
    };
    const Knowledge knowledge{KnowledgeSource(said(Direction::Raises, Direction::Lowers), "Right"),
                              KnowledgeSource(said(Direction::Lowers, Direction::Raises), "Wrong")};
    const FitDetails details =
        detailsOf(fittedModel("blend", scoredCases(MadeKind::Number, 60, slopingScore), knowledge));
    ASSERT_EQ(details.trust.size(), 2);
    for (const FitDetails::Trust &trust : details.trust)
        EXPECT_EQ(trust.chance > 0.5, trust.author == "Right") << trust.chance;
}

TEST(HeldOutScores, AreNotFooledByCopiesWithinAGroup)
{
    // Noise in which every case comes three times, over more than one block.
    const Cases noise = scoredCases(MadeKind::Number, 150, [](double, double) { return 0.0; });
    const std::vector<int> rows = transformed(indicesBelow(450), [](int i) { return i / 3; });
    const auto explained = [&](const Cases &cases, bool isForest) {
        const ScorerFit fit =
            valueOf(isForest ? fitRandomForest({.cases = cases})
                             : fitGaussianProcess({.cases = cases}, std::vector{1.0, 1.0, 1.0}));
        const auto values = asRow(cases.rows().values);
        return 1 - (values - fit.heldOut.transpose()).squaredNorm() /
                       (values.array() - values.mean()).square().sum();
    };
    for (const bool isForest : {true, false}) {
        EXPECT_GT(explained(noise.subset(rows), isForest), 0.2) << isForest;
        EXPECT_LT(explained(noise.subset(rows).withGroups(rows), isForest), 0.05) << isForest;
    }
}

TEST(WorkingTargets, OfTimesAreTheLogRankScores)
{
    // The hazard rises by 2/4 at time 1, and by 1/1 at time 3.
    const Cases cases(scoredCases(MadeKind::Time, 1, slopingScore).sharedSchema(),
                      std::vector(3, Cases::Values(4)), {.outcomes = {1, 1, 0, 1}, .values = {3, 1, 2, 1}});
    EXPECT_THAT(WorkingTargets::of(cases).values,
                testing::Pointwise(testing::DoubleNear(1e-12), {-1, 1, -1, 1}));
}

TEST(RandomForest, HasAtLeastFiveCasesInALeaf)
{
    // A tree learns from 42 of these.
    const Json saved =
        valueOf(fitRandomForest({.cases = scoredCases(MadeKind::Number, 60, slopingScore)})).scorer->save();
    for (const Json &tree : saved.at("raw").at("trees"))
        EXPECT_THAT(tree.at("means").size(), testing::AllOf(testing::Ge(2), testing::Le(42 / 5)));
}

TEST(SplitNodes, RowsThatGoDownTogetherReachTheLeavesThatEachWouldAlone)
{
    Random random(Seed{3});
    std::vector values(2, Cases::Values(500));
    for (Cases::Values &column : values)
        std::ranges::generate(column, [&] { return float(random.below(8)); });
    const std::vector<SplitColumn> columns{{values[0].data(), true}, {values[1].data(), false}};
    std::vector<int> rows = indicesBelow(500);
    for (int tree = 0; tree < 50; ++tree) {
        std::vector<SplitNode> nodes(1);
        for (std::size_t n = 0; n < nodes.size() && nodes.size() < 200; ++n) {
            if (random.below(4) > 0) {
                nodes[n] = {random.below(2), float(random.below(8)), int(nodes.size())};
                nodes.resize(nodes.size() + 2);
            }
        }
        std::vector<std::vector<const SplitNode *>> reached(rows.size());
        visitLeaves(nodes, columns, rows, [&](const SplitNode &leaf, std::span<const int> own) {
            for (const int row : own)
                reached[row].push_back(&leaf);
        });
        for (int row = 0; row < std::ssize(rows); ++row) {
            const SplitNode *node = nodes.data();
            while (node->feature >= 0)
                node = &nodes[node->next + !columns[node->feature].passes(row, node->value)];
            ASSERT_THAT(reached[row], testing::ElementsAre(node));
        }
    }
}

TEST(GaussianProcess, SavesAsManyNumbersWhateverTheCases)
{
    const auto savedNumbers = [](int count) {
        return fittedModel("gaussian-process", scoredCases(MadeKind::Number, count, slopingScore))
            .predictor->save()
            .flatten()
            .size();
    };
    EXPECT_EQ(savedNumbers(40), savedNumbers(400));
}

} // namespace
} // namespace hunch
