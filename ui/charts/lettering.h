#pragma once

#include <QFontMetricsF>

#include <string_view>

class QPainter;

namespace hunch {

/// Users' text with spaces in place of line breaks and control characters, which SVG cannot hold.
QString onOneLine(std::string_view text);

/// Plain text that measures the same on screen and in every export, at any scale. Qt Charts' own labels
/// are HTML, and drop or shorten themselves when crowded.
class Lettering
{
public:
    explicit Lettering(int size, QFont::Weight weight = QFont::Normal);

    const QFont &font() const { return m_font; }
    double width(const QString &text) const { return m_metrics.horizontalAdvance(text); }
    QString elided(const QString &text, double width) const;
    /// Breaks at spaces where it can, and anywhere where it must. Keeps line breaks.
    QStringList wrapped(const QString &text, double width) const;
    /// On at most so many lines, or none if it is empty. The last keeps its end, which tells names apart.
    QStringList fitted(const QString &text, double width, int mostLines) const;
    /// One line, with the middle of its capitals at the anchor's height.
    void draw(QPainter &painter, const QString &text, QPointF anchor, const QColor &colour,
              Qt::AlignmentFlag side = Qt::AlignLeft) const;

private:
    QFont m_font;
    QFontMetricsF m_metrics;
};

} // namespace hunch
