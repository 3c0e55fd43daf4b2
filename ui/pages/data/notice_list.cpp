#include "ui/pages/data/notice_list.h"

#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include <map>

namespace hunch {

NoticeList::NoticeList(std::function<void(const Overruling &)> overrule, QWidget *parent)
    : QListWidget(parent), m_overrule(std::move(overrule))
{
    described(this, tr("Notices"), tr("What was guessed, merged or left out while reading"));
    setWordWrap(true);
    setTextElideMode(Qt::ElideNone);
    setResizeMode(QListView::Adjust);
    setLayoutMode(QListView::Batched);
    setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSpacing(2);
}

void NoticeList::setNotices(const Notices &notices, std::vector<Overruling> overrulings)
{
    const bool isShown = notices == m_notices && overrulings.size() == m_overrulings.size();
    m_overrulings = std::move(overrulings);
    if (isShown)
        return;
    m_notices = notices;
    std::multimap<std::string_view, std::size_t> byNotice;
    for (std::size_t i = 0; i < m_overrulings.size(); ++i)
        byNotice.emplace(m_overrulings[i].notice, i);
    clear();
    // Widgets are slow by the thousand, which a wide table may ask for. Later notices keep their option.
    int rowsLeft = 200;
    for (const std::string &notice : notices) {
        std::vector<std::size_t> own;
        for (auto [entry, end] = byNotice.equal_range(notice); entry != end; ++entry)
            own.push_back(entry->second);
        auto *item = new QListWidgetItem(this);
        if (own.empty() || rowsLeft-- <= 0) {
            item->setText(toQt(notice));
            continue;
        }
        item->setData(Qt::AccessibleTextRole, withoutOptionHints(notice));
        setItemWidget(item, makeNoticeRow(withoutOptionHints(notice), own));
    }
    fitRows();
}

void NoticeList::resizeEvent(QResizeEvent *event)
{
    QListWidget::resizeEvent(event);
    fitRows();
}

QWidget *NoticeList::makeNoticeRow(const QString &text, const std::vector<std::size_t> &overrulings)
{
    auto *row = new QWidget;
    auto *layout = new QHBoxLayout(row);
    layout->setContentsMargins(3, 0, 3, 0);
    QLabel *label = makeLabel(text);
    label->setWordWrap(true);
    layout->addWidget(label, 1);
    for (const std::size_t index : overrulings) {
        // A copy, since overruling may replace the list.
        const auto press = [this, index] {
            if (index < m_overrulings.size())
                m_overrule(Overruling(m_overrulings[index]));
        };
        QPushButton *button = makeButton(toQt(m_overrulings[index].action).replace('&', "&&"),
                                         tr("Read the table again, in this way"), press);
        button->setAutoDefault(false);
        layout->addWidget(button);
    }
    return row;
}

void NoticeList::fitRows()
{
    const int width = viewport()->width() - 2 * spacing();
    for (int i = 0; i < count(); ++i) {
        if (const QWidget *row = itemWidget(item(i)))
            item(i)->setSizeHint({width, row->heightForWidth(width) + 6});
    }
}

} // namespace hunch
