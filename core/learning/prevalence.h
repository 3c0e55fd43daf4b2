#pragma once

#include "core/base/settings.h"
#include "core/cases/outcomes/predictions.h"

namespace hunch {

/// The setting predict.prevalence: the positive class's share where the model will be used.
Parameter prevalenceParameter();

/// Nothing when the user has not stated one. `values` are those of the group "predict".
std::optional<double> statedPrevalence(const SettingValues &values);

/// The setting predict.threshold: the risk from which a case is called positive. Likewise.
Parameter thresholdParameter();
std::optional<double> statedThreshold(const SettingValues &values);

/// Moves risks, with their intervals, from the study's prevalence of the positive class to another by Bayes'
/// rule. The other classes keep their ratios.
Predictions atPrevalence(Predictions predictions, int positive, double studyPrevalence, double prevalence);

} // namespace hunch
