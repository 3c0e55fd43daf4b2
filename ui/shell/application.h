#pragma once

#include "core/base/result.h"

namespace hunch {

/// Names, locale and look. Call it once the QApplication exists.
void setUpApplication();

/// Opens the window, on `file` if one is given, and returns when it closes.
Result<> runWindow(char *programName, const std::string &file);

} // namespace hunch
