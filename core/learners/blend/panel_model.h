#pragma once

#include "core/learners/blend/members.h"
#include "core/learners/blend/mixture.h"

namespace hunch {

inline constexpr double leastPanelProbability = 1e-12;

struct FittedMember {
    std::string title;
    MemberForm form = MemberForm::Logistic;
    /// Its model is a correction, to be added to the start.
    bool corrects = false;
    LogOddsPointer model;
};

/// The part of Blend for classes alone: small learners that read rules, a network, sequences or very many
/// features, tried on inner folds and mixed. It holds aggregates only.
struct PanelModel : Predictor {
    BlendInputs inputs;
    /// Null without evidence.
    LogOddsPointer start;
    /// Only those that have weight.
    std::vector<FittedMember> members;
    MemberMixture mixture;
    /// The weight that each source is credited with; see Member::credit.
    std::map<std::string, double> shares;

    Predictions predict(const Cases &cases) const override;
    Predictions predictWithIntervals(const Cases &cases) const override;
    Json save() const override;
    FitDetails details(const Schema &schema) const override;

    /// For cases that `inputs` has been applied to.
    std::vector<LogOdds> memberLogOdds(const Cases &extended) const;
};

struct PanelFit {
    PredictorPointer model;
    /// For the held-out cases of the folds.
    LogOdds heldOut;
};

Result<PanelFit> fitPanel(const FitRequest &request, const InnerFolds &folds);
Result<PredictorPointer> loadPanel(const Json &json, const Schema &schema);

} // namespace hunch
