#pragma once

#include "core/cases/outcomes/measure.h"

namespace hunch {

/// How long one case was followed, and whether the event ended that.
struct FollowUp {
    double time = 0;
    bool hadEvent = false;
};

std::vector<FollowUp> followUpsOf(const Cases &cases);
std::vector<FollowUp> followUpsOf(const Pooled &pooled);

/// The share without the event, by time (Kaplan and Meier 1958). It holds the cases' times, so it is never
/// saved.
class KaplanMeier
{
public:
    /// At equal times, events come before censoring.
    enum Of { Events, Censoring };
    struct Step {
        double time = 0;
        double survival = 1;
        /// Of the logarithm of `survival`, by Greenwood's formula.
        double variance = 0;
    };

    explicit KaplanMeier(std::vector<FollowUp> cases, Of of = Events);

    Step at(double time) const;
    double justBefore(double time) const;
    /// Those followed at least so long.
    int atRisk(double time) const;
    /// The first time at which half or fewer are left. Undefined if there is none.
    double median() const;
    const std::vector<Step> &steps() const { return m_steps; }

private:
    std::vector<double> m_times;
    std::vector<Step> m_steps;
};

/// Who had the event by the horizon. Those who left before it without one weigh 0, and the others stand in
/// for them: each weighs 1 over its chance of having been followed so long (Graf et al. 1999).
struct HorizonStatus {
    /// 1 or 0.
    std::vector<int> hadEvent;
    /// All 0 if nothing is known of the horizon.
    std::vector<double> weights;
};

HorizonStatus statusAtHorizon(const std::vector<FollowUp> &cases, double horizon);

} // namespace hunch
