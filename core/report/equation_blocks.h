#pragma once

#include "core/figure/report.h"
#include "core/workflow/model/model_effects.h"

namespace hunch {

inline constexpr std::size_t mostTermsListed = 100;

/// What a reader needs to work the model by hand or, where it is no short equation, a sentence on that.
ReportBlocks equationBlocks(const ModelEffects &effects);

} // namespace hunch
