#include "ui/charts/svg_writer.h"

#include <QPaintEngine>
#include <QPainter>
#include <QPainterPath>
#include <QXmlStreamWriter>

namespace hunch {
namespace {

QString svgNumbers(const QList<double> &numbers)
{
    QStringList texts;
    for (const double number : numbers)
        texts << QString::number(number);
    return texts.join(' ');
}

QString svgPathData(const QPainterPath &path)
{
    QString data;
    QPointF start;
    for (int i = 0; i < path.elementCount(); ++i) {
        const QPainterPath::Element step = path.elementAt(i);
        data += step.isMoveTo() ? 'M' : step.isLineTo() ? 'L' : step.isCurveTo() ? 'C' : ' ';
        data += svgNumbers({step.x, step.y});
        if (step.isMoveTo())
            start = step;
        else if (start == step && (i + 1 == path.elementCount() || path.elementAt(i + 1).isMoveTo()))
            data += 'Z';
    }
    return data;
}

class SvgEngine : public QPaintEngine
{
public:
    explicit SvgEngine(QXmlStreamWriter &xml) : QPaintEngine(AllFeatures), m_xml(xml) {}

    bool begin(QPaintDevice *) override { return true; }
    bool end() override { return true; }
    Type type() const override { return SVG; }
    // Each element takes its look from the painter.
    void updateState(const QPaintEngineState &) override {}

    void drawPixmap(const QRectF &, const QPixmap &, const QRectF &) override
    {
        qWarning("A picture was left out of an SVG file.");
    }

    void drawPath(const QPainterPath &path) override { writePath(path, painter()->brush()); }

    using QPaintEngine::drawPolygon;

    void drawPolygon(const QPointF *points, int count, PolygonDrawMode mode) override
    {
        QPainterPath path;
        path.addPolygon(QList<QPointF>(points, points + count));
        path.setFillRule(mode == OddEvenMode ? Qt::OddEvenFill : Qt::WindingFill);
        if (mode != PolylineMode)
            path.closeSubpath();
        writePath(path, mode == PolylineMode ? QBrush() : painter()->brush());
    }

    void drawTextItem(const QPointF &place, const QTextItem &item) override
    {
        const QFont font = item.font();
        if (item.text().isEmpty() || painter()->pen().style() == Qt::NoPen)
            return;
        startElement("text");
        m_xml.writeAttribute("x", svgNumbers({place.x()}));
        m_xml.writeAttribute("y", svgNumbers({place.y()}));
        writeColour("fill", painter()->pen().color());
        // Readers may lack the typeface.
        m_xml.writeAttribute("font-family", font.family() + ", Helvetica, Arial, sans-serif");
        m_xml.writeAttribute("font-size", QString::number(font.pixelSize()));
        m_xml.writeAttribute("font-weight", QString::number(font.weight()));
        m_xml.writeAttribute("xml:space", "preserve");
        m_xml.writeCharacters(item.text());
        m_xml.writeEndElement();
    }

private:
    void startElement(const QString &name)
    {
        m_xml.writeStartElement(name);
        if (const QTransform t = painter()->combinedTransform(); !t.isIdentity()) {
            const QString matrix = svgNumbers({t.m11(), t.m12(), t.m21(), t.m22(), t.dx(), t.dy()});
            m_xml.writeAttribute("transform", "matrix(" + matrix + ")");
        }
    }

    void writeColour(const QString &role, const QColor &colour)
    {
        m_xml.writeAttribute(role, colour.name());
        if (const double opacity = colour.alphaF() * painter()->opacity(); opacity < 1)
            m_xml.writeAttribute(role + "-opacity", QString::number(opacity, 'g', 3));
    }

    void writeStroke(const QPen &pen)
    {
        const double width = pen.widthF() > 0 ? pen.widthF() : 1;
        writeColour("stroke", pen.color());
        m_xml.writeAttribute("stroke-width", svgNumbers({width}));
        if (pen.capStyle() != Qt::FlatCap)
            m_xml.writeAttribute("stroke-linecap", pen.capStyle() == Qt::RoundCap ? "round" : "square");
        if (pen.joinStyle() == Qt::RoundJoin || pen.joinStyle() == Qt::BevelJoin)
            m_xml.writeAttribute("stroke-linejoin", pen.joinStyle() == Qt::RoundJoin ? "round" : "bevel");
        QList<double> dashes = pen.dashPattern();
        for (double &length : dashes)
            length *= width;
        if (!dashes.isEmpty())
            m_xml.writeAttribute("stroke-dasharray", svgNumbers(dashes));
    }

    void writePath(const QPainterPath &path, const QBrush &brush)
    {
        const QPen pen = painter()->pen();
        if (path.isEmpty() || (pen.style() == Qt::NoPen && brush.style() == Qt::NoBrush))
            return;
        startElement("path");
        m_xml.writeAttribute("d", svgPathData(path));
        if (brush.style() != Qt::NoBrush) {
            writeColour("fill", brush.color());
            if (path.fillRule() == Qt::OddEvenFill)
                m_xml.writeAttribute("fill-rule", "evenodd");
        } else {
            m_xml.writeAttribute("fill", "none");
        }
        if (pen.style() != Qt::NoPen)
            writeStroke(pen);
        m_xml.writeEndElement();
    }

    QXmlStreamWriter &m_xml;
};

class SvgDevice : public QPaintDevice
{
public:
    SvgDevice(QXmlStreamWriter &xml, QSizeF units) : m_engine(xml), m_units(units.toSize()) {}

    QPaintEngine *paintEngine() const override { return &m_engine; }

protected:
    int metric(PaintDeviceMetric metric) const override
    {
        switch (metric) {
        case PdmWidth:
            return m_units.width();
        case PdmHeight:
            return m_units.height();
        case PdmDpiX:
        case PdmDpiY:
        case PdmPhysicalDpiX:
        case PdmPhysicalDpiY:
            return 96;
        case PdmDepth:
            return 32;
        case PdmDevicePixelRatioScaled:
            return int(devicePixelRatioFScale());
        default:
            return 1;
        }
    }

private:
    mutable SvgEngine m_engine;
    QSize m_units;
};

} // namespace

std::string svgOf(const QString &title, QSizeF millimetres, QSizeF units,
                  const std::function<void(QPainter &)> &paint)
{
    QByteArray text;
    QXmlStreamWriter xml(&text);
    xml.setAutoFormatting(true);
    xml.setAutoFormattingIndent(0);
    xml.writeStartDocument();
    xml.writeStartElement("svg");
    xml.writeDefaultNamespace("http://www.w3.org/2000/svg");
    xml.writeAttribute("width", svgNumbers({millimetres.width()}) + "mm");
    xml.writeAttribute("height", svgNumbers({millimetres.height()}) + "mm");
    xml.writeAttribute("viewBox", svgNumbers({0, 0, units.width(), units.height()}));
    xml.writeTextElement("title", title);
    SvgDevice device(xml, units);
    QPainter painter(&device);
    paint(painter);
    painter.end();
    xml.writeEndDocument();
    return text.toStdString();
}

} // namespace hunch
