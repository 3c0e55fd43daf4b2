#pragma once

#include "core/figure/report.h"
#include "ui/charts/drawing.h"

namespace hunch {

/// The width of a report's text.
inline constexpr double reportWidthMillimetres = 170;

struct SizedDrawing {
    Drawing drawing;
    QSizeF millimetres;
    /// It is half as wide as the text, and the next figure stands beside it.
    bool opensPair = false;
};

/// A drawing for each of the report's figures, in order. On any thread.
Result<std::vector<SizedDrawing>> drawReportFigures(const Report &report, bool greyscale, const Task &task);

} // namespace hunch
