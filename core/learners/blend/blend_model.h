#pragma once

#include "core/learners/blend/members.h"
#include "core/learners/blend/mixture.h"

namespace hunch {

struct FittedMember {
    std::string title;
    MemberForm form = MemberForm::Logistic;
    /// Its model is a correction, to be added to the start.
    bool corrects = false;
    LogOddsPointer model;
};

/// What Blend has learned. It holds aggregates only.
struct BlendModel : Predictor {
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

Result<PredictorPointer> loadBlend(const Json &json, const Schema &schema);

} // namespace hunch
