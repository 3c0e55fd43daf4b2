#pragma once

#include "core/base/random.h"
#include "core/knowledge/network/network_binding.h"
#include "core/mlp/batch.h"
#include "core/prior/interval_scale.h"

#include <functional>

namespace hunch {

/// A network's input nodes as a perceptron's inputs: one for a number, one-of-c for anything else.
class NetworkInputs
{
public:
    struct Entry {
        int node = 0;
        int feature = 0;
        int states = 0;
        int firstInput = 0;
        /// Empty for one-of-c.
        IntervalScale scale;

        int inputCount() const { return scale.isEmpty() ? states : 1; }
        /// A place among the states as an input, of mean 0 and variance 1 if all places are equally likely.
        float inputAt(double place) const;
    };

    /// Fails unless the network has a node for the outcome and one for a feature.
    static Result<NetworkInputs> bind(std::shared_ptr<const Network> network, const Schema &schema);

    const Network &network() const { return *m_network; }
    const NetworkBinding &binding() const { return m_binding; }
    const std::vector<Entry> &entries() const { return m_entries; }
    int width() const { return m_entries.back().firstInput + m_entries.back().inputCount(); }
    int classCount() const { return int(m_binding.nodes[m_binding.outcomeNode].stateOfValue.size()); }
    /// "Age", "Menopause = yes".
    std::vector<std::string> inputNames() const;
    Fingerprint fingerprint() const;

    /// Sampled cases, each number drawn anew inside its interval. Their targets are left at 0.
    Batch encode(const CaseStates &states, Random &random) const;

    /// In [0, 1): where in its distribution a blank's value is to be taken.
    using Quantile = std::function<double(int row, int entry)>;
    /// Writes the first inputs of the batch. Blanks are drawn one after another from the network's posterior
    /// given the case's other inputs, never its outcome. If that is too large to infer, all states are
    /// equally likely.
    void encode(const Cases &cases, const Quantile &quantile, Batch &batch) const;
    /// Whether any case lacks the state of an input.
    bool findsBlanks(const Cases &cases) const;

private:
    void fillBlanks(int entry, const Network &lenient, const Quantile &quantile, CaseStates &states,
                    Batch &batch) const;

    std::shared_ptr<const Network> m_network;
    NetworkBinding m_binding;
    std::vector<Entry> m_entries;
};

} // namespace hunch
