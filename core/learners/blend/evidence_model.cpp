#include "core/learners/blend/evidence_model.h"

#include "core/base/json.h"

#include <set>

namespace hunch {
namespace {

std::vector<LogOdds> evidenceOf(const Cases &cases, std::span<const int> features)
{
    std::vector<LogOdds> all(features.size(), LogOdds::Zero(cases.size(), cases.classCount()));
    for (std::size_t e = 0; e < features.size(); ++e) {
        for (int k = 0; k < cases.classCount(); ++k)
            all[e].col(k) = asRow(cases.column(features[e] + k)).cast<double>();
    }
    return all;
}

} // namespace

EvidenceModel::Plan EvidenceModel::Plan::of(const BlendCases &blendCases, std::vector<double> classPrior,
                                            std::string_view source)
{
    Plan plan{.classPrior = std::move(classPrior)};
    std::set<std::string> sources;
    for (int e = 0; e < std::ssize(blendCases.evidence); ++e) {
        const Evidence &evidence = blendCases.evidence[e];
        if (!source.empty() && evidence.source != source)
            continue;
        sources.insert(evidence.source);
        plan.evidence.push_back(evidence);
        plan.features.push_back(blendCases.firstEvidence + e * blendCases.cases.classCount());
        plan.slopes.push_back(evidence.slope);
    }
    // One expert's sources say much the same, so they are averaged and not added.
    for (NormalPrior &slope : plan.slopes)
        slope.mean /= double(sources.size());
    return plan;
}

EvidenceModel::EvidenceModel(std::vector<int> features, Calibration calibration)
    : m_features(std::move(features)), m_calibration(std::move(calibration))
{
}

std::shared_ptr<const EvidenceModel> EvidenceModel::fit(const Plan &plan, const Cases &cases)
{
    Calibration::Prior prior{.slopes = plan.slopes};
    const std::vector<int> counts = cases.classCounts();
    // Where a network puts its zero is stated; where rules put theirs is only our reading of them.
    const bool hasRules = std::ranges::count(plan.evidence, "rules", &Evidence::source) > 0;
    for (int k = 0; k < cases.classCount(); ++k)
        prior.intercepts.push_back(
            {std::log(counts[k] + cases.classCount() * plan.classPrior[k]), hasRules ? 1.0 : 0.4});
    return std::make_shared<EvidenceModel>(
        plan.features, Calibration::fit(evidenceOf(cases, plan.features), cases.outcomes(), prior));
}

LogOdds EvidenceModel::logOdds(const Cases &cases) const
{
    return m_calibration.apply(evidenceOf(cases, m_features));
}

std::vector<double> EvidenceModel::influences(const Cases &cases) const
{
    std::vector<double> influences = m_calibration.slopes;
    const std::vector<LogOdds> all = evidenceOf(cases, m_features);
    for (std::size_t e = 0; e < all.size() && cases.size() > 1; ++e)
        influences[e] *= std::sqrt(centred(all[e]).squaredNorm() + 1e-9);
    return influences;
}

Json EvidenceModel::save() const
{
    return {{"features", m_features}, {"calibration", m_calibration.toJson()}};
}

Result<LogOddsPointer> EvidenceModel::load(const Json &json, const Schema &schema)
{
    auto features = json.at("features").get<std::vector<int>>();
    const auto fits = [&](int first) {
        return first >= 0 && first <= schema.featureCount() - schema.classCount();
    };
    if (features.empty() || !std::ranges::all_of(features, fits))
        return fail("The file is damaged: its evidence does not fit its knowledge.");
    auto calibration =
        Calibration::fromJson(json.at("calibration"), int(features.size()), schema.classCount());
    return std::make_shared<EvidenceModel>(std::move(features), std::move(calibration));
}

} // namespace hunch
