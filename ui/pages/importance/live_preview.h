#pragma once

#include "core/workflow/knowledge/importance_preview.h"
#include "ui/controls/widgets.h"
#include "ui/document/document.h"

#include <set>

namespace hunch {

class FigureCard;

/// The verdict and the learning curves, which follow each edit of the importances and sharpen as splits
/// finish.
class LivePreview : public QWidget
{
public:
    explicit LivePreview(Document &document, QWidget *parent = nullptr);

    void refresh();

protected:
    void hideEvent(QHideEvent *event) override;

private:
    void start();
    void present(const LearningCurves &curves, const Study &study);
    /// The answer for all the knowledge and cases, and then `preview`.
    void weigh(const Study &study, const std::string &preview);

    Document &m_document;
    Banner *m_verdict;
    FigureCard *m_card;
    QPushButton *m_switch = nullptr;
    /// What the curves are being made for.
    PreviewLearner m_learner = PreviewLearner::Own;
    Fingerprint m_setting;
    Study m_study;
    Fingerprint m_inputs;
    std::shared_ptr<const Importances> m_before;
    int m_undoIndex = -1;
    /// The run under way has shown nothing yet, and whether an edit is waiting for that.
    bool m_awaitingFirstCurve = false;
    bool m_editWaits = false;
    /// Newest last, so that the plain curve and those of an undo cost nothing.
    std::vector<std::shared_ptr<const LearningCurves>> m_earlier;
    std::set<Fingerprint> m_scored;
};

} // namespace hunch
