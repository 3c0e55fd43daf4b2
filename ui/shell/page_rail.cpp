#include "ui/shell/page_rail.h"

#include "ui/pages/page.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace hunch {

class PageRail::Item : public QAbstractButton
{
public:
    Item(const PageEntry &entry, int index)
    {
        setText(entry.title);
        setObjectName("rail/" + entry.id);
        described(this, tr("%1 page").arg(entry.title),
                  tr("%1 (Ctrl+%2)").arg(entry.tip).arg((index + 1) % 10));
        setCheckable(true);
        setAutoExclusive(true);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setFixedHeight(33);
    }

    void setBadge(const QString &badge)
    {
        if (std::exchange(m_badge, badge) != badge)
            update();
    }

protected:
    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? theme().accent : Qt::transparent);
        painter.setBrush(isChecked() ? theme().selection : underMouse() ? theme().hairline : Qt::transparent);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
        const QRect inside = rect().adjusted(10, 0, -10, 0);
        painter.setFont(uiFont(13, isChecked() ? QFont::DemiBold : QFont::Normal));
        painter.setPen(isChecked() ? theme().accent : theme().text);
        painter.drawText(inside, Qt::AlignVCenter, text());
        painter.setFont(uiFont(11));
        painter.setPen(theme().muted);
        painter.drawText(inside, Qt::AlignVCenter | Qt::AlignRight, m_badge);
    }

private:
    QString m_badge;
};

PageRail::PageRail(const std::function<void(int)> &chosen, QWidget *parent) : QFrame(parent)
{
    setProperty("look", "rail");
    setFixedWidth(176);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(8, 6, 8, 8);
    column->setSpacing(1);
    QString section;
    for (const PageEntry &entry : pageEntries()) {
        if (std::exchange(section, entry.section) != entry.section) {
            QLabel *heading = makeLabel(section.toUpper(), TextStyle::Muted);
            QFont font = uiFont(10, QFont::DemiBold);
            font.setLetterSpacing(QFont::AbsoluteSpacing, 0.5);
            heading->setFont(font);
            heading->setContentsMargins(10, 15, 0, 3);
            column->addWidget(heading);
        }
        const int index = int(m_items.size());
        m_items.append(new Item(entry, index));
        column->addWidget(m_items.back());
        connect(m_items.back(), &QAbstractButton::clicked, this, [chosen, index] { chosen(index); });
    }
    column->addStretch();
}

void PageRail::setCurrent(int page)
{
    m_items.at(page)->setChecked(true);
}

void PageRail::showBadges(const Study &study)
{
    for (int i = 0; i < m_items.size(); ++i) {
        if (const auto &badge = pageEntries()[i].badge)
            m_items[i]->setBadge(badge(study));
    }
}

} // namespace hunch
