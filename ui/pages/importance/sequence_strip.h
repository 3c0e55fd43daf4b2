#pragma once

#include "ui/pages/importance/importance_rows.h"

#include <QWidget>

namespace hunch {

/// A bar for each position of the sequences, whose height is painted with the mouse.
class SequenceStrip : public QWidget
{
    Q_OBJECT

public:
    explicit SequenceStrip(ImportanceRows &rows, QWidget *parent = nullptr);

    bool hasPositions() const { return !m_positions.empty(); }
    void setCurrentRow(std::optional<int> row);
    /// Where this row's bar would end at this value.
    QPoint topOfBar(int row, double value) const;

signals:
    void rowChosen(int row);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void findPositions();
    QRectF plot() const;
    QRectF barRect(int bar, double value) const;
    int barAt(double x) const;
    double valueAt(double y) const;
    void paintAxes(QPainter &painter) const;
    void strokeTo(QPointF point);

    ImportanceRows &m_rows;
    /// The row of each bar.
    std::vector<int> m_positions;
    int m_currentBar = -1;
    /// Where the stroke has got to.
    std::optional<QPointF> m_brush;
};

} // namespace hunch
