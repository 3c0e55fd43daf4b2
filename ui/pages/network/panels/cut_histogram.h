#pragma once

#include <QWidget>

#include <span>
#include <vector>

namespace hunch {

/// A column's histogram with cut points that are dragged, or moved by the arrow keys.
class CutHistogram : public QWidget
{
    Q_OBJECT

public:
    CutHistogram();

    void setColumn(std::span<const float> values, std::vector<double> cuts);
    QPoint pixelOf(double value) const;

signals:
    void cutsWanted(const std::vector<double> &cuts);

protected:
    void paintEvent(QPaintEvent *event) override;
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    QRectF plot() const { return QRectF(rect()).adjusted(6, 16, -6, -16); }
    double valueAt(double x) const { return m_low + (x - plot().left()) / plot().width() * (m_high - m_low); }
    /// The power of ten to which a cut point is rounded.
    int stepExponent() const;
    /// To a round number between its neighbours.
    void moveCut(double value);

    /// Ascending.
    std::vector<float> m_values;
    std::vector<double> m_cuts;
    double m_low = 0;
    double m_high = 1;
    int m_cut = 0;
    bool m_moved = false;
};

} // namespace hunch
