#pragma once

#include "app/command.h"
#include "core/cases/shaping/shaping.h"

namespace hunch {

/// A command's own options, then --derive, --keep-rows, --recode, --column-label and --unit.
std::vector<Option> withShapingOptions(std::vector<Option> own);

/// The table as those options shape it. Each column and value that they name must exist.
Result<std::shared_ptr<const Dataset>> shapedByOptions(const Invocation &call, Dataset table,
                                                       const Orders &orders);

} // namespace hunch
