#pragma once

#include "core/base/path.h"
#include "core/learning/model.h"

namespace hunch {

inline constexpr int modelFormatVersion = 2;

std::string modelText(const Model &model);
Result<Model> parseModel(std::string_view text);

/// To be said before saving the model of a learner that storesCases.
std::string storedCasesWarning(const LearnerChoice &choice);

Result<> checkModelEnding(const Path &file);
Result<> writeModel(const Model &model, const Path &file);
/// Errors name the file.
Result<Model> readModel(const Path &file);

} // namespace hunch
