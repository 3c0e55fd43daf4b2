#pragma once

#include "ui/export/report_figures.h"

namespace hunch {

/// One file that needs no other: its figures are inline SVG, and it has no script.
std::string reportHtml(const Report &report, const std::vector<SizedDrawing> &drawings);

} // namespace hunch
