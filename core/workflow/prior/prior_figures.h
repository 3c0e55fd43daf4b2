#pragma once

#include "core/figure/table.h"
#include "core/workflow/prior/weight_space_figures.h"

namespace hunch {

struct PriorVerdict {
    bool faithful = false;
    std::string lead;
    std::string detail;
};

/// Whether the prior says what the network says, in a sentence and its figures.
PriorVerdict judgePrior(const PriorReview &review);

/// The prior's mean probability against the network's, on virtual cases.
Figure fidelityFigure(const PriorReview &review);
/// Likewise their standard deviations.
Figure spreadFidelityFigure(const PriorReview &review);

/// Whether functions can be drawn as curves: the network's one input is a number. Otherwise they are drawn
/// against the network's probability.
bool hasOneNumberInput(const PriorReview &review);

/// The function of each alignment's mean perceptron: Figure 3 of Antal et al.
Figure meanFunctionsFigure(const PriorReview &review);
Figure priorPartFigure(const PriorReview &review, PriorPart part);

Table alignmentTable(const PriorReview &review);

} // namespace hunch
