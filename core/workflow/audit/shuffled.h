#pragma once

#include "core/learning/learner.h"

namespace hunch {

/// The learner with its knowledge aimed at the wrong columns, afresh in each fit. The columns change places
/// under the knowledge, so the cases hold as much as before, and rules and networks need no rewriting.
/// Its models are for scoring only, and cannot be saved.
Learner withShuffledKnowledge(const Learner &learner);

} // namespace hunch
