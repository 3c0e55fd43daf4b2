#pragma once

#include "core/cases/roles.h"

namespace hunch {

/// Another table with the schema's values recoded and its columns derived, and with all its rows. A derived
/// column that the table has itself is taken as given only if the table lacks what it is derived from.
Result<Dataset> shapeNewCases(Dataset table, const Schema &schema, Notices &notices, AbsentColumns absent,
                              std::vector<UnreadCell> *unread = nullptr);

/// The same, with every derived column for which the table has the sources.
Result<Dataset> shapeFurtherTable(Dataset table, const Lineage &lineage);

} // namespace hunch
