#pragma once

#include "ui/pages/network/node_table_model.h"

#include <QTableView>

namespace hunch {

/// Entry as in a spreadsheet: typing replaces a number, and Enter or Tab goes on to the next.
/// The parents' columns stay in view while the numbers scroll.
class NodeTableView : public QTableView
{
    Q_OBJECT

public:
    explicit NodeTableView(QWidget *parent = nullptr);

    NodeTableModel &table() const { return *m_table; }
    /// Ascending; the current row if none is selected.
    std::vector<int> chosenRows() const;
    /// They must ascend.
    void chooseRows(const std::vector<int> &rows);
    /// The state of the current cell or, from a label or the confidence, the last one.
    int currentState() const;
    /// Gives each column the room that its heading and labels need.
    void fitColumns();

    void scrollTo(const QModelIndex &index, ScrollHint hint = EnsureVisible) override;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

signals:
    void cursorMoved();

protected:
    void keyPressEvent(QKeyEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;
    void closeEditor(QWidget *editor, QAbstractItemDelegate::EndEditHint hint) override;

private:
    int heightOfRows(int rows) const;
    /// 0 where the labels would leave no room for a number.
    int frozenWidth() const;
    void placeLabels();
    void goToNextNumber(bool overConfidence);

    NodeTableModel *m_table;
    /// Lies over the left edge, and shows the same labels unscrolled.
    QTableView *m_labels;
};

} // namespace hunch
