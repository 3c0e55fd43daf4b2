#pragma once

#include "core/figure/figure_style.h"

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
    /// The ids of the ticked sections that a report has only on request.
    std::set<std::string> askedFor;
    /// Empty for one made from the outcome.
    std::string title;
    std::string authors;
    /// By styleKey(). Pages, exports and the report all follow them.
    std::map<std::string, FigureStyle> styles;

    bool operator==(const ReportPlan &) const = default;
};

/// The recipe without its choice of learners, so that a style holds whichever are shown.
std::string styleKey(const FigureRecipe &recipe);
FigureStyle styleOf(const ReportPlan &plan, const FigureRecipe &recipe);
void keepStyle(ReportPlan &plan, const FigureRecipe &recipe, const FigureStyle &style);

} // namespace hunch
