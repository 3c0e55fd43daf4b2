#pragma once

#include "core/evaluation/validation/smooth_calibration.h"
#include "core/evaluation/validation/threshold_scores.h"
#include "core/workflow/analysis.h"
#include "core/workflow/compare/comparison_settings.h"

namespace hunch {

/// One learner on cases that it has not seen: the open cases in folds, the sealed ones, or the test file's.
struct Validation {
    Comparison comparison;
    Scoreboard scores;
    /// Entrants. The rival is the baseline where no learner is.
    int model = 0;
    int rival = 0;
    SmoothCalibration calibration;
    /// The positive class's share of the training cases.
    double trainedPrevalence = 0;
    Notices notices;

    bool isExternal() const { return comparison.protocol.kind == ProtocolKind::TestFile; }
    bool isOfSealedCases() const { return comparison.protocol.kind == ProtocolKind::Sealed; }
    const Schema &schema() const { return comparison.scored.schema(); }
    int cases() const { return comparison.scored.size(); }
    /// The cases of the positive class, or with the event. Nothing for a number.
    std::optional<int> events() const;
    const Estimate &score(Measure measure) const { return scores.rows[model].of(measure).estimate; }
    /// The model's score less the rival's.
    Estimate lead(Measure measure) const;
    /// At the project's threshold, or else 50%, and its prevalence. Nothing for a number.
    std::optional<ThresholdScores> atThreshold(const Project &project) const;
    /// Not for a number.
    std::vector<ThresholdScores> atThresholds(const Project &project,
                                              const std::vector<double> &thresholds) const;
};

struct ValidationOptions {
    /// Its learners are the model and then any rival. Its protocol makes it internal or external.
    CompareOptions compare;

    /// Internal, and of the project's model.
    static Result<ValidationOptions> of(const Study &study);
    Fingerprint inputs(const Study &study) const { return compare.inputs(study); }
    /// The same on the project's test file, if it has one.
    std::optional<ValidationOptions> external() const;
};

extern const Analysis<ValidationOptions, Validation> validationAnalysis;

/// The internal one, then any of the sealed cases, then any external one.
using Validations = std::vector<std::shared_ptr<const Validation>>;

/// The external one, or else the internal one, which has more cases than are sealed.
inline const Validation &mainValidation(const Validations &validations)
{
    return validations.back()->isExternal() ? *validations.back() : *validations.front();
}

/// Without the sealed cases.
Result<Validations> validateModel(const Study &study, ResultStore &results, const Task &task);
/// With them too, while a look that is on record has scored this very model. So it is no further look.
Result<Validations> validateModelWithSealed(const Study &study, ResultStore &results, const Task &task);

} // namespace hunch
