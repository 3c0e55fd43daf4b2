#pragma once

#include "core/base/result.h"
#include "core/cases/schema.h"

#include <array>

namespace hunch {

/// What the numbers of a paper's table are.
enum class PaperMeasure { OddsRatios, HazardRatios, Coefficients, Points };

/// In the order of PaperMeasure, for the command line.
inline constexpr std::array<std::string_view, 4> paperMeasureNames{"odds-ratios", "hazard-ratios",
                                                                   "coefficients", "points"};

/// The term of an intercept's row.
inline constexpr std::string_view interceptTerm = "(intercept)";

struct PaperRow {
    /// With the heading that it stands under.
    std::string label;
    double number = 0;
    /// What the number is for, as a formula: "age / 10", "smoker = yes". Empty if no column was found.
    std::string term;
};

struct PaperTable {
    PaperMeasure measure = PaperMeasure::OddsRatios;
    std::vector<PaperRow> rows;
};

/// From a table's lines, with tabs between the cells or as they are copied from a PDF. Without `measure`, the
/// header tells it.
PaperTable readPaperTable(std::string_view text, const Schema &schema,
                          std::optional<PaperMeasure> measure = {});

/// A line for each row, and then their sum. A row without a term keeps its label for a name, so the equation
/// is refused until that is matched or given a value.
Result<std::string> equationOfPaperTable(const PaperTable &table, const Schema &schema);

} // namespace hunch
