#pragma once

#include "core/figure/report.h"

#include <QColor>
#include <QRectF>
#include <QString>

namespace hunch {

class Lettering;

// Reports are set in units of a 96th of an inch.

enum class Typeface { Title, Heading, Body, Small, SmallBold, Subheading };

Lettering letteringOf(Typeface face);
double lineHeightOf(Typeface face);

inline constexpr QRgb reportInk = 0x1c2128;
inline constexpr QRgb reportGrey = 0x555e6b;
inline constexpr QRgb reportRule = 0xd5d9df;

struct SetText {
    QString text;
    /// The middle of the line's left end, or of its right end.
    QPointF anchor;
    Typeface face = Typeface::Body;
    QRgb colour = reportInk;
    bool flushRight = false;
};

struct SetFill {
    QRectF area;
    QRgb colour = 0;
};

struct SetFigure {
    QRectF area;
    std::size_t drawing = 0;
};

/// Things that stay together on a page, or a whole page.
struct Strip {
    double height = 0;
    std::vector<SetFill> fills;
    std::vector<SetText> texts;
    std::vector<SetFigure> figures;

    /// Each adds at the bottom.
    void addLines(std::string_view text, Typeface face, QRgb colour, double left, double width);
    void addRule(double width, double thickness, QRgb colour);
    void add(const Strip &other);
    /// Adds at a place, and grows to hold it.
    void place(const Strip &other, QPointF corner);
};

QStringList wrappedLines(std::string_view text, Typeface face, double width);

/// In one piece if it fits `room`.
std::vector<Strip> setParagraph(const Paragraph &paragraph, QSizeF room);

} // namespace hunch
