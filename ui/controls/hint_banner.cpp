#include "ui/controls/hint_banner.h"

#include <QEvent>

namespace hunch {

HintWatcher::HintWatcher(Document &document, QWidget *owner)
    : QObject(owner),
      m_document(document),
      m_owner(owner),
      m_hints(document, hintAnalysis, {}, [this] { update(); })
{
    owner->installEventFilter(this);
    connect(&document, &Document::changed, this, [this] {
        if (m_owner->isVisible())
            update();
    });
}

bool HintWatcher::eventFilter(QObject *watched, QEvent *event)
{
    if (event->type() == QEvent::Show)
        update();
    return QObject::eventFilter(watched, event);
}

void HintWatcher::update()
{
    if (m_owner->isVisible())
        m_hints.follow();
    m_isCurrent = !m_hints.isRunning();
    if (const auto shown = m_hints.shown(); m_isCurrent)
        m_known = shown.outOfDate ? nullptr : shown.result;
    emit changed();
}

void HintWatcher::accept(const Disagreement &hint)
{
    const auto change = [all = m_known, key = hint.key](Project project) {
        return withHintAccepted(std::move(project), *all, key);
    };
    if (m_known && m_document.edit(tr("accept suggestion"), change))
        m_document.say(
            tr("Marked as taken from the cases: the final model uses it, comparisons use what you stated."));
}

void HintWatcher::dismiss(const Disagreement &hint)
{
    m_document.edit(tr("dismiss suggestion"),
                    [key = hint.key](Project project) { return withHintDismissed(std::move(project), key); });
}

HintBanner::HintBanner(Document &document, QWidget *page, std::string editor)
    : m_document(document),
      m_editor(std::move(editor)),
      m_watcher(new HintWatcher(document, page)),
      m_accept(makeButton(tr("Accept"), tr("Take the suggestion"), [this] { m_watcher->accept(*m_shown); })),
      m_more(makeButton(
          tr("All"), tr("See every disagreement on the Audit page"), [this] { m_document.lead("audit"); },
          ButtonStyle::Link))
{
    actionRow()->addWidget(makeButton(
        tr("Show"), tr("Go to what it is about"),
        [this] { m_document.lead(toQt(m_editor), toQt(m_shown->item)); }, ButtonStyle::Link));
    actionRow()->addWidget(m_accept);
    actionRow()->addWidget(makeButton(tr("Dismiss"), tr("Keep what you stated, and hide this hint"),
                                      [this] { m_watcher->dismiss(*m_shown); }));
    actionRow()->addWidget(m_more);
    connect(m_watcher, &HintWatcher::changed, this, [this] { showStrongest(); });
    clear();
}

void HintBanner::showStrongest()
{
    const DisagreementsPointer &all = m_watcher->disagreements();
    const std::vector<Disagreement> hints =
        all ? openHints(*all, m_document.project(), m_editor) : std::vector<Disagreement>();
    if (hints.empty()) {
        clear();
        return;
    }
    m_shown = hints.front();
    say(Tone::Warning, toQt(m_shown->claim), toQt(m_shown->evidence));
    m_accept->setEnabled(m_watcher->isCurrent());
    m_accept->setToolTip(asTyped(toQt(m_shown->remedy)));
    m_more->setText(tr("%1 more").arg(hints.size() - 1));
    m_more->setVisible(hints.size() > 1);
}

} // namespace hunch
