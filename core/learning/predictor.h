#pragma once

#include "core/base/diagram.h"
#include "core/base/json_fwd.h"
#include "core/base/result.h"
#include "core/cases/cases.h"
#include "core/cases/outcomes/predictions.h"
#include "core/learning/model_equation.h"

#include <map>

namespace hunch {

/// What a fit found besides its predictions, for the Train page and the report. Any part may be empty.
struct FitDetails {
    struct Share {
        std::string name;
        double share = 0;
    };
    /// One term of an equation in log-odds, in the feature's own units.
    struct Term {
        std::string name;
        int outcomeClass = 0;
        double coefficient = 0;
    };

    /// The chance, after the cases, that one author's statements of one aspect hold.
    struct Trust {
        std::string author;
        std::string aspect;
        double chance = 0;
    };

    /// Sentences for the user, such as that a sampler has not converged.
    Notices notices;
    /// By the key that `train --json` prints: "gradients", "effectiveSamples", a tuned setting.
    std::map<std::string, double> figures;
    /// One value a feature, on any scale, where the model's form gives it.
    std::vector<double> learnedImportance;
    std::optional<Diagram> diagram;
    /// The weight of each member of a mixture of learners.
    std::vector<Share> members;
    std::vector<Term> equation;
    /// Weight vectors drawn from a posterior.
    std::vector<std::vector<float>> weightSamples;
    std::vector<Trust> trust;
};

/// What a learner has learned. Const, and safe to use from several threads at once.
class Predictor
{
public:
    virtual ~Predictor() = default;

    /// The cases have the training schema and their blanks filled; asGiven() has the blanks.
    virtual Predictions predict(const Cases &cases) const = 0;
    /// Also with `low` and `high`, for the learners that have them. Evaluation does not pay for that.
    virtual Predictions predictWithIntervals(const Cases &cases) const { return predict(cases); }
    /// Whether it reads asGiven() alone, and so allows for blanks by itself.
    virtual bool sumsOverBlanks() const { return false; }
    /// What Learner::load reads.
    virtual Json save() const = 0;
    virtual FitDetails details(const Schema & /*schema*/) const { return {}; }
    /// The cases for which a stated formula has no value, as at the logarithm of 0. They may have blanks.
    virtual std::vector<int> undefinedCases(const Cases & /*cases*/) const { return {}; }
    /// Where the model is one sum.
    virtual std::optional<ModelEquation> equation(const Schema & /*schema*/) const { return {}; }
};

using PredictorPointer = std::shared_ptr<const Predictor>;

} // namespace hunch
