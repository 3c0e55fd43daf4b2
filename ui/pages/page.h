#pragma once

#include "ui/controls/widgets.h"
#include "ui/document/analysis_watcher.h"

class QStackedLayout;

namespace hunch {

/// A page asks one question, has a toolbar, and shows the document. It is built on its first visit.
class Page : public QWidget
{
public:
    Page(Document &document, const QString &question, const QString &hint = {});

    /// Shows an item that another page led to, such as a feature or a node.
    virtual void reveal(const QString & /*item*/) {}
    /// Presses the page's primary button, for the Run menu.
    void runPrimary();

protected:
    Document &document() const { return m_document; }
    /// Wraps when narrow.
    QLayout *toolbar() const { return m_toolbar; }
    QVBoxLayout *body() const { return m_body; }

    /// Brings the page in line with the document. Called when it is shown, and after each change while it is
    /// visible, so a hidden page costs nothing.
    virtual void refresh() = 0;

    /// Calls refresh() if the page is visible.
    std::function<void()> refresher();

    /// Hides the toolbar and body and says what to do next, until showContent().
    void showEmpty(const QString &heading, const QString &advice, const QString &action = {},
                   std::function<void()> pressed = {});
    void showContent();
    /// showContent() and true if the project has cases; otherwise it says why not and leads to the Data page.
    bool showIfCases();

    void showEvent(QShowEvent *event) override;

private:
    Document &m_document;
    QLayout *m_toolbar;
    QVBoxLayout *m_body;
    QStackedLayout *m_stack;
    EmptyState *m_empty;
};

/// One line of the page rail.
struct PageEntry {
    QString id;
    QString title;
    /// A step of the rail, such as "Cases". The pages of the last section are folded away until asked for.
    QString section;
    /// What the page is for, as a tooltip.
    QString tip;
    std::function<Page *(Document &)> make;
    /// Optional, and quick: "349", "7 set".
    std::function<QString(const Study &)> badge;
};

/// In the order of the rail.
const std::vector<PageEntry> &pageEntries();

} // namespace hunch
