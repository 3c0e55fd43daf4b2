#include "core/numerics/minimise.h"

#include "core/numerics/matrix.h"

#include <algorithm>
#include <cmath>

namespace hunch {

namespace {

class ScaledConjugateGradient
{
public:
    ScaledConjugateGradient(const Objective &objective, std::vector<double> start,
                            const MinimiseOptions &options)
        : m_objective(objective),
          m_options(options),
          m_best{.point = std::move(start), .gradients = 1},
          m_gradient(m_best.point.size()),
          m_direction(m_gradient),
          m_trial(m_gradient),
          m_trialGradient(m_gradient)
    {
        m_best.value = objective(m_best.point, m_gradient);
        turn(0);
    }

    Minimum run()
    {
        bool moved = true;
        while (!hasConverged()) {
            if (m_options.task.stopRequested())
                return endWith(MinimiseEnd::Stopped);
            if (m_best.iterations++ == m_options.iterations)
                return endWith(MinimiseEnd::OutOfIterations);
            if (moved)
                probeCurvature();
            moved = tryStep();
            if (moved && m_options.onStep)
                m_options.onStep(m_best.iterations, m_best.value, m_best.point);
        }
        return endWith(MinimiseEnd::Converged);
    }

private:
    Minimum endWith(MinimiseEnd end)
    {
        m_best.end = end;
        m_best.iterations = std::min(m_best.iterations, m_options.iterations);
        return std::move(m_best);
    }

    bool hasConverged() const
    {
        // Damping this large means that no step gains any more, at the objective's precision.
        return m_smallGains >= 5 || m_damping > 1e20 || std::ranges::all_of(m_gradient, [&](double part) {
                   return std::abs(part) <= m_options.gradientTolerance;
               });
    }

    double evaluateAlong(double step)
    {
        for (std::size_t i = 0; i < m_trial.size(); ++i)
            m_trial[i] = m_best.point[i] + step * m_direction[i];
        ++m_best.gradients;
        return m_objective(m_trial, m_trialGradient);
    }

    /// Keeps this much of the old direction, and starts afresh if the result does not lead down.
    void turn(double memory)
    {
        for (std::size_t i = 0; i < m_direction.size(); ++i)
            m_direction[i] = memory * m_direction[i] - m_gradient[i];
        m_descent = -dot(m_direction, m_gradient);
        m_lengthSquared = dot(m_direction, m_direction);
        if (m_descent <= 0 && memory != 0)
            turn(0);
    }

    void probeCurvature()
    {
        const double step = m_options.probeDistance / std::sqrt(m_lengthSquared);
        evaluateAlong(step);
        m_curvature = (dot(m_direction, m_trialGradient) + m_descent) / step;
        if (!std::isfinite(m_curvature))
            m_curvature = 0;
    }

    bool tryStep()
    {
        if (m_curvature + m_damping * m_lengthSquared <= 0)
            m_damping = -2 * m_curvature / m_lengthSquared;
        const double curvature = m_curvature + m_damping * m_lengthSquared;
        const double step = m_descent / curvature;
        const double value = evaluateAlong(step);
        const double gain = m_best.value - value;
        // The gain as a share of what the quadratic model promised.
        const double agreement = std::isfinite(value) ? 2 * gain / (step * m_descent) : -10;
        if (agreement >= 0.75)
            m_damping = std::max(m_damping / 4, 1e-15);
        else if (agreement < 0.25)
            m_damping += curvature * (1 - std::max(agreement, -10.0)) / m_lengthSquared;
        if (!(agreement >= 0))
            return false;

        m_smallGains = gain < m_options.valueTolerance * std::abs(value) ? m_smallGains + 1 : 0;
        const double memory =
            (dot(m_trialGradient, m_trialGradient) - dot(m_trialGradient, m_gradient)) / m_descent;
        m_best.value = value;
        m_best.point.swap(m_trial);
        m_gradient.swap(m_trialGradient);
        turn(std::max(memory, 0.0));
        return true;
    }

    const Objective &m_objective;
    const MinimiseOptions &m_options;
    Minimum m_best;
    std::vector<double> m_gradient;
    std::vector<double> m_direction;
    std::vector<double> m_trial;
    std::vector<double> m_trialGradient;
    double m_descent = 0;
    double m_lengthSquared = 0;
    double m_curvature = 0;
    double m_damping = 1e-3;
    int m_smallGains = 0;
};

} // namespace

Minimum minimise(const Objective &objective, std::vector<double> start, const MinimiseOptions &options)
{
    return ScaledConjugateGradient(objective, std::move(start), options).run();
}

} // namespace hunch
