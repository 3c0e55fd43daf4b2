#include "ui/pages/train/twin_evaluation.h"

#include "core/base/text.h"
#include "core/workflow/compare/comparison_settings.h"
#include "core/workflow/compare/comparison_views.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/compare/knowledge_weighing.h"
#include "core/workflow/curve/curve_figure.h"
#include "core/workflow/training.h"
#include "ui/document/document.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"
#include "ui/pages/verdict_banner.h"

namespace hunch {

TwinEvaluation::TwinEvaluation(Document &document, QWidget *parent)
    : QWidget(parent),
      m_document(document),
      m_verdict(new Banner),
      m_scores(new TableCard(document)),
      m_curveCard(new FigureCard(document))
{
    QVBoxLayout *column = makeColumn({m_verdict, m_scores});
    column->addWidget(m_curveCard, 1);
    m_curveCard->setMinimumHeight(260);
    setLayout(column);
}

Study TwinEvaluation::twinStudy() const
{
    const Study &study = m_document.study();
    std::vector<std::string> ids;
    for (const LearnerChoice &choice : trainingChoices(study.project).value_or(std::vector<LearnerChoice>()))
        ids.push_back(choice.id);
    return withLearners(study, joinList(ids, ","));
}

void TwinEvaluation::run()
{
    const Study study = twinStudy();
    m_comparison.reset();
    m_curves.reset();
    m_curveInputs = curveInputs(study).value_or(Fingerprint());
    const auto show = [this](const ComparisonPointer &comparison, const CurvesPointer &curves) {
        m_comparison = comparison;
        m_curves = curves;
        refresh();
    };
    using Both = std::pair<ComparisonPointer, CurvesPointer>;
    m_document.jobs().start(
        {"train/evaluate", tr("Cross-validating")}, this,
        [study, results = m_results, show](const Job &job) -> Result<Both> {
            HUNCH_TRY(const ComparisonPointer comparison,
                      compareLearners(study, *results, job.task, [&](const ComparisonPointer &soFar) {
                          job.post([=] { show(soFar, nullptr); });
                      }));
            job.post([=] { show(comparison, nullptr); });
            HUNCH_TRY(const CurvesPointer curves,
                      drawLearningCurves(study, *results, job.task, [&](const CurvesPointer &soFar) {
                          job.post([=] { show(comparison, soFar); });
                      }));
            return Both{comparison, curves};
        },
        [this, show](const Result<Both> &both) {
            if (both)
                show(both->first, both->second);
            else
                m_document.complain(both.error());
        });
    refresh();
}

void TwinEvaluation::refresh()
{
    const Study study = twinStudy();
    const SettingValues learners = {{"learners", study.project.settingsOf("compare").at("learners")}};
    m_scores->setVisible(m_comparison != nullptr);
    m_verdict->clear();
    if (m_comparison) {
        const bool outOfDate = comparisonInputs(study) != m_comparison->inputs;
        const FigureRecipe recipe{"scores", learners};
        if (auto table = comparisonExhibit(recipe, {m_comparison, m_comparison->scores}, study, {}))
            m_scores->setTable(std::get<Table>(std::move(*table)), recipe);
        m_scores->setOutOfDate(outOfDate);
        if (outOfDate)
            m_verdict->say(Tone::Warning, tr("Out of date."), tr("Press Cross-validate again."));
        else
            sayComparisonVerdict(*m_verdict, verdictOf(m_comparison->scores, measureOf(study.project)),
                                 answerInScores(m_comparison->scores, study.project));
    }
    if (!m_curves)
        return m_curveCard->setPlaceholder(tr("Learning curves"),
                                           tr("Press Cross-validate. The curves follow the folds."));
    m_curveCard->setFigure(curveFigure(*m_curves), {"learning-curves", learners});
    m_curveCard->setOutOfDate(curveInputs(study) != m_curveInputs);
}

} // namespace hunch
