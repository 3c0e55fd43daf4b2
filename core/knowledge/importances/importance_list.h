#pragma once

#include "core/knowledge/importances/importances.h"
#include "core/table/data_source.h"
#include "core/table/dataset.h"
#include "core/table/table_writer.h"

namespace hunch {

/// From a table of `feature,importance` in any format of cases, with `direction`, its `value` and `note` if
/// it has them, and the columns of effect_list.h. A feature may have a row for each value. An importance is a
/// number or one of the four words; numbers above 1 are all divided by the largest. A name that no feature
/// has is kept, with a notice; a list with no known name at all is an error. Errors name the file.
Result<Importances> readImportanceList(const Path &file, const Schema &schema, Notices &notices,
                                       const ReadOptions &options = {});

/// A row for every feature, and for every name that no longer binds: what readImportanceList reads.
OutputTable importancesAsTable(const Importances &importances, const Schema &schema);

} // namespace hunch
