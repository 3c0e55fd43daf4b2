#include "core/numerics/hmc.h"

#include "core/numerics/float_rows.h"

#include <algorithm>
#include <cmath>

namespace hunch {

namespace {

/// A quarter period, π/2, gives independent draws of a standard normal, so it suits any posterior whose prior
/// has been whitened.
constexpr double meanTrajectory = 1.5;
/// Higher takes smaller steps, and diverges less.
constexpr double wantedAcceptance = 0.8;
constexpr double divergentEnergy = 1000;

void moveAlong(std::span<float> vector, float distance, std::span<const float> direction)
{
    addRows(direction, {&distance, 1}, vector);
}

} // namespace

double halfSquaredLength(std::span<const float> vector)
{
    float sum = 0;
    dotRows(vector, vector, {&sum, 1});
    return sum / 2.0;
}

HmcChain::HmcChain(Potential potential, std::vector<float> start, int warmUp, Seed seed, HmcOptions options)
    : m_potential(std::move(potential)),
      m_options(std::move(options)),
      m_random(seed),
      m_warmUp(warmUp),
      m_position(std::move(start)),
      m_gradient(m_position.size()),
      m_momentum(m_position.size())
{
    m_value = m_potential(m_position, m_gradient);
    findFirstStepSize();
}

void HmcChain::advance()
{
    // Both are jittered, so that no direction meets its own period at every iteration.
    const double stepSize = m_stepSize * m_random.uniform(0.7, 1.15);
    const double meanSteps = std::min<double>(meanTrajectory / m_stepSize, m_options.mostSteps);
    const double gain = simulate(stepSize, int(std::ceil(meanSteps * m_random.uniform(0.5, 1.5))));
    if (m_options.task.stopRequested())
        return;
    const bool diverged = !(gain < divergentEnergy);
    const double acceptance = diverged ? 0 : std::min(1.0, std::exp(-gain));
    if (m_random.uniform() < acceptance) {
        m_position.swap(m_trial);
        m_gradient.swap(m_trialGradient);
        m_value = m_trialValue;
    }
    if (++m_iterations <= m_warmUp)
        adapt(acceptance);
    else if (diverged)
        ++m_divergences;
}

double HmcChain::simulate(double stepSize, int steps)
{
    for (float &part : m_momentum)
        part = float(m_random.normal());
    const double energy = m_value + halfSquaredLength(m_momentum);
    m_trial = m_position;
    m_trialGradient = m_gradient;
    const auto step = float(stepSize);
    for (int i = 0; i < steps && !m_options.task.stopRequested(); ++i) {
        moveAlong(m_momentum, i == 0 ? -step / 2 : -step, m_trialGradient);
        moveAlong(m_trial, step, m_momentum);
        m_trialValue = m_potential(m_trial, m_trialGradient);
        ++m_gradients;
        if (!(m_trialValue - energy < divergentEnergy))
            break;
    }
    moveAlong(m_momentum, -step / 2, m_trialGradient);
    return m_trialValue + halfSquaredLength(m_momentum) - energy;
}

void HmcChain::findFirstStepSize()
{
    for (int halvings = 0; halvings < 24 && !(simulate(m_stepSize, 2) < 1); ++halvings)
        m_stepSize /= 2;
    m_logStepCentre = std::log(m_stepSize);
}

void HmcChain::adapt(double acceptance)
{
    // Hoffman and Gelman's equation 6. Their shrinkage of 0.05 suits acceptances averaged over a whole tree;
    // that of one end point is noisier.
    constexpr double shrinkage = 0.15;
    const double count = m_iterations;
    m_shortfall += (wantedAcceptance - acceptance - m_shortfall) / (count + 10);
    const double logStep =
        std::min(m_logStepCentre - std::sqrt(count) / shrinkage * m_shortfall, std::log(meanTrajectory));
    m_logStepAverage += (logStep - m_logStepAverage) * std::pow(count, -0.75);
    m_stepSize = std::exp(isWarm() ? m_logStepAverage : logStep);
}

} // namespace hunch
