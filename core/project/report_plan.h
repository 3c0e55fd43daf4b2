#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace hunch {

/// Names a figure or table so that it can be made again from current results: "roc", or "beta" with its
/// node and row.
struct FigureRecipe {
    std::string id;
    std::map<std::string, std::string> arguments;

    bool operator==(const FigureRecipe &) const = default;
};

struct ReportPlan {
    /// The ids of the sections that the user has unticked.
    std::set<std::string> leftOut;
    std::string notes;
    std::vector<FigureRecipe> figures;

    bool operator==(const ReportPlan &) const = default;
};

} // namespace hunch
