#include "ui/pages/compare/compare_tabs.h"

namespace hunch {

bool CompareTab::View::suits(const Outcome &kind) const
{
    // Classes have too many scores for one table.
    return kind.offers(id) && (id != "all-scores" || !kind.offers("call-scores"));
}

bool CompareTab::suits(const Outcome &kind) const
{
    return std::ranges::any_of(rows, [&](const std::vector<View> &row) {
        return std::ranges::any_of(row, [&](const View &view) { return view.suits(kind); });
    });
}

const std::vector<CompareTab> &compareTabs()
{
    using enum CompareTab::Control;
    using View = CompareTab::View;
    const auto table = [](const char *id, const char *title) { return View{id, title, true}; };
    static const std::vector<CompareTab> tabs{
        {.title = "Overview",
         .tip = "The ranking, and the main pictures of the three best learners",
         .rows = {{table("sealed-scores", "Scores on the sealed cases")},
                  {table("scores", "Scores")},
                  {View{"learning-curves", "Learning curves"}, View{"roc", "ROC"},
                   View{"calibration", "Calibration"}}},
         .leaders = 3},
        {"Scores",
         "Every score with its interval, and each learner tested against each",
         {{table("call-scores", "Scores of the calls")},
          {table("risk-scores", "Scores of the risks")},
          {table("all-scores", "Every score")},
          {table("pairs", "Each against each")},
          {View{"intervals", "Intervals"}}}},
        {"Learning curves",
         "How the score improves as training cases are added",
         {{View{"learning-curves", "Learning curves"}},
          {table("curve-table", "Scores by the number of training cases")}},
         CurveFields},
        {"ROC",
         "How well each learner orders the cases, at every threshold",
         {{View{"roc", "ROC"}, View{"precision-recall", "Precision and recall"}}},
         PrevalenceField},
        {"Calibration",
         "Whether answers come true, as a risk of 30% should three times in ten",
         {{View{"calibration", "Calibration"},
           table("calibration-table", "Calibration slope and intercept")}}},
        {"Risks",
         "The risks given to each outcome, and the gain from leaving uncertain cases to a person",
         {{View{"risks", "Risks by outcome"}, View{"rejection", "Error against rejection"}}},
         LearnerBox},
        {"Errors",
         "Each case's number against its prediction",
         {{View{"observed", "Observed against predicted"}, View{"residuals", "Residuals"}}},
         LearnerBox},
        {"Risk groups",
         "Kaplan–Meier curves of the cases with low, middle and high risks",
         {{View{"risk-groups", "Survival by risk group"}}, {table("risk-group-table", "Numbers at risk")}},
         LearnerBox},
        {"Hazards",
         "Whether each hazard ratio is the same early and late, as the learners assume",
         {{table("proportional-hazards", "Proportional hazards")}},
         LearnerBox},
        {"Decision curve",
         "Whether acting on the risks does more good than treating all or none",
         {{View{"decision-curve", "Decision curve"}}},
         PrevalenceField},
        {"Threshold",
         "Sensitivity, specificity and predictive values at a threshold that you choose",
         {{View{"thresholds", "Thresholds"}, View{"threshold-table", "By threshold", true, 5}}},
         LearnerBox | ThresholdSlider | PrevalenceField},
        {"Confusion", "Which classes are taken for which", {{View{"confusion", "Confusion"}}}, LearnerBox},
        {"Subgroups",
         "The scores within each value of a column",
         {{table("subgroups", "Subgroups")}},
         SubgroupBox},
        {"Mistakes", "The cases that a learner gets wrong", {{table("mistakes", "Mistakes")}}, LearnerBox}};
    return tabs;
}

} // namespace hunch
