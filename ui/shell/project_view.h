#pragma once

#include <QWidget>

class QStackedLayout;

namespace hunch {

class Document;
class Page;
class PageRail;

/// An open project: the rail and its pages. It must not outlive the document.
class ProjectView : public QWidget
{
public:
    explicit ProjectView(Document &document, QWidget *parent = nullptr);

    void showPage(const QString &id, const QString &item = {});
    /// Null until a page has been shown.
    Page *currentPage() const;

private:
    Document &m_document;
    PageRail *m_rail;
    QStackedLayout *m_stack;
    QList<Page *> m_pages;
};

} // namespace hunch
