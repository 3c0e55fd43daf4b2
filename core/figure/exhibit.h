#pragma once

#include "core/figure/figure.h"
#include "core/figure/table.h"

#include <variant>

namespace hunch {

using Exhibit = std::variant<Figure, Table>;

inline std::string titleOf(const Exhibit &exhibit)
{
    return std::visit([](const auto &shown) { return shown.title; }, exhibit);
}

} // namespace hunch
