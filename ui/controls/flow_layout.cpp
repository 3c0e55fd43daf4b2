#include "ui/controls/flow_layout.h"

#include "ui/theme/theme.h"

namespace hunch {

FlowLayout::FlowLayout(QWidget *parent) : QLayout(parent)
{
    setContentsMargins({});
    setSpacing(spacing::tight);
}

FlowLayout::~FlowLayout()
{
    qDeleteAll(m_items);
}

QLayoutItem *FlowLayout::takeAt(int index)
{
    return index >= 0 && index < m_items.size() ? m_items.takeAt(index) : nullptr;
}

QSize FlowLayout::sizeHint() const
{
    QSize line(0, 0);
    for (const QLayoutItem *item : m_items) {
        if (!item->isEmpty())
            line = {line.width() + item->sizeHint().width() + spacing(),
                    std::max(line.height(), item->sizeHint().height())};
    }
    return line;
}

QSize FlowLayout::minimumSize() const
{
    QSize widest(0, 0);
    for (const QLayoutItem *item : m_items)
        widest = widest.expandedTo(item->minimumSize());
    return widest;
}

void FlowLayout::setGeometry(const QRect &rect)
{
    QLayout::setGeometry(rect);
    arrange(rect, true);
}

int FlowLayout::arrange(const QRect &area, bool place) const
{
    const int lineHeight = sizeHint().height();
    QPoint next(0, 0);
    for (QLayoutItem *item : m_items) {
        if (item->isEmpty())
            continue;
        const QSize size = item->sizeHint().boundedTo({area.width(), lineHeight});
        if (next.x() > 0 && next.x() + size.width() > area.width())
            next = {0, next.y() + lineHeight + spacing()};
        if (place)
            item->setGeometry({area.topLeft() + next + QPoint(0, (lineHeight - size.height()) / 2), size});
        next.rx() += size.width() + spacing();
    }
    return next.y() + lineHeight;
}

} // namespace hunch
