#pragma once

#include <span>
#include <vector>

namespace hunch {

/// A chi-squared statistic of how far two things go together.
struct Association {
    double statistic = 0;
    int freedom = 0;
    double cases = 0;

    Association &operator+=(const Association &other);
    /// Cohen's w², less what chance alone gives: 0 for none, 1 when one of two classes follows for certain.
    double strength() const;
    /// One-sided, against a true strength of at most `assumed`.
    double pValueOfExceeding(double assumed = 0) const;
    /// One-sided, against a true strength of at least `assumed`.
    double pValueOfFallingShort(double assumed) const;
};

/// Of a table of counts, row by row. It is the lesser of Pearson's statistic and the likelihood ratio's,
/// since in a sparse table either alone finds too much.
Association tableAssociation(std::span<const double> counts, int columns);

/// How a score orders the cases of one side against those of the other.
struct Separation {
    /// The area under the ROC curve.
    double area = 0.5;
    /// Its standard error if the score is unrelated to the sides, allowing for ties. Infinite if it is
    /// constant.
    double error = 0;
};

/// A side is 1, 0, or -1 to leave a case out. Blank scores are left out too.
Separation separationOf(std::span<const float> scores, std::span<const int> sides);

/// The chance that a standard normal score is this low or lower.
double lowerTail(double score);

/// Two-sided, for `count` of `cases` when their chance follows a Beta with this mean and confidence.
double betaBinomialPValue(int count, int cases, double mean, double confidence);

} // namespace hunch
