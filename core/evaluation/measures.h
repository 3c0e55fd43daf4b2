#pragma once

#include "core/evaluation/pooled.h"

#include <array>

namespace hunch {

enum class Measure { Accuracy, BalancedAccuracy, Auc, LogLoss, Brier, Sensitivity, Specificity };

struct MeasureInfo {
    Measure measure;
    /// In JSON.
    std::string_view key;
    /// As the value of a setting.
    std::string_view name;
    std::string_view title;
    /// Within a sentence.
    std::string_view words;
    bool isPercent = true;
    /// Lower is better, and it is no share of anything.
    bool isLoss = false;
};

inline constexpr std::array measures{
    MeasureInfo{Measure::Accuracy, "accuracy", "accuracy", "Accuracy", "accuracy"},
    MeasureInfo{Measure::BalancedAccuracy, "balancedAccuracy", "balanced-accuracy", "Balanced accuracy",
                "balanced accuracy"},
    MeasureInfo{Measure::Auc, "auc", "auc", "AUC", "AUC", false},
    MeasureInfo{Measure::LogLoss, "logLoss", "log-loss", "Log loss", "log loss", false, true},
    MeasureInfo{Measure::Brier, "brier", "brier", "Brier score", "Brier score", false, true},
    MeasureInfo{Measure::Sensitivity, "sensitivity", "sensitivity", "Sensitivity", "sensitivity"},
    MeasureInfo{Measure::Specificity, "specificity", "specificity", "Specificity", "specificity"}};

constexpr const MeasureInfo &infoOf(Measure measure)
{
    return measures[int(measure)];
}

/// Of those that can rank learners, in the order of Measure. Sensitivity or specificity alone is won by
/// always giving one answer.
std::vector<std::string> measureNames();

/// A score and what each case adds to it, to first order (its influence). Summed by fold, the influences give
/// a score for every fold, even one of a single case, where an AUC or a sensitivity would be undefined.
struct CaseInfluences {
    double score = 0;
    /// One a pooled case; they sum to 0. Empty when the score is undefined.
    std::vector<double> influences;
    /// The most independent cases that the score can be worth.
    double worth = 0;
};

CaseInfluences influencesOn(Measure measure, const Pooled &pooled, int positive);

} // namespace hunch
