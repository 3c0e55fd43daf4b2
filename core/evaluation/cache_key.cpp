#include "core/evaluation/cache_key.h"

#include "core/base/json.h"
#include "core/cases/data_json.h"

namespace hunch {

Fingerprint cacheKeyOf(const Cases &cases)
{
    return cases.fingerprint().add(Json::to_cbor(toJson(cases.schema())));
}

} // namespace hunch
