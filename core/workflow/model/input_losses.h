#pragma once

#include "core/figure/figure.h"
#include "core/figure/table.h"
#include "core/workflow/analysis.h"
#include "core/workflow/compare/comparison_words.h"

namespace hunch {

/// How much worse the model scores in cross-validation when it learns without each input.
struct InputLosses {
    struct Loss {
        std::string input;
        /// Above 0 is worse, whatever the measure.
        Estimate loss;
        /// The inputs that tell much the same.
        std::vector<std::string> repeats;
    };

    std::string learner;
    Measure measure = nullptr;
    /// With every input.
    double score = undefined;
    int inputCount = 0;
    /// The largest first. Of many inputs, only those with the strongest effects.
    std::vector<Loss> losses;
};

struct InputLossOptions {
    LearnerChoice learner;
    Protocol protocol;
    Measure measure = nullptr;

    static Result<InputLossOptions> of(const Study &study);
    Fingerprint inputs(const Study &study) const;
};

extern const Analysis<InputLossOptions, InputLosses> inputLossAnalysis;

Verdict inputLossVerdict(const InputLosses &all);
Table inputLossTable(const InputLosses &all);
Figure inputLossFigure(const InputLosses &all);

} // namespace hunch
