#include "core/workflow/knowledge/importance_preview.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/survival/horizon_classes.h"
#include "core/knowledge/network/network_binding.h"
#include "core/knowledge/rules/rule_importances.h"
#include "core/learners/catalogue.h"
#include "core/learners/guidance.h"
#include "core/workflow/compare/comparison_settings.h"
#include "core/workflow/compare/comparison_words.h"
#include "core/workflow/curve/curve_figure.h"
#include "core/workflow/training.h"

namespace hunch {

namespace {

constexpr int previewRepeats = 20;
constexpr int largestPreviewSize = 320;
constexpr int mostPreviewTestCases = 400;

enum PreviewEntrant { WithImportances, WithoutImportances, BeforeEdit };

bool statesAnything(const Importances &importances, const Schema &schema)
{
    const std::vector<double> relative = relativeImportances(importances, schema);
    return importances.share || std::ranges::count(relative, 1.0) < schema.featureCount() ||
           std::ranges::count(directionsOf(importances, schema), Direction::Unknown) < schema.featureCount();
}

} // namespace

Result<LearnerChoice> previewedLearner(const Study &study, PreviewLearner which)
{
    const Project &project = study.project;
    HUNCH_TRY(LearnerChoice own, which == PreviewLearner::Iann ? chooseLearner("iann", project.settings)
                                                               : projectLearner(project));
    const bool isBlend = own.learner->id == "blend";
    if (!isBlend && !own.plain && !own.learner->prepare &&
        std::ranges::count(own.learner->uses, "importances") > 0)
        return own;
    HUNCH_TRY(const LearnerChoice plain, chooseLearner(study.schema().kind->regression));
    HUNCH_TRY(LearnerChoice regression, chooseLearner(plain.learner->id));
    if (isBlend)
        regression.title = "Blend's regression";
    return regression;
}

Result<LearningCurves> previewImportances(const Study &study, PreviewLearner which,
                                          const std::shared_ptr<const Importances> &before, const Task &task,
                                          const CurveWatch &watch)
{
    HUNCH_CHECK(study.hasCases());
    // IANN's calibration changes no order of the cases.
    Study quick = study;
    if (!measureOf(study.project)->isLoss)
        quick.project.settings["iann"]["calibrate"] = "false";
    HUNCH_TRY(const LearnerChoice informed, previewedLearner(quick, which));
    // With the same settings, so that only the knowledge differs.
    LearnerChoice plain = informed;
    plain.plain = true;
    plain.id = plainIdOf(*informed.learner);

    std::vector<Entrant> entrants{
        makeEntrant(informed, {KnowledgeSource(*study.project.knowledge.edited<Importances>())}),
        makeEntrant(plain, {})};
    entrants[WithoutImportances].label = {plain.id, "No knowledge", Hue::Grey};
    if (before) {
        entrants.push_back(makeEntrant(informed, {KnowledgeSource(*before)}));
        entrants[BeforeEdit].label = {"before", "Before this edit", informed.learner->hue, true};
    }
    const Cases &cases = study.openCases();
    const CurvePlan plan{defaultCurveSizes(cases.size(), largestPreviewSize), previewRepeats,
                         study.project.seed, mostPreviewTestCases, measureOf(study.project)};
    return learningCurves(cases, entrants, plan, task, watch);
}

Figure importancePreviewFigure(const LearningCurves &curves, const Study &study)
{
    Figure figure = curveFigure(curves);
    figure.title = "Learning curve, live";
    figure.y.label += " on unseen cases";
    for (Series &series : figure.series) {
        if (series.dashed) {
            series.low.clear();
            series.high.clear();
        }
    }
    std::ranges::reverse(figure.series);
    const int repeats = curves.splitsDone / std::max(1, int(curves.sizes.size()));
    figure.caption =
        fmt::format("{}{} of {}; bands are 95% intervals.", curves.isComplete() ? "" : "So far ",
                    counted(std::max(1, repeats), "random split"), counted(curves.caseCount, "case"));
    if (const int sealed = study.data->sealed.size())
        figure.caption +=
            fmt::format(" The {} not used here.", counted(sealed, "sealed case is", "sealed cases are"));
    return figure;
}

std::string previewInWords(const LearningCurves &curves, const Study &study)
{
    const Importances &importances = *study.project.knowledge.edited<Importances>();
    if (!statesAnything(importances, study.schema()))
        return "All features count alike so far. Move a slider, and the curve shows what that does.";
    if (!statesAnything(statedImportances(importances), study.schema()))
        return "These importances came from the cases. The same cases cannot judge them, so the curve leaves "
               "them out.";
    if (const std::string &problem = curves.entrants[WithImportances].problem; !problem.empty())
        return "The preview cannot run. " + problem;
    const int size = (int(curves.sizes.size()) - 1) / 2;
    const auto scoreOf = [&](int entrant) {
        return scoreInWords(curves.measure, curves.score(entrant, size).value);
    };
    return fmt::format("With {}, the {} of {} is {} with these importances and {} without.",
                       counted(curves.sizes[size], "case"), curveScoreName(curves),
                       curves.entrants[WithImportances].label.title, scoreOf(WithImportances),
                       scoreOf(WithoutImportances));
}

std::vector<double> importancesThatCasesSuggest(const Study &study)
{
    const Cases filled =
        fillTrainingCases(casesKnownAtHorizon(study.openCases()), study.project.seed.child("suggestions"))
            .cases;
    const std::vector<FeatureSignal> found =
        featureSignals(filled, Guidance::none(study.schema()).importances);
    // Where no difference is even twice what chance gives, no feature deserves the top of the scale.
    double strongest = 4;
    for (const FeatureSignal &feature : found)
        strongest = std::max(strongest, feature.strength);
    return transformed(found, [&](const FeatureSignal &feature) {
        return feature.believed * std::sqrt(feature.strength / strongest);
    });
}

Result<Importances> importancesOfRules(const Study &study)
{
    Importances importances = importancesFromRules(
        bindRules(*study.project.knowledge.edited<RulesText>(), study.schema()), study.schema());
    if (importances.empty())
        return fail("No rule mentions a feature yet. Write or mend the rules on the Rules page.");
    return importances;
}

Result<Importances> importancesOfNetwork(const Study &study, const Task &task)
{
    const Network &network = *study.project.knowledge.edited<Network>();
    HUNCH_CHECK(bindNetwork(network, study.schema()).canPredict());
    HUNCH_TRY(const std::vector<double> information, informationByFeature(network, study.schema(), task));
    Importances importances = rankedImportances(information, study.schema(), ImportanceSource::Network);
    if (importances.empty())
        return fail(
            "In this network no input says anything about the outcome. Add arcs and fill in the tables.");
    return importances;
}

} // namespace hunch
