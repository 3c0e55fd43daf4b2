#pragma once

#include "core/knowledge/knowledge.h"
#include "core/learning/score_link.h"

namespace hunch {

/// Draws a baseline hazard towards the share of cases that is expected to have the event by the horizon.
/// Other outcomes, and knowledge without a share, leave the link as it is.
ScoreLink withExpectedRisk(ScoreLink link, const Knowledge &knowledge, const Schema &schema,
                           std::span<const double> scores);

} // namespace hunch
