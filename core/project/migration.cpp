#include "core/project/migration.h"

#include "core/base/json.h"

namespace hunch {

Json migratedProject(Json json, int version)
{
    if (version == 1) {
        json["version"] = 2;
    }
    return json;
}

Json migratedModel(Json json, int version)
{
    if (version == 1) {
        json["version"] = 2;
    }
    return json;
}

} // namespace hunch
