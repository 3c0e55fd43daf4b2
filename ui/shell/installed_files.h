#pragma once

#include "core/base/path.h"

namespace hunch {

// Under share/hunch beside the program's bin, or in the source tree of a program that is not installed.

Path samplesFolder();
Path manualFolder();

} // namespace hunch
