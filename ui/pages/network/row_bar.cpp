#include "ui/pages/network/row_bar.h"

#include "core/bayesnet/editing/statements.h"
#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>

#include <numeric>

namespace hunch {

RowBar::RowBar(QWidget *parent) : QWidget(parent)
{
    described(this, tr("Probabilities of the row"),
              tr("Drag a divider to change the chosen rows. With the keyboard, Left and Right move a "
                 "divider, and Up "
                 "and Down choose another."));
    setFocusPolicy(Qt::StrongFocus);
    setFixedHeight(28);
    setCursor(Qt::SplitHCursor);
}

void RowBar::setRow(TableRow row, std::vector<std::string> states)
{
    m_row = std::move(row);
    m_states = std::move(states);
    m_divider = std::clamp(m_divider, 0, std::max(dividerCount() - 1, 0));
    update();
}

QPoint RowBar::pixelOf(double place) const
{
    return {qRound(track().left() + place * track().width()), height() / 2};
}

double RowBar::dividerAfter(int state) const
{
    return std::reduce(m_row.probabilities.begin(), m_row.probabilities.begin() + state + 1);
}

void RowBar::paintEvent(QPaintEvent *)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(uiFont(11, QFont::Medium));
    QRectF part = track();
    for (int state = 0; state < std::ssize(m_states); ++state) {
        part.setWidth(track().width() * m_row.probabilities[state]);
        QColor fill = theme().hue(hueAt(state));
        painter.fillRect(QRectF(part.left(), part.bottom() - 3, part.width(), 3), fill);
        fill.setAlphaF(m_row.filled ? 0.26F : 0.1F);
        painter.fillRect(part, fill);
        painter.setPen(theme().text);
        const QString percent = toQt(plainPercent(m_row.probabilities[state]));
        for (const QString &text : {toQt(m_states[state]) + ": " + percent, percent}) {
            if (painter.fontMetrics().horizontalAdvance(text) + 12 < part.width()) {
                painter.drawText(part.adjusted(0, 0, 0, -2), Qt::AlignCenter, text);
                break;
            }
        }
        part.moveLeft(part.right());
    }
    double place = 0;
    for (int state = 0; state < dividerCount(); ++state) {
        place += m_row.probabilities[state];
        painter.setPen(QPen(theme().muted, 1));
        painter.setBrush(hasFocus() && state == m_divider ? theme().accent : theme().card);
        painter.drawRoundedRect(QRectF(pixelOf(place).x() - 3.5, 0.5, 7, height() - 1), 3, 3);
    }
}

void RowBar::moveDivider(double place)
{
    if (dividerCount() > 0)
        emit rowWanted(withDividerAt(m_row, m_divider, std::round(place * 100) / 100));
}

void RowBar::mousePressEvent(QMouseEvent *event)
{
    const double place = placeOf(event->position().x());
    // Of dividers that lie on each other, the one that is free to move towards the pointer.
    m_divider = 0;
    for (int state = 1; state < dividerCount(); ++state) {
        const double gain = std::abs(dividerAfter(m_divider) - place) - std::abs(dividerAfter(state) - place);
        if (gain > 0 || (gain == 0 && place > dividerAfter(state)))
            m_divider = state;
    }
    update();
}

void RowBar::mouseMoveEvent(QMouseEvent *event)
{
    if (event->buttons() & Qt::LeftButton)
        moveDivider(placeOf(event->position().x()));
}

void RowBar::mouseReleaseEvent(QMouseEvent *)
{
    emit released();
}

void RowBar::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    if (dividerCount() > 0 && (key == Qt::Key_Left || key == Qt::Key_Right)) {
        moveDivider(dividerAfter(m_divider) + (key == Qt::Key_Left ? -0.01 : 0.01));
    } else if (dividerCount() > 0 && (key == Qt::Key_Up || key == Qt::Key_Down)) {
        m_divider = (m_divider + (key == Qt::Key_Up ? dividerCount() - 1 : 1)) % dividerCount();
        update();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void RowBar::focusOutEvent(QFocusEvent *event)
{
    QWidget::focusOutEvent(event);
    emit released();
}

} // namespace hunch
