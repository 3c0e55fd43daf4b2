#pragma once

#include "core/learning/model.h"

namespace hunch {

/// What some values of one input add to the total.
struct InputScale {
    int feature = 0;
    std::vector<float> values;
    std::vector<std::string> labels;
    std::vector<double> points;
    /// Values between these lie between their points.
    bool isContinuous = false;
    /// A count or a grade, of which fractions would mean nothing.
    bool isCount = false;
};

/// A model as points to add up: its score is `base` plus `perPoint` for each.
struct PointScales {
    ModelEquation equation;
    std::vector<InputScale> inputs;
    double base = 0;
    double perPoint = 1;
    double greatestTotal = 0;

    bool isWhole() const { return equation.perPoint != 0; }
};

/// Refuses a model whose inputs interact, or are more than `mostInputs`.
Result<PointScales> pointScalesOf(const Model &model, std::size_t mostInputs);

/// Sentences on the derived inputs, the threshold and the prevalence, each after a space.
std::string usageCaption(const Model &model, const PointScales &scales);

/// The multiples of a round step, about `count` of them, from `low` to `high`.
std::vector<double> roundValuesWithin(double low, double high, int count);

} // namespace hunch
