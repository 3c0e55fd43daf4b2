#include "ui/pages/compare/compare_runs.h"

#include "core/workflow/compare/kept_runs.h"

namespace hunch {

CompareRuns::CompareRuns(Document &document, const std::function<void()> &changed)
    : m_document(document),
      m_changed(changed),
      m_comparison(document, compareAnalysis, tr("Comparing"), changed),
      m_curves(document, curveAnalysis, tr("Learning curves"), changed)
{
}

void CompareRuns::compare(Extent extent)
{
    m_curves.abandon();
    m_comparison.start([this, extent] {
        if (extent == ThenCurves)
            drawCurves();
    });
}

void CompareRuns::revealSealed()
{
    m_document.jobs().start(
        {"compare sealed", tr("Scoring the sealed cases")}, this,
        [study = m_document.study(), results = m_document.results()](const Job &job) {
            return revealSealedScores(study, *results, job.task);
        },
        [this](const Result<Scoreboard> &result) {
            if (!result)
                m_document.complain(result.error());
            m_changed();
        });
}

ShownResults CompareRuns::shown() const
{
    const Study &study = m_document.study();
    const Record record = m_document.results()->record();
    const auto comparison = m_comparison.shown();
    const auto curves = m_curves.shown();
    ShownResults shown{{comparison.result, {}, curves.result},
                       comparison.outOfDate,
                       curves.outOfDate,
                       !sealedScoresAreCurrent(study, record)};
    if (comparison.result) {
        shown.sources.scores = comparison.result->scores;
    } else if (auto kept = keptScores(record, compareKind)) {
        shown.sources.scores = std::move(kept->figures);
        shown.scoresOutOfDate = compareAnalysis.inputs(study).map(&Fingerprint::text) != kept->inputs;
    }
    if (auto kept = curves.result ? std::nullopt : keptCurves(record)) {
        shown.sources.curves = std::make_shared<LearningCurves>(std::move(kept->figures));
        shown.curvesOutOfDate = curveAnalysis.inputs(study).map(&Fingerprint::text) != kept->inputs;
    }
    return shown;
}

bool CompareRuns::keep(const std::string &name)
{
    const ShownResults results = shown();
    const ComparisonSources &sources = results.sources;
    const bool hasScores = sources.scores && sources.scores->isComplete();
    // Curves of another state than the scores would not belong to the run.
    const bool hasCurves = sources.curves && sources.curves->isComplete() &&
                           (!hasScores || results.scoresOutOfDate || !results.curvesOutOfDate);
    if (!hasScores && !hasCurves)
        return false;
    ResultStore &store = *m_document.results();
    forgetRun(store, name);
    if (hasScores)
        keepScores(store, compareKind, name, {{}, *sources.scores});
    if (hasCurves)
        keepCurves(store, name, {{}, *sources.curves});
    emit m_document.modifiedChanged();
    return true;
}

} // namespace hunch
