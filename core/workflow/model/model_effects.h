#pragma once

#include "core/evaluation/statistics.h"
#include "core/workflow/training.h"

namespace hunch {

/// What one input does to the model's score: the log-odds, the log hazard or the expected number.
struct InputEffect {
    int feature = -1;
    /// Of a category, the value and its reference. Empty for a number.
    std::string value;
    std::string against;
    /// A number's effect is shown for so many units.
    double per = 1;
    /// Per unit. Without an interval where the model has none.
    Estimate coefficient;
    /// Only of an unpenalised fit.
    double pValue = undefined;
    /// The effect varies along the number, and this is its mean over the usual values.
    bool isCurved = false;
    /// How far it moves the score among the cases, to order the inputs by.
    double strength = 0;
    /// What an expert or else a published equation stated, per unit; or else only its direction, 1 or -1.
    Estimate stated;
    int statedSign = 0;
    /// Of a point score, whose rows are its terms.
    std::optional<int> points;
    std::string formula;
    /// The formula for people.
    std::string words;

    /// False where the likelihood has no peak, as for a value that no positive case has.
    bool isEstimable = true;
};

struct ModelEffects {
    std::shared_ptr<const Model> model;
    /// Without one, the effects are means over cases.
    std::optional<ModelEquation> equation;
    bool isUnpenalised = false;
    /// The sealed cases that it was kept from.
    int withheldCases = 0;
    /// Of Blend, which has no intervals of its own for them.
    bool hasIntervalsOfRegression = false;
    /// The score with each number at 0 and each category at its reference.
    double intercept = undefined;
    /// In the order of the inputs, without those that the model ignores.
    std::vector<InputEffect> effects;
};

struct EffectOptions {
    LearnerChoice learner;
    /// The setting model.references: COLUMN=VALUE or COLUMN=UNITS, a line each.
    std::string references;
    /// Describes a fit to the open cases in place of the final model, so that it may guide editing.
    bool openCasesOnly = false;

    static Result<EffectOptions> of(const Study &study);
    Fingerprint inputs(const Study &study) const;
};

extern const Analysis<EffectOptions, ModelEffects> effectAnalysis;

/// With COLUMN=VALUE for the reference of a category, or COLUMN=10 for a number's effect per 10 units.
Result<Project> withReference(Project project, const Schema &schema, const std::string &reference);

/// The features that have an effect, the strongest first.
std::vector<int> strongestInputs(const ModelEffects &effects);

} // namespace hunch
