#include "ui/pages/network/panels/cut_histogram.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "ui/charts/chart_style.h"
#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

namespace hunch {

CutHistogram::CutHistogram()
{
    described(
        this, tr("Histogram of the column"),
        tr("Drag a cut point. With the keyboard, Left and Right move one, and Up and Down choose another."));
    setFocusPolicy(Qt::StrongFocus);
    setFixedHeight(104);
    setCursor(Qt::SplitHCursor);
}

void CutHistogram::setColumn(std::span<const float> values, std::vector<double> cuts)
{
    m_values = sortedKnown(values);
    m_cuts = std::move(cuts);
    m_cut = std::clamp(m_cut, 0, std::max(int(m_cuts.size()) - 1, 0));
    m_low = m_values.empty() ? 0 : m_values.front();
    m_high = m_values.empty() ? 1 : m_values.back();
    if (!m_cuts.empty()) {
        m_low = std::min(m_low, m_cuts.front());
        m_high = std::max(m_high, m_cuts.back());
    }
    if (m_high <= m_low)
        m_high = m_low + std::max(1.0, std::abs(m_low));
    update();
}

QPoint CutHistogram::pixelOf(double value) const
{
    return {qRound(plot().left() + (value - m_low) / (m_high - m_low) * plot().width()), height() / 2};
}

void CutHistogram::paintEvent(QPaintEvent *)
{
    constexpr int bins = 30;
    std::vector<int> counts(bins);
    for (const float value : m_values)
        ++counts[std::min(int((value - m_low) / (m_high - m_low) * bins), bins - 1)];
    QPainter painter(this);
    const double barWidth = plot().width() / bins;
    const int tallest = std::max(std::ranges::max(counts), 1);
    for (int bin = 0; bin < bins; ++bin) {
        const double bar = plot().height() * counts[bin] / tallest;
        painter.fillRect(QRectF(plot().left() + bin * barWidth, plot().bottom() - bar, barWidth - 1, bar),
                         withAlpha(theme().hue(Hue::Blue), 0.45));
    }
    painter.setFont(uiFont(11));
    auto first = m_values.begin();
    int left = 0;
    for (int cut = 0; cut <= std::ssize(m_cuts); ++cut) {
        const bool isEnd = cut == std::ssize(m_cuts);
        const auto last = isEnd ? m_values.end() : std::ranges::lower_bound(m_values, float(m_cuts[cut]));
        const int x = isEnd ? width() : pixelOf(m_cuts[cut]).x();
        painter.setPen(theme().muted);
        painter.drawText(QRect(left, 0, x - left, 16), Qt::AlignCenter,
                         x - left > 70 ? toQt(counted(last - first, "case")) : QString::number(last - first));
        first = last;
        left = x;
        if (isEnd)
            break;
        painter.setPen(QPen(hasFocus() && cut == m_cut ? theme().accent : theme().text, 2));
        painter.drawLine(x, 2, x, int(plot().bottom()));
        painter.drawText(QRect(x - 40, height() - 16, 80, 16), Qt::AlignCenter,
                         toQt(formatNumber(m_cuts[cut], 6)));
    }
}

int CutHistogram::stepExponent() const
{
    return int(std::floor(std::log10((m_high - m_low) / 40)));
}

void CutHistogram::moveCut(double value)
{
    const double steps = std::round(std::clamp(value, m_low, m_high) / std::pow(10.0, stepExponent()));
    // Through its digits, so that 0.3 is named 0.3.
    value = parseNumber(fmt::format("{:.0f}e{}", steps + 0.0, stepExponent())).value_or(value);
    if (m_cuts.empty() || (m_cut > 0 && value <= m_cuts[m_cut - 1]) ||
        (m_cut + 1 < std::ssize(m_cuts) && value >= m_cuts[m_cut + 1]))
        return;
    m_cuts[m_cut] = value;
    update();
}

void CutHistogram::mousePressEvent(QMouseEvent *event)
{
    const double value = valueAt(event->position().x());
    m_cut = int(std::ranges::min_element(m_cuts, {}, [value](double cut) { return std::abs(cut - value); }) -
                m_cuts.begin());
    update();
}

void CutHistogram::mouseMoveEvent(QMouseEvent *event)
{
    m_moved = !m_cuts.empty();
    moveCut(valueAt(event->position().x()));
}

void CutHistogram::mouseReleaseEvent(QMouseEvent *)
{
    if (std::exchange(m_moved, false))
        emit cutsWanted(m_cuts);
}

void CutHistogram::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    const int count = int(m_cuts.size());
    if (count > 0 && (key == Qt::Key_Left || key == Qt::Key_Right)) {
        moveCut(m_cuts[m_cut] + (key == Qt::Key_Left ? -1 : 1) * std::pow(10.0, stepExponent()));
        emit cutsWanted(m_cuts);
    } else if (count > 0 && (key == Qt::Key_Up || key == Qt::Key_Down)) {
        m_cut = (m_cut + (key == Qt::Key_Up ? count - 1 : 1)) % count;
        update();
    } else {
        QWidget::keyPressEvent(event);
    }
}

} // namespace hunch
