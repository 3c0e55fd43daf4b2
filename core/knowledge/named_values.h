#pragma once

#include "core/cases/roles.h"
#include "core/knowledge/knowledge.h"

namespace hunch {

/// By category of the table, the values that the importances, the rules or the network name. Those that some
/// row has are spelled as the table spells them. A name that looks like a slip is not among them.
DeclaredStates namedValues(const Knowledge &knowledge, const Dataset &dataset);

/// Of those, the ones that no row has.
DeclaredStates unseenValues(const Knowledge &knowledge, const Dataset &dataset);

/// Whether a name that is none of these values may be a further one, rather than a slip or another word for
/// one of them.
bool mayBeUnseenValue(const std::string &name, const std::vector<std::string> &values);

/// The schema with the unseen values that these rules name, for checking them before they are in a project.
Schema withValuesOfRules(Schema schema, std::string_view rules);

} // namespace hunch
