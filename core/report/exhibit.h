#pragma once

#include "core/report/figure.h"
#include "core/report/table.h"

#include <variant>

namespace hunch {

using Exhibit = std::variant<Figure, Table>;

} // namespace hunch
