#include "ui/pages/network/node_table_view.h"

#include "ui/charts/chart_style.h"
#include "ui/controls/widgets.h"
#include "ui/graph/node_item.h"
#include "ui/theme/theme.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace hunch {

namespace {

constexpr int countRowHeight = 26;
/// Rows close up as far as this to show more of a long table.
constexpr int leastRowHeight = 17;
constexpr int countCellPadding = 7;

/// Paints a number over a pale bar of its probability, and tints the rows that are only a guess.
class CountDelegate : public QStyledItemDelegate
{
public:
    explicit CountDelegate(NodeTableView *view) : QStyledItemDelegate(view), m_view(*view) {}

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        const Theme &colours = theme();
        const QRect cell = option.rect;
        const bool isGuess = index.data(NodeTableModel::IsGuessRole).toBool();
        const int state = m_view.table().stateOfColumn(index.column());
        const bool isConfidence = state == m_view.table().stateCount();
        painter->save();
        painter->fillRect(cell, option.state & QStyle::State_Selected ? colours.selection
                                : isGuess                             ? colours.warningFill
                                                                      : colours.card);
        painter->fillRect(cell.left(), cell.bottom(), cell.width(), 1, colours.hairline);

        const QRect inner = cell.adjusted(countCellPadding, 0, -countCellPadding, -1);
        if (const QVariant share = index.data(NodeTableModel::ShareRole); share.isValid() && !isGuess)
            painter->fillRect(QRectF(inner.left() - 3, inner.top() + 2,
                                     (inner.width() + 6) * share.toDouble(), inner.height() - 4),
                              withAlpha(colours.hue(hueAt(state)), 0.22));
        QFont font = uiFont(13, isConfidence && !isGuess ? QFont::DemiBold : QFont::Normal);
        font.setItalic(isGuess && state >= 0);
        painter->setFont(font);
        painter->setPen(!isGuess || state < 0 ? colours.text
                        : isConfidence        ? colours.warning
                                              : colours.muted);
        painter->drawText(
            inner, Qt::AlignVCenter | Qt::TextSingleLine,
            painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideRight, inner.width()));
        if (isConfidence && index.data(NodeTableModel::IsFromCasesRole).toBool())
            painter->fillRect(cell.left(), cell.top(), 3, cell.height(), colours.hue(Hue::Orange));
        if (index.data(NodeTableModel::HasWarningRole).toBool())
            paintWarningSign(*painter, QPointF(cell.right() - 11, cell.center().y() + 1));
        if (option.state & QStyle::State_HasFocus) {
            painter->setPen(colours.accent);
            painter->drawRect(cell.adjusted(0, 0, -1, -1));
        }
        painter->restore();
    }

    QWidget *createEditor(QWidget *parent, const QStyleOptionViewItem &option,
                          const QModelIndex &index) const override
    {
        QWidget *editor = QStyledItemDelegate::createEditor(parent, option, index);
        editor->setAccessibleName(index.model()->headerData(index.column(), Qt::Horizontal).toString());
        return editor;
    }

    /// Answers that arrive from a job must not replace what is being typed.
    void setEditorData(QWidget *editor, const QModelIndex &index) const override
    {
        if (!static_cast<QLineEdit *>(editor)->isModified())
            QStyledItemDelegate::setEditorData(editor, index);
    }

private:
    const NodeTableView &m_view;
};

} // namespace

NodeTableView::NodeTableView(QWidget *parent)
    : QTableView(parent), m_table(new NodeTableModel(this)), m_labels(new QTableView(this))
{
    setAccessibleName(tr("Table of the node"));
    for (QTableView *view : {static_cast<QTableView *>(this), m_labels}) {
        view->setModel(m_table);
        styleTable(view);
        view->setItemDelegate(new CountDelegate(this));
        view->verticalHeader()->setMinimumSectionSize(leastRowHeight);
        view->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
        view->horizontalHeader()->setSectionsClickable(false);
    }
    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    m_labels->setAccessibleName(tr("States of the parents"));
    m_labels->setSelectionModel(selectionModel());
    m_labels->setFocusPolicy(Qt::NoFocus);
    m_labels->setAutoScroll(false);
    m_labels->setAutoFillBackground(true);
    m_labels->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_labels->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const QScrollBar *bar : {horizontalScrollBar(), verticalScrollBar()})
        connect(bar, &QScrollBar::valueChanged, this, &NodeTableView::placeLabels);
    connect(m_labels->verticalScrollBar(), &QScrollBar::actionTriggered, this,
            [this] { verticalScrollBar()->setValue(m_labels->verticalScrollBar()->sliderPosition()); });
    connect(m_table, &QAbstractItemModel::modelReset, this, [this] {
        fitColumns();
        updateGeometry();
        if (m_table->rowCount() > 0)
            chooseRows({0});
    });
}

std::vector<int> NodeTableView::chosenRows() const
{
    std::vector<bool> selected(m_table->rowCount());
    for (const QItemSelectionRange &range : selectionModel()->selection())
        std::fill(selected.begin() + range.top(), selected.begin() + range.bottom() + 1, true);
    std::vector<int> rows;
    for (int row = 0; row < m_table->rowCount(); ++row) {
        if (selected[row])
            rows.push_back(row);
    }
    return rows.empty() ? std::vector{std::max(currentIndex().row(), 0)} : rows;
}

void NodeTableView::chooseRows(const std::vector<int> &rows)
{
    QItemSelection selection;
    for (auto first = rows.begin(); first != rows.end();) {
        auto last = std::adjacent_find(first, rows.end(), [](int row, int next) { return next != row + 1; });
        last = last == rows.end() ? last - 1 : last;
        selection.select(m_table->index(*first, 0), m_table->index(*last, m_table->columnCount() - 1));
        first = last + 1;
    }
    const QModelIndex cursor = m_table->index(rows.front(), m_table->labelColumns());
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    selectionModel()->setCurrentIndex(cursor, QItemSelectionModel::NoUpdate);
    scrollTo(cursor);
}

int NodeTableView::frozenWidth() const
{
    constexpr int roomForANumber = 70;
    const int labels =
        m_table->rowCount() == 0 ? 0 : horizontalHeader()->sectionPosition(m_table->labelColumns());
    return labels + roomForANumber > viewport()->width() ? 0 : labels;
}

void NodeTableView::placeLabels()
{
    m_labels->setVisible(frozenWidth() > 0 && horizontalScrollBar()->value() > 0);
    m_labels->horizontalHeader()->setFixedHeight(horizontalHeader()->height());
    m_labels->setGeometry(frameWidth(), frameWidth(), frozenWidth(),
                          viewport()->height() + horizontalHeader()->height());
    m_labels->verticalScrollBar()->setValue(verticalScrollBar()->value());
}

void NodeTableView::scrollTo(const QModelIndex &index, ScrollHint hint)
{
    QTableView::scrollTo(index, hint);
    const int covered = frozenWidth() - visualRect(index).left();
    if (covered > 0 && index.isValid())
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() - covered);
}

int NodeTableView::currentState() const
{
    const int state = m_table->stateOfColumn(currentIndex().column());
    return state >= 0 && state < m_table->stateCount() ? state : m_table->stateCount() - 1;
}

void NodeTableView::fitColumns()
{
    const QFontMetrics letters(uiFont(13));
    std::vector<int> widths;
    int total = 0;
    for (int column = 0; column < m_table->columnCount(); ++column) {
        const int state = m_table->stateOfColumn(column);
        int width = std::max(horizontalHeader()->fontMetrics().horizontalAdvance(
                                 m_table->headerData(column, Qt::Horizontal, Qt::DisplayRole).toString()) +
                                 2,
                             state < 0                       ? 0
                             : state < m_table->stateCount() ? 42
                                                             : 52);
        for (const QString &label : state < 0 ? m_table->labelsIn(column) : QStringList())
            width = std::max(width, letters.horizontalAdvance(label) + 1);
        widths.push_back(width + 2 * countCellPadding);
        total += widths.back();
    }
    const int spare = std::max(viewport()->width() - total, 0);
    const int count = int(widths.size());
    for (int column = 0; column < count; ++column) {
        setColumnWidth(column, widths[column] + spare * (column + 1) / count - spare * column / count);
        m_labels->setColumnWidth(column, columnWidth(column));
    }
    const int rowHeight =
        std::clamp(viewport()->height() / std::max(m_table->rowCount(), 1), leastRowHeight, countRowHeight);
    verticalHeader()->setDefaultSectionSize(rowHeight);
    m_labels->verticalHeader()->setDefaultSectionSize(rowHeight);
    placeLabels();
}

int NodeTableView::heightOfRows(int rows) const
{
    return horizontalHeader()->sizeHint().height() + std::min(m_table->rowCount(), rows) * countRowHeight +
           (horizontalHeader()->length() > width() ? horizontalScrollBar()->sizeHint().height() : 0);
}

QSize NodeTableView::sizeHint() const
{
    return {300, heightOfRows(24)};
}

QSize NodeTableView::minimumSizeHint() const
{
    return {200, heightOfRows(3)};
}

void NodeTableView::resizeEvent(QResizeEvent *event)
{
    QTableView::resizeEvent(event);
    fitColumns();
    scrollTo(currentIndex());
}

void NodeTableView::currentChanged(const QModelIndex &current, const QModelIndex &previous)
{
    QTableView::currentChanged(current, previous);
    emit cursorMoved();
}

void NodeTableView::keyPressEvent(QKeyEvent *event)
{
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    const bool types = !event->text().isEmpty() && event->text().front().isDigit();
    if (state() != EditingState && currentIndex().isValid() && (isEnter || types)) {
        if (m_table->stateOfColumn(currentIndex().column()) < 0)
            selectionModel()->setCurrentIndex(currentIndex().siblingAtColumn(m_table->labelColumns()),
                                              QItemSelectionModel::NoUpdate);
        if (isEnter)
            return edit(currentIndex());
    }
    QTableView::keyPressEvent(event);
}

void NodeTableView::closeEditor(QWidget *editor, QAbstractItemDelegate::EndEditHint hint)
{
    // A click on another node takes the number, and then resets the table and its editor.
    if (state() != EditingState)
        return;
    const bool goesOn =
        hint == QAbstractItemDelegate::SubmitModelCache || hint == QAbstractItemDelegate::EditNextItem;
    QTableView::closeEditor(editor, goesOn ? QAbstractItemDelegate::NoHint : hint);
    if (goesOn && currentIndex().isValid())
        goToNextNumber(hint == QAbstractItemDelegate::EditNextItem);
}

void NodeTableView::goToNextNumber(bool overConfidence)
{
    const QModelIndex cell = currentIndex();
    const int lastTyped =
        overConfidence ? m_table->columnCount() - 1 : m_table->labelColumns() + m_table->stateCount() - 1;
    if (cell.column() < lastTyped) {
        selectionModel()->setCurrentIndex(cell.siblingAtColumn(cell.column() + 1),
                                          QItemSelectionModel::NoUpdate);
    } else if (chosenRows().size() == 1 && cell.row() + 1 < m_table->rowCount()) {
        const int column = cell.column() > lastTyped ? cell.column() : m_table->labelColumns();
        selectionModel()->setCurrentIndex(m_table->index(cell.row() + 1, column),
                                          QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
}

} // namespace hunch
