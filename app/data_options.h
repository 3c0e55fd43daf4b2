#pragma once

#include "app/command.h"
#include "core/cases/roles.h"
#include "core/table/data_source.h"

namespace hunch {

/// A command's own options, then those that say how a table is read.
std::vector<Option> withDataOptions(std::vector<Option> own);

/// The same for a second table of a command: with "--importance", --importance-encoding and so on.
std::vector<Option> withDataOptionsOf(const std::string &file, std::vector<Option> own);

/// The files (FILE or CLASS=FILE) of the argument or option `name`, with the options above.
Result<DataSource> dataSourceArgument(const Invocation &call, const std::string &name);

/// Fails for an --order that does not fit the table.
Result<> checkOrders(const Dataset &dataset, const ReadOptions &options);

/// A command's own options, then --target, --positive, --label, --ignore, --input, --group,
/// --meaningful-blanks, --first-position and --align.
std::vector<Option> withRoleOptions(std::vector<Option> own);

/// Those options, checked against the table, with columns and classes as the table spells them. Without
/// --target the outcome is the one that the files mark (a file a class), or else it is a usage error.
Result<Roles> rolesArgument(const Invocation &call, const Dataset &dataset);

} // namespace hunch
