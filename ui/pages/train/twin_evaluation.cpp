#include "ui/pages/train/twin_evaluation.h"

#include "core/base/text.h"
#include "core/workflow/compare/comparison_views.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/compare/knowledge_weighing.h"
#include "core/workflow/curve/curve_figure.h"
#include "core/workflow/training.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"
#include "ui/pages/verdict_banner.h"

namespace hunch {

/// With the learners of the Train page in place of those compared.
static Study twinStudy(const Study &study)
{
    std::vector<std::string> ids;
    for (const LearnerChoice &choice : TrainOptions::of(study).value_or(TrainOptions()).choices)
        ids.push_back(choice.id);
    return withLearners(study, joinList(ids, ","));
}

TwinEvaluation::TwinEvaluation(Document &document, QWidget *parent)
    : QWidget(parent),
      m_document(document),
      m_comparison(document, compareAnalysis, tr("Cross-validating"), [this] { refresh(); }),
      m_curves(document, curveAnalysis, tr("Cross-validating"), [this] { refresh(); }),
      m_verdict(new Banner),
      m_scores(new TableCard(document)),
      m_curveCard(new FigureCard(document))
{
    QVBoxLayout *column = makeColumn({m_verdict, m_scores});
    column->addWidget(m_curveCard, 1);
    m_curveCard->setMinimumHeight(260);
    setLayout(column);
    m_comparison.variant = m_curves.variant = twinStudy;
}

void TwinEvaluation::run()
{
    m_hasRun = true;
    m_curves.abandon();
    m_comparison.start([this] { m_curves.start(); });
}

void TwinEvaluation::refresh()
{
    const Study study = twinStudy(m_document.study());
    const auto [comparison, outOfDate, isPartial] = m_comparison.shown();
    const auto curves = m_curves.shown();
    const SettingValues learners = {{"learners", study.project.settingsOf("compare").at("learners")}};
    m_scores->setVisible(comparison != nullptr);
    m_verdict->clear();
    if (comparison) {
        const FigureRecipe recipe{"scores", learners};
        if (auto table = comparisonExhibit(recipe, {comparison, comparison->scores}, study, {}))
            m_scores->setTable(std::get<Table>(std::move(*table)), recipe);
        m_scores->setOutOfDate(outOfDate);
        if (outOfDate)
            m_verdict->say(Tone::Warning, tr("Out of date."), tr("Press Cross-validate again."));
        else
            sayComparisonVerdict(*m_verdict, verdictOf(comparison->scores, measureOf(study.project)),
                                 answerInScores(comparison->scores, study.project));
    }
    if (!curves.result || m_comparison.isRunning())
        return m_curveCard->setPlaceholder(tr("Learning curves"),
                                           tr("Press Cross-validate. The curves follow the folds."));
    m_curveCard->setFigure(curveFigure(*curves.result), {"learning-curves", learners});
    m_curveCard->setOutOfDate(curves.outOfDate);
}

} // namespace hunch
