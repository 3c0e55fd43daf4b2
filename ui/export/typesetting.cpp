#include "ui/export/typesetting.h"

#include "ui/charts/lettering.h"
#include "ui/document/qt_text.h"

#include <array>

namespace hunch {

Lettering letteringOf(Typeface face)
{
    constexpr std::array sizes{25, 16, 13, 11, 11, 13};
    constexpr std::array weights{QFont::Bold,   QFont::Bold,     QFont::Normal,
                                 QFont::Normal, QFont::DemiBold, QFont::Bold};
    return Lettering(sizes[std::size_t(face)], weights[std::size_t(face)]);
}

double lineHeightOf(Typeface face)
{
    constexpr std::array heights{32.0, 24.0, 19.0, 14.5, 14.5, 19.0};
    return heights[std::size_t(face)];
}

QStringList wrappedLines(std::string_view text, Typeface face, double width)
{
    return letteringOf(face).wrapped(toQt(text).remove('\r').replace('\t', "    "), width);
}

void Strip::addLines(std::string_view text, Typeface face, QRgb colour, double left, double width)
{
    for (const QString &line : text.empty() ? QStringList() : wrappedLines(text, face, width)) {
        texts.push_back({line, {left, height + lineHeightOf(face) / 2}, face, colour});
        height += lineHeightOf(face);
    }
}

void Strip::addRule(double width, double thickness, QRgb colour)
{
    fills.push_back({{0, height, width, thickness}, colour});
    height += thickness;
}

void Strip::add(const Strip &other)
{
    place(other, {0, height});
}

void Strip::place(const Strip &other, QPointF corner)
{
    for (const SetFill &fill : other.fills)
        fills.push_back({fill.area.translated(corner), fill.colour});
    for (const SetFigure &figure : other.figures)
        figures.push_back({figure.area.translated(corner), figure.drawing});
    for (const SetText &text : other.texts)
        texts.emplace_back(text).anchor += corner;
    height = std::max(height, corner.y() + other.height);
}

std::vector<Strip> setParagraph(const Paragraph &paragraph, QSizeF room)
{
    using enum Paragraph::Style;
    const Paragraph::Style style = paragraph.style;
    const Typeface face = style == Aside || style == Listing ? Typeface::Small : Typeface::Body;
    const double indent = style == Bullet ? 16 : style == Listing ? 10 : 0;
    const double padding = style == Listing ? 8 : 0;
    std::vector<Strip> pieces;
    for (const QString &line : wrappedLines(paragraph.text, face, room.width() - indent - padding)) {
        if (pieces.empty() || pieces.back().height + lineHeightOf(face) + padding > room.height())
            pieces.push_back({.height = padding});
        Strip &piece = pieces.back();
        piece.texts.push_back({line,
                               {indent, piece.height + lineHeightOf(face) / 2},
                               face,
                               style == Aside ? reportGrey : reportInk});
        piece.height += lineHeightOf(face);
    }
    if (style == Bullet && !pieces.empty())
        pieces[0].texts.insert(pieces[0].texts.begin(), {"•", {3, lineHeightOf(face) / 2}});
    for (Strip &piece : pieces) {
        piece.height += padding;
        if (style == Listing)
            piece.fills.push_back({{0, 0, room.width(), piece.height}, 0xf4f4f4});
    }
    return pieces;
}

} // namespace hunch
