#pragma once

#include "core/figure/exhibit.h"
#include "core/workflow/analysis.h"
#include "core/workflow/prior/weight_space_figures.h"

namespace hunch {

/// The prior is that of this learner, so its settings are the learner's, and training reuses it.
inline const std::string priorLearnerId = "bayes-mlp";

Parameters priorReviewParameters();

/// The group of settings, the id of its recipes and the kind of its experiments.
inline const std::string priorKind = "prior";

struct PriorOptions {
    PriorSettings settings;
    std::vector<Alignment> alignments;

    static Result<PriorOptions> of(const Study &study);
    /// No case counts: only the network, the columns, the settings and the seed.
    Fingerprint inputs(const Study &study) const;
};

struct StudyPrior : PriorReview {
    /// All that a result so far has while the perceptrons are being trained.
    std::optional<WeightCloud> growing;
    /// Of a finished result only.
    PriorReplay replay;
};

/// It needs cases to name the columns, and a network for them.
extern const Analysis<PriorOptions, StudyPrior> priorAnalysis;

/// The posterior of the current training among the prior's points. Empty unless it was sampled under this
/// prior.
std::vector<Weights> trainedPosterior(const Study &study, const ResultStore &results,
                                      const PriorReview &review);

/// The views of a prior, as a recipe's "view" and `prior --show` name them.
inline const std::vector<std::string> priorViews{"weights", "fidelity", "spread", "functions"};

/// Besides those views: "table", "alignment" with a "name", and "network" and "cluster" with a "number".
/// The weights may have two numbers "x" and "y" as axes.
Result<Exhibit> priorExhibit(const PriorReview &review, SettingValues arguments,
                             const std::vector<Weights> &posterior = {});

} // namespace hunch
