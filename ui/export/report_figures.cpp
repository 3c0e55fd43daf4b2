#include "ui/export/report_figures.h"

#include <algorithm>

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
           figure->y.categories.empty() == !figure->heatMap && figure->y.categories.size() <= 6;
}

static QSizeF reportFigureSize(const Figure &figure, bool paired)
{
    if (paired)
        return {(reportWidthMillimetres - 6) / 2, figure.square ? 86.0 : 76.0};
    if (figure.square)
        return {reportWidthMillimetres, 85};
    // It grows to the height that it needs.
    if (figure.diagram)
        return {reportWidthMillimetres, 20};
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
            Figure figure = std::get<Figure>(*block);
            const bool closesPair = !drawings.empty() && drawings.back().opensPair;
            const bool opensPair = !closesPair && block + 1 != section.blocks.end() &&
                                   fitsHalfWidth(block[0]) && fitsHalfWidth(block[1]);
            if (opensPair || closesPair)
                figure.square |= !figure.heatMap && std::get<Figure>(block[opensPair ? 1 : -1]).square;
            const PrintStyle style{.millimetres = reportFigureSize(figure, opensPair || closesPair),
                                   .fontPoints = reportFontPoints,
                                   .greyscale = greyscale,
                                   .withTitle = false};
            HUNCH_TRY(Drawing drawing, Drawing::of(std::move(figure), style, task));
            const QSizeF size = drawing.millimetres();
            const double shrinking =
                std::min({1.0, reportWidthMillimetres / size.width(), tallestReportFigure / size.height()});
            drawings.push_back({std::move(drawing), size * shrinking, opensPair});
        }
    }
    return drawings;
}

} // namespace hunch
