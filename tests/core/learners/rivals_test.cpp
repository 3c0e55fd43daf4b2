#include "core/cases/encoding.h"
#include "core/learners/neighbours/svm_solver.h"
#include "core/learners/trees/booster.h"
#include "tests/core/learners/fitting.h"

#include <filesystem>
#include <thread>

namespace hunch {
namespace {

using namespace test;

/// Made by a formula, so that a peer can be given the very same cases.
Cases formulaCases(int classes)
{
    std::vector<Cases::Values> columns(3);
    std::vector<int> outcomes;
    for (int i = 0; i < 300; ++i) {
        const double a = i * 37 % 101 / 10.0;
        const double b = i * 53 % 89;
        const int c = i * 7 % 3;
        const double score = a / 5 - b / 45 + (c == 2) + i * 29 % 23 / 8.0;
        columns[0].push_back(float(a));
        columns[1].push_back(float(b));
        columns[2].push_back(float(c));
        outcomes.push_back(classes == 2 ? score > 1.7 : (score > 1.2) + (score > 2.3));
    }
    return casesFromColumns({{"a"}, {"b"}, categoryWithValues("c", 3)}, columns, {outcomes}, classes);
}

constexpr std::array recordedRows{1, 2, 5};

// scikit-learn 1.9.1, LogisticRegression(C=0.5) on standardised and one-hot inputs.
TEST(Logistic, AgreesWithScikitLearn)
{
    const std::map<int, std::vector<double>> recorded{
        {2, {0.7376, 0.2624, 0.0296, 0.9704, 0.4266, 0.5734}},
        {3, {0.6539, 0.2262, 0.1199, 0.0074, 0.1081, 0.8845, 0.2225, 0.3057, 0.4719}}};
    for (const auto &[classes, expected] : recorded) {
        const Cases cases = formulaCases(classes);
        const Predictions found =
            fittedModel("logistic:penalty=2", cases).predict(cases.subset(recordedRows));
        for (std::size_t i = 0; i < expected.size(); ++i)
            EXPECT_NEAR(found.values[i], expected[i], 1e-3);
    }
}

TEST(Logistic, StatesItsEquationInTheFeaturesOwnUnits)
{
    const Cases cases = formulaCases(2);
    const Model model = fittedModel("logistic:penalty=2", cases);
    std::map<std::string, double> terms;
    for (const FitDetails::Term &term : model.predictor->details(cases.schema()).equation)
        terms[term.name] = term.coefficient;
    const Predictions predictions = model.predict(cases);
    for (int i = 0; i < 6; ++i) {
        const double logOdds = terms.at("Intercept") + terms.at("a") * cases.value(i, 0) +
                               terms.at("b") * cases.value(i, 1) +
                               terms[fmt::format("(c = v{})", cases.value(i, 2))];
        EXPECT_NEAR(predictions.row(i)[1], 1 / (1 + std::exp(-logOdds)), 1e-5);
    }
}

TEST(Logistic, StartsFromAStatedDirectionAndYieldsToManyCases)
{
    const Knowledge lowers = knowledgeOfFeatures(
        {{"Marker", {.direction = Direction::Lowers}}, {"Noise0", {.direction = Direction::Lowers}}});
    const auto coefficient = [&](std::string_view id, int cases, const char *name) {
        const Model model = fittedModel(id, clinicCases({.cases = cases}), lowers);
        const auto equation = model.predictor->details(*model.schema).equation;
        return std::ranges::find(equation, name, &FitDetails::Term::name)->coefficient;
    };
    EXPECT_LT(coefficient("logistic:penalty=2", 6, "Noise0"),
              coefficient("logistic-plain:penalty=2", 6, "Noise0") - 0.1);
    EXPECT_GT(coefficient("logistic:penalty=2", 400, "Marker"), 0);
}

// scikit-learn 1.9.1, SVC(C=2, gamma=0.3) on tempered and one-hot inputs. Platt scaling hides the scale and
// the zero of the decision values, but not how they are spaced.
TEST(Svm, AgreesWithScikitLearn)
{
    const std::map<std::string, std::array<double, 3>> recorded{{"linear", {-0.752, 2.981, 0.060}},
                                                                {"rbf", {-0.864, 2.041, -1.000}}};
    const Cases cases = formulaCases(2);
    for (const auto &[kernel, decisions] : recorded) {
        const Predictions found =
            fittedModel("svm:cost=2:gamma=0.3:kernel=" + kernel, cases).predict(cases.subset(recordedRows));
        const auto logOdds = [&](int i) { return std::log(found.row(i)[1] / found.row(i)[0]); };
        EXPECT_NEAR((logOdds(2) - logOdds(0)) / (logOdds(1) - logOdds(0)),
                    (decisions[2] - decisions[0]) / (decisions[1] - decisions[0]), 3e-3);
    }
}

TEST(Svm, SaysWhenItLeavesCasesOut)
{
    const Model model = fittedModel("svm:cases=100", formulaCases(3));
    EXPECT_TRUE(mentions(model.predictor->details(*model.schema).notices.at(0), {"200 cases"}));
}

TEST(Svm, AStopEndsTheSolverItself)
{
    // Classes that overlap, at an enormous cost: left alone, libsvm runs to its ten millionth iteration.
    const Cases cases = clinicCases({.cases = 600});
    const StoredCases stored = StoredCases::of(cases, std::vector(cases.featureCount(), 1.0));
    SvmSolver solver(stored, cases, {.radial = false}, {});
    const std::stop_source stop;
    const std::jthread user([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(30));
        stop.request_stop();
    });
    const auto solved = solver.solve(1e9, Task(stop.get_token()));
    ASSERT_FALSE(solved);
    EXPECT_EQ(solved.error().kind, ErrorKind::Stopped);
    EXPECT_TRUE(solver.solve(1, {}));
}

TEST(NearestNeighbours, VotesAsASearchByHandDoes)
{
    const Cases cases = clinicCases({.cases = 150});
    const Cases queries = clinicCases({.cases = 40, .seed = {2}});
    const Encoding encoding = Encoding::fit(cases, Scaling::Tempered);
    const std::vector<float> stored = encoding.encode(cases).dense();
    const std::vector<float> asked = encoding.encode(queries).dense();
    const Predictions found = fittedModel("knn:k=5", cases).predict(queries);
    for (int q = 0; q < queries.size(); ++q) {
        std::vector<std::pair<double, int>> ranked;
        for (int i = 0; i < cases.size(); ++i) {
            ranked.emplace_back(0, cases.outcomes()[i]);
            for (int w = 0; w < encoding.width(); ++w)
                ranked.back().first +=
                    std::pow(stored[i * encoding.width() + w] - asked[q * encoding.width() + w], 2);
        }
        std::ranges::sort(ranked);
        const auto votes =
            std::count_if(ranked.begin(), ranked.begin() + 5, [](auto one) { return one.second; });
        EXPECT_NEAR(found.row(q)[1], (double(votes) + 0.25) / 5.5, 1e-9);
    }
}

/// Quinlan's weather table: outlook (sunny, overcast, rainy), humidity, windy; class 1 is "play".
Cases weatherCases()
{
    return casesFromColumns({categoryWithValues("outlook", 3), {"humidity"}, categoryWithValues("windy", 2)},
                            {{0, 0, 1, 2, 2, 2, 1, 0, 0, 2, 0, 1, 1, 2},
                             {85, 90, 86, 96, 80, 70, 65, 95, 70, 80, 70, 90, 75, 91},
                             {0, 1, 0, 0, 0, 1, 1, 0, 0, 0, 1, 1, 0, 1}},
                            {{0, 0, 1, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1, 0}});
}

TEST(NaiveBayes, FollowsLaplacesRule)
{
    const Knowledge noHumidity = knowledgeOfFeatures({{"humidity", {.value = 0}}});
    const Model model = fittedModel("naive-bayes:evidence=full:calibrate=false", weatherCases(), noHumidity);
    const double play = 9.5 * (3.0 / 12) * (7.0 / 11);
    const double stay = 5.5 * (4.0 / 8) * (3.0 / 7);
    EXPECT_NEAR(model.predict(weatherCases()).row(0)[1], play / (play + stay), 1e-9);
}

TEST(C45, GrowsQuinlansWeatherTree)
{
    const Model model = fittedModel("c45", weatherCases());
    const FitDetails details = model.predictor->details(*model.schema);
    std::vector<std::string> steps;
    for (const Diagram::Arrow &arrow : details.diagram->arrows)
        steps.push_back(fmt::format("{} {}: {}", details.diagram->boxes[arrow.from].title, arrow.label,
                                    details.diagram->boxes[arrow.to].title));
    EXPECT_EQ(steps, (std::vector<std::string>{"outlook v0: humidity", "outlook v1: c1", "outlook v2: windy",
                                               "humidity ≤ 77.5: c1", "humidity > 77.5: c0", "windy v0: c1",
                                               "windy v1: c0"}));
}

TEST(C45, SharesACaseWithABlankAmongTheBranches)
{
    const Model model = fittedModel("c45:blanks=shared", weatherCases());
    const auto playFor = [&](float outlook) {
        return model.predict(weatherCases().withColumns({{0, Cases::Values(14, outlook)}})).row(0)[1];
    };
    EXPECT_NEAR(playFor(blankValue), (5 * playFor(0) + 4 * playFor(1) + 5 * playFor(2)) / 14, 1e-9);
}

TEST(C45, PruningShrinksTheTree)
{
    const auto leaves = [](std::string_view id) {
        const Model model = fittedModel(id, clinicCases({.cases = 600}));
        return model.predictor->details(*model.schema).figures.at("leaves");
    };
    EXPECT_LT(leaves("c45"), leaves("c45:prune=false"));
    EXPECT_LT(leaves("c45:confidence=0.001"), leaves("c45"));
}

TEST(BoostedTrees, ConvertedTreesPredictAsXgboostDoes)
{
    // Exact splits and histograms, with two classes and with three.
    for (const auto &[size, classes] : {std::pair{100, 2}, {100, 3}, {600, 2}, {600, 3}}) {
        const Cases cases = clinicCases({.cases = size, .classes = classes, .wards = 5});
        const Cases unseen = clinicCases({.classes = classes, .wards = 5, .seed = {2}});
        Booster booster =
            valueOf(Booster::start(cases, unseen, Guidance::none(cases.schema()), {.depth = 4}, {}));
        valueOf(booster.growTo(15, {}));
        const Predictions theirs = probabilitiesOf(valueOf(booster.testLogOdds()));
        const Predictions ours = valueOf(booster.forest(cases.schema())).predict(unseen);
        for (std::size_t i = 0; i < ours.values.size(); ++i)
            ASSERT_NEAR(ours.values[i], theirs.values[i], 1e-5) << size << " cases, " << classes;
    }
}

TEST(BoostedTrees, KeepsToAStatedDirection)
{
    const Cases cases = clinicCases({.cases = 200});
    const Model model = fittedModel("boosted-trees:rounds=40", cases,
                                    knowledgeOfFeatures({{"Noise0", {.direction = Direction::Raises}}}));
    Predictions before(cases.size(), 2);
    for (const float value : {-2.0F, -1.0F, 0.0F, 1.0F, 2.0F}) {
        const Predictions after = model.predict(cases.withColumns({{4, Cases::Values(cases.size(), value)}}));
        for (int i = 0; i < cases.size(); ++i)
            ASSERT_GE(after.row(i)[1], before.row(i)[1] - 1e-7);
        before = after;
    }
}

TEST(BoostedTrees, StartsNoThreadOfItsOwn)
{
    if (!std::filesystem::exists("/proc/self/task"))
        GTEST_SKIP() << "This system does not list a program's threads.";
    const auto threads = [] {
        return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
    };
    for (const int size : {100, 3000}) {
        const Cases cases = clinicCases({.cases = size});

        const auto before = threads();
        Booster booster =
            valueOf(Booster::start(cases, cases, Guidance::of(clinicKnowledge(), cases.schema()), {}, {}));
        valueOf(booster.growTo(3, {}));
        valueOf(booster.testLogOdds());
        valueOf(booster.forest(cases.schema()));
        EXPECT_LE(threads(), before);
    }
}

class RivalWithImportances : public testing::TestWithParam<std::string>
{
};

TEST_P(RivalWithImportances, ErrsLessAmongManyNoiseColumns)
{
    const Cases unseen = clinicCases({.cases = 300, .noiseColumns = 60, .seed = {99}});
    const Knowledge knowledge = knowledgeOfFeatures({{"Marker", {1}}, {"Level", {0.8}}, {"Sign", {0.6}}});
    double gain = 0;
    for (std::uint64_t draw = 0; draw < 8; ++draw) {
        const Cases cases = clinicCases({.cases = 16, .noiseColumns = 60, .seed = {draw}});
        gain += errorOn(fittedModel(GetParam() + "-plain", cases, knowledge), unseen) -
                errorOn(fittedModel(GetParam(), cases, knowledge), unseen);
    }
    EXPECT_GT(gain / 8, 0.02);
}

TEST_P(RivalWithImportances, IgnoresAFeatureOfImportanceZero)
{
    const Cases cases = clinicCases({.cases = 40});
    const Model model = fittedModel(GetParam(), cases, knowledgeOfFeatures({{"Marker", {0}}}));
    EXPECT_EQ(model.predict(cases).values,
              model.predict(cases.withColumns({{0, Cases::Values(40, 1)}})).values);
}

INSTANTIATE_TEST_SUITE_P(Rivals, RivalWithImportances,
                         testing::Values("logistic", "naive-bayes", "boosted-trees", "svm", "knn", "c45"));

TEST(FeatureSignals, BelieveRealDifferencesAndDoubtTheRest)
{
    const Cases cases = clinicCases({.cases = 200, .noiseColumns = 100});
    const auto signals = featureSignals(cases, std::vector(cases.featureCount(), 1.0));
    EXPECT_GT(signals[1].believed, 0.9);
    double ofNoise = 0;
    for (int f = 4; f < cases.featureCount(); ++f)
        ofNoise += signals[f].believed / 100;
    EXPECT_LT(ofNoise, 0.25);
}

} // namespace
} // namespace hunch
