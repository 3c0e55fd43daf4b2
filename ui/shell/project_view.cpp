#include "ui/shell/project_view.h"

#include "ui/pages/page.h"
#include "ui/shell/page_rail.h"

#include <QStackedLayout>

namespace hunch {

ProjectView::ProjectView(Document &document, QWidget *parent)
    : QWidget(parent),
      m_document(document),
      m_rail(new PageRail([this](int page) { showPage(pageEntries()[page].id); })),
      m_stack(new QStackedLayout),
      m_pages(qsizetype(pageEntries().size()))
{
    QHBoxLayout *row = makeRow({m_rail});
    row->setSpacing(0);
    row->addLayout(m_stack, 1);
    setLayout(row);
    m_rail->showBadges(document.study());
    connect(&document, &Document::changed, this, [this] { m_rail->showBadges(m_document.study()); });
    connect(&document, &Document::pageWanted, this, &ProjectView::showPage);
}

void ProjectView::showPage(const QString &id, const QString &item)
{
    const auto entry = std::ranges::find(pageEntries(), id, &PageEntry::id);
    if (entry == pageEntries().end())
        return;
    const int index = int(entry - pageEntries().begin());
    if (!m_pages[index]) {
        m_pages[index] = entry->make(m_document);
        m_stack->addWidget(m_pages[index]);
    }
    if (m_stack->currentWidget() != m_pages[index])
        m_document.say({});
    m_document.endMerge();
    m_stack->setCurrentWidget(m_pages[index]);
    m_rail->setCurrent(index);
    if (!item.isEmpty())
        m_pages[index]->reveal(item);
}

Page *ProjectView::currentPage() const
{
    return static_cast<Page *>(m_stack->currentWidget());
}

} // namespace hunch
