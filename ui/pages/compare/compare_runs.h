#pragma once

#include "core/workflow/compare/comparison_views.h"
#include "ui/document/analysis_watcher.h"

namespace hunch {

/// The results to show, and whether their inputs have changed since.
struct ShownResults {
    ComparisonSources sources;
    bool scoresOutOfDate = false;
    bool curvesOutOfDate = false;
    bool sealedOutOfDate = false;

    bool isOutOfDate(ViewNeeds part) const
    {
        return part == ViewNeeds::Curves         ? curvesOutOfDate
               : part == ViewNeeds::SealedScores ? sealedOutOfDate
                                                 : scoresOutOfDate;
    }
};

/// Runs the Compare page's jobs.
class CompareRuns : public QObject
{
public:
    CompareRuns(Document &document, const std::function<void()> &changed);

    enum Extent { ScoresOnly, ThenCurves };

    void compare(Extent extent);
    void drawCurves() { m_curves.start(); }
    void revealSealed();
    bool isDrawingCurves() const { return m_curves.isRunning(); }
    bool isRunning() const { return m_comparison.isRunning() || m_curves.isRunning(); }

    /// A run under way, or else the current result, or else the newest, which may be one that the project
    /// kept.
    ShownResults shown() const;
    /// Keeps the complete results on show under a name. False if there are none.
    bool keep(const std::string &name);

private:
    Document &m_document;
    std::function<void()> m_changed;
    AnalysisWatcher<CompareOptions, ComparisonResult> m_comparison;
    AnalysisWatcher<CurveOptions, LearningCurves> m_curves;
};

} // namespace hunch
