#pragma once

#include "core/evaluation/pooled.h"
#include "core/figure/figure.h"

namespace hunch {

// What the pictures of a comparison's risks share.

/// Those with results, but for the majority baseline: its one risk draws no curve.
std::vector<int> drawnEntrants(const Comparison &comparison);

/// An empty line in the label's style, with `note` in brackets after its name.
Series entrantLine(const EntrantLabel &label, const std::string &note = {});

/// From 0 to 100%.
Axis shareAxis(std::string label);
/// Dashed, and through the origin: by default the diagonal of two such axes.
Series guideLine(double from = 0, double to = 1, double slope = 1);

/// "ROC, positive class: cancer".
std::string titleWithPositiveClass(std::string_view title, const Comparison &comparison);
/// For a time to an event, "ROC at 5 years".
std::string titleWithPositiveClass(std::string_view title, const Outcome &kind,
                                   const std::string &positiveClass);

/// Drops the points that lie within a pixel or two of the one before, on axes from 0 to 1.
void thinLine(Series &line);

} // namespace hunch
