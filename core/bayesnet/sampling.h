#pragma once

#include "core/base/random.h"
#include "core/bayesnet/case_states.h"
#include "core/bayesnet/network.h"
#include "core/table/table_writer.h"

namespace hunch {

/// Complete cases from the network's probabilities. It runs on the calling thread.
CaseStates sampleCases(const Network &network, int count, Seed seed);

/// A row without any count has no Dirichlet; it is treated as if it had one case.
inline double drawingConfidence(double confidence)
{
    return confidence > 0 ? confidence : 1;
}

/// The network with each row's probabilities drawn from its Dirichlet. Fixed rows and zeros stay.
Network sampleParametrisation(const Network &network, Seed seed);

/// The same draw for one node, into `drawn`, which has the size of its table.
void drawTable(const Node &node, Random &random, std::span<double> drawn);

/// A column a node, holding the names of states.
OutputTable sampledCasesTable(const Network &network, int count, Seed seed);

} // namespace hunch
