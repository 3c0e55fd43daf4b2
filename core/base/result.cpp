#include "core/base/result.h"

namespace hunch {

Failure failAt(std::string_view place, const Error &error)
{
    return Failure(Error{fmt::format("{}: {}", place, error.message), error.kind});
}

Failure stopped()
{
    return Failure(Error{"Stopped.", ErrorKind::Stopped});
}

} // namespace hunch
