#pragma once

#include "ui/pages/importance/importance_rows.h"

#include <QTableView>

class QSortFilterProxyModel;

namespace hunch {

/// A slider a feature. The sliders are painted, not widgets, so thousands cost nothing. An edit of a
/// selected row goes to all that are selected. Rows are those of ImportanceRows, however they are sorted.
class SliderTable : public QTableView
{
    Q_OBJECT

public:
    explicit SliderTable(ImportanceRows &rows, QWidget *parent = nullptr);

    void setFilter(const QString &text);
    std::vector<int> chosenRows() const;
    std::optional<int> currentRow() const;
    void choose(int row);
    /// In the viewport: where this row's handle would be at this value.
    QPoint handleAt(int row, double value) const;

signals:
    void currentRowChanged();
    void noteWanted();

protected:
    void resizeEvent(QResizeEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void currentChanged(const QModelIndex &current, const QModelIndex &previous) override;
    void selectionChanged(const QItemSelection &selected, const QItemSelection &deselected) override;

private:
    bool pressControl(const QMouseEvent &event);
    void dragTo(int x);
    bool editByKey(const QKeyEvent &event);
    void fitColumns();

    ImportanceRows &m_rows;
    QSortFilterProxyModel *m_shown;
    /// The rows whose sliders follow the mouse.
    std::vector<int> m_dragged;
    bool m_showsEffects = false;
};

} // namespace hunch
