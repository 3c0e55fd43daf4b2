#pragma once

#include "core/evaluation/curve.h"

namespace hunch {

/// Gains are by the curves' measure, at the audit's telling size, with intervals over the draws.
struct SourceAudit {
    std::string aspect;
    /// It alone, against no knowledge.
    Estimate alone;
    /// All the knowledge, against all but it.
    Estimate onTop;
    /// Blend's weight for it; undefined for other learners.
    double weight = undefined;
};

/// What the knowledge does while cases are few. Aggregates only.
struct Audit {
    /// The entrants of `curves`.
    static constexpr int informed = 0;
    static constexpr int plain = 1;
    static constexpr int shuffled = 2;

    std::string learnerTitle;
    LearningCurves curves;
    /// The size, as an index, that the verdict speaks of: the one nearest to 20 cases. It is fixed
    /// beforehand, since the best of several would flatter the knowledge.
    int tellingSize = 0;
    /// Against no knowledge, and against shuffled knowledge.
    Estimate gain;
    Estimate gainOverShuffled;
    std::optional<KnowledgeWorth> worth;
    std::vector<SourceAudit> sources;
    /// Blend's weight for its members that use no knowledge, and the cases that the weights were fitted to.
    double weightOfCases = undefined;
    int weighedCases = 0;
    /// What was taken from the cases, and so withheld here.
    std::vector<std::string> withheld;

    int tellingCases() const { return curves.sizes[tellingSize]; }
};

/// Trains the learner with the knowledge, without it and with it shuffled, on the same splits.
Result<Audit> auditKnowledge(const LearnerChoice &informed, const LearnerChoice &plain,
                             const Knowledge &knowledge, const Cases &cases, const CurvePlan &plan,
                             const Task &task = {}, const CurveWatch &watch = {});

} // namespace hunch
