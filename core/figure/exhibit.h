#pragma once

#include "core/figure/figure.h"
#include "core/figure/table.h"

#include <variant>

namespace hunch {

using Exhibit = std::variant<Figure, Table>;

} // namespace hunch
