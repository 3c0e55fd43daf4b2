#pragma once

#include "core/learners/blend/blend_inputs.h"
#include "core/learning/tuning.h"

namespace hunch {

/// With fewer cases Blend's forest does as well as boosted trees, in a tenth of the time.
inline constexpr int casesForBoosting = 3000;

/// The shape of a member's model, by which it is saved and loaded.
enum class MemberForm { Evidence, Network, Logistic, NaiveBayes, Trees, Perceptron };

/// One of the learners that Blend's panel mixes.
struct Member {
    std::string title;
    MemberForm form = MemberForm::Logistic;
    Candidates candidates;
    /// What its weight is credited to, in shares: "rules", "network", "directions", "importances", or "cases"
    /// for a member without knowledge.
    std::map<std::string, double> credit{{"cases", 1}};
    /// Its model is a correction, to be added to the lineup's start.
    bool corrects = false;

    bool isInformed() const { return !credit.contains("cases"); }
};

struct Lineup {
    std::vector<Member> members;
    /// All the evidence together, recalibrated on the training cases. Null without evidence.
    LogOddsPointer start;
};

/// The members that this knowledge and these cases allow, the plain ones first. Without cases, only the
/// knowledge as stated.
Lineup lineupFor(const FitRequest &request, const BlendInputs &inputs, const BlendCases &blendCases);

/// `schema` is that of BlendCases.
Result<LogOddsPointer> loadMember(MemberForm form, const Json &json, const Schema &schema);

} // namespace hunch
