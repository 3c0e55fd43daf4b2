#include "ui/pages/importance/live_preview.h"

#include "core/workflow/audit/auditing.h"
#include "core/workflow/compare/comparison_settings.h"
#include "ui/export/figure_card.h"
#include "ui/pages/verdict_banner.h"

#include <QHideEvent>
#include <QUndoStack>

namespace hunch {

namespace {

constexpr std::size_t keptPreviews = 12;
/// The largest sizes cost most, so on a wide table the curve grows from the left.
constexpr int leastPointsShown = 3;
constexpr const char *previewJob = "importance/preview";

Fingerprint importancesFingerprint(const Study &study)
{
    return Knowledge{KnowledgeSource(*study.project.knowledge.edited<Importances>())}.fingerprint();
}

/// Of all that the preview depends on besides the importances.
Fingerprint previewSetting(const Study &study, PreviewLearner which)
{
    Fingerprint print = Fingerprint(study.data->fingerprint)
                            .add(study.project.seed.value)
                            .add(study.schema().positive)
                            .add(measureOf(study.project)->name);
    const Result<LearnerChoice> learner = previewedLearner(study, which);
    return learner ? print.add(learner->fingerprint()).add(learner->title) : print;
}

} // namespace

LivePreview::LivePreview(Document &document, QWidget *parent)
    : QWidget(parent), m_document(document), m_verdict(new Banner), m_card(new FigureCard(document))
{
    // Room for four lines, so that the chart keeps still as the verdict changes.
    m_verdict->setMinimumHeight(4 * fontMetrics().lineSpacing() + 24);
    QVBoxLayout *column = makeColumn({m_verdict});
    column->addWidget(m_card, 1);
    m_switch = makeButton(
        {}, tr("Switch the curve between the project's own learner and IANN"),
        [this] {
            m_learner = m_learner == PreviewLearner::Own ? PreviewLearner::Iann : PreviewLearner::Own;
            refresh();
        },
        ButtonStyle::Link);
    m_card->header()->insertWidget(1, m_switch);
    setLayout(column);
}

void LivePreview::refresh()
{
    const Study &study = m_document.study();
    m_switch->setText(m_learner == PreviewLearner::Own ? tr("Show IANN") : tr("Show my learner"));
    const Fingerprint inputs = previewSetting(study, m_learner)
                                   .add(study.fingerprint())
                                   .add(auditAnalysis.inputs(study).value_or(Fingerprint()));
    // The steps of one drag are one step of the undo stack, and share what came before it.
    const bool newEdit =
        std::exchange(m_undoIndex, m_document.undoStack().index()) != m_document.undoStack().index();
    if (inputs == std::exchange(m_inputs, inputs))
        return;
    const bool edited =
        std::exchange(m_setting, previewSetting(study, m_learner)) == previewSetting(study, m_learner) &&
        m_study.project.knowledge.editedAuthor == study.project.knowledge.editedAuthor;
    if (!edited) {
        m_before.reset();
        m_scored.insert(importancesFingerprint(study));
        m_verdict->say(Tone::Neutral, tr("Trying your importances…"));
        m_card->setPlaceholder(tr("Learning curve, live"), tr("Training on a few cases at a time…"));
    } else if (newEdit && importancesFingerprint(m_study) != importancesFingerprint(study)) {
        m_before = m_study.project.knowledge.edited<Importances>();
    }
    m_study = study;
    // Were every step of a drag to cancel the run before it, no curve would show until the mouse rested.
    m_editWaits = edited && m_awaitingFirstCurve;
    if (!m_editWaits)
        start();
}

void LivePreview::hideEvent(QHideEvent *event)
{
    QWidget::hideEvent(event);
    // The cores belong to the page in sight. The next refresh goes on from the splits that are done.
    if (event->spontaneous() || !m_document.jobs().isRunning(previewJob))
        return;
    m_document.jobs().abandon(previewJob);
    m_inputs = {};
    m_awaitingFirstCurve = false;
}

void LivePreview::start()
{
    m_awaitingFirstCurve = true;
    m_editWaits = false;
    m_document.jobs().start(
        {previewJob}, this,
        [this, study = m_study, learner = m_learner, before = m_before, earlier = m_earlier](const Job &job) {
            const auto live = [&](const LearningCurves &curves) {
                if (curves.splitsDone >= std::min(leastPointsShown, int(curves.sizes.size())))
                    job.post([this, curves, study] { present(curves, study); });
            };
            return previewImportances(study, learner, before, job.task, {live, earlier});
        },
        [this, study = m_study](const Result<LearningCurves> &curves) {
            if (curves)
                return present(*curves, study);
            if (m_editWaits)
                return start();
            m_awaitingFirstCurve = false;
            m_verdict->clear();
            m_card->setPlaceholder(tr("Learning curve, live"), toQt(curves.error().message));
        });
}

void LivePreview::present(const LearningCurves &curves, const Study &study)
{
    FigureRecipe recipe{"importance-curve"};
    if (m_learner == PreviewLearner::Iann)
        recipe.arguments["learner"] = "iann";
    m_card->setFigure(importancePreviewFigure(curves, study), recipe);
    if (!std::exchange(m_awaitingFirstCurve, false) && !m_earlier.empty())
        m_earlier.pop_back();
    m_earlier.push_back(std::make_shared<LearningCurves>(curves));
    if (m_earlier.size() > keptPreviews)
        m_earlier.erase(m_earlier.begin());

    if (curves.isComplete()) {
        if (!m_editWaits)
            weigh(study, previewInWords(curves, study));
        if (m_scored.insert(importancesFingerprint(study)).second)
            m_document.results()->changeRecord([](Record &record) { ++record.previewsSeen; });
    } else {
        m_verdict->say(Tone::Neutral, tr("Trying your importances…"),
                       tr("The curves sharpen as more splits finish."));
    }
    if (m_editWaits)
        start();
}

void LivePreview::weigh(const Study &study, const std::string &preview)
{
    // Cross-validating after every edit would keep the cores busy, so only a stored answer is shown.
    if (const auto answer = storedAnswer(study, *m_document.results()))
        return sayKnowledgeAnswer(*m_verdict, *answer, preview);
    const QString pointer =
        hasKnowledgeToWeigh(study.project) ? tr(" The Audit page says whether your knowledge helps.") : "";
    m_verdict->say(Tone::Neutral, {}, toQt(preview) + pointer);
}

} // namespace hunch
