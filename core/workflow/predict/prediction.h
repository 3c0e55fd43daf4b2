#pragma once

#include "core/cases/roles.h"
#include "core/cases/screening/unusable_columns.h"
#include "core/learning/model.h"
#include "core/table/data_source.h"
#include "core/table/table_writer.h"
#include "core/workflow/predict/answer_figures.h"
#include "core/workflow/predict/case_outlook.h"

namespace hunch {

/// The settings group "predict".
Parameters predictionParameters();
/// Whether one of its keys means anything for this kind of outcome.
bool appliesToPrediction(const std::string &key, const Outcome &kind);

/// How a model's probabilities become an answer where it is used.
struct Usage {
    /// Nothing for that of the training cases.
    std::optional<double> prevalence;
    /// Below this, the likeliest class is too uncertain to call.
    double leastCertainty = 0;
    /// The risk from which a case is called positive. It calls every case, whatever `leastCertainty`.
    std::optional<double> threshold;
    /// Nothing for the model's own.
    std::optional<double> horizon;

    /// What `values` do not speak of is as on the card.
    static Result<Usage> from(const SettingValues &values, const ModelCard &card = {});
    /// With a threshold: whether the risk reaches it, and the class that is then called.
    bool reachesThreshold(const Schema &schema, const Predictions &predictions, int row) const;
    int calledClass(const Schema &schema, const Predictions &predictions, int row) const;
    bool canCall(const Predictions &predictions, int row) const;
};

/// The positive class's share among the model's training cases.
double trainingPrevalence(const Model &model);

/// A sentence that names the prevalence which the probabilities assume.
std::string prevalenceInWords(const Model &model, const Usage &usage);

/// "Called malignant, at the threshold of 10%." The usage has a threshold.
std::string callInWords(const Schema &schema, const Predictions &oneCase, const Usage &usage);

struct Scores {
    /// At the stated prevalence, with intervals where the learner has them.
    Predictions predictions;
    /// For each case, the values that the model has not met or cannot read, or nothing.
    std::vector<std::string> flags;
    Notices notices;
};

/// The user's options, with what every file to be scored needs.
ReadOptions readingForScoring(ReadOptions options, const Model &model);

/// Every row of the table, in order. A column that is unusable as a whole is refused.
Result<Scores> scoreTable(const Model &model, const Dataset &table, const Usage &usage, AbsentColumns absent,
                          Units units = Units::Check, const Task &task = {});

/// The columns that are not inputs, such as ids and the outcome, then `prediction`, `p(CLASS)` for each
/// class, intervals and flags. It refers to its arguments.
OutputTable scoresAsTable(const Model &model, const Dataset &table, const Scores &scores, const Usage &usage);

struct CaseAnswer {
    Scores scores;
    /// The positive class of two, or the likeliest of more.
    int shownClass = 0;
    /// Strongest first. Empty when no value was given.
    std::vector<Influence> influences;
    /// Where the outcome is not classes.
    std::optional<CaseOutlook> outlook;
};

/// Each column with its value as typed, which may be empty.
using TypedCase = std::vector<std::pair<std::string, std::string>>;

Result<CaseAnswer> answerCase(const Model &model, const TypedCase &cells, const Usage &usage,
                              const Task &task = {});

} // namespace hunch
