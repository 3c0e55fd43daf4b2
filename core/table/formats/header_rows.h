#pragma once

#include "core/table/formats/table_layout.h"

namespace hunch {

/// Widens a header of one row to the labels of groups above it and the further names or explanations below.
void findHeaderRows(std::span<const HeldRow> rows, TableLayout &layout);

/// "Blood pressure" above "systolic" and "diastolic" gives "Blood pressure systolic" and so on.
std::vector<std::string> joinedNames(std::span<const HeldRow> header);

} // namespace hunch
