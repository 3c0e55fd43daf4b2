#pragma once

#include "core/figure/figure.h"
#include "core/learning/traces.h"

#include <array>

namespace hunch {

/// The argument "view" of a recipe, by TraceMeasure. Projects hold these keys, so they outlive a figure's
/// words.
inline constexpr std::array<std::string_view, 3> traceViews{"Error", "Cost",
                                                            "Log loss on the training cases"};
inline constexpr std::string_view drawsView = "draws";

using TraceFigure = std::pair<TraceMeasure, Figure>;

/// A figure for each measure that was traced. `choices` are the fits, in order.
std::vector<TraceFigure> traceFigures(const Traces &traces, const std::vector<LearnerChoice> &choices);

/// A posterior's draws in their two principal components, in the order drawn.
Figure drawsFigure(const std::vector<std::vector<float>> &draws, const LearnerChoice &choice);

/// With ranges that stay when points are left out.
Figure withSteadyAxes(Figure figure);

/// A dot a feature: what the user stated against what was learned, both relative to their largest.
Figure statedAgainstLearnedFigure(const Schema &schema, const Importances &stated,
                                  std::span<const double> learned, const std::string &method);

/// The features that were learned to matter most, as bars.
Figure learnedImportanceFigure(const Schema &schema, std::span<const double> learned,
                               const std::string &method);

Figure modelPicture(const Diagram &diagram, const LearnerChoice &choice);

Figure memberWeightsFigure(const std::vector<FitDetails::Share> &members, const LearnerChoice &choice);

} // namespace hunch
