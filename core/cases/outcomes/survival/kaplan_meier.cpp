#include "core/cases/outcomes/survival/kaplan_meier.h"

#include "core/base/lists.h"

namespace hunch {
namespace {

std::vector<FollowUp> pairedFollowUps(std::span<const double> times, std::span<const int> outcomes, int event)
{
    std::vector<FollowUp> cases(times.size());
    for (std::size_t i = 0; i < cases.size(); ++i)
        cases[i] = {times[i], outcomes[i] == event};
    return cases;
}

} // namespace

std::vector<FollowUp> followUpsOf(const Cases &cases)
{
    return pairedFollowUps(cases.rows().values, cases.outcomes(), cases.schema().positive);
}

std::vector<FollowUp> followUpsOf(const Pooled &pooled)
{
    return pairedFollowUps(pooled.values, pooled.outcomes, pooled.schema->positive);
}

KaplanMeier::KaplanMeier(std::vector<FollowUp> cases, Of of)
{
    std::ranges::sort(cases, {}, &FollowUp::time);
    m_times = transformed(cases, &FollowUp::time);
    Step step;
    for (auto first = cases.begin(); first != cases.end();) {
        const auto next = std::ranges::upper_bound(first, cases.end(), first->time, {}, &FollowUp::time);
        const auto events = double(std::ranges::count(first, next, true, &FollowUp::hadEvent));
        const double ended = of == Events ? events : double(next - first) - events;
        const double among = double(cases.end() - first) - (of == Events ? 0 : events);
        if (ended > 0) {
            step = {first->time, step.survival * (1 - ended / among),
                    step.variance + (among > ended ? ended / among / (among - ended) : 0)};
            m_steps.push_back(step);
        }
        first = next;
    }
}

KaplanMeier::Step KaplanMeier::at(double time) const
{
    const auto after = std::ranges::upper_bound(m_steps, time, {}, &Step::time);
    return after == m_steps.begin() ? Step() : after[-1];
}

double KaplanMeier::justBefore(double time) const
{
    const auto from = std::ranges::lower_bound(m_steps, time, {}, &Step::time);
    return from == m_steps.begin() ? 1 : from[-1].survival;
}

int KaplanMeier::atRisk(double time) const
{
    return int(m_times.end() - std::ranges::lower_bound(m_times, time));
}

double KaplanMeier::median() const
{
    const auto half =
        std::ranges::find_if(m_steps, [](const Step &step) { return step.survival <= 0.5 + 1e-12; });
    return half == m_steps.end() ? undefined : half->time;
}

HorizonStatus statusAtHorizon(const std::vector<FollowUp> &cases, double horizon)
{
    const KaplanMeier followed(cases, KaplanMeier::Censoring);
    const bool isKnown = followed.justBefore(horizon) > 0;
    HorizonStatus status{std::vector<int>(cases.size()), std::vector<double>(cases.size())};
    for (std::size_t i = 0; i < cases.size(); ++i) {
        status.hadEvent[i] = cases[i].hadEvent && cases[i].time <= horizon;
        if (isKnown && (cases[i].hadEvent || cases[i].time >= horizon))
            status.weights[i] = 1 / followed.justBefore(std::min(cases[i].time, horizon));
    }
    return status;
}

} // namespace hunch
