#include "ui/charts/drawing.h"

#include "core/base/version.h"
#include "ui/charts/diagram_painter.h"
#include "ui/charts/figure_painter.h"
#include "ui/charts/lettering.h"
#include "ui/charts/svg_writer.h"

#include <QBuffer>
#include <QCoreApplication>
#include <QImageWriter>
#include <QPainter>
#include <QPdfWriter>
#include <QPicture>

#include <future>

namespace hunch {

static ChartStyle paperStyle(const PrintStyle &print)
{
    ChartStyle style{lightTheme(), print.greyscale, print.withTitle, true};
    style.theme.card = Qt::white;
    // The screen's faint lines and grey text vanish in print.
    style.theme.text = Qt::black;
    style.theme.muted = QColor(60, 60, 60);
    style.theme.hairline = style.theme.track = QColor(228, 228, 228);
    style.theme.border = QColor(170, 170, 170);
    return style;
}

Drawing::Drawing(const Figure &figure, const PrintStyle &style)
    : m_style(style),
      m_title(onOneLine(figure.title)),
      m_size(style.millimetres * pointsPerMillimetre * chartTextSize / style.fontPoints)
{
    const ChartStyle look = paperStyle(style);
    QPicture picture;
    QPainter painter(&picture);
    FigurePainter().paint(painter, figure, layOutChart(figure, look, m_size), look);
    painter.end();
    m_commands = QByteArray(picture.data(), picture.size());
}

/// A diagram is not shrunk, so that its text has the size that was asked for. The paper grows instead.
static Result<> makeRoomForDiagram(Figure &figure, PrintStyle &style)
{
    // The most that a PDF's page may measure.
    constexpr QSizeF largestMillimetres{5000, 5000};
    const double unitsPerMillimetre = pointsPerMillimetre * chartTextSize / style.fontPoints;
    const QSizeF size = style.millimetres * unitsPerMillimetre;
    const QSizeF room = layOutChart(figure, paperStyle(style), size).plot.size();
    HUNCH_TRY(figure.diagram, arrangedToFit(*figure.diagram, room));
    const QSizeF lacking = diagramBounds(*figure.diagram).size().expandedTo(room) - room;
    style.millimetres = (style.millimetres + lacking / unitsPerMillimetre).boundedTo(largestMillimetres);
    return {};
}

/// The paper grows, to three times its height at most, where that lets every row have its whole name.
static void makeRoomForRows(const Figure &figure, PrintStyle &style)
{
    const double unitsPerMillimetre = pointsPerMillimetre * chartTextSize / style.fontPoints;
    // A ruler names its values above and below it.
    const double leastRowHeight =
        std::ranges::count(figure.series, Mark::Ruler, &Series::mark) > 0 ? 2 * chartLineHeight + 2 : 0;
    for (int eighths = 8; eighths <= 24; ++eighths) {
        const QSizeF tried(style.millimetres.width(), style.millimetres.height() * eighths / 8);
        const PlacedAxis rows = layOutChart(figure, paperStyle(style), tried * unitsPerMillimetre).y;
        const auto isWhole = [](const Tick &name, const std::string &row) {
            return !name.text.contains(u'…') || onOneLine(row).contains(u'…');
        };
        if (1 / rows.unit() > leastRowHeight &&
            std::ranges::equal(rows.ticks, figure.y.categories, isWhole)) {
            style.millimetres = tried;
            return;
        }
    }
}

Result<Drawing> Drawing::of(Figure figure, PrintStyle style, const Task &task)
{
    HUNCH_TRY(figure, arranged(std::move(figure)));
    if (figure.diagram)
        HUNCH_CHECK(makeRoomForDiagram(figure, style));
    else if (!figure.y.categories.empty() && !figure.heatMap)
        makeRoomForRows(figure, style);
    const auto work = std::make_shared<std::packaged_task<Drawing()>>(
        [figure = std::move(figure), style] { return Drawing(figure, style); });
    std::future<Drawing> drawing = work->get_future();
    QMetaObject::invokeMethod(QCoreApplication::instance(), [work] { (*work)(); });
    // A window that is closing stops its jobs and waits for them, and would never take its turn.
    while (drawing.wait_for(std::chrono::milliseconds(10)) != std::future_status::ready)
        HUNCH_CHECK(task.proceed());
    return drawing.get();
}

void Drawing::paint(QPainter &painter, const QRectF &target) const
{
    // Playing a picture moves its read position, so each use has its own.
    QPicture picture;
    picture.setData(m_commands.constData(), uint(m_commands.size()));
    painter.save();
    painter.translate(target.topLeft());
    // Playing scales by the ratio of the two resolutions.
    painter.scale(target.width() / m_size.width() * picture.logicalDpiX() / painter.device()->logicalDpiX(),
                  target.height() / m_size.height() * picture.logicalDpiY() /
                      painter.device()->logicalDpiY());
    picture.play(&painter);
    painter.restore();
}

QImage Drawing::image(double dotsPerInch) const
{
    const double dotsPerMillimetre = dotsPerInch / millimetresPerInch;
    const QSize pixels = (m_style.millimetres * dotsPerMillimetre).toSize();
    QImage image = imageOf(pixels, [&](QPainter &painter) { paint(painter, QRectF({}, pixels)); });
    image.setDotsPerMeterX(qRound(1000 * dotsPerMillimetre));
    image.setDotsPerMeterY(qRound(1000 * dotsPerMillimetre));
    return image;
}

Result<QImage> Drawing::image() const
{
    constexpr double mostMegapixels = 150;
    const QSizeF pixels = m_style.millimetres * m_style.dotsPerInch / millimetresPerInch;
    if (pixels.width() * pixels.height() > 1e6 * mostMegapixels)
        return fail(
            "A picture of {:.0f} × {:.0f} pixels is past the limit of {} million. Lower the size or the "
            "resolution, or export SVG or PDF.",
            pixels.width(), pixels.height(), mostMegapixels);
    return image(m_style.dotsPerInch);
}

Result<std::string> Drawing::encoded(const char *format, int compression) const
{
    HUNCH_TRY(const QImage picture, image());
    QBuffer buffer;
    QImageWriter writer(&buffer, format);
    writer.setCompression(compression);
    if (writer.write(picture))
        return buffer.data().toStdString();
    if (writer.error() == QImageWriter::UnsupportedFormatError)
        return fail("Qt cannot write {} here. Install qt6-image-formats-plugins.", format);
    return fail("There is not enough memory for the picture. Lower its size or resolution.");
}

std::string Drawing::svg() const
{
    return svgOf(m_title, m_style.millimetres, m_size, [&](QPainter &painter) {
        const QRectF whole({}, m_size);
        painter.fillRect(whole, Qt::white);
        paint(painter, whole);
    });
}

std::string Drawing::pdf() const
{
    const QSizeF points = m_style.millimetres * pointsPerMillimetre;
    // A page measures whole points.
    const QRectF page({}, points.toSize());
    return pdfOf(m_title, page.size(), 1, [&](QPainter &painter, int) { paint(painter, page); });
}

QImage imageOf(QSize pixels, const std::function<void(QPainter &)> &paint)
{
    QImage image(pixels, QImage::Format_RGB32);
    image.fill(Qt::white);
    QPainter painter(&image);
    paint(painter);
    painter.end();
    return image;
}

std::string pdfOf(const QString &title, QSizeF points, int pages,
                  const std::function<void(QPainter &, int)> &paintPage)
{
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setTitle(title);
    writer.setCreator("Hunch " + onOneLine(programVersion()));
    writer.setResolution(72);
    writer.setPageSize(QPageSize(points, QPageSize::Point, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    QPainter painter(&writer);
    for (int page = 0; page < pages; ++page) {
        if (page > 0)
            writer.newPage();
        paintPage(painter, page);
    }
    painter.end();
    return buffer.data().toStdString();
}

} // namespace hunch
