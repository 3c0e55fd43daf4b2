#include "ui/export/typesetting.h"

#include "core/report/table_text.h"
#include "ui/charts/lettering.h"
#include "ui/document/qt_text.h"

#include <array>
#include <functional>

namespace hunch {

const Lettering &letteringOf(Typeface face)
{
    thread_local const std::array faces{Lettering(25, QFont::Bold), Lettering(16, QFont::Bold), Lettering(13),
                                        Lettering(11), Lettering(11, QFont::DemiBold)};
    return faces[std::size_t(face)];
}

double lineHeightOf(Typeface face)
{
    constexpr std::array heights{32.0, 24.0, 19.0, 14.5, 14.5};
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

namespace {

constexpr double cellPadding = 5;

struct SetColumn {
    std::size_t index = 0;
    /// With no word broken, and with no line broken.
    double least = 0;
    double most = 0;
    bool flushRight = false;
    double width = 0;
};

std::string_view headerOf(const Table &table, std::size_t column)
{
    return column < table.header.size() ? std::string_view(table.header[column]) : "";
}

SetColumn measureColumn(const Table &table, std::size_t index, double room)
{
    SetColumn column{.index = index, .flushRight = isNumberColumn(table, index)};
    const auto measure = [&](std::string_view text, Typeface face) {
        const QString line = onOneLine(text);
        column.most = std::max(column.most, letteringOf(face).width(line) + 2 * cellPadding + 1);
        for (const QString &word : line.split(' '))
            column.least = std::max(column.least, letteringOf(face).width(word) + 2 * cellPadding + 1);
    };
    for (std::size_t row = 0; row < table.rows.size(); ++row)
        measure(cellAt(table, row, index).text, Typeface::Small);
    // Cells of a few words read badly when broken; a header breaks before they do.
    column.least = std::max(column.least, std::min(column.most, 72.0));
    const double cells = column.most;
    measure(headerOf(table, index), Typeface::SmallBold);
    column.least = std::min(column.least, room / 3);
    column.most = std::max({column.least, cells, std::min(column.most, cells + 40)});
    return column;
}

/// Short columns get all that they want first, so that only long texts wrap.
void shareWidth(std::vector<SetColumn> &columns, double room)
{
    double spare = room;
    std::vector<SetColumn *> byNeed;
    for (SetColumn &column : columns) {
        spare -= column.least;
        byNeed.push_back(&column);
    }
    std::ranges::sort(byNeed, {}, [](const SetColumn *column) { return column->most - column->least; });
    auto waiting = double(columns.size());
    for (SetColumn *column : byNeed) {
        column->width = std::min(column->most, column->least + spare / waiting--);
        spare -= column->width - column->least;
    }
    for (SetColumn &column : columns)
        column.width += spare / double(columns.size());
}

/// Runs of columns that fit the page, each after the first column.
std::vector<std::vector<SetColumn>> columnGroups(const Table &table, double room)
{
    const SetColumn first = measureColumn(table, 0, room);
    std::vector<std::vector<SetColumn>> groups{{first}};
    double used = first.least;
    for (std::size_t index = 1, count = columnCount(table); index < count; ++index) {
        const SetColumn column = measureColumn(table, index, room);
        if (used + column.least > room) {
            groups.push_back({first});
            used = first.least;
        }
        groups.back().push_back(column);
        used += column.least;
    }
    for (auto &group : groups)
        shareWidth(group, room);
    return groups;
}

Strip setRow(const std::vector<SetColumn> &columns, Typeface face,
             const std::function<std::string_view(std::size_t)> &textOf)
{
    constexpr int mostLines = 30;
    Strip row;
    double left = 0;
    for (const SetColumn &column : columns) {
        QStringList lines = wrappedLines(textOf(column.index), face, column.width - 2 * cellPadding);
        if (lines.size() > mostLines)
            lines = lines.mid(0, mostLines - 1) << "…";
        double down = 1.5;
        for (const QString &line : std::as_const(lines)) {
            const double across = column.flushRight ? left + column.width - cellPadding : left + cellPadding;
            row.texts.push_back(
                {line, {across, down + lineHeightOf(face) / 2}, face, reportInk, column.flushRight});
            down += lineHeightOf(face);
        }
        row.height = std::max(row.height, down + 1.5);
        left += column.width;
    }
    return row;
}

} // namespace

std::vector<Strip> setTable(const Table &table, const Caption &caption, QSizeF room)
{
    const double width = room.width();
    Strip footnote{.height = 4};
    footnote.addLines(caption.text, Typeface::Small, reportGrey, 0, width);
    std::vector<Strip> pieces;
    for (const auto &columns : columnGroups(table, width)) {
        const auto startPiece = [&] {
            Strip piece;
            piece.addLines(caption.lead + (pieces.empty() ? "" : " (continued)"), Typeface::SmallBold,
                           reportInk, 0, width);
            piece.height += 4;
            piece.addRule(width, 1, reportInk);
            piece.add(setRow(columns, Typeface::SmallBold,
                             [&](std::size_t column) { return headerOf(table, column); }));
            piece.addRule(width, 0.6, reportGrey);
            pieces.push_back(std::move(piece));
        };
        startPiece();
        for (std::size_t index = 0; index < table.rows.size(); ++index) {
            const Strip row = setRow(columns, Typeface::Small, [&](std::size_t column) -> std::string_view {
                return cellAt(table, index, column).text;
            });
            if (pieces.back().height + row.height + footnote.height > room.height())
                startPiece();
            pieces.back().add(row);
            pieces.back().addRule(width, 0.4, reportRule);
        }
    }
    pieces.back().add(footnote);
    return pieces;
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
