#pragma once

#include "core/base/json_fwd.h"
#include "core/evaluation/curve.h"
#include "core/evaluation/scoreboard.h"

namespace hunch {

// What a project keeps of a result, rounded to six figures. An undefined number is null.

Json toJson(const Scoreboard &board);
Result<Scoreboard> scoreboardFromJson(const Json &json);

Json toJson(const LearningCurves &curves);
Result<LearningCurves> curvesFromJson(const Json &json);

/// As settings and files spell them: "folds", "leave-one-out", "test-file", "sealed".
const std::vector<std::string> &protocolNames();

} // namespace hunch
