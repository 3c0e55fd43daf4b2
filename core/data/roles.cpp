#include "core/data/roles.h"

#include "core/data/typing/kind_guess.h"

namespace hunch {
namespace {

/// Of the ids that repeat, one that names the case itself, or else the first with small groups: an id of
/// three hospitals would leave only three folds.
std::optional<int> repeatingId(const Dataset &dataset, const Roles &roles)
{
    constexpr int largestUsualGroup = 20;
    std::optional<int> found;
    for (int i = 0; i < std::ssize(dataset.columns); ++i) {
        const Column &column = dataset.columns[i];
        if (column.kind != ColumnKind::Id || column.name == roles.outcome ||
            roles.columns.contains(column.name))
            continue;
        const int present = column.rowCount() - column.missingCount();
        const int distinct = int(column.values.size());
        if (distinct == present || distinct < 2)
            continue;
        if (idNameOf(column.name) == IdName::OfCase)
            return i;
        if (!found && distinct >= 10 && distinct * largestUsualGroup >= present)
            found = i;
    }
    return found;
}

} // namespace

std::vector<Role> columnRoles(const Dataset &dataset, const Roles &roles)
{
    std::vector<Role> byColumn;
    bool hasGroup = false;
    for (const Column &column : dataset.columns) {
        const bool informs = column.kind == ColumnKind::Number || column.kind == ColumnKind::Category ||
                             column.kind == ColumnKind::Sequence;
        const auto stated = roles.columns.find(column.name);
        Role role = stated != roles.columns.end() ? stated->second : informs ? Role::Input : Role::Ignored;
        if (column.name == roles.outcome || (role == Role::Group && hasGroup))
            role = Role::Ignored;
        hasGroup = hasGroup || role == Role::Group;
        byColumn.push_back(role);
    }
    if (const std::optional<int> id = hasGroup ? std::nullopt : repeatingId(dataset, roles))
        byColumn[*id] = Role::Group;
    return byColumn;
}

Roles withRole(const Dataset &dataset, Roles roles, int column, Role role)
{
    for (auto &[name, other] : roles.columns) {
        if (role == Role::Group && other == Role::Group)
            other = Role::Ignored;
    }
    const std::string &name = dataset.columns[column].name;
    roles.columns.erase(name);
    if (columnRoles(dataset, roles)[column] != role)
        roles.columns[name] = role;
    return roles;
}

} // namespace hunch
