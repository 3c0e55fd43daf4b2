#pragma once

#include "core/workflow/audit/hints.h"
#include "ui/controls/widgets.h"
#include "ui/document/analysis_watcher.h"

namespace hunch {

/// Keeps the disagreements between knowledge and cases current while its owner is visible.
class HintWatcher : public QObject
{
    Q_OBJECT

public:
    HintWatcher(Document &document, QWidget *owner);

    /// The newest that are known; null before the first, and without cases.
    const DisagreementsPointer &disagreements() const { return m_known; }
    /// False between an edit and the new result.
    bool isCurrent() const { return m_isCurrent; }

    /// One undoable edit each.
    void accept(const Disagreement &hint);
    void dismiss(const Disagreement &hint);

signals:
    void changed();

protected:
    bool eventFilter(QObject *watched, QEvent *event) override;

private:
    void update();

    Document &m_document;
    QWidget *m_owner;
    AnalysisWatcher<NoOptions, Disagreements> m_hints;
    DisagreementsPointer m_known;
    bool m_isCurrent = false;
};

/// The strongest disagreement about one page's knowledge, with buttons to show, accept or dismiss it. It
/// looks after itself, and is hidden while there is none.
class HintBanner : public Banner
{
public:
    /// `editor` is the page's id.
    HintBanner(Document &document, QWidget *page, std::string editor);

private:
    void showStrongest();

    Document &m_document;
    std::string m_editor;
    HintWatcher *m_watcher;
    std::optional<Disagreement> m_shown;
    QPushButton *m_accept;
    QPushButton *m_more;
};

} // namespace hunch
