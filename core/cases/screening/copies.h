#pragma once

#include "core/base/result.h"
#include "core/cases/cases.h"

namespace hunch {

/// Equal for cases with the very same inputs.
std::vector<std::uint64_t> inputHashes(const Cases &cases);

/// Joins the groups of cases that have the very same inputs, unless chance explains how many of them there
/// are, as in a table of a few yes/no columns.
Cases withCopiesGrouped(const Cases &cases, Notices &notices);

} // namespace hunch
