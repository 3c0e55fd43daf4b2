#pragma once

#include "core/evaluation/comparison.h"

namespace hunch {

/// One entrant's held-out predictions, fold after fold, so a case appears once a repeat.
struct Pooled {
    Predictions predictions;
    std::vector<int> outcomes;
    /// Indices into Comparison::scored.
    std::vector<int> cases;
    /// What orders the cases for the positive class: its probability, or an existing score as it stands.
    std::vector<double> ranking;
    /// How often a case appears, on average.
    double appearances = 1;
    /// The same for a group of cases, or a case where each stands alone. Dividing by it leaves what is surely
    /// independent.
    double unitAppearances = 1;
    /// The risks are a column's own, which no prevalence may move.
    bool asItStands = false;
};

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
