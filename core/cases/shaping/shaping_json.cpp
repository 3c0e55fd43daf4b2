#include "core/cases/shaping/shaping_json.h"

#include "core/base/json.h"

namespace hunch {

Json toJson(const Shaping &shaping)
{
    return {{"formulas", shaping.formulas},
            {"keepRows", shaping.keepRows},
            {"recodings", shaping.recodings},
            {"labels", shaping.labels},
            {"units", shaping.units}};
}

Shaping shapingFromJson(const Json &json)
{
    const Shaping none;
    return {json.value("formulas", ""), json.value("keepRows", ""), json.value("recodings", none.recodings),
            json.value("labels", none.labels), json.value("units", none.units)};
}

} // namespace hunch
