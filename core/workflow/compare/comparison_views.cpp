#include "core/workflow/compare/comparison_views.h"

#include "core/base/text.h"
#include "core/figure/overlays.h"
#include "core/learning/prevalence.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/compare/decision_figures.h"
#include "core/workflow/compare/kept_runs.h"
#include "core/workflow/compare/risk_figures.h"
#include "core/workflow/compare/score_tables.h"
#include "core/workflow/curve/curve_figure.h"
#include "core/workflow/model/project_model.h"
#include "core/workflow/outcomes/held_out_views.h"
#include "core/workflow/outcomes/outcome_figures.h"

namespace hunch {
namespace {

/// What a view is made from, once its needs are known to be met.
struct ViewRequest {
    ComparisonSources sources;
    const Study &study;
    const Record &record;
    CompareOptions options;
    std::vector<std::string> overlaid;
    bool withTimings = true;
    int entrant = 0;

    const Comparison &comparison() const { return sources.result->comparison; }
    const Scoreboard &scores() const { return *sources.scores; }
    Measure measure() const
    {
        // Scores that the project kept can be of another kind of outcome.
        return sources.scores ? scores().kind->measureNamed(std::string(options.measure->name))
                              : options.measure;
    }
    double threshold() const { return options.threshold; }
    Prevalence prevalence() const
    {
        if (!scores().kind->givesProbabilities)
            return {};
        return {sources.result->trainedPrevalence, statedPrevalence(study.project.settingsOf("predict"))};
    }
};

using Shown = Result<Exhibit>;

Shown showRanking(const ViewRequest &view)
{
    Table table = rankingTable(view.scores(), view.measure());
    for (const std::string &name : view.overlaid) {
        if (const auto kept = keptScores(view.record, compareKind, name))
            overlay(table, rankingTable(kept->figures, view.measure()), name);
    }
    return table;
}

Shown showRoc(const ViewRequest &view)
{
    Figure figure = view.sources.result ? rocFigure(view.comparison()) : rocFigure(view.scores());
    for (const std::string &name : view.overlaid) {
        const auto kept = keptScores(view.record, compareKind, name);
        if (kept && kept->figures.positiveClass == view.scores().positiveClass &&
            kept->figures.kind == view.scores().kind)
            overlay(figure, rocFigure(kept->figures), name);
    }
    return figure;
}

Shown showCurves(const ViewRequest &view)
{
    Figure figure = curveFigure(*view.sources.curves);
    for (const std::string &name : view.overlaid) {
        const auto kept = keptCurves(view.record, name);
        if (kept && kept->figures.measure == view.sources.curves->measure)
            overlay(figure, curveFigure(kept->figures), name);
        else if (kept)
            figure.caption += fmt::format(" “{}” is not shown: its curves are of the {}.", name,
                                          curveScoreName(kept->figures));
    }
    return figure;
}

Shown showSubgroups(const ViewRequest &view)
{
    const std::string &column = view.options.subgroup;
    if (column.empty())
        return failUsage("Choose a column to split the results by.");
    HUNCH_TRY(const Subgroups subgroups,
              subgroupsBy(column, *view.sources.result->dataset, view.comparison().scored));
    return subgroupTable(view.comparison(), subgroups);
}

Shown showSealedScores(const ViewRequest &view)
{
    const auto kept = keptScores(view.record, sealedKind);
    if (!kept)
        return fail("The score on the sealed cases has not been asked for.");
    Table table = rankingTable(kept->figures, view.measure());
    const std::vector<std::string> &looks = view.record.sealedLooks;
    table.caption += fmt::format(" Asked for {}.", counted(std::ssize(looks), "time"));
    if (!looks.empty() && looks.back() != sealedLook(view.study))
        table.caption += " The knowledge, settings or cases have changed since.";
    return table;
}

struct ViewMaker {
    ComparisonView view;
    Shown (*make)(const ViewRequest &);
};

const std::vector<ViewMaker> &viewMakers()
{
    using enum ViewNeeds;
    using View = const ViewRequest &;
    static const std::vector<ViewMaker> makers{
        {{"scores", Scores}, showRanking},
        {{"intervals", Scores}, [](View v) -> Shown { return rankingFigure(v.scores(), v.measure()); }},
        {{"all-scores", Scores},
         [](View v) -> Shown { return allScoresTable(v.scores(), v.measure(), v.withTimings); }},
        {{"call-scores", Scores}, [](View v) -> Shown { return callScoresTable(v.scores(), v.measure()); }},
        {{"risk-scores", Scores}, [](View v) -> Shown { return riskScoresTable(v.scores(), v.measure()); }},
        {{"pairs", Scores}, [](View v) -> Shown { return pairTable(v.scores(), v.measure()); }},
        {{"roc", Scores}, showRoc},
        {{"precision-recall"},
         [](View v) -> Shown { return precisionRecallFigure(v.comparison(), v.prevalence()); }},
        {{"calibration"},
         [](View v) -> Shown {
             return (v.scores().kind->givesProbabilities ? calibrationFigure
                                                         : smoothCalibrationFigure)(v.comparison());
         }},
        {{"calibration-table"}, [](View v) -> Shown { return calibrationTable(v.comparison()); }},
        {{"decision-curve"}, [](View v) -> Shown { return decisionFigure(v.comparison(), v.prevalence()); }},
        {{"risks"}, [](View v) -> Shown { return riskDistributionFigure(v.comparison(), v.entrant); }},
        {{"confusion"}, [](View v) -> Shown { return confusionFigure(v.comparison(), v.entrant); }},
        {{"thresholds"},
         [](View v) -> Shown {
             return thresholdFigure(v.comparison(), v.entrant, v.prevalence(), v.threshold());
         }},
        {{"threshold-table"},
         [](View v) -> Shown {
             return thresholdTable(v.comparison(), v.entrant, v.prevalence(), v.threshold());
         }},
        {{"rejection"}, [](View v) -> Shown { return rejectionFigure(v.comparison()); }},
        {{"risk-groups"}, [](View v) -> Shown { return riskGroupFigure(v.comparison(), v.entrant); }},
        {{"risk-group-table"}, [](View v) -> Shown { return riskGroupTable(v.comparison(), v.entrant); }},
        {{"proportional-hazards"},
         [](View v) -> Shown { return proportionalHazardsTable(v.comparison(), v.entrant); }},
        {{"observed", Predictions, true},
         [](View v) -> Shown { return observedFigure(v.comparison(), v.entrant); }},
        {{"residuals", Predictions, true},
         [](View v) -> Shown { return residualFigure(v.comparison(), v.entrant); }},
        {{"outcome", OpenCases}, [](View v) -> Shown { return outcomeFigure(v.study.openCases()); }},
        {{"outcome-table", OpenCases}, [](View v) -> Shown { return outcomeTable(v.study.openCases()); }},
        {{"subgroups"}, showSubgroups},
        {{"mistakes", Predictions, true},
         [](View v) -> Shown {
             return mistakesTable(v.comparison(), v.entrant, *v.sources.result->dataset);
         }},
        {{"learning-curves", Curves}, showCurves},
        {{"curve-table", Curves}, [](View v) -> Shown { return curveTable(*v.sources.curves); }},
        {{"sealed-scores", SealedScores}, showSealedScores}};
    return makers;
}

const ViewMaker *findViewMaker(const std::string &id)
{
    const auto maker = std::ranges::find(viewMakers(), id, [](const ViewMaker &m) { return m.view.id; });
    return maker == viewMakers().end() ? nullptr : &*maker;
}

Result<> checkViewNeeds(ViewNeeds needs, const ComparisonSources &sources)
{
    if (needs == ViewNeeds::Curves && !sources.curves)
        return fail("The learning curves have not been drawn yet.");
    if ((needs == ViewNeeds::Scores || needs == ViewNeeds::Predictions) && !sources.scores)
        return fail("The learners have not been compared yet.");
    if (needs == ViewNeeds::Predictions && !sources.result)
        return fail("A project keeps no results of single cases. Compare again to see this.");
    return {};
}

Result<int> viewedEntrant(const Scoreboard &scores, Measure measure, const std::string &id)
{
    for (const int index : scores.ranking(measure)) {
        const ScoreRow &row = scores.rows[index];
        if (row.problem.empty() && (id.empty() ? row.kind == EntrantKind::Learner : row.label.id == id))
            return index;
    }
    return id.empty() ? fail("No learner could run.")
                      : failUsage("The comparison has no results for \"{}\".", id);
}

/// For a small picture. Curves of other learners than those compared keep their first few.
ComparisonSources withOnlyLeaders(ComparisonSources sources, Measure measure, std::size_t count,
                                  const std::vector<std::string> &always)
{
    std::set<std::string> leaders(always.begin(), always.end());
    if (sources.scores) {
        auto result = sources.result ? std::make_shared<ComparisonResult>(*sources.result) : nullptr;
        for (const int index : sources.scores->ranking(measure)) {
            ScoreRow &row = sources.scores->rows[index];
            if (leaders.contains(row.label.id) ||
                (row.kind != EntrantKind::Majority && leaders.size() < count)) {
                leaders.insert(row.label.id);
                continue;
            }
            row.roc.clear();
            if (result)
                result->comparison.entrants[index].problem = "It is not among the best.";
        }
        sources.result = result;
    }
    if (sources.curves && sources.curves->entrants.size() > count) {
        auto curves = std::make_shared<LearningCurves>(*sources.curves);
        std::ranges::stable_partition(curves->entrants, [&](const EntrantCurve &entrant) {
            return leaders.contains(entrant.label.id);
        });
        curves->entrants.resize(count);
        sources.curves = curves;
    }
    return sources;
}

Shown exhibitFromRecipe(ViewNeeds needs, const RecipeRequest &request)
{
    const FigureRecipe recipe = withoutUsualLearners(request.recipe, request.study);
    const bool usual = !recipe.arguments.contains("learners");
    const Study study = usual ? request.study : withLearners(request.study, request.argument("learners"));
    const Shelf shelf = usual ? Shelf::Own : Shelf::Aside;
    ComparisonSources sources;
    if (needs == ViewNeeds::Curves) {
        HUNCH_TRY(sources.curves, curveAnalysis.run({study, request.results, request.task, {}, shelf}));
    } else if (needs == ViewNeeds::OpenCases) {
        HUNCH_CHECK(study.hasCases());
    } else if (needs != ViewNeeds::SealedScores) {
        HUNCH_TRY(sources.result, compareAnalysis.run({study, request.results, request.task, {}, shelf}));
        sources.scores = sources.result->scores;
    }
    return comparisonExhibit(recipe, sources, study, request.results.record());
}

} // namespace

ComparisonView comparisonView(const std::string &id)
{
    return findViewMaker(id)->view;
}

std::vector<AnalysisView> comparisonRecipes(const std::set<ViewNeeds> &needs)
{
    std::vector<AnalysisView> views;
    for (const auto &[view, make] : viewMakers()) {
        if (needs.contains(view.needs))
            views.push_back(
                {view.id, view.listsCases ? MakeExhibit() : std::bind_front(exhibitFromRecipe, view.needs)});
    }
    return views;
}

std::string learnersShown(const ComparisonSources &sources, ViewNeeds needs)
{
    std::vector<std::string> ids;
    if (needs == ViewNeeds::Curves) {
        for (std::size_t entrant = 0; sources.curves && entrant < sources.curves->entrants.size(); ++entrant)
            ids.push_back(sources.curves->entrants[entrant].label.id);
    } else if (needs != ViewNeeds::SealedScores && sources.scores) {
        for (const ScoreRow &row : sources.scores->rows) {
            if (row.kind == EntrantKind::Learner)
                ids.push_back(row.label.id);
        }
    }
    return joinList(ids, ",");
}

FigureRecipe withoutUsualLearners(FigureRecipe recipe, const Study &study)
{
    const ViewMaker *maker = findViewMaker(recipe.id);
    if (!maker || !recipe.arguments.contains("learners"))
        return recipe;
    const auto usual = maker->view.needs == ViewNeeds::Curves
                           ? CurveOptions::of(study).value_or(CurveOptions()).learners
                           : compareOptionsOf(study).learners;
    const auto named = listedLearners(recipe.arguments["learners"], study.project);
    if (named && std::ranges::equal(usual, *named, {}, &LearnerChoice::id, &LearnerChoice::id))
        recipe.arguments.erase("learners");
    return recipe;
}

Result<Exhibit> comparisonExhibit(const FigureRecipe &recipe, const ComparisonSources &sources,
                                  const Study &study, const Record &record)
{
    const ViewMaker *maker = findViewMaker(recipe.id);
    if (!maker)
        return failUsage("There is no view \"{}\".", recipe.id);
    if (const Outcome &kind = sources.scores ? sources.scores->kind : study.schema().kind;
        !kind.offers(recipe.id))
        return failUsage("The view \"{}\" does not apply to {}.", recipe.id, kind->words);
    HUNCH_CHECK(checkViewNeeds(maker->view.needs, sources));

    SettingValues values = recipe.arguments;
    const std::string learner = values["learner"];
    ViewRequest view{
        sources, study, record, {}, splitList(values["overlay"], '\n'), values["timings"] != "false"};
    const double leaders = parseNumber(values["leaders"]).value_or(0);
    for (const char *key : {"learner", "overlay", "leaders", "timings"})
        values.erase(key);
    HUNCH_TRY(view.options, CompareOptions::of(study, values));
    if (maker->view.needs == ViewNeeds::Predictions) {
        HUNCH_TRY(view.entrant, viewedEntrant(view.scores(), view.measure(), learner));
        if (const auto own = projectLearner(study.project);
            own && learner.empty() && namesItsLearner(study.project))
            view.entrant = viewedEntrant(view.scores(), view.measure(), own->id).value_or(view.entrant);
    }
    if (leaders >= 1 && leaders < 100)
        view.sources =
            withOnlyLeaders(sources, view.measure(), std::size_t(leaders), alwaysShownLearners(study));
    HUNCH_TRY(Exhibit exhibit, maker->make(view));
    if (maker->view.needs == ViewNeeds::OpenCases)
        return exhibit;
    // An exported figure has no caption, so its title names the cases.
    if (auto *figure = std::get_if<Figure>(&exhibit);
        figure && maker->view.needs != ViewNeeds::Curves && sources.scores)
        figure->title += " (" + scoredCasesInWords(view.scores()) + ")";
    if (maker->view.needs == ViewNeeds::Predictions)
        std::visit([&](auto &shown) { shown.caption += " " + protocolInWords(view.scores()); }, exhibit);
    if (auto *table = std::get_if<Table>(&exhibit);
        table && maker->view.needs != ViewNeeds::Curves && study.schema().kind->givesProbabilities)
        table->positiveClass =
            study.schema().classLabels.empty() ? "" : study.schema().classLabels[study.schema().positive];
    return exhibit;
}

AnalysisEntry compareEntry()
{
    using enum ViewNeeds;
    return {compareKind, compareParameters(),
            comparisonRecipes({Scores, Predictions, SealedScores, OpenCases})};
}

} // namespace hunch
