#include "core/base/json.h"
#include "core/evaluation/curve.h"
#include "core/evaluation/summary_json.h"
#include "tests/core/evaluation/trial_learners.h"
#include "tests/support/results.h"

#include <gtest/gtest.h>

#include <numeric>

namespace hunch::test {
namespace {

CaseInfluences squaredErrors(const Pooled &all)
{
    std::vector<double> errors(all.values.size());
    for (std::size_t i = 0; i < errors.size(); ++i)
        errors[i] = std::pow(all.predictions.values[i] - all.values[i], 2);
    return meanOfCases(all, errors);
}

/// Higher is better, and it may be negative.
CaseInfluences skillOf(const Pooled &all)
{
    CaseInfluences skill = squaredErrors(all);
    skill.score = 1 - skill.score;
    std::ranges::transform(skill.influences, skill.influences.begin(), std::negate());
    return skill;
}

constexpr MeasureInfo squaredError{"mse", "mse", "MSE", "MSE", squaredErrors, true};
constexpr MeasureInfo skill{"skill", "skill", "Skill", "skill", skillOf, false, false};

struct Amount : OutcomeKind {
    Amount()
        : OutcomeKind({"amount", "an amount", {&squaredError, &skill}, &skill, &squaredError, &squaredError})
    {
    }

    Result<Cases::Rows> read(const Dataset &, const Column &, const Roles &, const std::vector<std::string> &,
                             Schema &, Notices &) const override
    {
        return {};
    }
    Cases::Rows match(const Schema &, const ColumnFinder &) const override { return {}; }
    Result<Outcome> load(const Json &) const override { return Outcome(std::make_shared<Amount>()); }
    int width(const Schema &) const override { return 1; }
    AnswerColumns answerColumns(const Schema &, const Predictions &, double) const override { return {}; }
    std::string scoresInWords(const std::string &, int) const override { return {}; }
    Baseline baseline(const Cases &scored) const override
    {
        const std::vector<double> &values = scored.rows().values;
        return {"Always the mean", {std::reduce(values.begin(), values.end()) / scored.size()}};
    }
};

/// Least squares through the origin.
struct Slope : Predictor {
    explicit Slope(const Cases &cases)
    {
        const std::span<const float> x = cases.column(0);
        slope = std::inner_product(x.begin(), x.end(), cases.rows().values.begin(), 0.0) /
                std::inner_product(x.begin(), x.end(), x.begin(), 0.0);
    }
    Predictions predict(const Cases &cases) const override
    {
        Predictions predictions(cases.size(), 1);
        for (int i = 0; i < cases.size(); ++i)
            predictions.values[i] = slope * cases.value(i, 0);
        return predictions;
    }
    Json save() const override { return slope; }

    double slope = 0;
};

TEST(OutcomeKinds, AnotherPassesThroughFoldsCurvesAndTheScoreboard)
{
    // y = 3x + noise, so the best squared error is 0.25 and that of the mean 9.25.
    Random random(Seed{1});
    Cases::Values x;
    Cases::Rows rows;
    for (int i = 0; i < 400; ++i) {
        x.push_back(float(random.normal()));
        rows.values.push_back(3 * x.back() + random.normal() / 2);
        rows.outcomes.push_back(rows.values.back() > 0);
    }
    const Schema schema{.features = {{"x"}},
                        .classes = {"low", "high"},
                        .classLabels = {"low", "high"},
                        .positive = 1,
                        .kind = Outcome(std::make_shared<Amount>())};
    const Cases cases(std::make_shared<Schema>(schema), {x}, rows);
    Learner line{.outcomes = {"amount"}};
    line.fit = [](const FitRequest &request) -> Result<PredictorPointer> {
        return std::make_shared<Slope>(request.cases);
    };
    const std::vector entrants{makeEntrant({.learner = &line, .id = "line"}, {}), nearestMeanEntrant(0)};

    const Scoreboard board = scoreboardOf(compareEntrants(cases, entrants, {}));
    EXPECT_NEAR(board.rows[0].of(&squaredError).estimate.value, 0.25, 0.06);
    EXPECT_EQ(board.rows[1].problem, "mean0 cannot predict an amount. Choose another learner.");
    EXPECT_LT(board.rows[2].of(&skill).estimate.high, -5);
    for (const Measure measure : schema.kind->measures) {
        EXPECT_EQ(board.ranking(measure), (std::vector{0, 2, 1}));
        EXPECT_TRUE(board.beats(0, 2, measure));
    }
    EXPECT_TRUE(toJson(board)["rows"][0].contains("mse"));
    EXPECT_FALSE(toJson(board)["rows"][0].contains("auc"));
    EXPECT_FALSE(schema.kind.offers("confusion"));
    EXPECT_TRUE(schema.kind.offers("pairs"));

    const LearningCurves curves =
        valueOf(learningCurves(cases, entrants, {.sizes = {80}, .measure = &skill}));
    EXPECT_NEAR(curves.error(0, 0).value, 0.25, 0.06);
    EXPECT_NEAR(curves.score(0, 0).value, 1 - curves.error(0, 0).value, 1e-12);
}

} // namespace
} // namespace hunch::test
