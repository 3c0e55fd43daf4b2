#include "core/mlp/logistic_mlp.h"

#include "core/base/random.h"

#include <gtest/gtest.h>
#include <hwy/targets.h>

#include <algorithm>

namespace hunch {
namespace {

struct OnlineProblem {
    int numbers = 0;
    int categories = 0;
    std::vector<int> hidden;
    int outputs = 1;
    OutputError error = OutputError::Squared;
};

/// Backpropagation as the textbook has it, in doubles and on dense inputs.
class TextbookPerceptron
{
public:
    TextbookPerceptron(MlpShape shape, const Weights &start)
        : weights(start.begin(), start.end()), m_shape(std::move(shape))
    {
    }

    /// By layer, the inputs first.
    std::vector<std::vector<double>> activations(std::span<const float> inputs) const
    {
        std::vector<std::vector<double>> values{{inputs.begin(), inputs.end()}};
        for (const MlpLayer &layer : m_shape.layers()) {
            std::vector<double> units;
            for (int unit = 0; unit < layer.units; ++unit) {
                double sum = weights[layer.bias(unit)];
                for (int input = 0; input < layer.inputs; ++input)
                    sum += weights[layer.weight(input, unit)] * values.back()[input];
                units.push_back(1 / (1 + std::exp(-sum)));
            }
            values.push_back(units);
        }
        return values;
    }

    void step(std::span<const float> inputs, int outcome, std::span<const float> rateOfInput, double rate,
              OutputError error)
    {
        const auto values = activations(inputs);
        std::vector<double> deltas;
        for (const double output : values.back()) {
            const double target = values.back().size() == 1 ? outcome : outcome == std::ssize(deltas);
            deltas.push_back((target - output) * (error == OutputError::Squared ? output * (1 - output) : 1));
        }
        for (int l = m_shape.hiddenLayerCount(); l >= 0; --l) {
            const MlpLayer &layer = m_shape.layers()[l];
            std::vector<double> below(layer.inputs);
            for (int unit = 0; unit < layer.units; ++unit) {
                for (int input = 0; input < layer.inputs; ++input) {
                    const double value = values[l][input];
                    double &weight = weights[layer.weight(input, unit)];
                    below[input] += weight * deltas[unit] * value * (1 - value);
                    weight += (l == 0 ? rateOfInput[input] : rate) * deltas[unit] * value;
                }
                weights[layer.bias(unit)] += rate * deltas[unit];
            }
            deltas = below;
        }
    }

    std::vector<double> weights;

private:
    MlpShape m_shape;
};

void expectTextbookTraining(const OnlineProblem &problem)
{
    constexpr int cases = 25;
    constexpr int values = 3;
    Random random({7});
    Inputs inputs{cases, problem.numbers + values * problem.categories, problem.numbers, problem.categories};
    std::vector<int> outcomes;
    for (int i = 0; i < cases; ++i) {
        for (int n = 0; n < problem.numbers; ++n)
            inputs.numbers.push_back(float(random.normal()));
        for (int c = 0; c < problem.categories; ++c)
            inputs.active.push_back(problem.numbers + values * c + random.below(values));
        outcomes.push_back(random.below(std::max(2, problem.outputs)));
    }
    std::vector<float> rates;
    std::vector<float> rateOfInput;
    for (int feature = 0; feature < problem.numbers + problem.categories; ++feature) {
        rates.push_back(float(random.uniform(0, 0.3)));
        rateOfInput.insert(rateOfInput.end(), feature < problem.numbers ? 1 : values, rates.back());
    }
    const MlpShape shape(inputs.width, problem.hidden, problem.outputs);
    Weights start(shape.weightCount());
    std::ranges::generate(start, [&] { return float(random.uniform(-0.5, 0.5)); });

    LogisticMlp perceptron(shape, start);
    ASSERT_EQ(perceptron.weights(), start);
    TextbookPerceptron textbook(shape, start);
    const std::vector<float> dense = inputs.dense();
    const auto row = [&](int i) { return std::span(dense).subspan(i * inputs.width, inputs.width); };
    for (int epoch = 0; epoch < 2; ++epoch) {
        const std::vector<int> order = random.permutation(cases);
        perceptron.learn({inputs, outcomes, rates, 0.3F, problem.error}, order);
        for (const int i : order)
            textbook.step(row(i), outcomes[i], rateOfInput, 0.3, problem.error);
    }

    const Weights learned = perceptron.weights();
    EXPECT_NE(learned, start);
    for (std::size_t i = 0; i < learned.size(); ++i)
        ASSERT_NEAR(learned[i], textbook.weights[i], 2e-4) << "weight " << i;
    const std::vector<float> logits = perceptron.logits(inputs);
    for (int i = 0; i < cases; ++i)
        ASSERT_NEAR(1 / (1 + std::exp(-logits[i * problem.outputs])), textbook.activations(row(i)).back()[0],
                    2e-4);
}

TEST(LogisticMlp, LearnsAsTheTextbookDoesOnEveryInstructionSet)
{
    const std::vector<OnlineProblem> problems{{0, 60, {24}, 3},
                                              {33, 0, {5}, 1},
                                              {3, 2, {1}, 2},
                                              {16, 16, {16}, 1, OutputError::CrossEntropy},
                                              {5, 19, {41}, 4},
                                              {4, 3, {70}, 3},
                                              {6, 5, {9, 35}, 3, OutputError::CrossEntropy},
                                              {2, 7, {34, 6, 3}, 1},
                                              {0, 0, {3}, 2}};
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        for (std::size_t i = 0; i < problems.size(); ++i) {
            SCOPED_TRACE(testing::Message() << hwy::TargetName(target) << ", problem " << i);
            expectTextbookTraining(problems[i]);
        }
    }
    hwy::SetSupportedTargetsForTest(0);
}

} // namespace
} // namespace hunch
