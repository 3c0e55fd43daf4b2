#include "core/base/json.h"
#include "core/learners/backpropagation/iann_weights.h"
#include "tests/core/knowledge/rule_examples.h"
#include "tests/core/learners/fitting.h"

namespace hunch::test {
namespace {

/// Malignant when CA125 is above 50 and the menopause has come; the other features are noise.
Cases ruledPatients(int count, Seed seed, double mislabelled = 0)
{
    Random random(seed);
    std::vector<std::array<float, 6>> rows;
    for (int i = 0; i < count; ++i) {
        const auto marker = float(random.uniform(20, 100));
        const bool menopause = random.uniform() < 0.8;
        const bool malignant = (marker > 50 && menopause) != (random.uniform() < mislabelled);
        rows.push_back({marker, float(random.normal()), float(random.normal()), float(menopause),
                        float(random.below(3)), float(malignant)});
    }
    return patientCases(rows);
}

Knowledge statingRules(const std::string &rules)
{
    return {KnowledgeSource(RulesText(rules))};
}

Model trainedNetwork(std::string_view id, const Cases &cases, const Knowledge &knowledge, Seed seed = {})
{
    return valueOf(fitModel(valueOf(chooseLearner(id)), cases, {.knowledge = knowledge, .seed = seed}));
}

std::vector<float> networkWeights(const Model &model)
{
    return model.predictor->save().at("weights").get<std::vector<float>>();
}

TEST(Iann, StartsFromTable2)
{
    const Encoding encoding = Encoding::fit(ruledPatients(10, {}), Scaling::Standard);
    const MlpShape shape(encoding.width(), std::vector{1000}, 1);
    const std::vector<double> importances{1, 0.9, 0.8, 0.7, 0.6};
    Random random({});
    Weights weights = randomWeights(shape, 0.5, random);
    plantImportances(weights, shape, encoding, importances, random);

    const MlpLayer &layer = shape.layers().front();
    std::array<int, 6> unitsByPicked{};
    double signs = 0;
    for (int unit = 0; unit < layer.units; ++unit) {
        int picked = 0;
        for (const Encoding::Entry &entry : encoding.entries()) {
            const bool isPicked = std::abs(weights[layer.weight(entry.firstInput, unit)]) > 0.5;
            picked += isPicked;
            for (int input = entry.firstInput; input < entry.firstInput + entry.inputCount; ++input) {
                const float weight = weights[layer.weight(input, unit)];
                ASSERT_TRUE(isPicked ? std::abs(weight) == float(importances[entry.feature])
                                     : std::abs(weight) <= 0.5);
                signs += isPicked ? std::copysign(1, weight) : 0;
            }
        }
        ++unitsByPicked[picked];
    }
    for (const int units : unitsByPicked)
        EXPECT_NEAR(units, 1000 / 6.0, 45);
    EXPECT_NEAR(signs, 0, 250);
}

TEST(Iann, AFeaturesWeightsLearnAtTheRateTimesItsImportance)
{
    const Cases one = patientCases({{0, 0, 0, 1, 2, 1}});
    const Knowledge knowledge = knowledgeOfFeatures({{"menopause", {0.8}}, {"colour", {0.2}}});
    const auto change = [&](const std::string &settings, int input) {
        const std::string id = "iann:hidden=1:calibrate=false" + settings;
        return networkWeights(trainedNetwork(id + ":epochs=1", one, knowledge))[input] -
               networkWeights(trainedNetwork(id + ":epochs=0", one, knowledge))[input];
    };
    // The inputs "menopause = yes" and "colour = red".
    EXPECT_NEAR(change("", 4) / change("", 7), 4, 0.01);
    EXPECT_NEAR(change(":scale-rates=false", 4) / change(":scale-rates=false", 7), 1, 0.01);
}

TEST(Iann, IsBackpropagationWhenNothingIsKnownOrBothChangesAreOff)
{
    const Cases cases = ruledPatients(30, {});
    const Knowledge knowledge = knowledgeOfFeatures({{"CA125", {1}}});
    const std::vector<float> plain = networkWeights(trainedNetwork("backprop", cases, knowledge));
    EXPECT_EQ(networkWeights(trainedNetwork("iann", cases, {})), plain);
    EXPECT_EQ(networkWeights(trainedNetwork("iann:initialise=false:scale-rates=false", cases, knowledge)),
              plain);
    EXPECT_NE(networkWeights(trainedNetwork("iann", cases, knowledge)), plain);
}

TEST(Iann, LeavesOutTheIrrelevantAndLearnsWhatMatters)
{
    const Cases cases = ruledPatients(300, {});
    const Model model = trainedNetwork("iann:hidden=8,4", cases, knowledgeOfFeatures({{"grade", {0}}}));
    const std::vector<double> learned = model.predictor->details(cases.schema()).learnedImportance;
    EXPECT_EQ(learned[2], 0);
    EXPECT_GT(learned[0], 2 * learned[1]);
    const Cases unseen = ruledPatients(300, {2});
    EXPECT_GT(accuracy(model.predict(unseen), unseen.outcomes()), 0.93);
}

TEST(Iann, StartsOutAgreeingWithTheDirections)
{
    const Cases cases = ruledPatients(20, {});
    const Cases probes = patientCases({{30, 0, 0, 0, 0}, {90, 0, 0, 0, 0}, {30, 0, 0, 1, 0}});
    const Knowledge knowledge = knowledgeOfFeatures(
        {{"CA125", {.direction = Direction::Raises}}, {"menopause", {.direction = Direction::Lowers}}});
    for (std::uint64_t seed = 0; seed < 10; ++seed) {
        const Predictions risks = trainedNetwork("iann:epochs=0", cases, knowledge, {seed}).predict(probes);
        EXPECT_GT(risks.row(1)[1], risks.row(0)[1]);
        EXPECT_LT(risks.row(2)[1], risks.row(0)[1]);
    }
}

TEST(Iann, CalibrationLowersTheLogLossAndChangesNoAnswer)
{
    const Cases cases = ruledPatients(80, {}, 0.25);
    const Cases unseen = ruledPatients(500, {2}, 0.25);
    const Predictions raw = trainedNetwork("backprop:epochs=400:calibrate=false", cases, {}).predict(unseen);
    const Predictions calibrated = trainedNetwork("backprop:epochs=400", cases, {}).predict(unseen);
    EXPECT_EQ(accuracy(raw, unseen.outcomes()), accuracy(calibrated, unseen.outcomes()));
    EXPECT_LT(logLoss(calibrated, unseen.outcomes()), 0.8 * logLoss(raw, unseen.outcomes()));
}

TEST(Iann, TracesEachEpochAndAStopKeepsTheModelSoFar)
{
    const Cases cases = ruledPatients(60, {});
    std::stop_source stop;
    std::vector<TracePoint> points;
    const auto trace = [&](const TracePoint &point) {
        points.push_back(point);
        if (point.step == 7)
            stop.request_stop();
    };
    const Model partial =
        valueOf(fitModel(valueOf(chooseLearner("iann")), cases,
                         {.task = Task(stop.get_token()), .watch = {trace, ruledPatients(20, {2})}}));
    ASSERT_EQ(points.size(), 14);
    EXPECT_EQ(points.back().line, "Held-out cases");
    EXPECT_EQ(networkWeights(partial), networkWeights(trainedNetwork("iann:epochs=7", cases, {})));
}

TEST(Kbann, BeforeLearningItClassifiesAsItsRulesDo)
{
    const std::string rules =
        "site :- box, not(stop).\nsite :- @1 `GGG'.\nbox :- 2 of (@1 `AYG').\nstop ::- @4 `T'.";
    std::vector<std::string> sequences;
    std::vector<int> expected;
    for (int code = 0; code < 256; ++code) {
        const std::string s{"ACGT"[code & 3], "ACGT"[code >> 2 & 3], "ACGT"[code >> 4 & 3],
                            "ACGT"[code >> 6]};
        const int matches = (s[0] == 'A') + (s[1] == 'C' || s[1] == 'T') + (s[2] == 'G');
        sequences.push_back(s);
        expected.push_back((matches >= 2 && s[3] != 'T') || s.starts_with("GGG"));
    }
    const Cases cases = dnaCases(sequences, 1, expected);
    const Model model = trainedNetwork("kbann:epochs=0", cases, statingRules(rules));
    EXPECT_EQ(accuracy(model.predict(cases), expected), 1);
    const Diagram diagram = model.predictor->details(cases.schema()).diagram.value();
    EXPECT_EQ(std::ranges::find(diagram.boxes, "box", &Diagram::Box::title)->subtitle, "2 of 3");
}

TEST(Kbann, AStepFollowsTheGradientOfTheCrossEntropy)
{
    const Cases one = patientCases({{70, 0, 2, 1, 1, 0}});
    const Knowledge knowledge =
        statingRules("malignant :- high, menopause.\nmalignant :- colour = red.\nhigh :- CA125 > 50.");
    const Model before = trainedNetwork("kbann:epochs=0:calibrate=false", one, knowledge);
    const std::vector<float> start = networkWeights(before);
    const std::vector<float> stepped =
        networkWeights(trainedNetwork("kbann:epochs=1:rate=1:calibrate=false", one, knowledge));
    const auto lossWith = [&](std::size_t weight, float change) {
        Json json = before.predictor->save();
        json["weights"][weight] = start[weight] + change;
        return -std::log(valueOf(before.choice.learner->load(json, one.schema()))->predict(one).row(0)[0]);
    };
    int moved = 0;
    for (std::size_t weight = 0; weight < start.size(); ++weight) {
        if (stepped[weight] == start[weight])
            continue;
        ++moved;
        EXPECT_NEAR(start[weight] - stepped[weight],
                    (lossWith(weight, 0.01F) - lossWith(weight, -0.01F)) / 0.02, 2e-3)
            << weight;
    }
    EXPECT_GT(moved, 15);
}

TEST(Kbann, MendsARuleThatLacksACondition)
{
    const Cases unseen = ruledPatients(300, {2});
    const Knowledge knowledge = statingRules("malignant :- CA125 > 50.");
    const auto right = [&](std::string_view id) {
        return accuracy(trainedNetwork(id, ruledPatients(100, {}), knowledge).predict(unseen),
                        unseen.outcomes());
    };
    EXPECT_LT(right("kbann:epochs=0"), 0.9);
    EXPECT_GT(right("kbann"), 0.95);
    EXPECT_TRUE(failsWith(valueOf(chooseLearner("kbann")).canRun(unseen.schema(), {}), {"needs rules"}));
}

} // namespace
} // namespace hunch::test
