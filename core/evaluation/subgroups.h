#pragma once

#include "core/cases/cases.h"
#include "core/table/dataset.h"

namespace hunch {

inline constexpr int mostSubgroups = 30;

struct Subgroups {
    struct Part {
        std::string name;
        /// For each case, whether it belongs.
        std::vector<bool> members;
    };

    std::string column;
    std::vector<Part> parts;
};

/// The cases by the values of any column of their table. A column of many numbers is cut at its median, and
/// blanks are a subgroup of their own.
Result<Subgroups> subgroupsBy(const std::string &column, const Dataset &dataset, const Cases &cases);

} // namespace hunch
