#pragma once

#include "core/cases/outcomes/outcome_kind.h"

namespace hunch {

/// A time to an event, in Rows::values. The class is Schema::positive where the event came at that time, and
/// the other one where follow-up ended without it. An answer is the risk by the horizon.
class SurvivalOutcome : public OutcomeKind
{
public:
    explicit SurvivalOutcome(double by = 1, std::string timeColumn = {}, std::string startColumn = {});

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

    /// The same outcome at another horizon.
    Outcome at(double otherHorizon) const;
    /// For an axis: the column's name, or "Days from surgery".
    std::string timeInWords() const;
    /// "365 days", "5 years" for 1825 days, or "time 365" where the unit is not known.
    std::string spanInWords(double span) const;
    /// For axes and tables: with years for days where the horizon is some whole years, and else the same.
    SurvivalOutcome asShown() const;

    /// Always above 0.
    double horizon = 1;
    /// As in Roles.
    std::string time;
    std::string start;
    /// A column of dates that ends the follow-up of those who had the event, where `time` is the last
    /// contact.
    std::string eventDate;
    /// "days", or empty.
    std::string unit;
    /// A round time just past the longest follow-up. No risk is told beyond it.
    double reach = std::numeric_limits<double>::infinity();
    /// What the outcome's column says where the event did not come, if it has more than one word for that.
    std::vector<std::string> otherEndings;
};

namespace survivalMeasure {
/// Harrell's and Uno's. The last two are at the horizon, and weighted for censoring.
extern const MeasureInfo concordance, unoConcordance, auc, brier;
} // namespace survivalMeasure

} // namespace hunch
