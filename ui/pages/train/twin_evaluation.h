#pragma once

#include "core/workflow/compare/comparing.h"
#include "core/workflow/curve/learning_curves.h"
#include "ui/document/analysis_watcher.h"

#include <QWidget>

namespace hunch {

class Banner;
class FigureCard;
class TableCard;

/// Cross-validation and learning curves of the project's learner and its twin. They are kept apart from the
/// Compare page's, which are of other learners.
class TwinEvaluation : public QWidget
{
public:
    explicit TwinEvaluation(Document &document, QWidget *parent = nullptr);

    void run();
    void refresh();
    bool hasRun() const { return m_hasRun; }

private:
    Document &m_document;
    AnalysisWatcher<CompareOptions, ComparisonResult> m_comparison;
    AnalysisWatcher<CurveOptions, LearningCurves> m_curves;
    bool m_hasRun = false;
    Banner *m_verdict;
    TableCard *m_scores;
    FigureCard *m_curveCard;
};

} // namespace hunch
