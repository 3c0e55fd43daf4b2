#pragma once

#include "core/base/path.h"
#include "core/figure/exhibit.h"
#include "ui/charts/drawing.h"

namespace hunch {

// All of these work on any thread.

/// The width and height of a figure in millimetres, the resolution and the size of text, at least and at
/// most.
inline constexpr std::pair<double, double> printSizeRange{20, 1000};
inline constexpr std::pair<int, int> printResolutionRange{36, 2400};
inline constexpr std::pair<double, double> printFontRange{4, 36};

struct PrintPreset {
    std::string id;
    std::string title;
    QSizeF millimetres;
    double fontPoints = 8;
};

const std::vector<PrintPreset> &printPresets();

/// Refuses a file whose name does not end in png, tiff, svg, pdf or csv.
Result<> checkFigureFile(const Path &file);

/// As a picture or, for csv, as its numbers.
Result<> writeFigureFile(const Path &file, const Figure &figure, const PrintStyle &style,
                         const Task &task = {});

/// Each figure as PNG, SVG, PDF and CSV, and each table as CSV, Markdown and LaTeX, named by number and
/// title. Makes the folder if need be.
Result<> writeExhibitFolder(const Path &folder, const std::vector<Exhibit> &exhibits, const PrintStyle &style,
                            const Task &task = {});

/// A title as a file's name: "roc-positive-class-cancer".
QString fileStemOf(const std::string &title);

} // namespace hunch
