#pragma once

#include "core/learning/model.h"

namespace hunch {

// Asking a model what it would say if one input were changed.

struct InputProbe {
    int feature = 0;
    float value = 0;
};

/// A category's values, or steps along a number that stop short of its most extreme cases.
std::vector<InputProbe> probesAlong(const Cases &cases, int f);

/// One made-up case, with each number's median and each category's commonest value.
Cases typicalCase(const Cases &cases);

/// Cases to average over, without blanks. The more probes there will be, the fewer.
Cases backgroundCases(const Model &model, const Cases &cases, std::size_t probes);

/// For each probe in turn, the background with that one value changed.
Cases probedCases(const Cases &background, const std::vector<InputProbe> &probes);

/// The mean of each `run` values in turn.
std::vector<double> meansOfRuns(const std::vector<double> &values, int run);
/// Those of the log-odds, the log cumulative hazard or the expected number.
std::vector<double> meanScoresOf(const Model &model, const Cases &cases, int run);

} // namespace hunch
