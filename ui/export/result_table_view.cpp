#include "ui/export/result_table_view.h"

#include "core/figure/table_text.h"
#include "ui/charts/scale.h"
#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"
#include "ui/theme/theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <numeric>

namespace hunch {

constexpr int resultCellMargin = 8;
constexpr int resultDotRoom = 16;
constexpr int leastWhiskerWidth = 90;

class ResultTableView::Rows : public QAbstractTableModel
{
public:
    struct ColumnLook {
        Qt::Alignment alignment;
        /// Of its whiskers, if it has any.
        Span span;
    };

    using QAbstractTableModel::QAbstractTableModel;

    /// A table of the same shape keeps the selection and the scrolling.
    void replace(Table newer)
    {
        const std::size_t count = hunch::columnCount(newer);
        const bool sameShape =
            newer.rows.size() == table.rows.size() && newer.header == table.header && count == columns.size();
        if (!sameShape)
            beginResetModel();
        table = std::move(newer);
        columns.assign(count, {});
        for (std::size_t column = 0; column < count; ++column) {
            ColumnLook &look = columns[column];
            for (std::size_t row = 0; row < table.rows.size(); ++row) {
                if (const Cell &cell = cellAt(table, row, column); cell.interval) {
                    for (const double value :
                         {cell.interval->first, cell.interval->second, cell.number.value_or(NAN)})
                        look.span.include(value);
                }
            }
            const bool right = look.span.isEmpty() && isNumberColumn(table, column);
            look.alignment = Qt::AlignVCenter | (right ? Qt::AlignRight : Qt::AlignLeft);
        }
        if (!sameShape)
            endResetModel();
    }

    int rowCount(const QModelIndex & /*parent*/ = {}) const override { return int(table.rows.size()); }
    int columnCount(const QModelIndex & /*parent*/ = {}) const override { return int(columns.size()); }

    QVariant data(const QModelIndex &index, int role) const override
    {
        const std::string &text = cellAt(table, index.row(), index.column()).text;
        if (role == Qt::ToolTipRole && !text.empty())
            return asTyped(toQt(text));
        return role == Qt::DisplayRole || role == Qt::AccessibleTextRole ? toQt(text) : QVariant();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation == Qt::Vertical || std::size_t(section) >= table.header.size())
            return {};
        if (role == Qt::TextAlignmentRole)
            return int(columns[section].alignment);
        if (role == Qt::ToolTipRole)
            return asTyped(toQt(table.header[section]));
        return role == Qt::DisplayRole ? toQt(table.header[section]) : QVariant();
    }

    Table table;
    std::vector<ColumnLook> columns;
    bool dimmed = false;
};

class ResultTableView::CellPainter : public QStyledItemDelegate
{
public:
    explicit CellPainter(Rows *rows) : QStyledItemDelegate(rows), m_rows(*rows) {}

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Cell &cell = cellAt(m_rows.table, index.row(), index.column());
        const Rows::ColumnLook &look = m_rows.columns[index.column()];
        painter->save();
        if (option.state & QStyle::State_Selected)
            painter->fillRect(option.rect, theme().selection);
        painter->setPen(theme().hairline);
        painter->drawLine(option.rect.bottomLeft(), option.rect.bottomRight());
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setOpacity(m_rows.dimmed ? 0.4 : 1);
        QRectF room = option.rect.adjusted(resultCellMargin, 0, -resultCellMargin, 0);
        const QColor colour = theme().hue(cell.hue.value_or(Hue::Blue));
        painter->setBrush(colour);
        if (cell.interval && look.span.length() > 0 &&
            std::isfinite(cell.interval->first + cell.interval->second)) {
            const Scale scale{look.span, false, room.left() + 4, room.right() - 4};
            const double middle = room.center().y();
            painter->setPen(QPen(colour, 2, Qt::SolidLine, Qt::RoundCap));
            painter->drawLine(QLineF(scale.place(cell.interval->first), middle,
                                     scale.place(cell.interval->second), middle));
            if (cell.number && std::isfinite(*cell.number))
                painter->drawEllipse(QPointF(scale.place(*cell.number), middle), 3.5, 3.5);
        } else {
            if (cell.hue && !cell.interval) {
                painter->setPen(Qt::NoPen);
                painter->drawEllipse(QPointF(room.left() + 5, room.center().y()), 5, 5);
                room.setLeft(room.left() + resultDotRoom);
            }
            painter->setPen(theme().text);
            painter->setFont(option.font);
            painter->drawText(
                room, int(look.alignment | Qt::TextSingleLine),
                option.fontMetrics.elidedText(toQt(cell.text), Qt::ElideRight, int(room.width()) + 1));
        }
        painter->restore();
    }

    QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Cell &cell = cellAt(m_rows.table, index.row(), index.column());
        const int text =
            option.fontMetrics.horizontalAdvance(toQt(cell.text)) + (cell.hue ? resultDotRoom : 0);
        return {(cell.interval ? leastWhiskerWidth : text) + 2 * resultCellMargin + 1,
                option.fontMetrics.height()};
    }

private:
    const Rows &m_rows;
};

ResultTableView::ResultTableView() : m_rows(new Rows(this))
{
    setModel(m_rows);
    styleTable(this);
    setItemDelegate(new CellPainter(m_rows));
    setSelectionMode(SingleSelection);
    horizontalHeader()->setStretchLastSection(false);
    horizontalHeader()->setResizeContentsPrecision(100);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
}

const Table &ResultTableView::table() const
{
    return m_rows->table;
}

void ResultTableView::setTable(Table table)
{
    m_rows->replace(std::move(table));
    ensurePolished();
    m_wantedWidths.clear();
    for (int column = 0; column < m_rows->columnCount(); ++column)
        m_wantedWidths.push_back(
            std::max(sizeHintForColumn(column), horizontalHeader()->sectionSizeHint(column)));
    fitColumns();
    updateGeometry();
    viewport()->update();
}

void ResultTableView::setDimmed(bool dimmed)
{
    m_rows->dimmed = dimmed;
    viewport()->update();
}

/// Whiskers take most of the spare width. Where it is short, long texts give way first.
void ResultTableView::fitColumns()
{
    std::vector<int> widths = m_wantedWidths;
    int spare = viewport()->width() - std::reduce(widths.begin(), widths.end());
    for (constexpr int leastLongText = 150; spare < 0 && std::ranges::max(widths) > leastLongText; ++spare)
        --*std::ranges::max_element(widths);
    const auto share = [&](std::size_t column) { return m_rows->columns[column].span.isEmpty() ? 1 : 8; };
    int shares = 0;
    for (std::size_t column = 0; column < widths.size(); ++column)
        shares += share(column);
    for (std::size_t column = 0; column < widths.size(); ++column)
        setColumnWidth(int(column), widths[column] + std::max(spare, 0) * share(column) / shares);
}

void ResultTableView::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    fitColumns();
}

int ResultTableView::heightOfRows(int rows) const
{
    const int bar = horizontalScrollBar()->isVisible() ? horizontalScrollBar()->height() : 0;
    return horizontalHeader()->sizeHint().height() + 2 * frameWidth() + bar +
           std::min(rows, m_rows->rowCount()) * verticalHeader()->defaultSectionSize();
}

QSize ResultTableView::sizeHint() const
{
    return {std::min(std::reduce(m_wantedWidths.begin(), m_wantedWidths.end()), 900), heightOfRows(12)};
}

QSize ResultTableView::minimumSizeHint() const
{
    return {160, heightOfRows(3)};
}

} // namespace hunch
