#include "core/knowledge/rules/rule_evidence.h"
#include "core/learners/blend/derived_features.h"
#include "core/learners/blend/panel_model.h"
#include "core/project/model_file.h"
#include "tests/core/learners/fitting.h"

#include <numeric>

namespace hunch {
namespace {

using namespace test;

Cases dnaCases(const std::vector<std::string> &sequences)
{
    std::vector<Feature> features;
    std::vector<Cases::Values> columns(sequences.front().size());
    for (std::size_t p = 0; p < columns.size(); ++p) {
        features.push_back({fmt::format("p+{}", p + 1),
                            FeatureKind::Category,
                            {"A", "C", "G", "T"},
                            SequencePlace{"sequence", int(p) + 1}});
        for (const std::string &sequence : sequences)
            columns[p].push_back(float(std::string_view("ACGT").find(sequence[p])));
    }
    return casesFromColumns(features, columns, {std::vector<int>(sequences.size())});
}

double meanBlendError(std::string_view id, int size, const Knowledge &knowledge, int draws)
{
    const Cases unseen = clinicCases({.cases = 500, .noiseColumns = 20, .seed = {99}});
    double error = 0;
    for (int draw = 0; draw < draws; ++draw) {
        const Cases cases =
            clinicCases({.cases = size, .noiseColumns = 20, .seed = Seed().child("draw", draw)});
        error += errorOn(fittedModel(id, cases, knowledge), unseen) / draws;
    }
    return error;
}

TEST(Blend, RightKnowledgeIsWorthMoreThanTwiceTheCases)
{
    EXPECT_LT(meanBlendError("blend", 10, clinicKnowledge(), 6), meanBlendError("blend-plain", 24, {}, 6));
}

TEST(Blend, WrongKnowledgeDoesNoHarm)
{
    EXPECT_LT(meanBlendError("blend", 50, clinicKnowledge(Advice::Wrong), 8),
              meanBlendError("blend-plain", 50, {}, 8) + 0.01);
}

TEST(Blend, TellsHowFarItTrustsEachSource)
{
    const Cases cases = clinicCases({.cases = 60, .noiseColumns = 20});
    const auto shareOfCases = [&](Advice advice) {
        const FitDetails details =
            fittedModel("blend", cases, clinicKnowledge(advice)).predictor->details(cases.schema());
        double ofMembers = 0;
        for (const FitDetails::Share &member : details.members)
            ofMembers += member.share;
        double ofSources = 0;
        for (const char *source : {"cases", "importances", "directions", "rules", "network"})
            ofSources += details.figures.at(std::string("share.") + source);
        EXPECT_NEAR(ofMembers, 1, 1e-9);
        EXPECT_NEAR(ofSources, 1, 1e-9);
        return details.figures.at("share.cases");
    };
    EXPECT_LT(shareOfCases(Advice::Right), 0.3);
    EXPECT_GT(shareOfCases(Advice::Wrong), 0.6);
}

TEST(Blend, WithoutCasesFollowsTheRulesOrTheNetwork)
{
    const Cases unseen = clinicCases({.cases = 300});
    const Cases none = unseen.subset({});
    const Knowledge all = clinicKnowledge();
    EXPECT_LT(errorOn(fittedModel("blend", none, {KnowledgeSource(*all.pooled<RulesText>())}), unseen), 0.25);

    const Predictions blended =
        fittedModel("blend", none, {KnowledgeSource(*all.pooled<Network>())}).predict(unseen);
    const Predictions stated = fittedModel("network", none, all).predict(unseen);
    for (std::size_t i = 0; i < stated.values.size(); ++i)
        ASSERT_NEAR(blended.values[i], stated.values[i], 1e-3);

    EXPECT_TRUE(
        failsWith(fitModel(valueOf(chooseLearner("blend")), none, {}), {"cases", "rules", "network"}));
}

TEST(Blend, IsCalibratedAndItsIntervalsHoldTheTrueRisk)
{
    const Cases unseen = clinicCases({.cases = 300, .seed = {99}});
    std::vector<double> widths;
    for (const int size : {20, 300}) {
        double covered = 0;
        double width = 0;
        double overconfidence = 0;
        constexpr int draws = 6;
        for (int draw = 0; draw < draws; ++draw) {
            const Cases cases = clinicCases({.cases = size, .seed = Seed().child("draw", draw)});
            const Predictions found =
                fittedModel("blend", cases, clinicKnowledge()).predictWithIntervals(unseen);
            for (int i = 0; i < unseen.size(); ++i) {
                const double risk = clinicRisk(unseen, i);
                // Half a point is as near as a risk is ever shown.
                covered += found.low[2 * i + 1] - 0.005 <= risk && risk <= found.high[2 * i + 1] + 0.005;
                width += found.high[2 * i + 1] - found.low[2 * i + 1];
                overconfidence += (found.row(i)[1] - risk) * (found.likeliest(i) == 1 ? 1 : -1);
            }
        }
        EXPECT_GT(covered / draws / unseen.size(), 0.9) << size;
        EXPECT_NEAR(overconfidence / draws / unseen.size(), 0, 0.04) << size;
        widths.push_back(width);
    }
    EXPECT_LT(widths.back(), 0.7 * widths.front());
}

TEST(Blend, ItsPlainPanelIsTheSameAfterAFitWithKnowledge)
{
    const Cases clinic = clinicCases({.cases = 60});
    Feature stage = categoryWithValues("Stage", 3);
    stage.ordered = true;
    const auto column = [&](int f) {
        return Cases::Values(clinic.column(f).begin(), clinic.column(f).end());
    };
    const Cases cases = casesFromColumns({{"Level"}, stage}, {column(1), column(3)}, clinic.rows());
    const auto heldOut = [&](const Knowledge &knowledge, const Task &task) {
        const FitRequest request{.cases = cases, .knowledge = knowledge, .task = task};
        return valuesOf(valueOf(fitPanel(request, InnerFolds::of(cases, {}))).heldOut);
    };
    const Task shared;
    heldOut(knowledgeOfFeatures({{"Stage", {.direction = Direction::Raises, .directionOf = "v1"}}}), shared);
    EXPECT_EQ(heldOut({}, shared), heldOut({}, Task()));
}

TEST(Blend, SavesNoCasesRow)
{
    const Cases cases = clinicCases({.cases = 40});
    const std::string saved = modelText(fittedModel("blend", cases, clinicKnowledge()));
    for (int i = 0; i < cases.size(); ++i) {
        const auto isSaved = [&](int feature) {
            return saved.find(fmt::format("{}", double(cases.value(i, feature))).substr(0, 8)) !=
                   std::string::npos;
        };
        EXPECT_FALSE(std::ranges::all_of(std::array{0, 1, 4, 5}, isSaved)) << "case " << i;
    }
}

TEST(RuleEvidence, RatiosAverageOneOverAllSequences)
{
    std::vector<std::string> all(256);
    for (int word = 0; word < 256; ++word) {
        for (int p = 0; p < 4; ++p)
            all[word] += "ACGT"[word >> (2 * p) & 3];
    }
    const Cases cases = dnaCases(all);
    for (const char *rules : {"c1 :- @1 `TAYG'.", "c1 :- @1 `TA'. c1 :- @2 `GGC'.",
                              "c1 :- p+1=A, not(stop). stop :- @2 `TAA'."}) {
        const Matrix ratios = ruleLikelihoodRatios(RuleScorer::fit(rules, cases), cases);
        double mean = 0;
        for (int i = 0; i < cases.size(); ++i)
            mean += std::exp(ratios(i, 1) - ratios(i, 0)) / cases.size();
        EXPECT_NEAR(mean, 1, 1e-6) << rules;
    }
}

TEST(RuleEvidence, RisesWithEachLetterThatMatchesWhereverTheMotifLies)
{
    const Cases cases = dnaCases({"CTATAACC", "CCTATAAC", "CCTATCAC", "CCCCCCCC"});
    const RuleScorer scorer = RuleScorer::fit("c1 :- @1..4 `TATAA'.", cases);
    const Matrix ratios = ruleLikelihoodRatios(scorer, cases);
    EXPECT_DOUBLE_EQ(ratios(0, 1), ratios(1, 1));
    EXPECT_GT(ratios(1, 1), ratios(2, 1));
    EXPECT_GT(ratios(2, 1), 0);
    EXPECT_LT(ratios(3, 1), 0);
    EXPECT_EQ(ruleVerdicts(scorer.rules(), cases)(1, 1), 1);
    EXPECT_EQ(ruleVerdicts(scorer.rules(), cases)(2, 1), 0);
}

TEST(DerivedFeatures, OnlySkewedNumbersAreStraightened)
{
    const std::vector<double> scales = fitStraightening(clinicCases({.cases = 300}));
    EXPECT_GT(scales[0], 0);
    EXPECT_EQ(std::reduce(scales.begin() + 1, scales.end()), 0);
}

TEST(DerivedFeatures, CompositionCountsLettersAndPairs)
{
    const Cases cases = withComposition(dnaCases({"ACGCG"}));
    ASSERT_EQ(cases.featureCount(), 5 + 4 + 16);
    EXPECT_FLOAT_EQ(cases.value(0, 5 + 1), 0.4F);
    EXPECT_FLOAT_EQ(cases.value(0, 5 + 4 + 1 * 4 + 2), 0.5F);
}

} // namespace
} // namespace hunch
