#pragma once

#include "core/base/random.h"
#include "core/cases/encoding.h"
#include "core/learners/guidance.h"
#include "core/mlp/shape.h"

namespace hunch {

/// Every weight drawn evenly from -range … range.
Weights randomWeights(const MlpShape &shape, double range, Random &random);

/// Table 2 of Iqbal (2010): each unit of the first layer picks a random number of features, and their weights
/// become their importance with a random sign. A category's inputs are picked together.
void plantImportances(Weights &weights, const MlpShape &shape, const Encoding &encoding,
                      std::span<const double> importances, Random &random);

/// Gives the first layer's weights the signs under which the `output` rises with each feature of sign 1 and
/// falls with each of sign -1. Their sizes stay.
void plantDirections(Weights &weights, const MlpShape &shape, const Encoding &encoding,
                     const Guidance &guidance, int output);

} // namespace hunch
