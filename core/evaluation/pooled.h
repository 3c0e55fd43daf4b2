#pragma once

#include "core/cases/outcomes/measure.h"
#include "core/evaluation/comparison.h"

namespace hunch {

Pooled pooled(const Comparison &comparison, int entrant);

/// The same comparison with only the scored cases that are kept, such as those of one subgroup.
Comparison restrictedTo(const Comparison &comparison, const std::vector<bool> &kept);

/// A case that an entrant got wrong in at least half of the repeats that scored it.
struct Mistake {
    /// Index into Comparison::scored.
    int scoredCase = 0;
    int timesWrong = 0;
    int timesScored = 0;
    /// The wrong class with the highest mean probability.
    int predicted = 0;
    /// The mean probability that its true class was given.
    double probabilityOfTruth = 0;
};

/// The most confident mistakes first.
std::vector<Mistake> mistakesOf(const Pooled &pooled);

} // namespace hunch
