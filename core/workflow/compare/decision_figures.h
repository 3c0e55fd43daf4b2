#pragma once

#include "core/evaluation/comparison.h"
#include "core/figure/figure.h"
#include "core/figure/table.h"

namespace hunch {

// What a comparison's risks mean for decisions. That depends on how common the positive class is, so each of
// these names the prevalence.

struct Prevalence {
    /// Among the training cases, and so that of the learners' risks.
    double trained = 0.5;
    /// Where the model will be used, if the user has said. Otherwise that of the scored cases serves.
    std::optional<double> stated;
};

Figure precisionRecallFigure(const Comparison &comparison, const Prevalence &prevalence);
Figure decisionFigure(const Comparison &comparison, const Prevalence &prevalence);

/// One entrant's sensitivity and specificity at every threshold, with the chosen one marked.
Figure thresholdFigure(const Comparison &comparison, int entrant, const Prevalence &prevalence,
                       double threshold);
/// One entrant at the chosen threshold, which comes first, and at every twentieth.
Table thresholdTable(const Comparison &comparison, int entrant, const Prevalence &prevalence,
                     double threshold);

} // namespace hunch
