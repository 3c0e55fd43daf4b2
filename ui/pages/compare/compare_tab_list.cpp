#include "ui/pages/compare/compare_tabs.h"

namespace hunch {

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
         "Whether a risk of 30% comes true three times in ten",
         {{View{"calibration", "Calibration"},
           table("calibration-table", "Calibration slope and intercept")}}},
        {"Risks",
         "The risks given to each outcome, and the gain from leaving uncertain cases to a person",
         {{View{"risks", "Risks by outcome"}, View{"rejection", "Error against rejection"}}},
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
