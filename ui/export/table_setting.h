#pragma once

#include "ui/export/typesetting.h"

namespace hunch {

/// In one piece if it fits `room`; a long, narrow table is folded in two for that. A table that is still too
/// long or wide continues in further pieces, each under its header.
std::vector<Strip> setTable(const Table &table, const Caption &caption, QSizeF room);

} // namespace hunch
