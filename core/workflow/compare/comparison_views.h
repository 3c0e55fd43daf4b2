#pragma once

#include "core/workflow/analyses.h"
#include "core/workflow/compare/comparing.h"
#include "core/workflow/curve/learning_curves.h"

namespace hunch {

// Every figure and table of a comparison or of learning curves, by the id that recipes and --view use. A
// recipe's arguments are "learner" (an id; the model or else the best without it), "overlay" (the names of
// kept runs, a line each), "leaders" (a picture shows only so many of the best), "timings" ("false" leaves
// them out) and any settings of the group "compare", which take the place of the project's.

/// What there is to show. Any part may be missing.
struct ComparisonSources {
    ComparisonPointer result;
    /// Those of `result`, or those that the project kept.
    std::optional<Scoreboard> scores;
    CurvesPointer curves;
};

enum class ViewNeeds { Scores, Predictions, Curves, SealedScores, OpenCases };

struct ComparisonView {
    std::string id;
    ViewNeeds needs = ViewNeeds::Predictions;
    /// Such a view has no recipe, since reports hold no case.
    bool listsCases = false;
};

/// By an id that is among them.
ComparisonView comparisonView(const std::string &id);
std::vector<AnalysisView> comparisonRecipes(const std::set<ViewNeeds> &needs);

/// The value of the argument "learners" that keeps a figure to those of these results. Empty without any.
std::string learnersShown(const ComparisonSources &sources, ViewNeeds needs);

/// Without the argument "learners" where it names just those of the project.
FigureRecipe withoutUsualLearners(FigureRecipe recipe, const Study &study);

/// Fails with a sentence for the user when what the view needs is missing.
Result<Exhibit> comparisonExhibit(const FigureRecipe &recipe, const ComparisonSources &sources,
                                  const Study &study, const Record &record);

} // namespace hunch
