#pragma once

#include "core/workflow/model/validation.h"

namespace hunch {

// The statistical methods of each analysis, with the literature of each sentence.

CitedText sampleSizeProtocol();
CitedText meanEffectProtocol();
std::vector<CitedText> validationProtocols(const Validations &validations, const ModelCard &card);
std::vector<CitedText> performanceProtocols(const Schema &schema);
std::vector<CitedText> comparisonProtocols(const Scoreboard &board);

std::string holmReference();

} // namespace hunch
