#pragma once

#include "core/learning/predictions.h"

#include <limits>

namespace hunch {

// Scores of predictions against the class of each case. They follow scikit-learn's definitions, except
// that a score with nothing to divide by is `undefined`, never 0.

inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

inline double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : undefined;
}

/// The share of cases whose likeliest class is their class.
double accuracy(const Predictions &predictions, std::span<const int> outcomes);

/// The mean, over the classes that occur, of the share of their cases that are found.
double balancedAccuracy(const Predictions &predictions, std::span<const int> outcomes);

/// Minus the natural logarithm of the probability of the true class, which is kept above 2⁻⁵².
double caseLogLoss(std::span<const double> probabilities, int outcome);
double logLoss(const Predictions &predictions, std::span<const int> outcomes);

/// The squared error summed over the classes; with two classes, that of either one.
double caseBrierScore(std::span<const double> probabilities, int outcome);
double brierScore(const Predictions &predictions, std::span<const int> outcomes);

/// The probability of one class for each case.
std::vector<double> risksOf(const Predictions &predictions, int outcomeClass);

/// For each case, the share of the cases on the other side (of the class, or not of it) that its score is
/// rightly ordered against; a tie counts half. Their mean over either side is the AUC (DeLong et al. 1988).
/// Empty when a side has no case.
std::vector<double> placements(std::span<const double> scores, std::span<const int> outcomes, int positive);

/// The area under the ROC curve of a score that is higher for the positive class.
double areaUnderRoc(std::span<const double> scores, std::span<const int> outcomes, int positive);
/// With more than two classes, the mean over those that occur of each against the rest.
double areaUnderRoc(const Predictions &predictions, std::span<const int> outcomes);

/// How many cases of each class were given each class.
struct Confusion {
    int classCount = 0;
    std::vector<double> counts;

    double count(int actual, int predicted) const { return counts[actual * classCount + predicted]; }
    double casesOf(int actual) const;
    double sensitivity(int positive) const;
    double specificity(int positive) const;
};

Confusion confusionOf(const Predictions &predictions, std::span<const int> outcomes);

} // namespace hunch
