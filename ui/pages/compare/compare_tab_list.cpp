#include "ui/pages/compare/compare_tabs.h"

namespace hunch {

bool CompareTab::View::suits(const Outcome &kind) const
{
    // Classes have too many scores for one table.
    return kind.offers(id) && (id != "all-scores" || !kind.offers("call-scores"));
}

bool CompareTab::suits(const Outcome &kind) const
{
    return std::ranges::any_of(views, [&](const View &view) { return view.suits(kind); });
}

bool CompareTab::needs(ViewNeeds part) const
{
    return comparisonView(views.front().id).needs == part;
}

const std::vector<CompareTab> &compareTabs()
{
    using enum CompareTab::Control;
    using enum CompareTab::Place;
    using View = CompareTab::View;
    const auto table = [](const char *id, const char *title, int stretch = 3) {
        return View{id, title, true, stretch};
    };
    static const std::vector<CompareTab> tabs{
        {.title = "Overview",
         .tip = "The ranking, and a picture of the best",
         .views = {table("scores", "Scores", 7), {"roc", "ROC"}, {"observed", "Observed against predicted"}},
         .leaders = 3},
        {Always,
         "Sealed cases",
         "The scores on the sealed cases, as you last revealed them",
         {table("sealed-scores", "Scores on the sealed cases")}},
        {Always,
         "Learning curves",
         "How the score improves as training cases are added",
         {View{"learning-curves", "Learning curves"}},
         CurveFields},
        {Always,
         "Calibration",
         "Whether answers come true, as a risk of 30% should three times in ten",
         {{"calibration", "Calibration"}, table("calibration-table", "Calibration slope and intercept")}},
        {Always,
         "Errors",
         "Each case's number against its prediction",
         {View{"observed", "Observed against predicted"}, View{"residuals", "Residuals"}},
         LearnerBox},
        {Always,
         "Risk groups",
         "Kaplan–Meier curves of the cases with low, middle and high risks",
         {{"risk-groups", "Survival by risk group"}, table("risk-group-table", "Numbers at risk")},
         LearnerBox},
        {Always,
         "Decision curve",
         "Whether acting on the risks does more good than treating all or none",
         {View{"decision-curve", "Decision curve"}},
         PrevalenceField},
        {OnAsking,
         "Scores of the calls",
         "Accuracy, sensitivity and specificity, with their intervals",
         {table("call-scores", "Scores of the calls")}},
        {OnAsking,
         "Scores of the risks",
         "AUC, log loss and Brier score with their intervals, and the time",
         {table("risk-scores", "Scores of the risks")}},
        {OnAsking,
         "Every score",
         "Every score with its interval, and the time",
         {table("all-scores", "Every score")}},
        {OnAsking,
         "Each against each",
         "Each learner tested against each",
         {table("pairs", "Each against each", 5), {"intervals", "Intervals"}}},
        {OnAsking,
         "Learning table",
         "The numbers of the learning curves",
         {table("curve-table", "Scores by the number of training cases")},
         CurveFields},
        {OnAsking,
         "ROC",
         "How well each learner orders the cases, at every threshold",
         {View{"roc", "ROC"}, View{"precision-recall", "Precision and recall"}},
         PrevalenceField},
        {OnAsking,
         "Risks",
         "The risks given to each outcome, and the gain from leaving uncertain cases to a person",
         {View{"risks", "Risks by outcome"}, View{"rejection", "Error against rejection"}},
         LearnerBox},
        {OnAsking,
         "Hazards",
         "Whether each hazard ratio is the same early and late, as the learners assume",
         {table("proportional-hazards", "Proportional hazards")},
         LearnerBox},
        {OnAsking,
         "Threshold",
         "Sensitivity, specificity and predictive values at a threshold that you choose",
         {{"thresholds", "Thresholds"}, table("threshold-table", "By threshold", 5)},
         LearnerBox | ThresholdSlider | PrevalenceField},
        {OnAsking,
         "Confusion",
         "Which classes are taken for which",
         {View{"confusion", "Confusion"}},
         LearnerBox},
        {OnAsking,
         "Subgroups",
         "The scores within each value of a column",
         {table("subgroups", "Subgroups")},
         SubgroupBox},
        {OnAsking,
         "Mistakes",
         "The cases that a learner gets wrong",
         {table("mistakes", "Mistakes")},
         LearnerBox}};
    return tabs;
}

} // namespace hunch
