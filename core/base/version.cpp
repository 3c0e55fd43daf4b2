#include "core/base/version.h"

namespace hunch {

std::string_view programVersion()
{
    return HUNCH_VERSION;
}

} // namespace hunch
