#pragma once

#include "core/cases/outcomes/classes/class_outcome.h"
#include "core/evaluation/curve.h"
#include "core/evaluation/scoreboard.h"

namespace hunch {

/// One sentence that claims no more than the tests support.
struct Verdict {
    /// Its first words, for bold type.
    std::string lead;
    std::string rest;
    /// The leader is a learner, and is shown to beat every baseline.
    bool isGoodNews = false;

    std::string sentence() const { return lead + " " + rest; }
};

Verdict verdictOf(const Scoreboard &board, Measure measure);

/// "88.9%" or "0.950", as the measure is usually given.
std::string scoreInWords(Measure measure, double value);

/// "120 cases, cross-validated", "40 sealed cases", for a figure's title.
std::string scoredCasesInWords(const Scoreboard &board);
/// A sentence on how the cases were split.
std::string protocolInWords(const Scoreboard &board);

/// A sentence on how the intervals and tests were made.
std::string testsInWords(const Scoreboard &board);

/// Why each learner that could not run did not.
Notices problemsOf(const Scoreboard &board);
Notices problemsOf(const LearningCurves &curves);

} // namespace hunch
