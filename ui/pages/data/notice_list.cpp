#include "ui/pages/data/notice_list.h"

#include "ui/controls/widgets.h"
#include "ui/document/qt_text.h"

namespace hunch {

NoticeList::NoticeList(QWidget *parent) : QListWidget(parent)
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

void NoticeList::setNotices(const Notices &notices)
{
    if (notices == m_notices)
        return;
    m_notices = notices;
    QStringList lines;
    for (const std::string &notice : notices)
        lines.append(toQt(notice));
    clear();
    addItems(lines);
}

} // namespace hunch
