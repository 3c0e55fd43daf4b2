#pragma once

#include "core/bayesnet/editing/table_rows.h"

#include <QWidget>

namespace hunch {

/// One row's probabilities side by side, with dividers that are dragged or moved by the arrow keys.
class RowBar : public QWidget
{
    Q_OBJECT

public:
    explicit RowBar(QWidget *parent = nullptr);

    void setRow(TableRow row, std::vector<std::string> states);
    /// The pixel at which a share of the row, from its left end, lies.
    QPoint pixelOf(double place) const;

signals:
    /// It shows the row only once it is given it.
    void rowWanted(const hunch::TableRow &row);
    void released();

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;
    void focusOutEvent(QFocusEvent *event) override;

private:
    QRectF track() const { return QRectF(rect()).adjusted(5, 3, -5, -3); }
    double placeOf(double x) const { return (x - track().left()) / track().width(); }
    double dividerAfter(int state) const;
    int dividerCount() const { return int(m_states.size()) - 1; }
    void moveDivider(double place);

    TableRow m_row;
    std::vector<std::string> m_states;
    /// The state to the left of the divider that moves.
    int m_divider = 0;
};

} // namespace hunch
