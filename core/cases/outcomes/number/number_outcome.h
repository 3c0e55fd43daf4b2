#pragma once

#include "core/cases/outcomes/outcome_kind.h"

namespace hunch {

/// A measurement, in Rows::values. Its classes are "low" and "high", which is the positive one. An answer is
/// the expected number, and its interval is that of the case's own value.
class NumberOutcome : public OutcomeKind
{
public:
    explicit NumberOutcome(double highAbove = 0);

    Result<Cases::Rows> read(const Dataset &dataset, const Column &column, const Roles &roles,
                             const std::vector<std::string> &states, Schema &schema,
                             Notices &notices) const override;
    Cases::Rows match(const Schema &schema, const ColumnFinder &find) const override;
    void save(Json &object) const override;
    Result<Outcome> load(const Json &object) const override;
    int width(const Schema &) const override { return 1; }
    Baseline baseline(const Cases &scored) const override;
    AnswerColumns answerColumns(const Schema &schema, const Predictions &predictions,
                                double leastCertainty) const override;
    std::string scoresInWords(const std::string &positiveClass, int classCount) const override;
    std::string answerInWords(const Schema &schema) const override;
    std::string casesInWords(const Cases &cases) const override;

    /// A round number near the median. What lies above it is "high".
    double cut = 0;
};

namespace numberMeasure {
extern const MeasureInfo rmse, mae, r2;
} // namespace numberMeasure

} // namespace hunch
