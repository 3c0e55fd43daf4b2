#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/cases/data_json.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/outcome_choice.h"
#include "core/cases/outcomes/survival/horizon_classes.h"
#include "core/cases/outcomes/survival/kaplan_meier.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/cases/screening/screening.h"
#include "tests/support/followed_patients.h"
#include "tests/support/tables.h"

namespace hunch::test {
namespace {

Roles timedBy(const std::string &time, std::optional<double> horizon = {}, const std::string &start = {})
{
    return {.outcome = "died", .kind = "survival", .time = time, .start = start, .horizon = horizon};
}

Result<Cases> screenedCases(const std::string &text, const Roles &roles)
{
    Notices ignored;
    const Dataset table = tableOf(text);
    return makeCases(table, screenColumns(table, roles), ignored);
}

/// In R: i <- 0:59; x <- (i*37) %% 17 / 4; Surv(1 + floor((i*29) %% 23 * exp(-x/4)), (i*7) %% 10 < 7).
Pooled tiedTimes(double horizon)
{
    Pooled all{.schema = std::make_shared<Schema>(
                   Schema{.positive = 1, .kind = Outcome(std::make_shared<SurvivalOutcome>(horizon))})};
    for (int i = 0; i < 60; ++i) {
        const double x = i * 37 % 17 / 4.0;
        all.values.push_back(1 + std::floor(i * 29 % 23 * std::exp(-x / 4)));
        all.outcomes.push_back(i * 7 % 10 < 7);
        all.ranking.push_back(1 - std::exp(-0.2 * std::exp(x / 2)));
    }
    all.predictions.width = 1;
    all.predictions.values = all.ranking;
    return all;
}

// The figures are those of R's survival 3.5-3: concordance, rttright and survfit.
TEST(SurvivalMeasures, AgreeWithR)
{
    const Pooled all = tiedTimes(5.5);
    const CaseInfluences harrell = survivalMeasure::concordance.influences(all);
    EXPECT_NEAR(harrell.score, 0.608571428571, 1e-10);
    const std::vector<double> &each = harrell.influences;
    EXPECT_NEAR(std::inner_product(each.begin(), each.end(), each.begin(), 0.0) / 3600, 0.003794010531,
                1e-10);
    EXPECT_NEAR(survivalMeasure::unoConcordance.influences(all).score, 0.5478568918, 1e-9);
    EXPECT_NEAR(survivalMeasure::auc.influences(all).score, 0.5755572442, 1e-9);
    EXPECT_NEAR(survivalMeasure::brier.influences(all).score, 0.2389448953, 1e-9);
    const KaplanMeier curve(followUpsOf(all));
    EXPECT_NEAR(curve.at(6).survival, 0.6414512472, 1e-9);
    EXPECT_EQ(curve.atRisk(6), 35);
    EXPECT_EQ(curve.median(), 8);
}

TEST(SurvivalMeasures, WeightsGiveKaplanMeiersRiskEvenWithTiesAtTheHorizon)
{
    const std::vector<FollowUp> cases = followUpsOf(tiedTimes(1));
    for (int horizon = 1; horizon <= 15; ++horizon) {
        const HorizonStatus status = statusAtHorizon(cases, horizon);
        const std::vector<double> &weights = status.weights;
        EXPECT_NEAR(std::reduce(weights.begin(), weights.end()), 60, 1e-9);
        EXPECT_NEAR(std::inner_product(weights.begin(), weights.end(), status.hadEvent.begin(), 0.0) / 60,
                    1 - KaplanMeier(cases).at(horizon).survival, 1e-12);
    }
}

TEST(NumberMeasures, InfluencesAreWhatOneMoreCaseDoes)
{
    Random random(Seed{3});
    Pooled all;
    all.predictions.width = 1;
    for (int i = 0; i < 4000; ++i) {
        all.predictions.values.push_back(3 * random.normal());
        all.values.push_back(all.predictions.values.back() + 4 * random.normal());
    }
    Pooled more = all;
    more.values.push_back(all.values[7]);
    more.predictions.values.push_back(all.predictions.values[7]);
    for (const auto &[measure, truth] :
         {std::pair(&numberMeasure::rmse, 4.0), {&numberMeasure::mae, 3.19}, {&numberMeasure::r2, 0.36}}) {
        const CaseInfluences whole = measure->influences(all);
        EXPECT_NEAR(whole.score / truth, 1, 0.1) << measure->key;
        EXPECT_NEAR((measure->influences(more).score - whole.score) * 4001 / whole.influences[7], 1, 0.01)
            << measure->key;
    }
}

TEST(SurvivalReading, TheTimeIsNoInputAndTheHorizonIsRound)
{
    const Cases cases = valueOf(screenedCases(followedPatientsCsv(100), timedBy("days")));
    EXPECT_EQ(cases.schema().featureNames(), (Texts{"marker", "noise", "weight"}));
    EXPECT_EQ(cases.schema().kind->answerInWords(cases.schema()), "Risk of death by 365 days");
    EXPECT_EQ(valueOf(schemaFromJson(toJson(cases.schema()))).kind, cases.schema().kind);
    EXPECT_EQ(rolesFromJson(toJson(timedBy("end", 2.5, "begin"))), timedBy("end", 2.5, "begin"));
    for (std::uint64_t seed = 0; seed < 200; ++seed)
        EXPECT_TRUE(screenedCases(followedPatientsCsv(20, {seed}), timedBy("days"))) << seed;
}

TEST(SurvivalReading, WhatCannotBeLearnedIsRefused)
{
    const std::string head = "x,days,died\n1,30,0\n2,45,1\n";
    EXPECT_TRUE(failsWith(screenedCases(head + "3,-2,1\n", timedBy("days")), {"line 4", "negative"}));
    EXPECT_TRUE(failsWith(screenedCases("x,days,died\n1,30,0\n2,45,0\n", timedBy("days")),
                          {"No case had the event"}));
    EXPECT_TRUE(failsWith(screenedCases(head, timedBy("days", 50)), {"50 days", "past the follow-up"}));
    EXPECT_TRUE(failsWith(screenedCases(head, timedBy("days", 40)), {"No case had the event by"}));
    EXPECT_TRUE(failsWith(screenedCases(head, timedBy("days", 0)), {"above 0"}));
    EXPECT_TRUE(failsWith(screenedCases(head, timedBy("died")), {"a column each"}));
    EXPECT_EQ(valueOf(screenedCases("x,days,died\n1,30,1\n2,45,1\n", timedBy("days"))).classCounts(),
              (std::vector{0, 2}));
}

TEST(SurvivalReading, OtherEndingsAreCensoredInNewCasesToo)
{
    const std::string text = "x,days,died\n1,30,alive\n2,45,dead\n3,50,moved\n4,,dead\n";
    const Cases cases = valueOf(screenedCases(text, timedBy("days")));
    EXPECT_EQ(cases.outcomes(), (std::vector{0, 1, 0}));
    Notices ignored;
    EXPECT_EQ(valueOf(matchCases(tableOf(text), cases.sharedSchema(), ignored)).outcomes(),
              (std::vector{0, 1, 0, -1}));
}

TEST(OutcomeReading, ACodeForMissingIsNoNumberOrTimeInNewCasesEither)
{
    const Dataset table =
        tableOf("x,days,died\n1,30,0\n2,45,1\n3,999,1\n", {.missingCodes = {{"days", {"999"}}}});
    for (const Roles &roles : {timedBy("days"), Roles{.outcome = "days", .kind = "number"}}) {
        Notices ignored;
        const Schema made = valueOf(makeCases(table, roles, ignored)).schema();
        const auto saved = std::make_shared<Schema>(valueOf(schemaFromJson(toJson(made))));
        EXPECT_EQ(valueOf(matchCases(tableOf("x,days,died\n1,999,1\n2,45,1\n"), saved, ignored)).outcomes(),
                  (std::vector{-1, 1}));
    }
}

TEST(SurvivalReading, KnowledgeIsCountedAgainstTheEventByTheHorizon)
{
    const Cases cases =
        valueOf(screenedCases("x,days,died\n1,20,0\n2,30,1\n3,30,0\n4,40,1\n", timedBy("days", 30)));
    EXPECT_EQ(classesAtHorizon(cases), (std::vector{-1, 1, 0, 0}));
    EXPECT_EQ(casesKnownAtHorizon(cases).sourceRows(), (std::vector{1, 2, 3}));
}

TEST(SurvivalReading, TwoDatesGiveDaysUnlessTheyCouldBeReadTwoWays)
{
    const auto read = [](const std::string &rows) {
        return screenedCases("x,from,to,died\n" + rows, timedBy("to", {}, "from"));
    };
    for (const char *rows : {"1,2020-02-01,2020-03-01,1\n2,2019-12-31,2021-01-01,0\n",
                             "1,01/02/2020,01/03/2020,1\n2,31/12/2019,01/01/2021,0\n",
                             "1,02/01/2020,03/01/2020,1\n2,12/31/2019,01/01/2021,0\n",
                             "1,01-Feb-2020,01-Mar-2020,1\n2,31-Dec-2019,01-Jan-2021,0\n"}) {
        EXPECT_EQ(valueOf(read(rows)).rows().values, (std::vector{29.0, 367.0})) << rows;
        EXPECT_EQ(suggestedFollowUp(tableOf(std::string("x,from,to,died\n") + rows), {.outcome = "died"}),
                  "to");
    }
    EXPECT_TRUE(failsWith(read("1,01/02/2020,01/03/2020,1\n2,01/12/2019,01/01/2021,0\n"),
                          {"day or their month first"}));
    EXPECT_TRUE(failsWith(read("1,2020-02-01,2020-02-30,1\n2,2019-12-31,2021-01-01,0\n"), {"2020-02-30"}));
}

/// Four who died after 400 days, last seen after 100, and four who were alive after 900.
std::string registerOfDates(const std::string &header, bool deadWereSeen)
{
    std::string text = header + "\n";
    for (int i = 0; i < 8; ++i)
        text += fmt::format("{}.5,194{}-05-01,2020-01-01,{}\n", i, i,
                            i % 2          ? ",2022-06-19,alive"
                            : deadWereSeen ? "2021-02-04,2020-04-10,dead"
                                           : "2021-02-04,,dead");
    return text;
}

TEST(SurvivalReading, FollowUpRunsFromEntryAndNotFromBirthToTheEventOrTheLastContact)
{
    const std::string header = "x,date of birth,operation date,date of death,last seen date,died";
    const std::vector<double> days{400, 900, 400, 900, 400, 900, 400, 900};
    for (const bool deadWereSeen : {false, true}) {
        const std::string text = registerOfDates(header, deadWereSeen);
        const Dataset table = tableOf(text);
        ASSERT_EQ(suggestedFollowUp(table, {.outcome = "died"}), "last seen date");
        Roles roles = withFollowUp(table, {.outcome = "died"}, "last seen date");
        EXPECT_EQ(roles.start, "operation date");
        roles.horizon = 730;
        const Cases cases = valueOf(screenedCases(text, roles));
        EXPECT_EQ(cases.rows().values, days);
        EXPECT_EQ(cases.schema().kind->answerInWords(cases.schema()), "Risk of death by 2 years");
        Notices ignored;
        const auto saved = std::make_shared<Schema>(valueOf(schemaFromJson(toJson(cases.schema()))));
        EXPECT_EQ(valueOf(matchCases(table, saved, ignored)).rows().values, days);
    }
}

TEST(SurvivalReading, DatesThatLostTheirFormatAreStillDates)
{
    for (const char *rows :
         {"1,43862,43891,1\n2,43830,44197,0\n", "1,20200201,20200301,1\n2,20191231,20210101,0\n",
          "1,2020-02-01,43891,1\n2,2019-12-31,2021-01-01,0\n"})
        EXPECT_EQ(valueOf(screenedCases(std::string("x,first date,last date,died\n") + rows,
                                        timedBy("last date", {}, "first date")))
                      .rows()
                      .values,
                  (std::vector{29.0, 367.0}))
            << rows;
}

TEST(SurvivalReading, TimesThatOnlyOneEndingHasAreRefused)
{
    const std::string text = registerOfDates("x,born,from,date of relapse,last seen date,died", false);
    EXPECT_TRUE(failsWith(screenedCases(text, timedBy("date of relapse", {}, "from")),
                          {"4 of the 4 cases without the event", "last contact"}));
    EXPECT_TRUE(failsWith(screenedCases(text, timedBy("last seen date", {}, "from")),
                          {"4 of the 4 cases with the event"}));
}

TEST(OutcomeChoice, WhatWasMeasuredAtDiagnosisIsNotTheDiagnosis)
{
    EXPECT_EQ(suggestOutcome(tableOf("age,side,grade at diagnosis,vital status,size\n1,l,a,alive,1.5\n"
                                     "2,l,b,dead,2.5\n3,r,a,dead,3.5\n4,r,b,alive,4.5\n")),
              3);
}

TEST(OutcomeChoice, MeasurementsAreNumbersAndCodesAreClasses)
{
    const auto kindOf = [](const std::string &name, int (*valueAt)(int)) {
        return suggestedKind(
            tableWithColumn(name,
                            transformed(indicesBelow(150), [&](int i) { return std::to_string(valueAt(i)); }))
                .columns[0]);
    };
    EXPECT_EQ(kindOf("age", [](int i) { return 30 + i % 40; }), "number");
    EXPECT_EQ(kindOf("visits", [](int i) { return int(std::sqrt(i)); }), "number");
    EXPECT_EQ(kindOf("movement", [](int i) { return 1 + i % 15; }), "classes");
    EXPECT_EQ(kindOf("stage", [](int i) { return i % 4; }), "classes");
}

TEST(OutcomeScreening, ANumberOrTimeInOtherUnitsOrInBandsIsNoInput)
{
    Random random(Seed{5});
    std::string text = "close,pounds,heavy,kilos,died\n";
    for (int i = 0; i < 60; ++i) {
        const double kilos = 70 + 10 * random.normal();
        text += fmt::format("{:.1f},{:.0f},{},{:.2f},{}\n", kilos + random.normal(), kilos * 2.2,
                            kilos > 72 ? "yes" : "no", kilos, i % 2);
    }
    EXPECT_EQ(valueOf(screenedCases(text, {.outcome = "kilos", .kind = "number"})).schema().featureNames(),
              (Texts{"close", "died"}));
    EXPECT_EQ(valueOf(screenedCases(text, timedBy("kilos"))).schema().featureNames(), Texts{"close"});
    EXPECT_TRUE(
        failsWith(screenedCases(text, {.outcome = "heavy", .kind = "number"}), {"line 2", "no measurement"}));
}

} // namespace
} // namespace hunch::test
