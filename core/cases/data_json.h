#pragma once

#include "core/base/json_fwd.h"
#include "core/cases/roles.h"
#include "core/table/data_source.h"

namespace hunch {

// The readers may throw Json::exception: call them inside readingJson().

/// Paths are stored relative to `folder`.
Json toJson(const DataSource &source, const Path &folder);
DataSource dataSourceFromJson(const Json &json, const Path &folder);

Json toJson(const Roles &roles);
Roles rolesFromJson(const Json &json);

Json toJson(const Schema &schema);
Result<Schema> schemaFromJson(const Json &json);

} // namespace hunch
