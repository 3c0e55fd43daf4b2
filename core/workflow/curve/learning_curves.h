#pragma once

#include "core/evaluation/curve.h"
#include "core/workflow/analysis.h"

namespace hunch {

/// The group of settings, and the kind of its summaries and experiments.
inline constexpr const char *curveKind = "curve";

Parameters curveParameters();

struct CurveOptions {
    /// The chosen ones, or else those of the comparison.
    std::vector<LearnerChoice> learners;
    CurvePlan plan;

    static Result<CurveOptions> of(const Study &study);
    Fingerprint inputs(const Study &study) const;
};

/// From a group's "sizes" and "repeats", by the comparison's measure.
CurvePlan curvePlanOf(const Settings &settings, const Study &study, std::vector<int> usualSizes);

using CurvesPointer = std::shared_ptr<const LearningCurves>;

extern const Analysis<CurveOptions, LearningCurves> curveAnalysis;

/// "With fewer cases, the knowledge helps Blend: 20 cases do what 45 do without it…", from the first learner
/// whose plain twin is among the curves. Empty unless the interval shows a gain.
std::string worthOfKnowledge(const LearningCurves &curves);

} // namespace hunch
