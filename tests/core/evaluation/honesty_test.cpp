#include "core/cases/outcomes/classes/class_measures.h"
#include "core/cases/roles.h"
#include "core/cases/splits.h"
#include "core/evaluation/leakage.h"
#include "core/learners/catalogue.h"
#include "core/table/data_source.h"
#include "tests/core/evaluation/trial_learners.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

std::vector<Entrant> entrantsNeedingNoKnowledge(const Cases &cases)
{
    std::vector<Entrant> entrants;
    for (const Learner &learner : catalogue()) {
        // With no network these are one sampler or MLP over all features, and slow on hundreds of them.
        const bool wantsNetwork = learner.plainKeepsStructure;
        if (const Entrant entrant = catalogueEntrant(learner.id);
            !wantsNetwork && entrant.choice.canRun(cases.schema(), {}))
            entrants.push_back(entrant);
    }
    return entrants;
}

void expectNoLearnerBeatsChance(const Cases &cases)
{
    const Scoreboard board =
        scoreboardOf(compareEntrants(cases, entrantsNeedingNoKnowledge(cases), {.folds = 3}));
    const int majority = int(board.rows.size()) - 1;
    for (int row = 0; row < majority; ++row) {
        SCOPED_TRACE(board.rows[row].label.id);
        EXPECT_LT(board.rows[row].of(&classMeasure::accuracy).estimate.value, 0.62);
        EXPECT_FALSE(board.beats(row, majority, &classMeasure::accuracy));
        EXPECT_FALSE(board.beats(row, majority, &classMeasure::auc));
    }
}

TEST(Honesty, NoLearnerBeatsChanceOnNoise)
{
    expectNoLearnerBeatsChance(shiftedCases(150, 200, 0, 0, {11}));
}

TEST(Honesty, NorWhenEachPatientAppearsThreeTimes)
{
    expectNoLearnerBeatsChance(shiftedCases(150, 200, 0, 0, {12}, 3));
}

/// Two learners see one equally telling feature each, so neither is truly better.
TEST(Honesty, NullComparisonsAreRejectedAtNoMoreThanTheLevel)
{
    constexpr int comparisons = 400;
    const std::vector<Entrant> entrants{nearestMeanEntrant(0), nearestMeanEntrant(1)};
    for (const Protocol &protocol :
         {Protocol{.folds = 10}, Protocol{.folds = 10, .repeats = 5},
          Protocol{.kind = ProtocolKind::LeaveOneOut}, Protocol{.kind = ProtocolKind::TestFile}}) {
        std::map<std::string_view, int> rejections;
        for (std::uint64_t seed = 0; seed < comparisons; ++seed) {
            const Scoreboard board = scoreboardOf(
                compareEntrants(shiftedCases(80, 2, 2, 1.5, Seed().child("cases", seed)), entrants, protocol,
                                shiftedCases(80, 2, 2, 1.5, Seed().child("test", seed))));
            for (const Measure measure : std::span(Outcome()->measures).first(5))
                rejections[measure->key] += board.rows[0].of(measure).pValues[1] < significanceLevel;
        }
        // Two standard errors of so many comparisons are allowed for.
        const double most = comparisons * significanceLevel + 2 * std::sqrt(comparisons * significanceLevel);
        for (const auto &[measure, count] : rejections) {
            EXPECT_LE(count, most) << measure << " with protocol " << int(protocol.kind);
            RecordProperty(fmt::format("{}.{}x{}", measure, int(protocol.kind), protocol.repeats), count);
        }
    }
}

TEST(Honesty, IntervalsCoverTheTrueAccuracy)
{
    constexpr int comparisons = 300;
    // The best accuracy for means 2 apart is Φ(1), and 90 training cases come within a thousandth or two of
    // it.
    constexpr double truth = 0.84;
    int covered = 0;
    for (std::uint64_t seed = 0; seed < comparisons; ++seed) {
        const Estimate estimate =
            scoreboardOf(compareEntrants(shiftedCases(100, 1, 1, 2, Seed().child("cover", seed)),
                                         {nearestMeanEntrant(0)}, {.repeats = 3}))
                .rows[0]
                .of(&classMeasure::accuracy)
                .estimate;
        covered += estimate.low < truth && truth < estimate.high;
    }
    EXPECT_GE(covered, 0.94 * comparisons);
}

TEST(Honesty, DegenerateCasesGiveScoresOrAReason)
{
    const std::vector<Cases> awkward{
        casesOfColumns({{1, 2, 3}}, {0, 1, 0}), casesOfColumns({{1, 2, 3, 4, 5, 6}}, {0, 0, 0, 0, 0, 1}),
        casesOfColumns({Cases::Values(6, 7), Cases::Values(6, blankValue)}, {0, 1, 0, 1, 0, 1})};
    for (const Cases &cases : awkward) {
        EXPECT_TRUE(leakageWarnings(cases).size() <= 1);
        for (const ScoreRow &row :
             scoreboardOf(compareEntrants(cases, entrantsNeedingNoKnowledge(cases), {})).rows) {
            for (const Measure measure : Outcome()->measures)
                EXPECT_TRUE(!row.problem.empty() || std::isfinite(row.of(measure).estimate.value))
                    << row.label.id << ' ' << measure->key;
        }
    }
}

Cases ovarianPatients()
{
    Notices notices;
    const Dataset sheet = valueOf(readDataset({{{corpusFolder() / "clinical/ovarian-soochow.xlsx"}}}));
    return valueOf(makeCases(sheet, {.outcome = "TYPE", .positive = "0"}, notices));
}

TEST(Honesty, BlankingATestOfHeldOutPatientsMovesLittle)
{
    SKIP_WITHOUT_CORPUS();
    const Cases patients = ovarianPatients();
    const int positive = patients.schema().positive;
    for (const std::string id : {"boosted-trees", "logistic", "iann"}) {
        std::map<std::string, Predictions> byBlanked;
        std::vector<int> outcomes;
        for (const Split &split : stratifiedFolds(patients, 5, {})) {
            const Model model =
                valueOf(fitModel(valueOf(chooseLearner(id)), patients.subset(split.training), {}));
            const Cases test = patients.subset(split.test);
            outcomes.insert(outcomes.end(), test.outcomes().begin(), test.outcomes().end());
            for (const std::string column : {"", "HE4", "NEU"}) {
                const Cases blanked = column.empty()
                                          ? test
                                          : test.withColumns({{patients.schema().findFeature(column).value(),
                                                               Cases::Values(test.size(), blankValue)}});
                std::ranges::copy(
                    model.predict(blanked).values,
                    std::back_inserter(byBlanked.try_emplace(column, 0, 2).first->second.values));
            }
        }
        const Confusion whole = confusionOf(byBlanked[""], outcomes);
        for (const std::string column : {"HE4", "NEU"}) {
            const Confusion blanked = confusionOf(byBlanked[column], outcomes);
            const auto shift = [&](int c) {
                return std::abs(blanked.count(c, c) - whole.count(c, c)) / whole.casesOf(c);
            };
            const double moved = std::max(shift(positive), shift(1 - positive));
            EXPECT_LE(moved, 0.15) << id << " without " << column;
            RecordProperty(fmt::format("{}.{}", id, column), fmt::format("{:.3f}", moved));
        }
    }
}

TEST(Leakage, CleanCasesGetNoWarning)
{
    for (std::uint64_t seed = 0; seed < 10; ++seed)
        EXPECT_EQ(leakageWarnings(shiftedCases(150, 200, 3, 1.5, {seed}, 1 + int(seed % 3))), Notices());
}

TEST(Leakage, EachKindIsPointedOut)
{
    const Cases clean = shiftedCases(200, 3, 0, 0, {13});
    const auto onlyWarningOf = [](const Cases &cases) {
        const Notices found = leakageWarnings(cases);
        return found.size() == 1 ? found.front() : std::to_string(found.size()) + " warnings";
    };
    Cases::Values batches;
    Cases::Values halfBlank;
    std::vector<int> sorted;
    for (int i = 0; i < clean.size(); ++i) {
        batches.push_back(float(i % 4 * 1000 + i));
        halfBlank.push_back(i % 4 == 1 ? blankValue : clean.value(i, 2));
        sorted.push_back(i >= 100);
    }
    EXPECT_TRUE(mentions(onlyWarningOf(clean.withColumns({{1, batches}})), {"“x1” alone gives away"}));
    EXPECT_TRUE(mentions(onlyWarningOf(clean.withColumns({{2, halfBlank}})), {"pattern of blanks", "“x2”"}));
    const Cases::Values noise(clean.column(0).begin(), clean.column(0).end());
    EXPECT_EQ(leakageWarnings(casesOfColumns({noise}, sorted)), Notices());
    Cases::Values running;
    for (int i = 0; i < clean.size(); ++i) {
        running.push_back(float(i));
        sorted[i] ^= i % 10 == 0;
    }
    EXPECT_TRUE(mentions(onlyWarningOf(casesOfColumns({noise, running}, sorted)), {"row order", "“x1”"}));
    EXPECT_EQ(leakageWarnings(casesOfColumns({{1, 1, 2, 2, 3}}, {0, 0, 0, 1, 1})), Notices());
    EXPECT_EQ(casesAlsoIn(clean.subset(std::vector{3, 50, 199}), clean.subset(std::vector{1, 3, 199})), 2);
}

TEST(Leakage, TheOvarianBlanksArePointedOut)
{
    SKIP_WITHOUT_CORPUS();
    const Notices found = leakageWarnings(ovarianPatients());
    EXPECT_TRUE(std::ranges::any_of(
        found, [](const std::string &one) { return bool(mentions(one, {"blanks", "NEU"})); }));
}

} // namespace
} // namespace hunch::test
