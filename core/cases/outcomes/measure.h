#pragma once

#include "core/cases/cases.h"
#include "core/cases/outcomes/predictions.h"

#include <limits>

namespace hunch {

inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

inline double ratio(double part, double whole)
{
    return whole > 0 ? part / whole : undefined;
}

/// One entrant's held-out predictions, fold after fold, so a case appears once a repeat.
struct Pooled {
    Predictions predictions;
    std::vector<int> outcomes;
    /// Indices into Comparison::scored.
    std::vector<int> cases;
    /// What orders the cases for the positive class: OutcomeKind::rankedBy, or an existing score as it
    /// stands.
    std::vector<double> ranking;
    /// How often a case appears, on average.
    double appearances = 1;
    /// The same for a group of cases, or a case where each stands alone. Dividing by it leaves what is surely
    /// independent.
    double unitAppearances = 1;
    /// The risks are a column's own, which no prevalence may move.
    bool asItStands = false;
    /// As in Cases::Rows.
    std::vector<double> values;
    std::shared_ptr<const Schema> schema;
};

/// Cases that are each answered once.
Pooled pooledOnce(Predictions predictions, const Cases &cases);

/// A score and what each case adds to it, to first order (its influence). Summed by fold, the influences give
/// a score for every fold, even one of a single case, where an AUC or a sensitivity would be undefined.
struct CaseInfluences {
    double score = 0;
    /// One a pooled case; they sum to 0. Empty when the score is undefined.
    std::vector<double> influences;
    /// The most independent cases that the score can be worth.
    double worth = 0;
};

/// The mean of one value a pooled case, over those that are not undefined.
CaseInfluences meanOfCases(const Pooled &pooled, std::vector<double> values);

struct MeasureInfo {
    /// In JSON.
    std::string_view key;
    /// As the value of a setting. No two kinds of outcome share one.
    std::string_view name;
    std::string_view title;
    /// Within a sentence.
    std::string_view words;
    CaseInfluences (*influences)(const Pooled &) = nullptr;
    /// Lower is better, and 0 is the best. Otherwise higher is better, and 1 is the best.
    bool isLoss = false;
    /// From 0 to 1, so its interval is Wilson's. Others, such as R², get Student's.
    bool isShare = !isLoss;
    bool isPercent = false;
    /// The share of all cases that are right: McNemar's test applies, and curves show it as the error.
    bool isHitRate = false;
    /// False where always giving one answer would win.
    bool ranks = true;
    /// In the outcome's own unit, so it may have any size.
    bool hasUnit = false;

    /// Lower is better, whatever the measure.
    double shortfall(double score) const { return isLoss ? score : 1 - score; }
};

/// Each kind of outcome declares its own, as constants.
using Measure = const MeasureInfo *;

} // namespace hunch
