#pragma once

#include "core/learning/model.h"
#include "core/workflow/hand_on/translation.h"

namespace hunch {

/// The model's one sum, or else which learners have one.
Result<ModelEquation> equationToHandOn(const Model &model);

/// The features that its terms read, ascending.
Result<std::vector<int>> featuresIn(const Model &model, const ModelEquation &equation);

/// What `predict` answers at a score, with the model's trust and its card's prevalence.
double answerAtScore(const Model &model, const ModelEquation &equation, double score);

/// A whole model in another language, with what to say beside it. Its texts are plain.
struct Calculation {
    struct RangeCheck {
        std::string code;
        /// -1 for a derived column.
        int field = -1;
        ValueRange range;
        /// "20 to 90", and a sentence for a value outside that.
        std::string span;
        std::string warning;
    };
    struct Note {
        std::string heading;
        std::string text;
    };

    std::string title;
    std::vector<AskedColumn> fields;
    std::vector<TranslatedStep> steps;
    std::vector<RangeCheck> checks;
    /// Code that is blank wherever `predict` would have to estimate an input.
    std::string answer;
    std::string answerTitle;
    bool isRisk = true;
    /// Code for a point score's total, or empty.
    std::string total;
    std::optional<double> threshold;
    std::string fromThreshold;
    std::string belowThreshold;
    std::vector<Note> notes;

    const RangeCheck *checkOf(int field) const;
};

Result<Calculation> calculationOf(const Model &model, const TargetLanguage &language);

} // namespace hunch
