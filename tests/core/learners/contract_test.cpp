#include "core/base/json.h"
#include "core/base/parallel.h"
#include "core/knowledge/equations/published_equation.h"
#include "core/project/model_file.h"
#include "tests/core/learners/fitting.h"

#include <numeric>

// What every learner of the catalogue promises.

namespace hunch {
namespace {

using namespace test;

class LearnerContract : public testing::TestWithParam<std::string>
{
protected:
    /// The costly settings are turned down, for the learners that have them.
    static LearnerChoice choice()
    {
        const Learner &learner = *valueOf(chooseLearner(GetParam())).learner;
        SettingValues quick{{"networks", "20"}, {"block", "100"}, {"samples", "100"}, {"warm-up", "50"}};
        std::erase_if(quick, [&](const auto &setting) {
            return std::ranges::count(learner.parameters, setting.first, &Parameter::key) == 0;
        });
        return valueOf(chooseLearner(GetParam(), {{learner.id, quick}}));
    }

    /// So that the tests share their priors.
    static inline const Task suiteTask;

    static Knowledge knowledgeFor(const Cases &cases)
    {
        Knowledge knowledge = clinicKnowledge(Advice::Right, cases.classCount());
        if (choice().learner->uses == Aspects{"equations"})
            knowledge.setEdited(
                PublishedEquation{"logit = 2 * ln(Marker / 30) - 1.2 * Level + 1.7 * (Sign = v1) - 0.85"});
        return knowledge;
    }

    static Result<Model> fit(const Cases &cases, const Task &task = suiteTask)
    {
        return fitModel(choice(), cases, {.knowledge = knowledgeFor(cases), .task = task});
    }

    static void expectProbabilities(const Predictions &predictions, const Cases &cases)
    {
        ASSERT_EQ(predictions.size(), cases.size());
        ASSERT_EQ(predictions.width, cases.classCount());
        for (int i = 0; i < cases.size(); ++i) {
            const std::span<const double> row = predictions.row(i);
            ASSERT_NEAR(std::reduce(row.begin(), row.end()), 1, 1e-5) << "case " << i;
            ASSERT_GE(std::ranges::min(row), 0);
        }
    }

    /// A model that also survives saving. Having no case at all is the only excuse.
    static void expectModel(const Cases &training, const Cases &test)
    {
        const Result<Model> model = fit(training);
        if (const LearnerChoice chosen = choice();
            training.size() == 0 &&
            (!chosen.learner->worksWithoutCases || (chosen.plain && !chosen.learner->plainKeepsStructure))) {
            EXPECT_TRUE(failsWith(model, {"training case"}));
            return;
        }
        ASSERT_TRUE(model) << model.error().message;
        expectProbabilities(model->predictWithIntervals(test), test);
        expectProbabilities(valueOf(parseModel(modelText(*model))).predict(test), test);
        model->predictor->details(training.schema());
    }

    const Cases m_training = clinicCases({.cases = 80, .blankShare = 0.1});
    const Cases m_test = clinicCases({.cases = 200, .blankShare = 0.1, .seed = {2}});
};

void collectJsonPlaces(const Json &json, const Json::json_pointer &place,
                       std::vector<Json::json_pointer> &places)
{
    places.push_back(place);
    // The first entries of a list stand for the rest.
    for (std::size_t i = 0; json.is_array() && i < std::min<std::size_t>(json.size(), 2); ++i)
        collectJsonPlaces(json[i], place / i, places);
    for (auto entry = json.begin(); json.is_object() && entry != json.end(); ++entry)
        collectJsonPlaces(*entry, place / entry.key(), places);
}

TEST_P(LearnerContract, DescribesItself)
{
    for (const std::string &aspect : valueOf(chooseLearner(GetParam())).learner->uses)
        EXPECT_EQ(std::ranges::count(allAspects(), aspect), 1) << aspect;
    const Learner &learner = *choice().learner;
    for (const std::string &text : {learner.title, learner.help, learner.method})
        EXPECT_FALSE(text.empty());
    for (const Parameter &parameter : learner.parameters) {
        EXPECT_FALSE(parameter.title.empty() || parameter.help.empty()) << parameter.key;
        EXPECT_TRUE(checkValue(parameter, parameter.defaultValue)) << parameter.key;
    }
}

TEST_P(LearnerContract, LearnsMixedCasesWithBlanks)
{
    const Model model = valueOf(fit(m_training));
    const Predictions predictions = model.predictWithIntervals(m_test);
    expectProbabilities(predictions, m_test);
    EXPECT_LT(errorOn(model, m_test), 0.3);
    for (std::size_t i = 0; i < predictions.low.size(); ++i) {
        ASSERT_LE(predictions.low[i], predictions.values[i]);
        ASSERT_GE(predictions.high[i], predictions.values[i]);
    }
    EXPECT_EQ(model.predict(m_test.subset({})).size(), 0);
    EXPECT_NEAR(model.predict(m_test.subset(std::array{7})).row(0)[0], predictions.row(7)[0], 1e-5);
}

TEST_P(LearnerContract, IsUnsureOfACaseOfWhichNothingIsKnown)
{
    const std::vector<Cases::Values> blanks(m_test.featureCount(), {blankValue});
    const Cases unknown(m_test.sharedSchema(), blanks, {.outcomes = {-1}});
    EXPECT_NEAR(valueOf(fit(m_training)).predictWithIntervals(unknown).row(0)[0], 0.5, 0.15);
}

TEST_P(LearnerContract, GivesTheSameOnOneThreadAndOnTwo)
{
    // A task each, so that the second fit reuses nothing.
    setThreadLimit(1);
    const Predictions onOne = valueOf(fit(m_training, Task())).predict(m_test);
    setThreadLimit(2);
    const Predictions onTwo = valueOf(fit(m_training, Task())).predict(m_test);
    setThreadLimit(0);
    EXPECT_EQ(onOne.values, onTwo.values);
}

TEST_P(LearnerContract, PredictsTheSameAfterSaving)
{
    const Cases three = clinicCases({.cases = 60, .classes = 3, .blankShare = 0.1});
    const Cases &cases = choice().canRun(three.schema(), knowledgeFor(three)) ? three : m_training;
    const Model model = valueOf(fit(cases));
    const Predictions before = model.predict(cases);
    const Predictions after = valueOf(parseModel(modelText(model))).predict(cases);
    for (std::size_t i = 0; i < before.values.size(); ++i)
        ASSERT_NEAR(before.values[i], after.values[i], 1e-6);
}

TEST_P(LearnerContract, RefusesADamagedModelOrStillGivesProbabilities)
{
    const Model model = valueOf(fit(clinicCases({.cases = 30})));
    const Json saved = model.predictor->save();
    const auto load = [&](const Json &json) {
        return readingJson([&] { return model.choice.learner->load(json, *model.schema); });
    };
    EXPECT_FALSE(load(Json::object()));
    std::vector<Json::json_pointer> places;
    collectJsonPlaces(saved, Json::json_pointer(), places);
    Random(Seed{}).shuffle(places);
    places.resize(std::min<std::size_t>(places.size(), 40));
    const Cases few = clinicCases({.cases = 5});
    for (const Json::json_pointer &place : places) {
        for (const Json &damage : {Json(-1), Json(0), Json(1000000), Json("x"), Json::array()}) {
            SCOPED_TRACE(place.to_string() + " = " + damage.dump());
            Json damaged = saved;
            damaged[place] = damage;
            if (const Result<PredictorPointer> loaded = load(damaged))
                expectProbabilities((*loaded)->predict(few), few);
        }
    }
}

TEST_P(LearnerContract, CopesWithNextToNoCases)
{
    // None, one, two of the same class, and three.
    for (const std::vector<int> &rows : {std::vector<int>(), {0}, {0, 2}, {0, 1, 2}}) {
        SCOPED_TRACE(rows.size());
        expectModel(m_training.subset(rows), m_test.subset(std::array{0, 1, 2, 3}));
    }
}

TEST_P(LearnerContract, CopesWithConstantEmptyAndExtremeColumns)
{
    const Cases cases = clinicCases({.cases = 20});
    const Cases test = cases.withColumns({{0, Cases::Values(20, 3e38F)}, {1, Cases::Values(20, -3e38F)}});
    expectModel(cases, test);
    expectModel(cases.withColumns({{0, Cases::Values(20, 7)}, {1, Cases::Values(20, blankValue)}}), cases);
    std::vector<std::pair<int, Cases::Values>> allConstant;
    allConstant.reserve(cases.featureCount());
    for (int f = 0; f < cases.featureCount(); ++f)
        allConstant.emplace_back(f, Cases::Values(20, 1));
    expectModel(cases.withColumns(allConstant), cases);
}

TEST_P(LearnerContract, CopesWithManyClassesAndValues)
{
    // Two classes have two cases, thirteen have one and five have none.
    const Cases cases = clinicCases({.cases = 40, .classes = 20, .wards = 1000});
    std::vector<int> rows(15);
    std::iota(rows.begin(), rows.end(), 0);
    rows.insert(rows.end(), {20, 21});
    if (choice().canRun(cases.schema(), knowledgeFor(cases)))
        expectModel(cases.subset(rows), cases);
    else
        EXPECT_TRUE(failsWith(fit(cases), {"two classes"}));
}

TEST_P(LearnerContract, AnswersAStop)
{
    const std::stop_source stop;
    stop.request_stop();
    const Result<Model> model = fit(m_training, Task(stop.get_token()));
    if (!model) {
        EXPECT_EQ(model.error().kind, ErrorKind::Stopped);
        return;
    }
    // A learner that improves by steps gives its model so far, which is not the finished one.
    const Predictions soFar = model->predict(m_test);
    expectProbabilities(soFar, m_test);
    EXPECT_NE(soFar.values, valueOf(fit(m_training)).predict(m_test).values);
}

/// The others are in scoring_test.cpp.
std::vector<std::string> learnersOfClasses()
{
    std::vector<std::string> ids = learnerIds();
    std::erase_if(ids, [](const std::string &id) {
        return std::ranges::count(chooseLearner(id)->learner->outcomes, "classes") == 0;
    });
    return ids;
}

INSTANTIATE_TEST_SUITE_P(Catalogue, LearnerContract, testing::ValuesIn(learnersOfClasses()),
                         [](const auto &info) {
                             std::string name = info.param;
                             std::ranges::replace(name, '-', '_');
                             return name;
                         });

} // namespace
} // namespace hunch
