#pragma once

#include "core/cases/encoding.h"
#include "core/knowledge/network/network_binding.h"
#include "core/knowledge/rules/rule_scores.h"
#include "core/learners/guidance.h"
#include "core/learning/calibration.h"
#include "core/learning/learner.h"
#include "core/learning/log_odds.h"

namespace hunch {

/// A reading of the knowledge that gives each class of each case a score.
struct Evidence {
    /// The aspect of the knowledge that it reads.
    std::string source;
    /// What it is expected to be worth before any case is seen.
    NormalPrior slope;
};

/// Cases as Blend's members see them. The features are, in this order: the project's own, with skewed numbers
/// straightened; the composition of sequences; the soft scores of rule heads; and the evidence.
struct BlendCases {
    Cases cases;
    int firstComposition = 0;
    int firstRuleScore = 0;
    int firstEvidence = 0;
    /// Each has a feature for each class.
    std::vector<Evidence> evidence;
};

/// Turns cases into BlendCases. It never looks at an outcome, so all inner folds can share it.
class BlendInputs
{
public:
    static Result<BlendInputs> fit(const FitRequest &request);
    static Result<BlendInputs> fromJson(const Json &json, const Schema &schema);
    Json toJson() const;

    BlendCases apply(const Cases &cases) const;
    /// For the project's own features: the stated directions, or else those that the rules or the network
    /// imply. Not saved.
    const std::vector<int> &signs() const { return m_signs; }
    /// Each class's probability before any feature is known: the network's, or else all alike.
    std::vector<double> classPrior(const Cases &cases) const;

private:
    /// Against classPrior().
    LogOdds networkEvidence(const Cases &cases) const;
    void fitDirectionScore(const Cases &straight, const Guidance &guidance);

    std::vector<double> m_straightening;
    std::optional<RuleScorer> m_rules;
    /// Without training cases there is nothing to fill blanks from.
    bool m_rulesSeeBlanks = false;
    /// As stated: not updated by the cases.
    PredictorPointer m_network;
    std::vector<int> m_signs;
    /// The features that have a direction, and their weights in one score of mean 0 and variance 1.
    Encoding m_directed;
    Matrix m_directionWeights;
};

/// For another learner as a part of Blend: on these cases, and unwatched.
FitRequest partOfBlend(FitRequest request, const Cases &cases);

} // namespace hunch
