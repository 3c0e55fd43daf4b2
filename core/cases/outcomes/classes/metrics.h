#pragma once

#include "core/cases/outcomes/measure.h"

namespace hunch {

// Scores of predictions against the class of each case. They follow scikit-learn's definitions, except
// that a score with nothing to divide by is `undefined`, never 0.

/// The share of cases whose likeliest class is their class.
double accuracy(const Predictions &predictions, std::span<const int> outcomes);

/// Minus the natural logarithm of the probability of the true class, which is kept above 2⁻⁵².
double caseLogLoss(std::span<const double> probabilities, int outcome);
double logLoss(const Predictions &predictions, std::span<const int> outcomes);

/// The squared error summed over the classes; with two classes, that of either one.
double caseBrierScore(std::span<const double> probabilities, int outcome);

/// The probability of one class for each case.
std::vector<double> risksOf(const Predictions &predictions, int outcomeClass);

/// For each case, the share of the cases on the other side (of the class, or not of it) that its score is
/// rightly ordered against; a tie counts half. Their mean over either side is the AUC (DeLong et al. 1988).
/// Empty when a side has no case.
std::vector<double> placements(std::span<const double> scores, std::span<const int> outcomes, int positive);

/// The area under the ROC curve of a score that is higher for the positive class.
double areaUnderRoc(std::span<const double> scores, std::span<const int> outcomes, int positive);

/// How many cases of each class were given each class.
struct Confusion {
    int classCount = 0;
    std::vector<double> counts;

    double count(int actual, int predicted) const { return counts[actual * classCount + predicted]; }
    double casesOf(int actual) const;
};

Confusion confusionOf(const Predictions &predictions, std::span<const int> outcomes);

} // namespace hunch
