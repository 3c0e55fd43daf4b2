#pragma once

#include "core/learners/blend/blend_inputs.h"
#include "core/learning/calibration.h"

namespace hunch {

/// The knowledge's own log-odds, with a slope for each piece of evidence and an intercept for each class.
class EvidenceModel : public LogOddsModel
{
public:
    /// Which evidence to use, and what it is worth as stated.
    struct Plan {
        std::vector<Evidence> evidence;
        /// The first feature of each.
        std::vector<int> features;
        std::vector<NormalPrior> slopes;
        std::vector<double> classPrior;

        /// With the evidence of one source or, if `source` is empty, of all.
        static Plan of(const BlendCases &blendCases, std::vector<double> classPrior, std::string_view source);
    };

    EvidenceModel(std::vector<int> features, Calibration calibration);
    /// Few cases move it little from what was stated.
    static std::shared_ptr<const EvidenceModel> fit(const Plan &plan, const Cases &cases);
    static Result<LogOddsPointer> load(const Json &json, const Schema &schema);

    LogOdds logOdds(const Cases &cases) const override;
    Json save() const override;
    /// For each piece of evidence, how far it moves the log-odds of these cases.
    std::vector<double> influences(const Cases &cases) const;

private:
    std::vector<int> m_features;
    Calibration m_calibration;
};

} // namespace hunch
