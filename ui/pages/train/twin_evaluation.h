#pragma once

#include "core/workflow/compare/comparing.h"

#include <QWidget>

namespace hunch {

class Banner;
class Document;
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
    bool hasRun() const { return m_curveInputs != Fingerprint(); }

private:
    /// The study with the learners of the Train page in place of those compared.
    Study twinStudy() const;

    Document &m_document;
    std::shared_ptr<ResultStore> m_results = std::make_shared<ResultStore>();
    ComparisonPointer m_comparison;
    CurvesPointer m_curves;
    Fingerprint m_curveInputs;
    Banner *m_verdict;
    TableCard *m_scores;
    FigureCard *m_curveCard;
};

} // namespace hunch
