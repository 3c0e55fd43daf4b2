#pragma once

#include "core/evaluation/comparison.h"
#include "core/table/dataset.h"

namespace hunch {

// A baseline is a regression on a few features of its own, fitted inside each fold like any learner.
// `scored` is the test cases, or `cases` again for folds.

/// On how often each letter occurs in a sequence, wherever it stands. Nothing for cases without a sequence.
std::optional<Entrant> compositionBaseline(const Cases &cases, const Cases &scored);

/// On one column, which need not be an input: a score in use that the learners should beat. The cases come
/// from the first table and the scored cases from the second. A probability gives two rows: as it stands,
/// and refitted.
Result<std::vector<Entrant>> existingScore(const std::string &column, const Dataset &dataset,
                                           const Cases &cases, const Dataset &scoredDataset,
                                           const Cases &scored);

} // namespace hunch
