#pragma once

#include "core/figure/exhibit.h"
#include "core/workflow/prior/weight_space_figures.h"
#include "core/workflow/result_store.h"
#include "core/workflow/study.h"

namespace hunch {

/// The prior is that of this learner, so its settings are the learner's, and training reuses it.
inline const std::string priorLearnerId = "bayes-mlp";

/// The settings group "prior".
Parameters priorReviewParameters();

/// Results of this kind are PriorReviews.
inline const std::string priorKind = "prior";

/// Why no prior can be built, if none can: no cases to name the columns, or no network for them.
Result<> canBuildPrior(const Study &study);

/// No case counts: only the network, the columns, the settings and the seed.
Fingerprint priorInputs(const Study &study);

Result<std::shared_ptr<const PriorReview>> buildPrior(const Study &study, ResultStore &results,
                                                      const Task &task, const ReviewWatch &watch = {});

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
