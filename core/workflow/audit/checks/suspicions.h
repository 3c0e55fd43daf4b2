#pragma once

#include "core/evaluation/statistics.h"
#include "core/workflow/audit/checks/disagreement.h"

namespace hunch {

/// The tests made on one source of knowledge, before allowing for their number.
struct Suspicions {
    std::vector<Disagreement> candidates;
    long testCount = 0;
    Notices notices;

    /// Counts a test. `describe` gives its Disagreement, and is called only if it could matter.
    template <typename Describe>
    void add(double pValue, Describe &&describe)
    {
        ++testCount;
        if (pValue < significanceLevel) {
            candidates.push_back(describe());
            candidates.back().pValue = pValue;
        }
    }
};

// The cases are independent of each other, and have their blanks.

Result<Suspicions> suspectImportances(const Importances &importances, const Cases &cases, const Task &task);
Result<Suspicions> suspectRules(const std::string &rules, const Cases &cases, const Task &task);
Result<Suspicions> suspectNetwork(const Network &network, const Cases &cases, const Task &task);

/// The user's word for a class.
const std::string &classWord(const Schema &schema, int outcomeClass);

} // namespace hunch
