#include "ui/pages/audit/hint_list.h"

#include "core/workflow/audit/audit_views.h"
#include "core/workflow/estimate_cells.h"
#include "ui/document/document.h"
#include "ui/pages/author_picker.h"
#include "ui/theme/theme.h"

#include <QMenu>
#include <QScrollArea>

namespace hunch {

namespace {

/// The rest come up as these are dealt with.
constexpr std::size_t mostListedHints = 25;

} // namespace

HintListCard::HintListCard(Document &document, QWidget *page)
    : Card(tr("Where the cases disagree")),
      m_document(document),
      m_watcher(new HintWatcher(document, page)),
      m_entries(makeColumn()),
      m_tests(makeLabel({}, TextStyle::Muted))
{
    QVBoxLayout *column = makeColumn();
    column->setContentsMargins(0, 0, spacing::tight, 0);
    column->addLayout(m_entries);
    column->addStretch();
    QWidget *list = widgetWith(column);
    m_entries->setSpacing(spacing::page);
    auto *scroller = described(new QScrollArea, tr("Disagreements"),
                               tr("What you stated that the cases contradict, strongest first"));
    scroller->setWidget(list);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->viewport()->setAutoFillBackground(false);
    list->setAutoFillBackground(false);
    header()->addWidget(makeMenuButton(
        tr("More"), tr("Other things to do with this list"), [this](QMenu &menu) { fillMenu(menu); },
        ButtonStyle::Link));
    body()->addWidget(scroller, 1);
    body()->addWidget(m_tests);
    connect(m_watcher, &HintWatcher::changed, this, [this] { showHints(); });
}

void HintListCard::showHints()
{
    while (const QLayoutItem *item = m_entries->takeAt(0)) {
        // One of its buttons may be why the list changes.
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
    const DisagreementsPointer &all = m_watcher->disagreements();
    if (!all) {
        m_tests->setText(m_watcher->isCurrent() ? QString()
                                                : tr("Testing what you stated against the cases…"));
        return;
    }
    const std::vector<Disagreement> hints = openHints(*all, m_document.project());
    for (std::size_t i = 0; i < std::min(hints.size(), mostListedHints); ++i)
        m_entries->addWidget(makeEntry(hints[i]));
    if (hints.size() > mostListedHints)
        m_entries->addWidget(
            makeLabel(tr("And %1 weaker ones.").arg(hints.size() - mostListedHints), TextStyle::Muted));
    if (all->found.empty() && all->testCount > 0)
        m_entries->addWidget(makeLabel(tr("The cases contradict nothing that you have stated. With few "
                                          "cases, only large mistakes can show.")));
    const std::size_t dismissed = all->found.size() - hints.size();
    m_tests->setText(toQt(disagreementTestsInWords(*all)) +
                     (dismissed ? tr(" %1 dismissed.").arg(dismissed) : QString()));
}

QWidget *HintListCard::makeEntry(const Disagreement &hint)
{
    QLabel *claim = makeLabel(toQt(hint.claim));
    claim->setFont(uiFont(13, QFont::DemiBold));
    QLabel *evidence =
        makeLabel(toQt(hint.evidence + " (" + pValueInWords(hint.adjustedPValue) + ")"), TextStyle::Muted);
    QLabel *remedy = makeLabel(toQt(hint.remedy));
    QPushButton *accept =
        makeButton(tr("Accept"), tr("Make this change, marked as taken from the cases. Undo takes it back."),
                   [this, hint] { m_watcher->accept(hint); });
    accept->setEnabled(m_watcher->isCurrent());
    QHBoxLayout *actions = makeRow({remedy, accept,
                                    makeButton(
                                        tr("Dismiss"), tr("Keep what you stated, and hide this hint"),
                                        [this, hint] { m_watcher->dismiss(hint); }, ButtonStyle::Link),
                                    makeButton(
                                        tr("Show"), tr("Go to where it is stated"),
                                        [this, hint] {
                                            // The switch may replace this button.
                                            Document &document = m_document;
                                            const QString editor = toQt(editorOf(hint.kind));
                                            const QString item = toQt(hint.item);
                                            switchAuthor(document, std::string(hint.author));
                                            document.lead(editor, item);
                                        },
                                        ButtonStyle::Link)});
    actions->setStretch(0, 1);
    actions->setSpacing(spacing::tight);
    QVBoxLayout *column = makeColumn({claim, evidence});
    column->setSpacing(spacing::tight / 2);
    column->addLayout(actions);
    return widgetWith(column);
}

void HintListCard::fillMenu(QMenu &menu)
{
    QAction *restore = menu.addAction(tr("Show dismissed hints again"), this, [this] {
        m_document.edit(tr("restore hints"), [](Project project) {
            project.dismissedHints.clear();
            return project;
        });
    });
    restore->setEnabled(!m_document.project().dismissedHints.empty());
}

} // namespace hunch
