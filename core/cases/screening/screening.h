#pragma once

#include "core/cases/roles.h"

namespace hunch {

/// Adds to Roles::suspects the columns that identify people, code the outcome again or hold follow-up time.
/// Those in `trusted`, which has names in folded case, are cleared instead.
Roles screenColumns(const Dataset &dataset, Roles roles, const std::set<std::string> &trusted = {});

/// The same, once what was found against another outcome is forgotten.
Roles screenColumnsAfresh(const Dataset &dataset, Roles roles, const std::set<std::string> &trusted = {});

/// Why a column is no input, to follow its name or "It": "is the outcome coded again".
std::string_view suspicionInWords(Suspicion suspicion);

/// What speaks against a column that would be an input otherwise, unless the user has given it a role.
std::optional<Suspicion> suspicionOf(const Column &column, const Roles &roles);

/// For each suspicion, the columns that it keeps out.
Notices suspectsInWords(const Dataset &dataset, const Roles &roles);

} // namespace hunch
