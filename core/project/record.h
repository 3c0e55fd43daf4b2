#pragma once

#include "core/base/json_fwd.h"

#include <memory>
#include <string>
#include <vector>

namespace hunch {

/// The aggregates of one result, as a project file keeps them. Nothing in it concerns a single case.
struct ResultSummary {
    /// "compare", "curve", …
    std::string kind;
    /// Empty for the latest of its kind; the user's name for a run that is kept.
    std::string name;
    /// Of its inputs.
    std::string fingerprint;
    std::shared_ptr<const Json> figures;
};

/// What has been computed and seen. It is saved with the project, but undo does not reach it: a score that
/// was seen stays seen.
struct Record {
    std::vector<ResultSummary> summaries;
    /// How many states of the knowledge the live preview has scored.
    int previewsSeen = 0;
    /// For each time that the sealed score was asked for, the fingerprint of the knowledge and settings.
    std::vector<std::string> sealedLooks;
    /// The importances that the cases suggest have been shown.
    bool suggestionsSeen = false;
};

} // namespace hunch
