#pragma once

#include "core/bayesnet/inference.h"
#include "core/prior/network_inputs.h"

namespace hunch {

/// Makes virtual cases from a network. Safe to use from several threads.
class BlockSource
{
public:
    static Result<BlockSource> make(NetworkInputs inputs, const Task &task = {});

    const NetworkInputs &inputs() const { return m_inputs; }
    const Network &network() const { return m_inputs.network(); }

    /// The states of the input nodes alone. A parametrisation has the network's structure.
    CaseStates drawInputs(const Network &parametrisation, int count, Seed seed) const;
    /// classes × cases. All 0 for a case that the parametrisation rules out.
    Result<std::vector<float>> classProbabilities(const Network &parametrisation, const CaseStates &cases,
                                                  const Task &task = {}) const;
    /// The cases with their class probabilities as targets, each counting for `weight` cases.
    Result<Batch> block(const Network &parametrisation, const CaseStates &cases, Seed seed, double weight = 1,
                        const Task &task = {}) const;
    Result<Batch> drawBlock(const Network &parametrisation, int count, Seed seed, double weight = 1,
                            const Task &task = {}) const;
    /// Cases from the mean network, each with one class drawn, like real ones.
    Result<Batch> drawLabelledCases(int count, Seed seed, const Task &task = {}) const;

private:
    NetworkInputs m_inputs;
    CaseQuery m_query;
};

/// The number of cases that the network is worth, as the median confidence of its rows.
double medianConfidence(const Network &network);

} // namespace hunch
