#pragma once

#include "core/figure/figure.h"
#include "core/prior/review.h"

namespace hunch {

/// "CA125 → unit 2", "Bias of unit 1", in the order of the weights.
std::vector<std::string> weightNames(const PriorReview &review);

/// The perceptrons finished so far.
Figure liveWeightSpaceFigure(const WeightCloud &cloud);

/// How a prior came about: its perceptrons arrive one by one, and are then aligned one by one.
struct PriorReplay {
    /// As they were trained.
    WeightCloud trained;
    /// After alignment, in the same plane.
    PlanePoints aligned;

    static PriorReplay of(const NetworkPrior &prior);
    int stepCount() const { return 2 * int(aligned.x.size()); }
    /// "Trained 40 of 1000". Steps count from 0.
    std::string describe(int step) const;
    /// On one scale for all steps.
    Figure figureAt(int step) const;
};

/// Two weights to use as axes in place of the principal components.
using WeightAxes = std::optional<std::pair<int, int>>;

/// For each cluster its dots; then each one's centre; then their ellipses, and any posterior points.
Figure weightSpaceFigure(const PriorReview &review, const WeightAxes &axes = {},
                         const std::vector<Weights> &posterior = {});

/// One perceptron of the prior, or the mean of one cluster.
struct PriorPart {
    bool isCluster = false;
    int index = 0;
};

/// What a point of weightSpaceFigure() stands for, if anything.
std::optional<PriorPart> priorPartAt(const PriorReview &review, int series, int point);

/// One alignment's cloud, on a scale that all of the review's share.
Figure alignmentCloudFigure(const PriorReview &review, const AlignmentScore &score);

/// "Matching".
std::string alignmentTitle(Alignment alignment);

} // namespace hunch
