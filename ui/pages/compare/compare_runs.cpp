#include "ui/pages/compare/compare_runs.h"

#include "core/workflow/compare/kept_runs.h"

namespace hunch {
namespace {

const char *const comparisonJob = "compare";
const char *const comparisonCurvesJob = "compare curves";

} // namespace

CompareRuns::CompareRuns(Document &document, QObject *parent) : QObject(parent), m_document(document) {}

void CompareRuns::compare(Extent extent)
{
    m_document.jobs().abandon(comparisonCurvesJob);
    m_partialComparison.reset();
    m_document.jobs().start(
        {comparisonJob, tr("Comparing")}, this,
        [this, study = m_document.study(), results = m_document.results()](const Job &job) {
            return compareLearners(study, *results, job.task, [&](const ComparisonPointer &soFar) {
                job.post([this, soFar] {
                    m_partialComparison = soFar;
                    emit changed();
                });
            });
        },
        [this, extent](const Result<ComparisonPointer> &result) {
            if (result)
                m_partialComparison.reset();
            else
                m_document.complain(result.error());
            if (result && extent == ThenCurves)
                drawCurves();
            emit changed();
        });
    emit changed();
}

void CompareRuns::drawCurves()
{
    m_partialCurves.reset();
    m_partialCurveInputs = curveInputs(m_document.study()).value_or(Fingerprint());
    m_document.jobs().start(
        {comparisonCurvesJob, tr("Learning curves")}, this,
        [this, study = m_document.study(), results = m_document.results()](const Job &job) {
            return drawLearningCurves(study, *results, job.task, [&](const CurvesPointer &soFar) {
                job.post([this, soFar] {
                    m_partialCurves = soFar;
                    emit changed();
                });
            });
        },
        [this](const Result<CurvesPointer> &result) {
            if (result)
                m_partialCurves.reset();
            else
                m_document.complain(result.error());
            emit changed();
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
            emit changed();
        });
}

bool CompareRuns::isRunning() const
{
    return m_document.jobs().isRunning(comparisonJob) || m_document.jobs().isRunning(comparisonCurvesJob);
}

ShownResults CompareRuns::shown() const
{
    ShownResults shown;
    showScores(shown);
    showCurves(shown);
    if (const auto sealed = keptScores(m_document.results()->record(), sealedKind))
        shown.sealedOutOfDate =
            sealed->inputs != sealedInputs(m_document.study()).value_or(Fingerprint()).text();
    return shown;
}

void CompareRuns::showScores(ShownResults &shown) const
{
    const ResultStore &store = *m_document.results();
    const Fingerprint inputs = comparisonInputs(m_document.study()).value_or(Fingerprint());
    ComparisonPointer result = store.find<ComparisonResult>(compareKind, inputs);
    if (m_partialComparison && (!result || m_document.jobs().isRunning(comparisonJob)))
        result = m_partialComparison;
    if (!result)
        result = store.latest<ComparisonResult>(compareKind);
    if (result) {
        shown.sources.result = result;
        shown.sources.scores = result->scores;
        shown.scoresOutOfDate = result->inputs != inputs;
    } else if (auto kept = keptScores(store.record(), compareKind)) {
        shown.sources.scores = std::move(kept->figures);
        shown.scoresOutOfDate = kept->inputs != inputs.text();
    }
}

void CompareRuns::showCurves(ShownResults &shown) const
{
    const ResultStore &store = *m_document.results();
    const Fingerprint inputs = curveInputs(m_document.study()).value_or(Fingerprint());
    CurvesPointer &curves = shown.sources.curves = store.find<LearningCurves>(curveKind, inputs);
    if (m_partialCurves && (!curves || m_document.jobs().isRunning(comparisonCurvesJob))) {
        curves = m_partialCurves;
        shown.curvesOutOfDate = m_partialCurveInputs != inputs;
    } else if (auto kept = curves ? std::nullopt : keptCurves(store.record())) {
        curves = std::make_shared<LearningCurves>(std::move(kept->figures));
        shown.curvesOutOfDate = kept->inputs != inputs.text();
    }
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
