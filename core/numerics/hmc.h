#pragma once

#include "core/base/random.h"
#include "core/base/task.h"

namespace hunch {

/// Gives minus the log of a density at a point, up to a constant, and writes its gradient there.
using Potential = std::function<double(std::span<const float> point, std::span<float> gradient)>;

struct HmcOptions {
    /// Bounds the cost of an iteration; a sharper density then mixes more slowly.
    int mostSteps = 256;
    Task task;
};

/// One chain of hybrid Monte Carlo (Neal 1996), with trajectories of random length. The step size adapts by
/// dual averaging (Hoffman and Gelman 2014) during the first `warmUp` iterations, which are not draws.
class HmcChain
{
public:
    HmcChain(Potential potential, std::vector<float> start, int warmUp, Seed seed, HmcOptions options = {});

    /// One trajectory, accepted or not. A stop abandons it.
    void advance();

    bool isWarm() const { return m_iterations >= m_warmUp; }
    int iterations() const { return m_iterations; }
    const std::vector<float> &position() const { return m_position; }
    long gradients() const { return m_gradients; }
    /// Trajectories after the warm-up whose energy ran away.
    int divergences() const { return m_divergences; }

private:
    /// Leaves the trajectory's end in the trial members, and gives its gain in energy.
    double simulate(double stepSize, int steps);
    void findFirstStepSize();
    void adapt(double acceptance);

    Potential m_potential;
    HmcOptions m_options;
    Random m_random;
    int m_warmUp;
    std::vector<float> m_position;
    std::vector<float> m_gradient;
    double m_value = 0;
    std::vector<float> m_momentum;
    std::vector<float> m_trial;
    std::vector<float> m_trialGradient;
    double m_trialValue = 0;

    double m_stepSize = 0.5;
    double m_logStepCentre = 0;
    double m_logStepAverage = 0;
    double m_shortfall = 0;
    int m_iterations = 0;
    long m_gradients = 1;
    int m_divergences = 0;
};

/// Half the squared length: the potential of a standard normal, and the kinetic energy.
double halfSquaredLength(std::span<const float> vector);

} // namespace hunch
