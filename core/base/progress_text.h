#pragma once

#include "core/base/task.h"

namespace hunch {

/// "Comparing: fold 41 of 50".
inline std::string progressInWords(const Progress &progress)
{
    return progress.total > 0 ? fmt::format("{} {} of {}", progress.activity, progress.done, progress.total)
                              : progress.activity;
}

} // namespace hunch
