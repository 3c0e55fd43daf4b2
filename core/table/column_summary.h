#pragma once

#include "core/table/dataset.h"

#include <span>

namespace hunch {

/// A column over some of its rows, for `describe` and the Data page.
struct ColumnSummary {
    int present = 0;
    int missing = 0;
    /// Of a column of numbers; NaN where none is present.
    double mean = 0;
    double minimum = 0;
    double maximum = 0;
    /// Of numbers, equal bins from the least to the largest; of any other kind, the rows with each value.
    std::vector<int> counts;
};

ColumnSummary summariseColumn(const Column &column, std::span<const int> rows);

enum class SummaryDetail { Brief, Full };

/// "6.98 to 28.1, mean 14.1", "B (357), M (212)", "DNA, 60 letters".
std::string summaryInWords(const Column &column, const ColumnSummary &summary,
                           SummaryDetail detail = SummaryDetail::Full);

/// "xlsx, sheet "Cases", with a header".
std::string readingInWords(const Reading &reading);

} // namespace hunch
