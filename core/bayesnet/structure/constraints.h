#pragma once

#include "core/bayesnet/editing/arcs.h"

namespace hunch {

NamedArc namesOfArc(const Network &network, Arc arc);

/// Whether the tiers and the forbidden arcs leave room for it.
bool isArcAllowed(const Network &network, Arc arc);
bool isArcRequired(const Network &network, Arc arc);

/// It goes, if it is drawn.
Network withArcForbidden(Network network, Arc arc);
/// It is drawn, if it is not yet.
Result<Network> withArcRequired(Network network, Arc arc);

/// The arc is marked as taken from the cases, so that folds leave it out.
Result<Network> withArcAccepted(Network network, Arc arc);

} // namespace hunch
