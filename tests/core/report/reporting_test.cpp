#include "core/report/reporting.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/workflow/analyses.h"
#include "core/workflow/compare/comparing.h"
#include "core/workflow/model/model_effects.h"
#include "core/workflow/model/validation.h"
#include "tests/support/clinic_table.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

class ReportedModel : public testing::Test
{
protected:
    void load(const std::string &table, const Roles &roles, const std::string &learner,
              std::optional<Seed> seal = {})
    {
        study =
            loadStudy({.data = {{{folder.write("cases.csv", table)}}},
                       .roles = roles,
                       .seal = seal,
                       .settings = {{"train", {{"learner", learner}}},
                                    {"compare", {{"learners", learner}, {"folds", "3"}, {"repeats", "2"}}}}});
    }

    template <typename Block>
    std::vector<Block> blocksOf(const std::string &section)
    {
        ReportResults computed = valueOf(reportResults(study, results, {}));
        std::vector<Block> found;
        for (const ReportBlock &block : computed.blocks[section]) {
            if (const auto *own = std::get_if<Block>(&block))
                found.push_back(*own);
        }
        return found;
    }

    ScratchFolder folder;
    Study study;
    ResultStore results;
};

TEST_F(ReportedModel, BlendsEffectsHaveIntervalsNoNarrowerThanTheRegressions)
{
    load(clinicTable(150), {"state", "ill"}, "blend");
    const auto blend = valueOf(effectAnalysis.run({study, results}));
    const auto regression =
        valueOf(effectAnalysis.run({study, results}, {valueOf(chooseLearner("logistic"))}));
    ASSERT_EQ(blend->effects.size(), 4U);
    for (std::size_t i = 0; i < blend->effects.size(); ++i) {
        const Estimate &own = blend->effects[i].coefficient;
        const Estimate &other = regression->effects.at(i).coefficient;
        EXPECT_GE(own.high - own.low, other.high - other.low);
        EXPECT_LT(own.low, other.value);
        EXPECT_GT(own.high, other.value);
    }
    // The table was drawn with log odds ratios of 2.5 for the marker and 0 for the age.
    EXPECT_GT(blend->effects[0].coefficient.low, 0);
    EXPECT_GT(blend->effects[0].coefficient.high, 2.5);
    EXPECT_LT(blend->effects[2].coefficient.low, 0);
    EXPECT_GT(blend->effects[2].coefficient.high, 0);
    EXPECT_TRUE(mentions(blocksOf<Table>("equation").at(0).caption, {"approximate 95% intervals"}));
}

TEST_F(ReportedModel, AnInputThatBlendUsesAgainstTheKnowledgeHasAnInterval)
{
    load(clinicTable(150), {"state", "ill"}, "blend");
    study.project.knowledge.setEdited(Importances{{"marker", {0.0}}, {"age", {1.0}}});
    const auto blend = valueOf(effectAnalysis.run({study, results}));
    ASSERT_EQ(blend->effects.at(0).feature, 0);
    EXPECT_LT(blend->effects[0].coefficient.low, 2.5);
    EXPECT_GT(blend->effects[0].coefficient.high, 2.5);
}

TEST_F(ReportedModel, TheSealedCasesAreScoredOnlyAsALookOnRecordScoredThem)
{
    load(clinicTable(120), {"state", "ill"}, "logistic", Seed{2});
    const auto columns = [&] { return joinList(blocksOf<Table>("validation").at(0).header); };
    EXPECT_EQ(columns(), "Measure, Internal");
    const Scoreboard look = valueOf(revealSealedScores(study, results));
    EXPECT_EQ(columns(), "Measure, Internal, Hold-out (sealed)");
    const Validations validations = valueOf(validateModelWithSealed(study, results, {}));
    const Validation &sealed = *validations.at(1);
    EXPECT_EQ(sealed.cases(), 30);
    for (const auto &[measure, score] : look.rows[0].scores)
        EXPECT_EQ(formatNumber(sealed.score(measure).value, 9), formatNumber(score.estimate.value, 9));

    // Neither another rival nor another model has been scored.
    study.project.settings["model"]["rival"] = "knn";
    EXPECT_EQ(valueOf(validateModelWithSealed(study, results, {})).at(1)->comparison.entrants.size(), 2U);
    study.project.settings["train"]["learner"] = "naive-bayes";
    EXPECT_EQ(columns(), "Measure, Internal");
    study.project.settings["train"]["learner"] = "logistic";
    study.project.settings["logistic"]["penalty"] = "3";
    EXPECT_EQ(columns(), "Measure, Internal");
    EXPECT_EQ(results.record().sealedLooks.size(), 1U);
}

TEST_F(ReportedModel, TheResidualsOfANumberShowAFunnelButNoCase)
{
    Random random(Seed{5});
    std::string table = "dose,yield\n";
    for (int i = 0; i < 300; ++i) {
        const double dose = random.uniform(1, 10);
        table += fmt::format("{:.2f},{:.2f}\n", dose, dose * (3 + random.normal()));
    }
    load(table, {.outcome = "yield", .kind = "number"}, "linear");
    const Figure figure = blocksOf<Figure>("performance").at(0);
    const Series &spread = figure.series.front();
    ASSERT_EQ(spread.x.size(), 10U);
    for (std::size_t bin = 0; bin < spread.x.size(); ++bin) {
        const double deviation = spread.x[bin] / 3;
        EXPECT_NEAR((spread.high[bin] - spread.low[bin]) / 4, deviation, deviation / 2);
        EXPECT_NEAR(spread.y[bin], 0, deviation);
    }
}

TEST_F(ReportedModel, AnEffectCurveEndsAtNoSingleCasesValue)
{
    std::string table = "dose,state\n";
    for (int i = 0; i < 300; ++i)
        table += fmt::format("{},{}\n", i < 6 ? 31.7 + 10 * i : 0, i < 6 || i % 3 == 0 ? "ill" : "well");
    load(table, {"state", "ill"}, "logistic");
    const Exhibit curve = valueOf(makeExhibit({study, results, {}, {"effect-curve"}}));
    EXPECT_GT(std::get<Figure>(curve).series.at(0).x.back(), 82);
}

TEST_F(ReportedModel, ANewUnitOutdatesTheResults)
{
    load(clinicTable(40), {"state", "ill"}, "logistic");
    Project edited = study.project;
    edited.shaping.units["age"] = "years";
    EXPECT_NE(reportInputs(valueOf(reviseStudy(study, edited)), results), reportInputs(study, results));
}

} // namespace
} // namespace hunch::test
