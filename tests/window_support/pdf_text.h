#pragma once

#include "core/base/path.h"

#include <string>

namespace hunch::test {

/// What Poppler's pdftotext reads in the file.
std::string textOfPdf(const Path &file);

} // namespace hunch::test
