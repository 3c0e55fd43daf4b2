#pragma once

#include "core/bayesnet/editing/arcs.h"
#include "core/bayesnet/findings/likelihoods.h"
#include "core/bayesnet/inference.h"
#include "core/knowledge/network/network_binding.h"

#include <QString>

#include <map>

namespace hunch {

/// All that the canvas shows. Its items hold only indices into this.
struct CanvasContents {
    std::shared_ptr<const Network> network = std::make_shared<Network>();
    /// One a node, as are the findings.
    std::vector<NodeRole> roles;
    Findings findings;
    Likelihoods likelihoods;
    /// Empty, as a whole or for a node, while they are not known.
    Marginals beliefs;
    std::map<int, QString> nodeWarnings;
    /// One about an arc that the network lacks is drawn as a suggestion.
    std::map<Arc, QString> arcWarnings;
    /// With their support.
    std::map<Arc, double> proposedArcs;
    bool withCases = false;
    bool namesOnly = false;
    /// The only selected node, or -1. The canvas keeps it.
    int focus = -1;
};

} // namespace hunch
