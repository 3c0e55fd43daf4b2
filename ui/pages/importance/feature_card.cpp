#include "ui/pages/importance/feature_card.h"

#include "core/base/text.h"
#include "ui/controls/dialogs.h"

namespace hunch {

FeatureCard::FeatureCard(Document &document, ImportanceRows &rows)
    : m_document(document),
      m_rows(rows),
      m_watcher(new HintWatcher(document, this)),
      m_text(makeLabel()),
      m_accept(makeButton(tr("Accept"), tr("Take the suggestion, marked as coming from the cases"),
                          [this] { m_watcher->accept(Disagreement(*m_hint)); })),
      m_dismiss(makeButton(tr("Keep mine"), tr("Keep what you stated, and hide this hint"),
                           [this] { m_watcher->dismiss(Disagreement(*m_hint)); })),
      m_next(makeButton(
          tr("Hints"), tr("Go to the next feature on which the cases disagree with you"),
          [this] { showNextHint(); }, ButtonStyle::Link)),
      m_note(makeButton(tr("Add a note…"), tr("Say why, for your colleagues and the report"),
                        [this] { askForNote(); })),
      m_effect(makeButton({}, tr("Say how much it changes the outcome, or give each value a direction (E)"),
                          [this] { m_rows.askForEffects(*m_row); }))
{
    // Three lines whatever it says, so that the chart above keeps still.
    m_text->setFixedHeight(3 * m_text->fontMetrics().lineSpacing() + 2);
    m_text->setAlignment(Qt::AlignTop);
    body()->addWidget(m_text);
    QHBoxLayout *buttons = makeRow({m_accept, m_dismiss, m_effect, m_note});
    buttons->addStretch();
    body()->addLayout(buttons);
    header()->addWidget(m_next);
    connect(m_watcher, &HintWatcher::changed, this, &FeatureCard::present);
}

void FeatureCard::setRow(std::optional<int> row)
{
    m_row = row;
    present();
}

QString FeatureCard::statedInWords(int row) const
{
    const Importance &importance = m_rows.importance(row);
    QStringList sentences;
    if (!m_rows.feature(row))
        sentences << tr(
            "No input has this name now. Its importance is kept in case it returns; Delete forgets it.");
    else if (importance.value == 0)
        sentences << tr("Learners that use your knowledge leave it out.");
    else if (importance.source == ImportanceSource::Effect)
        sentences << tr("Its effect makes it count as %1.").arg(toQt(importanceWord(importance.value)));
    else if (importance.source == ImportanceSource::Default)
        sentences << tr("You have not said how much it matters, so it counts as Low.");
    else if (importance.isFromCases())
        sentences << tr("Taken from the cases, so previews and comparisons use what you had stated before.");
    else
        sentences << tr("%1 importance (source: %2).")
                         .arg(toQt(importanceWord(importance.value)), toQt(importance.sourceText()));
    if ((importance.direction != Direction::Unknown || !importance.effects.empty()) && m_rows.feature(row))
        sentences.insert(importance.effects.empty() ? sentences.size() : 0, m_rows.directionInWords(row));
    if (!importance.note.empty())
        sentences << tr("Note: %1").arg(toQt(importance.note));
    return sentences.join(' ');
}

void FeatureCard::findHints()
{
    const DisagreementsPointer &all = m_watcher->disagreements();
    m_hints = all ? openHints(*all, m_document.project(), "importance") : std::vector<Disagreement>();
    const auto own =
        m_row ? std::ranges::find(m_hints, m_rows.name(*m_row), &Disagreement::item) : m_hints.end();
    m_hint = own == m_hints.end() ? std::nullopt : std::optional(*own);
}

void FeatureCard::showNextHint()
{
    const auto after =
        m_hint ? std::ranges::find(m_hints, m_hint->key, &Disagreement::key) - m_hints.begin() : 0;
    for (std::size_t step = 0; step < m_hints.size(); ++step) {
        const auto row = m_rows.rowOf(m_hints[(after + step) % m_hints.size()].item);
        if (row && row != m_row) {
            emit rowWanted(*row);
            return;
        }
    }
}

void FeatureCard::present()
{
    findHints();
    const Feature *bound = m_row ? m_rows.feature(*m_row) : nullptr;
    setTitle(m_row ? toQt(bound ? nameAndTitleOf(*bound) : m_rows.name(*m_row))
                   : tr("Drag a slider, or choose a feature"));
    if (m_hint) {
        m_text->setText(toQt(m_hint->claim + " " + m_hint->evidence));
        m_accept->setText(withoutMnemonic(toQt(m_hint->remedy)));
    } else {
        m_text->setText(m_row ? statedInWords(*m_row)
                              : tr("By keyboard: Left and Right move the selected sliders, I, L, M and H set "
                                   "the four words, and + or - the direction."));
    }
    m_accept->setVisible(m_hint.has_value());
    m_accept->setEnabled(m_watcher->isCurrent());
    m_dismiss->setVisible(m_hint.has_value());
    const long others = std::ssize(m_hints) - m_hint.has_value();
    m_next->setText(toQt(counted(others, m_hint ? "more hint" : "hint")));
    m_next->setVisible(others > 0);
    m_text->setToolTip(asTyped(m_text->text()));
    // A hint's two buttons need the room.
    m_note->setVisible(!m_hint);
    m_effect->setEnabled(bound);
    m_effect->setText(bound && !m_rows.importance(*m_row).effects.empty() ? tr("Edit the effect…")
                                                                          : tr("Add an effect…"));
    m_note->setEnabled(m_row.has_value());
    m_note->setText(m_row && !m_rows.importance(*m_row).note.empty() ? tr("Edit the note…")
                                                                     : tr("Add a note…"));
}

void FeatureCard::askForNote()
{
    if (!m_row)
        return;
    const std::string name = m_rows.name(*m_row);
    askText(this, tr("Note"), tr("Why does %1 matter as much as it does?").arg(toQt(name)),
            toQt(m_rows.importance(*m_row).note), [this, name](const QString &note) {
                if (const auto row = m_rows.rowOf(name))
                    m_rows.change(tr("edit note"), std::array{*row}, [&](Importance &importance, int) {
                        importance.note = note.trimmed().toStdString();
                    });
            });
}

} // namespace hunch
