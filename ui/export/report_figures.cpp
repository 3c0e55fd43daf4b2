#include "ui/export/report_figures.h"

#include "ui/charts/diagram_painter.h"

namespace hunch {

constexpr double reportFontPoints = 7.5;
constexpr double tallestReportFigure = 190;

static bool isLogo(const Figure &figure)
{
    return std::ranges::count(figure.series, Mark::Letters, &Series::mark) > 0;
}

static bool fitsHalfWidth(const ReportBlock &block)
{
    const auto *figure = std::get_if<Figure>(&block);
    return figure && !figure->diagram && !isLogo(*figure) && figure->x.categories.size() <= 6 &&
           figure->y.categories.size() <= 6;
}

static QSizeF reportFigureSize(const Figure &figure, bool paired)
{
    if (paired)
        return {(reportWidthMillimetres - 6) / 2, 76};
    if (figure.diagram) {
        const QSizeF natural =
            diagramBounds(*figure.diagram).size() * reportFontPoints / chartTextSize / pointsPerMillimetre;
        const double height = natural.height() * std::min(1.0, reportWidthMillimetres / natural.width());
        return {reportWidthMillimetres, std::clamp(height + 3, 20.0, tallestReportFigure)};
    }
    if (isLogo(figure))
        return {reportWidthMillimetres, 38};
    const auto rows = double(figure.y.categories.size());
    return {reportWidthMillimetres, rows > 0 ? std::clamp(22 + 4.5 * rows, 45.0, tallestReportFigure) : 70};
}

Result<std::vector<SizedDrawing>> drawReportFigures(const Report &report, bool greyscale, const Task &task)
{
    std::vector<SizedDrawing> drawings;
    for (const ReportSection &section : report.sections) {
        for (auto block = section.blocks.begin(); block != section.blocks.end(); ++block) {
            if (!std::holds_alternative<Figure>(*block))
                continue;
            HUNCH_CHECK(task.proceed());
            HUNCH_TRY(Figure figure, arranged(std::get<Figure>(*block)));
            const bool closesPair = !drawings.empty() && drawings.back().opensPair;
            const bool opensPair = !closesPair && block + 1 != section.blocks.end() &&
                                   fitsHalfWidth(block[0]) && fitsHalfWidth(block[1]);
            const PrintStyle style{.millimetres = reportFigureSize(figure, opensPair || closesPair),
                                   .fontPoints = reportFontPoints,
                                   .greyscale = greyscale,
                                   .withTitle = false};
            HUNCH_TRY(Drawing drawing, Drawing::of(std::move(figure), style, task));
            drawings.push_back({std::move(drawing), style.millimetres, opensPair});
        }
    }
    return drawings;
}

} // namespace hunch
