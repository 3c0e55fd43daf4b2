#pragma once

#include "core/data/cases.h"
#include "core/data/dataset.h"

#include <map>

namespace hunch {

enum class Role { Input, Ignored, Group };

/// What each column is for. Columns are named, never numbered, so roles survive new data.
struct Roles {
    std::string outcome;
    /// Empty until the user confirms one; the rarer class serves until then.
    std::string positive;
    /// Words for coded values of the outcome: "0" is "cancer".
    std::map<std::string, std::string> classLabels;
    /// Only the columns whose role is not the default of their kind.
    std::map<std::string, Role> columns;
    int firstPosition = 1;

    bool operator==(const Roles &) const = default;
};

/// The rows that have an outcome, as cases to learn from.
Result<Cases> makeCases(const Dataset &dataset, const Roles &roles, Notices &notices);

/// Every row of another table as cases of a known schema. Columns and categories match by name; an unseen
/// category is a blank, with a notice. The outcome is -1 where the table lacks it.
Result<Cases> matchCases(const Dataset &dataset, const std::shared_ptr<const Schema> &schema,
                         Notices &notices);

} // namespace hunch
