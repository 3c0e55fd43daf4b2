#pragma once

#include "core/cases/encoding.h"
#include "core/knowledge/knowledge.h"

namespace hunch {

/// What the expert says of each feature, in the form that a fit uses.
struct Guidance {
    /// The largest is 1. A feature at 0 is left out.
    std::vector<double> importances;
    /// What a higher value does to the positive class: 1, -1, or 0 where that is not known.
    std::vector<int> signs;
    /// By feature, where the sign is that of one value among three or more.
    std::map<int, int> signedValues;

    static Guidance of(const Knowledge &knowledge, const Schema &schema);
    /// Every feature alike.
    static Guidance none(const Schema &schema) { return of({}, schema); }

    /// -1 where the sign is that of a higher value.
    int signedValue(int feature) const;
    /// The input of this entry that has the feature's sign; -1 where another entry has it.
    int signedInput(const Encoding::Entry &entry) const;
    /// The prior mean of a coefficient of known sign, against its spread. It is that of a half-normal, so
    /// enough cases can overrule it, and less where many add up that would cancel if they were random.
    double directedMean() const;
    std::vector<int> features() const { return relevantFeatures(importances); }
};

/// How much of a feature's difference between the classes is likely to be real.
struct FeatureSignal {
    /// The share of the observed difference to believe, in 0 … 1.
    double believed = 0;
    /// The expected square of the true difference, as a multiple of what chance alone would show.
    double strength = 0;
};

/// One a feature, by empirical Bayes: all features together show how common weak and strong effects are
/// (Stephens 2017), and an effect's expected size is in proportion to the feature's importance.
std::vector<FeatureSignal> featureSignals(const Cases &cases, std::span<const double> importances);

/// One feature within each class.
struct ClassProfile {
    std::vector<int> classCounts;
    /// For a category, values × classes.
    std::vector<int> valueCounts;
    /// For a number, by class: its mean, and the sum of squares about that mean.
    std::vector<double> means;
    std::vector<double> squares;
    /// For a number, over all classes.
    double mean = 0;
    double totalSquares = 0;

    static ClassProfile of(const Cases &cases, int feature);
};

} // namespace hunch
