#include "core/prior/block_source.h"

#include "core/base/lists.h"
#include "core/bayesnet/sampling.h"

#include <algorithm>

namespace hunch {

Result<BlockSource> BlockSource::make(NetworkInputs inputs, const Task &task)
{
    BlockSource source;
    source.m_inputs = std::move(inputs);
    const Network &network = source.network();
    HUNCH_TRY(source.m_query, CaseQuery::plan(network, source.drawInputs(network, 1, Seed{}),
                                              {source.m_inputs.binding().outcomeNode}, task));
    return source;
}

CaseStates BlockSource::drawInputs(const Network &parametrisation, int count, Seed seed) const
{
    CaseStates cases = sampleCases(parametrisation, count, seed);
    for (int node = 0; node < parametrisation.nodeCount(); ++node) {
        if (m_inputs.binding().nodes[node].role != NodeRole::Input)
            cases.byNode[node].clear();
    }
    return cases;
}

Result<std::vector<float>> BlockSource::classProbabilities(const Network &parametrisation,
                                                           const CaseStates &cases, const Task &task) const
{
    HUNCH_TRY(const CasePosteriors posteriors, m_query.run(parametrisation, cases, task));
    const std::vector<double> shares = m_inputs.binding().classShares(posteriors, 0);
    const std::size_t classes = m_inputs.classCount();
    std::vector<float> probabilities(shares.size());
    for (int row = 0; row < cases.caseCount; ++row) {
        for (std::size_t outcome = 0; outcome < classes; ++outcome)
            probabilities[outcome * cases.caseCount + row] = float(shares[row * classes + outcome]);
    }
    return probabilities;
}

Result<Batch> BlockSource::block(const Network &parametrisation, const CaseStates &cases, Seed seed,
                                 double weight, const Task &task) const
{
    HUNCH_TRY(const std::vector<float> probabilities, classProbabilities(parametrisation, cases, task));
    Random random(seed);
    Batch batch = m_inputs.encode(cases, random);
    for (int outcome = 0; outcome < batch.classCount(); ++outcome) {
        const float *column = probabilities.data() + std::size_t(outcome) * batch.size();
        batch.fillTargets(outcome, [&](int row, float *cell) { *cell = float(weight) * column[row]; });
    }
    return batch;
}

Result<Batch> BlockSource::drawBlock(const Network &parametrisation, int count, Seed seed, double weight,
                                     const Task &task) const
{
    return block(parametrisation, drawInputs(parametrisation, count, seed.child("states")),
                 seed.child("values"), weight, task);
}

Result<Batch> BlockSource::drawLabelledCases(int count, Seed seed, const Task &task) const
{
    HUNCH_TRY(Batch batch, drawBlock(network(), count, seed, 1, task));
    Random random(seed.child("labels"));
    std::vector<double> probabilities(batch.classCount());
    for (int row = 0; row < count; ++row) {
        for (int outcome = 0; outcome < batch.classCount(); ++outcome)
            probabilities[outcome] = std::exchange(batch.target(row, outcome), 0);
        batch.target(row, random.choose(probabilities)) = 1;
    }
    return batch;
}

double medianConfidence(const Network &network)
{
    // Fixed rows would be worth endless cases.
    constexpr double mostConfidence = 1000;
    std::vector<double> confidences;
    for (const Node &node : network.nodes)
        confidences.insert(confidences.end(), node.confidence.begin(), node.confidence.end());
    return std::min(quantileOf(std::move(confidences), 0.5), mostConfidence);
}

} // namespace hunch
