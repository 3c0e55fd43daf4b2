#pragma once

#include "core/cases/outcomes/outcome_kind.h"

namespace hunch {

/// One of Schema::classes. An answer is the probability of each.
class ClassOutcome : public OutcomeKind
{
public:
    ClassOutcome();

    Result<Cases::Rows> read(const Dataset &dataset, const Column &column, const Roles &roles,
                             const std::vector<std::string> &states, Schema &schema,
                             Notices &notices) const override;
    Cases::Rows match(const Schema &schema, const ColumnFinder &find) const override;
    Result<Outcome> load(const Json &) const override { return Outcome(); }
    int width(const Schema &schema) const override { return schema.classCount(); }
    int rankedBy(const Schema &schema) const override { return schema.positive; }
    Baseline baseline(const Cases &scored) const override;
    AnswerColumns answerColumns(const Schema &schema, const Predictions &predictions,
                                double leastCertainty) const override;
    std::string scoresInWords(const std::string &positiveClass, int classCount) const override;
};

/// "Positive class: malignant.", with a word more where it stands against several.
std::string positiveClassInWords(const std::string &positiveClass, int classCount);

} // namespace hunch
