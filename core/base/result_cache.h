#pragma once

#include "core/base/fingerprint.h"
#include "core/base/path.h"

#include <span>

// Costly numbers, kept between runs of one build of the program. Any failure just means computing again.

namespace hunch {

/// Call before any work starts. Until then, or with an empty path, nothing is kept.
void cacheResultsIn(const Path &folder);

bool cachesResults();

/// Empty unless `count` numbers were kept for these inputs, and are whole.
std::vector<double> cachedResult(Fingerprint inputs, std::size_t count);

/// Passes over what took few `seconds`. The results that were used longest ago make room.
void cacheResult(Fingerprint inputs, std::span<const double> numbers, double seconds);

} // namespace hunch
