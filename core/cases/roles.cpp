#include "core/cases/roles.h"

#include "core/cases/shaping/lineage.h"
#include "core/table/conversion.h"
#include "core/table/typing/kind_guess.h"

#include <algorithm>

namespace hunch {
namespace {

bool repeats(const Column &column)
{
    return std::ssize(column.values) < column.rowCount() - column.missingCount();
}

/// Of the ids that repeat, one that names the case itself, or else the first with small groups: an id of
/// three hospitals would leave only three folds.
std::optional<int> repeatingId(const Dataset &dataset, const Roles &roles)
{
    constexpr int largestUsualGroup = 20;
    std::optional<int> found;
    for (int i = 0; i < std::ssize(dataset.columns); ++i) {
        const Column &column = dataset.columns[i];
        if (column.kind != ColumnKind::Id || tellsOutcome(roles, column.name) ||
            roles.columns.contains(column.name))
            continue;

        const int distinct = int(column.values.size());
        if (!repeats(column) || distinct < 2)
            continue;
        if (idNameOf(column.name) == IdName::OfCase)
            return i;
        if (!found && distinct >= 10 && distinct * largestUsualGroup >= dataset.rowCount)
            found = i;
    }
    return found;
}

bool isIdentifier(const Column &column, const Roles &roles)
{
    const auto found = roles.suspects.find(column.name);
    return found != roles.suspects.end() && found->second == Suspicion::Identifier;
}

/// The one with the fewest values, since a surname also keeps each first name's cases together.
std::optional<int> coarsestIdentifier(const Dataset &dataset, const Roles &roles)
{
    std::optional<std::pair<std::size_t, int>> coarsest;
    for (int i = 0; i < std::ssize(dataset.columns); ++i) {
        const Column &column = dataset.columns[i];
        if (!isIdentifier(column, roles) || tellsOutcome(roles, column.name) ||
            roles.columns.contains(column.name))
            continue;
        const std::pair own(asCategory(column).values.size(), i);
        coarsest = std::min(coarsest.value_or(own), own);
    }
    return coarsest ? std::optional(coarsest->second) : std::nullopt;
}

} // namespace

bool informs(const Column &column)
{
    return column.kind == ColumnKind::Number || column.kind == ColumnKind::Category ||
           column.kind == ColumnKind::Sequence;
}

std::vector<Role> columnRoles(const Dataset &dataset, const Roles &roles)
{
    std::vector<Role> byColumn;
    bool hasGroup = false;
    std::set<std::string> tied = tiedToOutcome(dataset, roles.outcome);
    tied.merge(tiedToOutcome(dataset, roles.time));
    for (const Column &column : dataset.columns) {
        const bool isInput = informs(column) && !column.isHidden && !roles.suspects.contains(column.name);
        const auto stated = roles.columns.find(column.name);
        Role role = stated != roles.columns.end() ? stated->second : isInput ? Role::Input : Role::Ignored;
        const bool isOfOutcome = column.partOf && tellsOutcome(roles, column.partOf->column);
        if (tellsOutcome(roles, column.name) || isOfOutcome || (role == Role::Group && hasGroup) ||
            (role == Role::Input && tied.contains(column.name)))
            role = Role::Ignored;
        hasGroup = hasGroup || role == Role::Group;
        byColumn.push_back(role);
    }
    if (hasGroup)
        return byColumn;
    std::optional<int> id = repeatingId(dataset, roles);
    if (!id)
        id = coarsestIdentifier(dataset, roles);
    if (id)
        byColumn[*id] = Role::Group;
    return byColumn;
}

Roles withRole(const Dataset &dataset, Roles roles, std::span<const int> columns, Role role)
{
    if (role == Role::Group)
        std::erase_if(roles.columns, [](const auto &entry) { return entry.second == Role::Group; });
    for (const int column : columns)
        roles.columns.erase(dataset.columns[column].name);
    const std::vector<Role> defaults = columnRoles(dataset, roles);
    for (const int column : columns) {
        // An id that is left out stays so, even once it is the only one that repeats.
        const Column &named = dataset.columns[column];
        if (!tellsOutcome(roles, named.name) &&
            (defaults[column] != role || roles.suspects.contains(named.name) ||
             (named.kind == ColumnKind::Id && repeats(named))))
            roles.columns[named.name] = role;
    }
    return roles;
}

Roles withoutGroups(const Dataset &dataset, Roles roles)
{
    // When one id no longer groups the cases, the next may take its place.
    while (true) {
        const std::vector<Role> byColumn = columnRoles(dataset, roles);
        const auto group = std::ranges::find(byColumn, Role::Group);
        if (group == byColumn.end())
            return roles;
        roles.columns[dataset.columns[group - byColumn.begin()].name] = Role::Ignored;
    }
}

Roles withPositive(Roles roles, const std::string &positive)
{
    roles.positive = positive;
    roles.positiveIsGuess = false;
    return roles;
}

bool tellsOutcome(const Roles &roles, const std::string &column)
{
    return !column.empty() && (column == roles.outcome || column == roles.time || column == roles.start);
}

Roles withOutcome(Roles roles, const std::string &outcome)
{
    if (std::exchange(roles.outcome, outcome) != outcome) {
        roles.positive.clear();
        roles.classLabels.clear();
    }
    return roles;
}

} // namespace hunch
