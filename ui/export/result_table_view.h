#pragma once

#include "core/figure/table.h"

#include <QTableView>

namespace hunch {

/// A Table on screen, as tall as its rows where there is room.
class ResultTableView : public QTableView
{
public:
    ResultTableView();

    void setTable(Table table);
    const Table &table() const;
    void setDimmed(bool dimmed);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

protected:
    void resizeEvent(QResizeEvent *event) override;

private:
    class Rows;
    class CellPainter;

    void fitColumns();
    int heightOfRows(int rows) const;

    Rows *m_rows;
    std::vector<int> m_wantedWidths;
};

} // namespace hunch
