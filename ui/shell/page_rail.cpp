#include "ui/shell/page_rail.h"

#include "ui/pages/page.h"
#include "ui/theme/theme.h"

#include <QKeyEvent>
#include <QPainter>
#include <QSettings>

namespace hunch {
namespace {

/// The pages from here on are folded away.
int firstFoldedPage()
{
    const std::vector<PageEntry> &pages = pageEntries();
    return int(std::ranges::find(pages, pages.back().section, &PageEntry::section) - pages.begin());
}

QLabel *makeStepHeading(int step, const QString &section)
{
    QLabel *heading = makeLabel(QString("%1  %2").arg(step).arg(section.toUpper()), TextStyle::MutedLine);
    QFont font = uiFont(10, QFont::DemiBold);
    font.setLetterSpacing(QFont::AbsoluteSpacing, 0.5);
    heading->setFont(font);
    heading->setContentsMargins(10, 0, 0, 2);
    return heading;
}

/// It gives way on a low screen, as the items do.
QSpacerItem *makeStepGap()
{
    return new QSpacerItem(0, 14, QSizePolicy::Minimum, QSizePolicy::Maximum);
}

} // namespace

QKeySequence pageShortcut(int page)
{
    const int folded = firstFoldedPage();
    return {page < folded ? QString("Ctrl+%1").arg(page + 1) : QString("Alt+%1").arg(page - folded + 1)};
}

class PageRail::Item : public QAbstractButton
{
public:
    Item(const QString &id, const QString &title)
    {
        setText(title);
        setObjectName("rail/" + id);
        setFocusPolicy(Qt::TabFocus);
        setAttribute(Qt::WA_Hover);
        setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    }

    void setBadge(const QString &badge)
    {
        if (std::exchange(m_badge, badge) != badge)
            update();
    }

    QSize sizeHint() const override { return {100, 32}; }
    QSize minimumSizeHint() const override { return {100, 20}; }

protected:
    void keyPressEvent(QKeyEvent *event) override
    {
        if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
            click();
        else
            QAbstractButton::keyPressEvent(event);
    }

    void paintEvent(QPaintEvent *) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? theme().accent : Qt::transparent);
        painter.setBrush(isChecked() ? theme().selection : underMouse() ? theme().hairline : Qt::transparent);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
        const QRect inside = rect().adjusted(10, 0, -10, 0);
        painter.setFont(uiFont(13, isChecked() ? QFont::DemiBold : QFont::Normal));
        painter.setPen(isChecked() ? theme().accent : isCheckable() ? theme().text : theme().muted);
        painter.drawText(inside, Qt::AlignVCenter, text());
        painter.setFont(uiFont(11));
        painter.setPen(theme().muted);
        painter.drawText(inside, Qt::AlignVCenter | Qt::AlignRight, m_badge);
    }

private:
    QString m_badge;
};

PageRail::PageRail(const std::function<void(int)> &chosen, QWidget *parent)
    : QFrame(parent),
      m_fold(described(new Item("fold", tr("Look closer")), tr("Look closer"),
                       tr("Show or hide the pages that compare learners, audit your knowledge, and show "
                          "training and the prior")))
{
    setProperty("look", "rail");
    setFixedWidth(160);
    auto *column = new QVBoxLayout(this);
    column->setContentsMargins(8, 4, 8, 4);
    column->setSpacing(1);
    QString section;
    int step = 0;
    for (const PageEntry &entry : pageEntries()) {
        const int index = int(m_items.size());
        if (std::exchange(section, entry.section) != entry.section) {
            column->addItem(makeStepGap());
            if (index == firstFoldedPage())
                column->addWidget(m_fold);
            else
                column->addWidget(makeStepHeading(++step, section));
        }
        Item *item = m_items.emplace_back(described(
            new Item(entry.id, entry.title), tr("%1 page").arg(entry.title),
            QString("%1 (%2)").arg(entry.tip, pageShortcut(index).toString(QKeySequence::NativeText))));
        item->setCheckable(true);
        item->setAutoExclusive(true);
        column->addWidget(item);
        connect(item, &QAbstractButton::clicked, this, [chosen, index] { chosen(index); });
    }
    column->addStretch();
    setUnfolded(QSettings().value("look-closer").toBool());
    connect(m_fold, &QAbstractButton::clicked, this, [this] {
        const bool unfolded = m_items.back()->isHidden();
        setUnfolded(unfolded);
        QSettings().setValue("look-closer", unfolded);
    });
}

void PageRail::setUnfolded(bool unfolded)
{
    m_fold->setBadge(unfolded ? "−" : "+");
    for (int page = firstFoldedPage(); page < m_items.size(); ++page)
        m_items[page]->setVisible(unfolded);
}

void PageRail::setCurrent(int page)
{
    if (page >= firstFoldedPage())
        setUnfolded(true);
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
