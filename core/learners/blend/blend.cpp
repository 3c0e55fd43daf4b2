#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/learners/blend/panel_model.h"
#include "core/learners/blend/stack.h"
#include "core/learners/gaussian_process.h"
#include "core/learners/scoring/targets.h"
#include "core/learners/trees/random_forest.h"
#include "core/learning/expected_risk.h"

namespace hunch {
namespace {

/// Which parts these cases and this knowledge call for.
struct BlendPlan {
    bool regression = true;
    bool panel = false;
    bool panelLeads = false;
    bool forest = false;
    bool process = false;
};

BlendPlan blendPlanFor(const FitRequest &request)
{
    // Fewer cases cannot show that a flexible member does better than the regression.
    constexpr int fewestForFlexible = 30;
    // Past both, few of the features are likely to matter, which the panel's selective members allow for.
    constexpr int manyFeatures = 40;
    constexpr int casesPerFeature = 5;
    const Cases &cases = request.cases;
    const Schema &schema = cases.schema();
    const auto stated = [&](const Aspects &aspects) {
        return statedAspects(request.knowledge, aspects).size();
    };
    const bool hasModel = stated({"rules", "network"}) > 0;
    const bool hasEquation = stated(allAspects()) > stated({"importances", "directions", "rules", "network"});
    const auto letters = std::ranges::count_if(
        schema.features, [](const Feature &feature) { return feature.place.has_value(); });
    const bool isWide = cases.featureCount() > std::max(manyFeatures, cases.size() / casesPerFeature);

    BlendPlan plan;
    if (schema.kind->givesProbabilities) {
        plan.panelLeads = !hasEquation && (hasModel || letters > 0 || cases.size() == 0);
        plan.panel =
            plan.panelLeads ||
            (cases.size() > 0 && (hasModel || letters > 0 || isWide || cases.size() >= casesForBoosting));
        // The panel reads letters better, and rules or a network without cases exactly as stated.
        plan.regression = !plan.panelLeads || (cases.size() > 0 && letters < cases.featureCount());
    }
    plan.forest = cases.size() >= fewestForFlexible;
    plan.process = plan.forest && plan.regression;
    return plan;
}

/// The forest, then any Gaussian process. They see no knowledge, so twins and audits share them.
Result<std::vector<StackMember>> flexibleMembers(const FitRequest &request, bool withProcess)
{
    const FitRequest plain{
        .cases = request.cases, .seed = request.seed.child("flexible"), .task = request.task.quiet()};
    const Fingerprint inputs = request.cases.fingerprint().add(request.seed.value).add(withProcess);
    HUNCH_TRY(const auto shared,
              request.task.once<std::vector<StackMember>>(inputs, [&]() -> Result<std::vector<StackMember>> {
                  HUNCH_TRY(const ScorerFit forest, fitRandomForest(plain));
                  std::vector<StackMember> members{{StackPart::Forest, forest}};
                  if (withProcess) {
                      HUNCH_TRY(ScorerFit process,
                                fitGaussianProcess(
                                    plain, forest.scorer->details(plain.cases.schema()).learnedImportance));
                      members.push_back({StackPart::Process, std::move(process)});
                  }
                  return members;
              }));
    return *shared;
}

/// Leaving one case out is no test where others of its group stay in, unless those are a few copied rows.
Result<Matrix> heldOutOfRegression(const RegressionFit &fit, const FitRequest &request,
                                   const InnerFolds &folds)
{
    const Cases &cases = request.cases;
    if (double(unitsToHoldOut(cases).size()) >= 0.9 * cases.size())
        return Matrix(
            scoresOfRegression(fit.leftOut, cases.schema()).values(heldOutRows(folds, cases), Eigen::all));
    return scoresByFolds(cases, folds, [&](const Cases &training, int) {
        return fitRegression(partOfBlend(request, training), {.asOneEquation = false})
            .map(&RegressionFit::model)
            .map(regressionScorer);
    });
}

/// The chance that the likeliest source holds goes to the aspects by their own chances, and the rest to the
/// cases.
std::map<std::string, double> sharesOfTrust(const std::vector<FitDetails::Trust> &trust,
                                            const Knowledge &knowledge)
{
    double believed = 0;
    double total = 1e-300;
    for (const FitDetails::Trust &source : trust) {
        believed = std::max(believed, source.chance);
        total += source.chance;
    }
    // Directions are weighted by the importances, and trusted with them.
    const double ofImportances = statedAspects(knowledge, {"importances"}).empty() ? 0 : 0.5;
    std::map<std::string, double> shares{{"cases", 1 - believed}};
    for (const FitDetails::Trust &source : trust) {
        const double share = believed * source.chance / total;
        const double lent = source.aspect == "directions" ? ofImportances * share : 0;
        shares[source.aspect] += share - lent;
        if (lent > 0)
            shares["importances"] += lent;
    }
    return shares;
}

/// Held-out errors of a number include the regression's own uncertainty, which each interval adds again.
ScoreLink linkOfStack(const ScorerFit &stack, const Cases &heldOut)
{
    ScoreLink link = ScoreLink::fit(heldOut, valueSpan(stack.heldOut));
    if (heldOut.schema().kind.as<NumberOutcome>())
        link.residualVariance =
            std::max(link.residualVariance / 2,
                     link.residualVariance - stack.scorer->scores(heldOut, true).variances.mean());
    return link;
}

Result<PredictorPointer> fitBlend(const FitRequest &request)
{
    const Cases &cases = request.cases;
    const BlendPlan plan = blendPlanFor(request);
    const InnerFolds folds = InnerFolds::of(cases, request.seed.child("folds"));
    RegressionFit regression;
    PanelFit panel;
    std::vector<StackMember> flexible;
    Matrix ofRegression;
    request.task.report("Training Blend's members", 0, 0);
    HUNCH_CHECK(parallelTry(3, [&](int part) -> Result<> {
        if (part == 0 && plan.regression) {
            HUNCH_TRY(regression, fitRegression(partOfBlend(request, cases), {.asOneEquation = false}));
            HUNCH_TRY(ofRegression,
                      plan.panel || plan.forest ? heldOutOfRegression(regression, request, folds) : Matrix());
        } else if (part == 1 && plan.panel) {
            HUNCH_TRY(panel, fitPanel(request, folds));
        } else if (part == 2 && plan.forest) {
            HUNCH_TRY(flexible, flexibleMembers(request, plan.process));
        }
        return request.task.proceed();
    }));
    // With no case, the knowledge answers as it was stated.
    if (!plan.regression && !plan.forest)
        return panel.model;
    if (cases.size() == 0)
        return regression.model;

    const std::vector<int> rows = heldOutRows(folds, cases);
    std::vector<StackMember> members;
    if (plan.regression)
        members.push_back({StackPart::Regression, {regressionScorer(regression.model), ofRegression}, true});
    if (plan.panel)
        members.push_back(
            {StackPart::Panel,
             {panelScorer(panel.model),
              folds.splits.empty() ? Matrix::Zero(cases.size(), cases.classCount()) : panel.heldOut},
             plan.panelLeads});
    for (const StackMember &member : flexible)
        members.push_back({member.part, {member.fit.scorer, member.fit.heldOut(rows, Eigen::all)}});
    const Cases heldOut = cases.subset(rows);
    if (members.size() > 1)
        weighMembers(members, heldOut);
    if (!plan.regression)
        return linkedPredictor(stackOf(members, {}), heldOut);
    const ScorerFit stack =
        stackOf(members, sharesOfTrust(regression.model->details(cases.schema()).trust, request.knowledge));
    return linkedPredictor(
        stack.scorer, members.size() == 1 ? regression.model->link()
                                          : withExpectedRisk(linkOfStack(stack, heldOut), request.knowledge,
                                                             cases.schema(), valueSpan(stack.heldOut)));
}

/// It may be the regression or the panel alone.
Result<PredictorPointer> loadBlend(const Json &json, const Schema &schema)
{
    if (json.contains("coefficients"))
        return loadRegression(json, schema);
    return json.contains("mixture") && schema.kind->givesProbabilities ? loadPanel(json, schema)
                                                                       : loadLinked(json, schema, loadStack);
}

} // namespace

static CitedText blendMethod(const Settings & /*settings*/, bool /*withKnowledge*/, const FitDetails &details)
{
    std::vector<std::string> members;
    for (const auto &[name, share] : details.members) {
        if (share >= 0.005)
            members.push_back(fmt::format("{} ({})", name, formatPercent(share, 0)));
    }
    return {
        "A stacked ensemble: the weighted mean of several models' scores. The weights were posterior means, "
        "given predictions for held-out cases." +
            (members.empty() ? "" : " In the final model they were: " + joinList(members, "; ") + "."),
        {"Wolpert DH (1992). Stacked generalization. Neural Networks 5(2), 241-259."}};
}

Learner blendLearner()
{
    return {.id = "blend",
            .title = "Blend",
            .help = "Uses all that you have stated, and learns from the cases how far to trust it. Needs no "
                    "settings, and is the one to start with.",
            .method = blendMethod({}, true, {}).text,
            .references = blendMethod({}, true, {}).references,
            .hue = Hue::Blue,
            .uses = allAspects(),
            .worksWithoutCases = true,
            .outcomes = {"classes", "number", "survival"},
            .methodAsUsed = blendMethod,
            .fit = fitBlend,
            .load = loadBlend};
}

} // namespace hunch
