#pragma once

#include "core/cases/cases.h"

namespace hunch {

/// For results that outlive the project: the cases with all of their schema, by which knowledge binds.
Fingerprint cacheKeyOf(const Cases &cases);

} // namespace hunch
