#include "ui/shell/project_view.h"

#include "ui/pages/page.h"
#include "ui/shell/page_rail.h"

#include <QApplication>
#include <QScrollArea>
#include <QStackedLayout>

namespace hunch {
namespace {

/// So that no page makes the window larger than a small screen.
/// The area has its parent from the start, since a new one would have Qt style the whole page again.
QWidget *inScrollArea(Page *page, QWidget *parent)
{
    auto *area = new QScrollArea(parent);
    area->setObjectName("page area");
    page->setProperty("look", "clear");
    area->setWidget(page);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

} // namespace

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
    // Such a project is about those pages.
    if (!document.project().experiments.empty() || !document.results()->record().summaries.empty())
        m_rail->setUnfolded(true);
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
        m_stack->addWidget(inScrollArea(m_pages[index], this));
    }
    if (currentPage() != m_pages[index])
        m_document.say({});
    m_document.endMerge();
    // Tab then starts from the top of the page.
    if (!m_pages[index]->focusWidget() && !m_rail->isAncestorOf(QApplication::focusWidget()))
        m_pages[index]->setFocus();
    m_stack->setCurrentWidget(m_pages[index]->parentWidget()->parentWidget());
    m_rail->setCurrent(index);
    if (!item.isEmpty())
        m_pages[index]->reveal(item);
}

Page *ProjectView::currentPage() const
{
    const auto *area = static_cast<QScrollArea *>(m_stack->currentWidget());
    return area ? static_cast<Page *>(area->widget()) : nullptr;
}

} // namespace hunch
