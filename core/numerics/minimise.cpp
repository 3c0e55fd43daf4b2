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
          m_gradient(RowVector::Zero(std::ssize(m_best.point))),
          m_direction(m_gradient),
          m_trial(m_best.point.size()),
          m_trialGradient(m_gradient)
    {
        m_best.value = objective(m_best.point, valueSpan(m_gradient));
        turn(0);
    }

    Minimum run()
    {
        bool moved = true;
        while (!hasConverged() && m_best.iterations < m_options.iterations &&
               !m_options.task.stopRequested()) {
            ++m_best.iterations;
            if (moved)
                probeCurvature();
            moved = tryStep();
            if (moved && m_options.onStep)
                m_options.onStep(m_best.iterations, m_best.value);
        }
        return std::move(m_best);
    }

private:
    bool hasConverged() const
    {
        // Damping this large means that no step gains any more, at the objective's precision.
        return m_smallGains >= 5 || m_damping > 1e20 ||
               (m_gradient.array().abs() <= m_options.gradientTolerance).all();
    }

    double evaluateAlong(double step)
    {
        asRow(m_trial) = asRow(m_best.point) + step * m_direction;
        ++m_best.gradients;
        return m_objective(m_trial, valueSpan(m_trialGradient));
    }

    /// Keeps this much of the old direction, and starts afresh if the result does not lead down.
    void turn(double memory)
    {
        m_direction = memory * m_direction - m_gradient;
        m_descent = -m_direction.dot(m_gradient);
        m_lengthSquared = m_direction.squaredNorm();
        if (m_descent <= 0 && memory != 0)
            turn(0);
    }

    void probeCurvature()
    {
        const double step = m_options.probeDistance / std::sqrt(m_lengthSquared);
        evaluateAlong(step);
        m_curvature = (m_direction.dot(m_trialGradient) + m_descent) / step;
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
        const double memory = (m_trialGradient.squaredNorm() - m_trialGradient.dot(m_gradient)) / m_descent;
        m_best.value = value;
        m_best.point.swap(m_trial);
        m_gradient.swap(m_trialGradient);
        turn(std::max(memory, 0.0));
        return true;
    }

    const Objective &m_objective;
    const MinimiseOptions &m_options;
    Minimum m_best;
    RowVector m_gradient;
    RowVector m_direction;
    std::vector<double> m_trial;
    RowVector m_trialGradient;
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
