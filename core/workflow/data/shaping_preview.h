#pragma once

#include "core/workflow/data/data_overview.h"

namespace hunch {

/// What a shaping would give, over the rows that may be looked at now.
struct ShapingPreview {
    /// The derived columns, then those that they read; or all columns if none is derived.
    std::shared_ptr<const Dataset> table;
    /// Those of its rows that may be shown.
    std::vector<int> rows;
    int rowsBefore = 0;
    /// A line for each derived column.
    std::vector<std::string> summaries;
};

Result<ShapingPreview> previewShaping(const DataOverview &overview, const Shaping &shaping, bool hasSeal);

} // namespace hunch
