#pragma once

#include "core/cases/outcomes/outcome_kind.h"
#include "core/evaluation/curve.h"
#include "core/evaluation/pooled.h"
#include "core/workflow/study.h"

namespace hunch {

/// The settings of the project's groups "compare" and "curve".
Parameters compareParameters();
Parameters curveParameters();

/// One of compareParameters(), by a key that is among them.
Parameter compareParameter(const std::string &key);

Result<Settings> compareSettings(const Project &project);

/// The measure that ranks the learners and that the verdict speaks of.
Measure chosenMeasure(const Settings &compare, const Outcome &kind);
/// The same from a project; AUC if its settings are faulty.
Measure measureOf(const Project &project);

/// The study with these learners in its comparison and its curves.
Study withLearners(Study study, const std::string &ids);

/// The chosen ones or, left to Hunch, Blend, the learners that can use the project's knowledge with their
/// plain twins, and strong rivals without it.
Result<std::vector<LearnerChoice>> comparedLearners(const Study &study);
/// The chosen ones, or else those of the comparison.
Result<std::vector<LearnerChoice>> curveLearners(const Study &study);

/// With the project's knowledge. Further settings of one learner get colours of their own.
std::vector<Entrant> entrantsOf(const std::vector<LearnerChoice> &learners, const Study &study);

Result<Protocol> chosenProtocol(const Study &study);
Result<CurvePlan> chosenCurvePlan(const Study &study);

/// The columns that join as scores to beat.
std::vector<std::string> chosenScores(const Study &study, const Settings &compare);

/// The setting is relative to the folder of the project's data. Empty when there is none.
Path chosenTestFile(const Project &project, const Settings &compare);
std::string testFileSetting(const Project &project, const Path &file);

} // namespace hunch
