#include "core/report/report_protocols.h"

#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/workflow/compare/comparison_words.h"

namespace hunch {
namespace {

constexpr const char *nadeauReference =
    "Nadeau C, Bengio Y (2003). Inference for the generalization error. Machine Learning 52, 239-281.";

/// Without its capital.
std::string asContinuation(std::string text)
{
    return text.replace(0, 1, foldCase(text.substr(0, 1)));
}

std::vector<CitedText> measureProtocols(const Schema &schema)
{
    if (schema.kind.as<NumberOutcome>())
        return {{"Accuracy was measured by the root mean squared error, the mean absolute error and R²."}};
    if (!schema.kind.as<SurvivalOutcome>())
        return {{"Discrimination was measured by the area under the ROC curve (AUC), and overall accuracy by "
                 "the Brier score and the log loss."}};
    return {
        {"Discrimination was measured by Harrell's and Uno's concordance and by the time-dependent AUC.",
         {"Harrell FE, Lee KL, Mark DB (1996). Multivariable prognostic models: issues in developing models, "
          "evaluating assumptions and adequacy, and measuring and reducing errors. Statistics in Medicine "
          "15, 361-387.",
          "Uno H, Cai T, Pencina MJ, D'Agostino RB, Wei LJ (2011). On the C-statistics for evaluating "
          "overall "
          "adequacy of risk prediction procedures with censored survival data. Statistics in Medicine 30, "
          "1105-1117."}},
        {"The Brier score and other measures at the horizon used inverse probability of censoring weights.",
         {"Graf E, Schmoor C, Sauerbrei W, Schumacher M (1999). Assessment and comparison of prognostic "
          "classification schemes for survival data. Statistics in Medicine 18, 2529-2545."}}};
}

} // namespace

std::string holmReference()
{
    return "Holm S (1979). A simple sequentially rejective multiple test procedure. Scandinavian Journal of "
           "Statistics 6, 65-70.";
}

CitedText sampleSizeProtocol()
{
    return {
        "The minimum sample size was calculated by the criteria of Riley and colleagues.",
        {"Riley RD, Ensor J, Snell KIE, et al. (2020). Calculating the sample size required for developing a "
         "clinical prediction model. BMJ 368, m441."}};
}

CitedText meanEffectProtocol()
{
    return {"Each predictor's effect was the mean change in the model's score between its quartiles or "
            "categories; the squared standard error was the posterior variance of that effect in a Bayesian "
            "regression on the same cases, plus the squared difference between the two estimates."};
}

std::vector<CitedText> validationProtocols(const Validations &validations, const ModelCard &card)
{
    const Validation &internal = *validations.front();
    std::vector<CitedText> sentences{
        {"Internal validation was by " + asContinuation(protocolInWords(internal.scores))},
        {"Every step of fitting was repeated within each training fold, and 95% confidence intervals used "
         "the corrected variance for overlapping folds.",
         {nadeauReference}}};
    if (validations.size() > 1 && validations[1]->isOfSealedCases())
        sentences.push_back({fmt::format("For hold-out validation, the model was fitted to {} and applied to "
                                         "{}, which then joined them for the final fit.",
                                         counted(validations[1]->scores.trainingCases, "case"),
                                         counted(validations[1]->cases(), "sealed case"))});
    if (const Validation &last = *validations.back(); last.isExternal())
        sentences.push_back({fmt::format("For external validation, the model was fitted to {} and applied "
                                         "unchanged to {} of a separate cohort.",
                                         counted(last.scores.trainingCases, "development case"),
                                         counted(last.cases(), "case"))});
    std::ranges::move(measureProtocols(internal.schema()), std::back_inserter(sentences));
    sentences.push_back({"Calibration was assessed by its intercept and slope, and by a restricted cubic "
                         "spline of the outcome on the prediction.",
                         {"Van Calster B, McLernon DJ, van Smeden M, Wynants L, Steyerberg EW (2019). "
                          "Calibration: the Achilles heel "
                          "of predictive analytics. BMC Medicine 17, 230."}});
    if (card.threshold && internal.events())
        sentences.push_back({fmt::format("A case was classed as positive at a predicted risk of {}% or more.",
                                         formatNumber(100 * *card.threshold))});
    if (card.threshold && card.prevalence && internal.schema().kind->givesProbabilities)
        sentences.push_back({fmt::format("For that, risks were first adjusted to a prevalence of {}%.",
                                         formatNumber(100 * *card.prevalence))});
    return sentences;
}

std::vector<CitedText> performanceProtocols(const Schema &schema)
{
    std::vector<CitedText> sentences;
    if (schema.kind.offers("decision-curve"))
        sentences.push_back({"Net benefit was assessed by decision curve analysis.",
                             {"Vickers AJ, Elkin EB (2006). Decision curve analysis: a novel method for "
                              "evaluating prediction "
                              "models. Medical Decision Making 26, 565-574."}});
    if (schema.kind.offers("risk-groups"))
        sentences.push_back({"Groups of predicted risk were described by the Kaplan–Meier estimator.",
                             {"Kaplan EL, Meier P (1958). Nonparametric estimation from incomplete "
                              "observations. Journal of the "
                              "American Statistical Association 53, 457-481."}});
    if (schema.kind.offers("proportional-hazards"))
        sentences.push_back(
            {"Proportional hazards were tested on Schoenfeld residuals, with Holm's correction.",
             {"Grambsch PM, Therneau TM (1994). Proportional hazards tests and diagnostics based on "
              "weighted residuals. Biometrika 81, 515-526.",
              holmReference()}});
    return sentences;
}

std::vector<CitedText> comparisonProtocols(const Scoreboard &board)
{
    std::vector<CitedText> sentences{
        {(board.protocol.hasOwnTestCases() ? "For their comparison, the learners were "
                                           : "The learners were compared by ") +
         asContinuation(protocolInWords(board))}};
    if (board.protocol.hasOwnTestCases())
        sentences.push_back(
            {board.grouped ? "Differences were tested by paired t-tests over the groups."
             : board.kind->givesProbabilities
                 ? "Differences were tested by paired t-tests, and accuracies by McNemar's test."
                 : "Differences were tested by paired t-tests."});
    else
        sentences.push_back(
            {"Differences were tested by the corrected resampled t-test.", {nadeauReference}});
    sentences.push_back({"P-values were adjusted by Holm's method, except between a learner with and without "
                         "prior knowledge.",
                         {holmReference()}});
    return sentences;
}

} // namespace hunch
