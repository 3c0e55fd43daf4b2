#include "ui/pages/data/case_table.h"

#include "core/cases/schema.h"
#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"
#include "ui/theme/theme.h"

#include <QHeaderView>

namespace hunch {

class CaseTable::Model : public QAbstractTableModel
{
public:
    using QAbstractTableModel::QAbstractTableModel;

    void reset(std::shared_ptr<const Dataset> dataset, std::vector<int> rows)
    {
        beginResetModel();
        m_dataset = std::move(dataset);
        m_rows = std::move(rows);
        endResetModel();
    }

    bool shows(const std::shared_ptr<const Dataset> &dataset, const std::vector<int> &rows) const
    {
        return dataset == m_dataset && rows == m_rows;
    }

    int rowCount(const QModelIndex &parent) const override
    {
        return parent.isValid() ? 0 : int(m_rows.size());
    }

    int columnCount(const QModelIndex &parent) const override
    {
        return parent.isValid() || !m_dataset ? 0 : int(m_dataset->columns.size());
    }

    QVariant data(const QModelIndex &index, int role) const override
    {
        constexpr int mostShown = 300;
        const Column &column = m_dataset->columns[index.column()];
        const int row = m_rows[index.row()];
        if (role == Qt::DisplayRole) {
            const std::string text = column.written(row);
            return text.empty() ? QStringLiteral("missing") : toQt(text).left(mostShown);
        }
        if (role == Qt::ForegroundRole && column.isMissing(row))
            return column.written(row).empty() ? theme().muted : theme().warning;
        if (role == Qt::FontRole && column.isMissing(row)) {
            QFont font = uiFont(12);
            font.setItalic(true);
            return font;
        }
        if (role == Qt::ToolTipRole && column.written(row) != column.text(row))
            return asTyped(
                tr("Read as %1").arg(column.isMissing(row) ? tr("missing") : toQt(column.text(row))));
        return {};
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation == Qt::Vertical) {
            if (role == Qt::ToolTipRole)
                return asTyped(toQt(m_dataset->placeOf(m_rows[section])));
            return role == Qt::DisplayRole ? m_dataset->lines[m_rows[section]] : QVariant();
        }
        const Column &column = m_dataset->columns[section];
        if (role == Qt::ToolTipRole)
            return asTyped(toQt(nameAndTitleOf(column)));
        return role == Qt::DisplayRole ? toQt(column.name) + "\n" + toQt(kindName(column)) : QVariant();
    }

private:
    std::shared_ptr<const Dataset> m_dataset;
    std::vector<int> m_rows;
};

CaseTable::CaseTable(QWidget *parent) : QTableView(parent), m_model(new Model(this))
{
    described(this, tr("Cases"), tr("The rows as they were read, each beside its line in the file"));
    setModel(m_model);
    styleTable(this);
    setCornerButtonEnabled(false);
    verticalHeader()->show();
    verticalHeader()->setHighlightSections(false);
    verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    verticalHeader()->setDefaultSectionSize(26);
    horizontalHeader()->setDefaultSectionSize(96);
    // Unless it is set, the header measures its font once for each column whenever one changes width.
    horizontalHeader()->setMinimumSectionSize(40);
    horizontalHeader()->setTextElideMode(Qt::ElideRight);
    horizontalHeader()->setStretchLastSection(true);
}

void CaseTable::setRows(const std::shared_ptr<const Dataset> &dataset, std::vector<int> rows)
{
    if (m_model->shows(dataset, rows))
        return;
    const int sample = rows.empty() ? -1 : rows[0];
    m_model->reset(dataset, std::move(rows));
    // Measuring every column of a wide table would take long, and few are ever scrolled to.
    constexpr int measured = 200;
    for (int i = 0; sample >= 0 && i < std::min<int>(measured, int(dataset->columns.size())); ++i) {
        const Column &column = dataset->columns[i];
        const auto widthOf = [&](const std::string &text) {
            return fontMetrics().horizontalAdvance(toQt(text).left(90));
        };
        setColumnWidth(i, std::clamp(std::max(widthOf(column.name), widthOf(column.written(sample))) + 28, 80,
                                     column.kind == ColumnKind::Sequence ? 620 : 240));
    }
}

} // namespace hunch
