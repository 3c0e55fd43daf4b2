#pragma once

#include "core/learning/model.h"

namespace hunch {

// Asking a model what it would say if one input were changed.

struct InputProbe {
    int feature = 0;
    float value = 0;
};

/// One made-up case, with each number's median and each category's commonest value.
Cases typicalCase(const Cases &cases);

/// Cases to average over, without blanks. The more probes there will be, the fewer.
Cases backgroundCases(const Model &model, const Cases &cases, std::size_t probes);

/// For each probe in turn, the background with that one value changed.
Cases probedCases(const Cases &background, const std::vector<InputProbe> &probes);

/// The mean over each run of so many cases of the log-odds, the log cumulative hazard or the expected number.
std::vector<double> meanScoresOf(const Model &model, const Cases &cases, int run);

} // namespace hunch
