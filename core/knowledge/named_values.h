#pragma once

#include "core/cases/roles.h"
#include "core/knowledge/knowledge.h"

namespace hunch {

/// Gathers the values that sources name.
struct ValueGatherer {
    const std::vector<Column> &columns;
    std::vector<std::string> names;
    DeclaredStates named;

    /// Null unless a category has this name.
    const Column *categoryNamed(const std::string &name) const;
    void add(const Column &column, const std::string &value);
    /// Once, however its letters are cased.
    void addUnseen(const Column &column, const std::string &name);
    /// The column's value of this name, or else an unseen one unless it looks like a slip.
    void take(const Column &column, const std::string &name);
};

/// By category of the table, the values that the knowledge names. Those that some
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
