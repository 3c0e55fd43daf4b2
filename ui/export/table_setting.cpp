#include "ui/export/table_setting.h"

#include "core/figure/table_text.h"
#include "ui/charts/lettering.h"

#include <numeric>
#include <span>

namespace hunch {
namespace {

constexpr double cellPadding = 4;
constexpr double foldGap = 16;

struct SetColumn {
    std::size_t index = 0;
    bool flushRight = false;
    /// Room at its left, which keeps text clear of the numbers before it.
    double indent = 0;
    /// With no word broken, and with no line broken.
    double least = 0;
    double most = 0;
    double width = 0;

    double margins() const { return indent + 2 * cellPadding; }
};

using SetColumns = std::vector<SetColumn>;

double totalOf(const SetColumns &columns, double SetColumn::*part)
{
    return std::accumulate(columns.begin(), columns.end(), 0.0,
                           [&](double sum, const SetColumn &column) { return sum + column.*part; });
}

std::string headerOf(const Table &table, std::size_t column)
{
    return column < table.header.size() ? table.header[column] : "";
}

/// A number with its interval on a line of its own.
std::string stackedNumber(std::string text)
{
    if (const std::size_t bracket = text.find(" ("); bracket != std::string::npos)
        text[bracket] = '\n';
    return text;
}

SetColumn measureColumn(const Table &table, std::size_t index, double room)
{
    SetColumn column{.index = index, .flushRight = isNumberColumn(table, index)};
    column.indent = index > 0 && !column.flushRight ? 8 : 0;
    const auto measure = [&](const std::string &text, Typeface face, bool number) {
        const auto widthOf = [&](const QString &part) {
            return letteringOf(face).width(part) + column.margins() + 1;
        };
        column.most = std::max(column.most, widthOf(onOneLine(text)));
        for (const QString &part :
             number ? QString::fromStdString(stackedNumber(text)).split('\n') : onOneLine(text).split(' '))
            column.least = std::max(column.least, widthOf(part));
    };
    for (std::size_t row = 0; row < table.rows.size(); ++row)
        measure(cellAt(table, row, index).text, Typeface::Small, column.flushRight);
    // Cells of a few words read badly when broken; a header breaks before they do.
    const double cells = column.most;
    if (!column.flushRight)
        column.least = std::max(column.least, std::min(cells, std::max(110.0, cells / 2.5)));
    measure(headerOf(table, index), Typeface::SmallBold, false);
    column.least = std::min(column.least, room / 3);
    column.most = std::max({column.least, cells, std::min(column.most, cells + 60)});
    return column;
}

/// Short columns get all that they want first, so that only long texts wrap.
SetColumns sharingWidth(SetColumns columns, double room)
{
    double spare = room - totalOf(columns, &SetColumn::least);
    std::vector<SetColumn *> byNeed;
    for (SetColumn &column : columns)
        byNeed.push_back(&column);
    std::ranges::sort(byNeed, {}, [](const SetColumn *column) { return column->most - column->least; });
    auto waiting = double(columns.size());
    for (SetColumn *column : byNeed) {
        column->width = std::min(column->most, column->least + spare / waiting--);
        spare -= column->width - column->least;
    }
    // The eye loses its row across a wide gap, so a narrow table stays narrow.
    constexpr double widestSpacing = 60;
    for (SetColumn &column : columns)
        column.width += std::min(widestSpacing, spare / double(columns.size()));
    return columns;
}

/// Runs of columns, each after the first column, that fit the page and are about as wide as each other.
std::vector<SetColumns> columnGroups(const SetColumns &columns, double room)
{
    const double first = columns[0].least;
    const double others = totalOf(columns, &SetColumn::least) - first;
    const double share = first + others / std::ceil(others / (room - first));
    std::vector<SetColumns> groups{{columns[0]}};
    for (const SetColumn &column : std::span(columns).subspan(1)) {
        const double used = totalOf(groups.back(), &SetColumn::least);
        if (used + column.least > room || used > share - 1)
            groups.push_back({columns[0]});
        groups.back().push_back(column);
    }
    return groups;
}

template <typename TextOf>
Strip setRow(const SetColumns &columns, Typeface face, TextOf textOf)
{
    constexpr int mostLines = 30;
    Strip row;
    double left = 0;
    for (const SetColumn &column : columns) {
        const std::string text = textOf(column);
        QStringList lines = wrappedLines(text, face, column.width - column.margins());
        if (lines.size() > 1 && column.flushRight)
            lines = wrappedLines(stackedNumber(text), face, column.width - column.margins());
        if (lines.size() > mostLines)
            lines = lines.mid(0, mostLines - 1) << "…";
        const double across =
            column.flushRight ? left + column.width - cellPadding : left + column.indent + cellPadding;
        double down = 1.5;
        for (const QString &line : std::as_const(lines)) {
            row.texts.push_back(
                {line, {across, down + lineHeightOf(face) / 2}, face, reportInk, column.flushRight});
            down += lineHeightOf(face);
        }
        row.height = std::max(row.height, down + 1.5);
        left += column.width;
    }
    return row;
}

/// The rows under their header, in as few runs as fit `height`, but at least `leastRuns`.
std::vector<Strip> setRuns(const Table &table, const SetColumns &columns, double height, int leastRuns)
{
    const double width = totalOf(columns, &SetColumn::width);
    Strip head;
    head.addRule(width, 1, reportInk);
    head.add(setRow(columns, Typeface::SmallBold,
                    [&](const SetColumn &column) { return headerOf(table, column.index); }));
    head.addRule(width, 0.6, reportGrey);
    std::vector<Strip> rows;
    double total = 0;
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        rows.push_back(setRow(columns, Typeface::Small, [&](const SetColumn &column) {
            return cellAt(table, row, column.index).text;
        }));
        rows.back().addRule(width, 0.4, reportRule);
        total += rows.back().height;
    }
    std::vector<Strip> runs{head};
    for (const Strip &row : rows) {
        if (runs.back().height + row.height > height || runs.back().height - head.height >= total / leastRuns)
            runs.push_back(head);
        runs.back().add(row);
    }
    return runs;
}

std::vector<Strip> setBodies(const Table &table, QSizeF room)
{
    constexpr std::size_t mostRowsUnfolded = 24;
    SetColumns columns;
    for (std::size_t index = 0, count = std::max<std::size_t>(columnCount(table), 1); index < count; ++index)
        columns.push_back(measureColumn(table, index, room.width()));
    std::vector<Strip> bodies;
    const double half = (room.width() - foldGap) / 2;
    if (table.rows.size() > mostRowsUnfolded && totalOf(columns, &SetColumn::most) < 1.15 * half &&
        totalOf(columns, &SetColumn::least) < half) {
        const std::vector<Strip> runs = setRuns(table, sharingWidth(columns, half), room.height(), 2);
        bodies.resize((runs.size() + 1) / 2);
        for (std::size_t run = 0; run < runs.size(); ++run)
            bodies[run / 2].place(runs[run], {run % 2 ? half + foldGap : 0, 0});
        return bodies;
    }
    for (const SetColumns &group : columnGroups(columns, room.width()))
        std::ranges::move(setRuns(table, sharingWidth(group, room.width()), room.height(), 1),
                          std::back_inserter(bodies));
    return bodies;
}

} // namespace

std::vector<Strip> setTable(const Table &table, const Caption &caption, QSizeF room)
{
    const auto headed = [&](const std::string &title) {
        Strip strip;
        strip.addLines(title, Typeface::SmallBold, reportInk, 0, room.width());
        strip.height += 4;
        return strip;
    };
    const Strip continued = headed(caption.lead + " (continued)");
    Strip footnote{.height = 4};
    footnote.addLines(caption.text, Typeface::Small, reportGrey, 0, room.width());
    const double height = room.height() - continued.height - footnote.height;
    std::vector<Strip> pieces{headed(caption.lead)};
    double used = 0;
    for (const Strip &body : setBodies(table, {room.width(), height})) {
        if (used > 0 && used + body.height > height) {
            pieces.push_back(continued);
            used = 0;
        }
        pieces.back().place(body, {0, pieces.back().height + (used > 0 ? 10 : 0)});
        used += body.height + 10;
    }
    pieces.back().add(footnote);
    return pieces;
}

} // namespace hunch
