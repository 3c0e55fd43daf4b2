#pragma once

#include "core/figure/figure.h"
#include "core/learning/model.h"

namespace hunch {

// One case's answer, where that is a number or a risk over time.

/// The model as it answers for another horizon, which must lie within its follow-up. Nothing leaves it as it
/// is.
Result<Model> modelAtHorizon(Model model, std::optional<double> horizon);

struct CaseOutlook {
    /// "Risk of death by 5 years: 23.1%." and "95% interval 17.0% to 31.2%."
    std::string headline;
    std::string interval;
    /// The survival curve with its band, or the number with its interval.
    Figure figure;
};

Result<CaseOutlook> outlookOf(const Model &model, const Cases &one, const Predictions &answer,
                              const Task &task);

} // namespace hunch
