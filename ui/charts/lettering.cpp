#include "ui/charts/lettering.h"

#include "ui/document/qt_text.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <QTextLayout>

namespace hunch {

QString onOneLine(std::string_view text)
{
    QString line = toQt(text);
    std::replace_if(
        line.begin(), line.end(), [](QChar letter) { return letter.category() == QChar::Other_Control; },
        u' ');
    return line;
}

static QFont scalableFont(int size, QFont::Weight weight)
{
    QFont font = uiFont(size, weight);
    font.setHintingPreference(QFont::PreferNoHinting);
    // Ligatures and alternate glyphs turn "->" into an arrow, and cannot be copied out of a PDF.
    font.setStyleStrategy(QFont::StyleStrategy(QFont::PreferNoShaping | QFont::NoSubpixelAntialias));
    return font;
}

Lettering::Lettering(int size, QFont::Weight weight) : m_font(scalableFont(size, weight)), m_metrics(m_font)
{
}

QString Lettering::elided(const QString &text, double width) const
{
    return this->width(text) <= width + 0.5 ? text : m_metrics.elidedText(text, Qt::ElideRight, width);
}

QStringList Lettering::wrapped(const QString &text, double width) const
{
    QTextOption option;
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    QStringList lines;
    for (const QString &paragraph : text.split('\n')) {
        QTextLayout layout(paragraph, m_font);
        layout.setTextOption(option);
        layout.beginLayout();
        for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
            line.setLineWidth(width);
            QString part = paragraph.mid(line.textStart(), line.textLength());
            while (part.endsWith(' '))
                part.chop(1);
            lines << part;
        }
        layout.endLayout();
    }
    return lines;
}

QStringList Lettering::fitted(const QString &text, double width, int mostLines) const
{
    if (this->width(text) <= width + 0.5)
        return text.isEmpty() ? QStringList() : QStringList{text};
    QStringList lines = wrapped(text, width);
    if (lines.size() <= mostLines)
        return lines;
    qsizetype rest = 0;
    for (const QString &line : lines.first(mostLines - 1))
        rest = text.indexOf(line, rest) + line.size();
    return lines.first(mostLines - 1)
           << m_metrics.elidedText(text.mid(rest).trimmed(), Qt::ElideMiddle, width);
}

void Lettering::draw(QPainter &painter, const QString &text, QPointF anchor, const QColor &colour,
                     Qt::AlignmentFlag side) const
{
    const double shift = side == Qt::AlignLeft ? 0 : width(text) * (side == Qt::AlignRight ? 1 : 0.5);
    painter.setFont(m_font);
    painter.setPen(colour);
    painter.drawText(anchor + QPointF(-shift, 0.36 * m_font.pixelSize()), text);
}

} // namespace hunch
