#pragma once

#include "core/cases/outcomes/outcome_kind.h"
#include "core/evaluation/summary_json.h"
#include "core/workflow/study.h"

namespace hunch {

/// The group of settings, and the kind of its summaries and experiments.
inline constexpr const char *compareKind = "compare";

inline constexpr double mostRepeats = 1000;

Parameters compareParameters();

/// One of compareParameters(), by a key that is among them.
Parameter compareParameter(const std::string &key);
/// With only the measures of the project's kind of outcome.
Parameter measureParameterFor(const Project &project);

struct CompareOptions {
    /// The chosen ones or, left to Hunch, Blend, the learners that can use the project's knowledge with their
    /// plain twins, and strong rivals without it.
    std::vector<LearnerChoice> learners;
    Protocol protocol;
    /// Empty when there is none.
    Path testFile;
    /// The user vouches for the test file's units.
    bool sameUnits = false;
    /// The columns that join as scores to beat.
    std::vector<std::string> scores;
    // The rest change only how the result is shown.
    Measure measure = Outcome()->usual;
    std::string subgroup;
    double threshold = 0.5;

    /// `overrides` take the place of the project's settings.
    static Result<CompareOptions> of(const Study &study, SettingValues overrides = {});
    Fingerprint inputs(const Study &study) const;
    /// Those of a look at the sealed cases, where the protocol has no say.
    Fingerprint sealedInputs(const Study &study) const;
};

/// Those of the options; empty where the settings are faulty.
CompareOptions compareOptionsOf(const Study &study);
/// The measure that ranks the learners and that verdicts speak of.
Measure measureOf(const Project &project);

/// The study with these learners in its comparison and its curves.
Study withLearners(Study study, const std::string &ids);
/// From a setting's list, which must name one at least.
Result<std::vector<LearnerChoice>> listedLearners(const std::string &list, const Project &project);

/// With the project's knowledge. No two have one colour while there are others, but for twins.
std::vector<Entrant> entrantsOf(const std::vector<LearnerChoice> &learners, const Study &study);

/// Of the cases, the seed, and the learners with the knowledge that each sees.
Fingerprint entrantsFingerprint(const std::vector<LearnerChoice> &learners, const Study &study);

/// The setting is relative to the folder of the project's data. Empty when there is none.
Path testFileOf(const Project &project);
std::string testFileSetting(const Project &project, const Path &file);

} // namespace hunch
