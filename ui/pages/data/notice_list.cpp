#include "ui/pages/data/notice_list.h"

#include "core/table/written_values.h"
#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"

#include <map>

namespace hunch {

NoticeList::NoticeList(std::function<void(const Overruling &)> overrule,
                       std::function<void(const StrayMerge &)> merge)
    : m_overrule(std::move(overrule)), m_merge(std::move(merge))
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

void NoticeList::setNotices(const Notices &notices, const std::vector<Overruling> &overrulings,
                            const std::vector<StrayMerge> &merges)
{
    const bool isShown = notices == m_notices && overrulings.size() + merges.size() == m_offers.size();
    m_offers.clear();
    for (const StrayMerge &merge : merges)
        m_offers.push_back({merge.notice, tr("It is %1").arg(toQt(quotedCell(merge.into))),
                            tr("Merge it into that class"), std::bind_front(m_merge, merge)});
    for (const Overruling &overruling : overrulings)
        m_offers.push_back({overruling.notice, toQt(overruling.action),
                            tr("Read the table again, in this way"),
                            std::bind_front(m_overrule, overruling)});
    if (isShown)
        return;
    m_notices = notices;
    std::multimap<std::string_view, std::size_t> byNotice;
    for (std::size_t i = 0; i < m_offers.size(); ++i)
        byNotice.emplace(m_offers[i].notice, i);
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

QWidget *NoticeList::makeNoticeRow(const QString &text, const std::vector<std::size_t> &offers)
{
    auto *row = new QWidget;
    auto *layout = new QHBoxLayout(row);
    layout->setContentsMargins(3, 0, 3, 0);
    layout->addWidget(makeLabel(text), 1);
    for (const std::size_t index : offers) {
        // A copy, since taking it may replace the list.
        const auto press = [this, index] {
            if (index < m_offers.size())
                std::function(m_offers[index].take)();
        };
        layout->addWidget(makeButton(m_offers[index].text, m_offers[index].tip, press));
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
