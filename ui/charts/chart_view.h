#pragma once

#include "ui/charts/figure_painter.h"
#include "ui/charts/hover.h"

#include <QWidget>

class QPushButton;

namespace hunch {

/// A figure on screen, with hover values, zoom and clicks, by mouse or keyboard.
class ChartView : public QWidget
{
    Q_OBJECT

public:
    explicit ChartView(QWidget *parent = nullptr);

    /// Draws nothing until the next frame. The zoom stays while the axes do.
    void setFigure(Figure figure);
    const Figure &figure() const { return m_figure; }
    void setDimmed(bool dimmed);
    /// Where its parts now are.
    const ChartLayout &chartLayout();

    QSize sizeHint() const override { return {360, 230}; }
    QSize minimumSizeHint() const override { return {120, 100}; }

signals:
    void pointClicked(int series, int point);

protected:
    bool event(QEvent *event) override;
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void mouseDoubleClickEvent(QMouseEvent *event) override;
    void wheelEvent(QWheelEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void redraw();
    void setZoom(std::optional<Viewport> zoom);
    /// Fills the plot with this part of the widget.
    void zoomTo(const QRectF &part);
    void zoomAbout(QPointF centre, double factor);
    void pointOut(std::optional<PointIndex> index);
    void stepThroughPoints(QPoint step);

    Figure m_figure;
    FigurePainter m_painter;
    std::optional<ChartLayout> m_layout;
    /// Hovering only copies it.
    QPixmap m_picture;
    std::optional<Viewport> m_zoom;
    std::optional<PointIndex> m_pointedOut;
    std::optional<QLineF> m_drag;
    QPushButton *m_showAll;
    bool m_dimmed = false;
};

} // namespace hunch
