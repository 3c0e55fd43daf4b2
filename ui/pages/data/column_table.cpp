#include "ui/pages/data/column_table.h"

#include "core/base/text.h"
#include "core/cases/screening/screening.h"
#include "ui/controls/widgets.h"
#include "ui/document/document.h"
#include "ui/pages/data/column_edits.h"
#include "ui/theme/theme.h"

#include <QGuiApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>

namespace hunch {
namespace {

enum ColumnField {
    NameField,
    KindField,
    RoleField,
    MissingField,
    HistogramField,
    ValuesField,
    ColumnFieldCount
};

/// Paints the counts that the model gives as Qt::UserRole.
class HistogramDelegate : public QStyledItemDelegate
{
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override
    {
        QStyledItemDelegate::paint(painter, option, index);
        const auto counts = index.data(Qt::UserRole).value<QList<int>>();
        const int most = counts.isEmpty() ? 0 : std::ranges::max(counts);
        if (most == 0)
            return;
        const QRectF area = QRectF(option.rect).adjusted(8, 6, -8, -6);
        const double step = std::min(std::floor(area.width() / double(counts.size())), 16.0);
        const auto colour = index.data(Qt::ForegroundRole).value<QColor>();
        for (int i = 0; i < counts.size(); ++i) {
            const double height =
                counts[i] == 0 ? 0 : std::max(1.0, std::round(area.height() * counts[i] / most));
            painter->fillRect(QRectF(area.left() + i * step, area.bottom() - height, step - 1, height),
                              colour);
        }
    }
};

} // namespace

class ColumnTable::Model : public QAbstractTableModel
{
public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Keeps the selection and the scrolling while the same columns are listed.
    void list(std::shared_ptr<const DataOverview> overview, std::vector<int> columns)
    {
        const bool isSame = columns == m_columns;
        if (!isSame)
            beginResetModel();
        m_overview = std::move(overview);
        m_columns = std::move(columns);
        if (!isSame)
            endResetModel();
        else if (!m_columns.empty())
            emit dataChanged(index(0, 0), index(int(m_columns.size()) - 1, ColumnFieldCount - 1));
    }

    const std::vector<int> &columns() const { return m_columns; }
    int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : int(m_columns.size());
    }
    int columnCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : ColumnFieldCount;
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        const QStringList titles{tr("Column"),  tr("Kind"),         tr("Role"),
                                 tr("Missing"), tr("Distribution"), tr("Values")};
        return orientation == Qt::Horizontal && role == Qt::DisplayRole ? titles[section] : QVariant();
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        const int column = m_columns[index.row()];
        const bool isChoice = index.column() == KindField || index.column() == RoleField;
        switch (role) {
        case Qt::DisplayRole:
            return textOf(column, index.column()) + (isChoice ? " ▾" : "");
        case Qt::ToolTipRole:
            return isChoice ? tr("Click, or press Enter, to change it") : asTyped(tipOf(column));
        case Qt::ForegroundRole:
            return colourOf(column, index.column());
        case Qt::FontRole:
            return isOutcome(column) && index.column() <= RoleField ? uiFont(13, QFont::DemiBold)
                                                                    : QVariant();
        case Qt::UserRole:
            return QVariant::fromValue(barsOf(column));
        default:
            return {};
        }
    }

private:
    bool isOutcome(int column) const
    {
        return tellsOutcome(m_overview->roles, m_overview->dataset().columns[column].name);
    }

    QString textOf(int index, int field) const
    {
        const Column &column = m_overview->dataset().columns[index];
        const ColumnSummary &summary = m_overview->summaries[index];
        switch (field) {
        case NameField:
            return toQt(nameAndTitleOf(column));
        case KindField:
            return toQt(kindName(column));
        case RoleField:
            return roleOfColumn(*m_overview, index).text;
        case MissingField:
            return summary.missing == 0
                       ? QStringLiteral("0")
                       : toQt(fmt::format("{} ({})", summary.missing, missingShare(summary)));
        case ValuesField:
            if (const std::optional<Suspicion> suspicion = suspicionOf(column, m_overview->roles))
                return QStringList{tr("identifies cases"), tr("recodes the outcome"), tr("follow-up time"),
                                   tr("new in the data")}
                    .at(int(*suspicion));
            return toQt(summaryInWords(column, summary, SummaryDetail::Brief));
        default:
            return {};
        }
    }

    QString tipOf(int index) const
    {
        const Column &column = m_overview->dataset().columns[index];
        return toQt(nameAndTitleOf(column) + "\n" +
                    summaryInWords(column, m_overview->summaries[index], SummaryDetail::Full));
    }

    static std::string missingShare(const ColumnSummary &summary)
    {
        const double share = double(summary.missing) / (summary.missing + summary.present);
        return share < 0.005 ? "<1%" : formatPercent(share, 0);
    }

    QColor colourOf(int column, int field) const
    {
        const bool isUsed = isOutcome(column) || m_overview->columnRoles[column] == Role::Input;
        const ColumnSummary &summary = m_overview->summaries[column];
        if (field == HistogramField)
            return theme().hue(isOutcome(column) ? Hue::Orange : isUsed ? Hue::Blue : Hue::Grey);
        if (field == MissingField && isUsed && summary.missing * 4 > summary.present)
            return theme().warning;
        if (field == ValuesField && suspicionOf(m_overview->dataset().columns[column], m_overview->roles))
            return theme().warning;
        const bool isQuiet =
            !isUsed || field == ValuesField || (field == MissingField && summary.missing == 0);
        return isQuiet ? theme().muted : theme().text;
    }

    QList<int> barsOf(int column) const
    {
        constexpr int mostBars = 24;
        const ColumnKind kind = m_overview->dataset().columns[column].kind;
        if (kind != ColumnKind::Number && kind != ColumnKind::Category)
            return {};
        std::vector<int> counts = m_overview->summaries[column].counts;
        if (counts.size() > mostBars) {
            std::ranges::partial_sort(counts, counts.begin() + mostBars, std::greater());
            counts.resize(mostBars);
        }
        return {counts.begin(), counts.end()};
    }

    std::shared_ptr<const DataOverview> m_overview;
    std::vector<int> m_columns;
};

ColumnTable::ColumnTable(Document &document, std::function<void()> selected, QWidget *parent)
    : QTableView(parent), m_document(document), m_model(new Model(this))
{
    described(this, tr("Columns"), tr("Each column of the data. Select one or several to correct them."));
    setModel(m_model);
    styleTable(this);
    setItemDelegateForColumn(HistogramField, new HistogramDelegate(this));
    int field = 0;
    for (const int width : {132, 92, 104, 86, 112})
        setColumnWidth(field++, width);
    horizontalHeader()->setSectionResizeMode(ValuesField, QHeaderView::Stretch);
    // Selecting a section of the header would visit every row.
    horizontalHeader()->setSectionsClickable(false);
    connect(this, &QTableView::clicked, this, &ColumnTable::offerChoices);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, std::move(selected));
}

void ColumnTable::setOverview(std::shared_ptr<const DataOverview> overview)
{
    m_overview = std::move(overview);
    constexpr int widestName = 230;
    constexpr std::size_t mostMeasured = 200;
    const std::vector<Column> &columns = m_overview->dataset().columns;
    int width = columnWidth(NameField);
    for (const Column &column : std::span(columns).first(std::min(columns.size(), mostMeasured))) {
        const int needed = fontMetrics().horizontalAdvance(toQt(column.name + " " + column.label)) + 28;
        width = std::max(width, std::min(needed, widestName));
    }
    setColumnWidth(NameField, width);
    listColumns();
}

void ColumnTable::setFilter(const QString &text)
{
    m_filter = text.trimmed();
    if (m_overview)
        listColumns();
}

void ColumnTable::listColumns()
{
    std::vector<int> columns;
    for (int i = 0; i < std::ssize(m_overview->dataset().columns); ++i) {
        if (m_filter.isEmpty() ||
            toQt(nameAndTitleOf(m_overview->dataset().columns[i])).contains(m_filter, Qt::CaseInsensitive))
            columns.push_back(i);
    }
    m_model->list(m_overview, std::move(columns));
    if (!selectionModel()->hasSelection() && !m_model->columns().empty())
        setCurrentIndex(m_model->index(0, NameField));
}

std::vector<int> ColumnTable::selectedColumns() const
{
    std::set<int> columns;
    for (const QItemSelectionRange &range : selectionModel()->selection()) {
        for (int row = range.top(); row <= range.bottom(); ++row)
            columns.insert(m_model->columns()[row]);
    }
    return {columns.begin(), columns.end()};
}

void ColumnTable::selectColumnNamed(const std::string &name)
{
    for (int row = 0; row < std::ssize(m_model->columns()); ++row) {
        if (m_overview->dataset().columns[m_model->columns()[row]].name == name)
            selectionModel()->setCurrentIndex(m_model->index(row, NameField),
                                              QItemSelectionModel::ClearAndSelect |
                                                  QItemSelectionModel::Rows);
    }
}

void ColumnTable::keyPressEvent(QKeyEvent *event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        offerChoices(currentIndex());
    else
        QTableView::keyPressEvent(event);
}

void ColumnTable::offerChoices(const QModelIndex &index)
{
    const bool isKind = index.column() == KindField;
    if ((!isKind && index.column() != RoleField) ||
        QGuiApplication::keyboardModifiers() & ~Qt::KeypadModifier)
        return;
    auto *menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Choice &choice : isKind ? kindChoices() : roleChoices()) {
        QAction *action =
            menu->addAction(choice.text, this, [=, this, overview = m_overview, columns = selectedColumns()] {
                (isKind ? setColumnKind : setColumnRole)(m_document, *overview, columns, choice.value);
            });
        action->setCheckable(true);
        action->setChecked(index.data().toString().startsWith(choice.text));
    }
    menu->popup(viewport()->mapToGlobal(visualRect(index).bottomLeft()));
}

} // namespace hunch
