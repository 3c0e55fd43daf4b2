#pragma once

#include "core/workflow/compare/comparison_views.h"
#include "ui/document/document.h"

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

/// Runs the Compare page's jobs, and holds their results while they are partial.
class CompareRuns : public QObject
{
    Q_OBJECT

public:
    CompareRuns(Document &document, QObject *parent);

    enum Extent { ScoresOnly, ThenCurves };

    void compare(Extent extent = ThenCurves);
    void drawCurves();
    void revealSealed();
    bool isRunning() const;

    /// A run under way, or else the current result, or else the newest, which may be one that the project
    /// kept.
    ShownResults shown() const;
    /// Keeps the complete results on show under a name. False if there are none.
    bool keep(const std::string &name);

signals:
    void changed();

private:
    void showScores(ShownResults &shown) const;
    void showCurves(ShownResults &shown) const;

    Document &m_document;
    ComparisonPointer m_partialComparison;
    CurvesPointer m_partialCurves;
    Fingerprint m_partialCurveInputs;
};

} // namespace hunch
