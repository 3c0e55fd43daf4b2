#include "core/workflow/model/model_views.h"

#include "core/base/text.h"
#include "core/workflow/curve/curve_figure.h"
#include "core/workflow/model/effect_views.h"
#include "core/workflow/model/enough_cases.h"
#include "core/workflow/model/input_losses.h"
#include "core/workflow/model/project_model.h"
#include "core/workflow/model/validation_views.h"

namespace hunch {
namespace {

using ModelRequest = const RecipeRequest &;

Result<std::shared_ptr<const ModelEffects>> effectsAsked(ModelRequest request)
{
    HUNCH_TRY(EffectOptions options, effectAnalysis.options(request.study));
    if (request.argument("fit") == "unpenalised") {
        HUNCH_TRY(options.learner, unpenalisedLearner(request.study));
    }
    options.openCasesOnly = request.argument("cases") == "open";
    return effectAnalysis.run({request.study, request.results, request.task}, options);
}

Result<Figure> effectCurveAsked(ModelRequest request)
{
    HUNCH_TRY(const auto effects, effectsAsked(request));
    const Schema &schema = request.study.schema();
    const std::string input = request.argument("input");
    const std::vector<int> strongest = strongestInputs(*effects);
    const std::optional<int> feature = !input.empty()      ? schema.findFeature(input)
                                       : strongest.empty() ? 0
                                                           : strongest.front();
    if (!feature || *feature >= schema.featureCount())
        return failUsage("There is no input \"{}\". The inputs are {}.", input,
                         listInWords(schema.featureNames()));
    const StudyData &data = *request.study.data;
    return effectCurveFigure(*effects, effects->withheldCases > 0 ? data.open : data.all, *feature);
}

Result<Verdict> effectCurveVerdict(ModelRequest request)
{
    HUNCH_TRY(const Figure figure, effectCurveAsked(request));
    const std::vector<double> &answers = figure.series.front().y;
    if (answers.empty())
        return fail("No case has a value of {}.", figure.x.label);
    const auto shown = [&](double answer) {
        return figure.y.percent ? formatPercent(answer, 0) : formatNumber(answer);
    };
    return Verdict{fmt::format("{} moves the answer between {} and {}.", figure.x.label,
                               shown(std::ranges::min(answers)), shown(std::ranges::max(answers))),
                   "This is how the model uses it, which need not be cause and effect."};
}

Result<Verdict> moreCasesVerdict(ModelRequest request)
{
    HUNCH_TRY(Verdict verdict, EnoughCases::of(request.study).map(enoughCasesVerdict));
    if (const auto curves = modelCurve(request.study, request.results, request.task))
        verdict.rest += " " + moreCasesInWords(**curves);
    HUNCH_CHECK(request.task.proceed());
    return verdict;
}

struct ModelView {
    std::string id;
    MakeExhibit make;
    std::function<Result<Verdict>(ModelRequest)> verdict;
};

/// A function of the request that computes a result by `source`, and then gives `show(*result)`.
template <typename Shown, typename Source, typename Show>
std::function<Result<Shown>(ModelRequest)> shownFrom(Source source, Show show)
{
    return [=](ModelRequest request) -> Result<Shown> {
        HUNCH_TRY(const auto result, source(request));
        if constexpr (std::is_invocable_v<Show, decltype(*result)>)
            return show(*result);
        else
            return show(*result, request.study.project);
    };
}

std::vector<ModelView> listModelViews()
{
    const auto losses = [](ModelRequest r) { return inputLossAnalysis.run({r.study, r.results, r.task}); };
    const auto validations = [](ModelRequest r) {
        return validateModelWithSealed(r.study, r.results, r.task).map([](Validations all) {
            return std::optional(std::move(all));
        });
    };
    const auto enough = [](ModelRequest r) {
        return EnoughCases::of(r.study).map([](EnoughCases all) { return std::optional(std::move(all)); });
    };
    const auto curves = [](ModelRequest r) { return modelCurve(r.study, r.results, r.task); };
    const auto ofEffects = shownFrom<Verdict>(effectsAsked, effectsVerdict);
    const auto ofLosses = shownFrom<Verdict>(losses, inputLossVerdict);
    const auto ofValidation = shownFrom<Verdict>(validations, validationVerdict);
    return {{"effects", shownFrom<Exhibit>(effectsAsked, effectTable), ofEffects},
            {"forest-plot", shownFrom<Exhibit>(effectsAsked, effectFigure), ofEffects},
            {"model-equation", shownFrom<Exhibit>(effectsAsked, modelEquationTable), ofEffects},
            {"effect-curve", effectCurveAsked, effectCurveVerdict},
            {"input-losses", shownFrom<Exhibit>(losses, inputLossTable), ofLosses},
            {"input-losses-plot", shownFrom<Exhibit>(losses, inputLossFigure), ofLosses},
            {"validation", shownFrom<Exhibit>(validations, validationTable), ofValidation},
            {"smooth-calibration", shownFrom<Exhibit>(validations, validatedCalibrationFigure), ofValidation},
            {"binned-residuals", shownFrom<Exhibit>(validations, binnedResidualFigure), ofValidation},
            {"at-threshold", shownFrom<Exhibit>(validations, atThresholdTable),
             shownFrom<Verdict>(validations, thresholdVerdict)},
            {"threshold-curve", shownFrom<Exhibit>(validations, thresholdCurveFigure),
             shownFrom<Verdict>(validations, thresholdVerdict)},
            {"sample-size", shownFrom<Exhibit>(enough, sampleSizeTable),
             shownFrom<Verdict>(enough, enoughCasesVerdict)},
            {"more-cases", shownFrom<Exhibit>(curves, curveFigure), moreCasesVerdict}};
}

} // namespace

Result<Verdict> modelViewVerdict(const RecipeRequest &request)
{
    for (const ModelView &view : listModelViews()) {
        if (view.id == request.recipe.id)
            return view.verdict(request);
    }
    return failUsage("There is no view \"{}\".", request.recipe.id);
}

Notices modelViewNotices(const RecipeRequest &request)
{
    if (request.recipe.id == "effects")
        return effectsAsked(request)
            .map([](const auto &all) { return detailsOf(*all->model).notices; })
            .value_or(Notices());
    if (request.recipe.id == "validation")
        return validateModel(request.study, request.results, request.task)
            .map([](const Validations &all) { return all.back()->notices; })
            .value_or(Notices());
    return {};
}

AnalysisEntry modelEntry()
{
    AnalysisEntry entry{modelKind, modelParameters()};
    for (const ModelView &view : listModelViews())
        entry.views.push_back({view.id, view.make});
    return entry;
}

} // namespace hunch
