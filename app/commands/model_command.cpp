#include "app/model_options.h"
#include "core/base/json.h"
#include "core/workflow/model/effect_views.h"
#include "core/workflow/model/project_model.h"

namespace hunch {
namespace {

const std::vector<std::string> effectViewIds{"effects",      "forest-plot",  "model-equation",
                                             "effect-curve", "input-losses", "input-losses-plot"};

Json effectOutput(const InputEffect &effect, const Schema &schema)
{
    const auto textOrNull = [](const std::string &text) { return text.empty() ? Json() : Json(text); };
    Json json{{"feature", effect.feature < 0 ? effect.formula : schema.features[effect.feature].name},
              {"value", textOrNull(effect.value)},
              {"against", textOrNull(effect.against)},
              {"coefficient", effect.coefficient.value},
              {"low", effect.coefficient.low},
              {"high", effect.coefficient.high},
              {"per", effect.per},
              {"curved", effect.isCurved}};
    if (!std::isnan(effect.pValue))
        json["pValue"] = effect.pValue;
    if (!std::isnan(effect.stated.value))
        json["stated"] = effect.stated.value;
    if (effect.points)
        json.update({{"formula", effect.formula}, {"points", *effect.points}});
    return json;
}

Json effectsOutput(const ModelEffects &all)
{
    const Schema &schema = *all.model->schema;
    Json json{{"learner", all.model->choice.id},
              {"cases", all.model->trainingCases},
              {"intercept", all.intercept},
              {"terms", Json::array()}};
    for (const InputEffect &effect : all.effects) {
        json["terms"].push_back(effectOutput(effect, schema));
        if (effect.points)
            json["points"].push_back(json["terms"].back());
    }
    if (all.equation) {
        json["equation"] = {{"intercept", all.equation->intercept}, {"terms", Json::array()}};
        for (const ModelEquation::Term &term : all.equation->terms)
            json["equation"]["terms"].push_back(
                {{"formula", term.formula}, {"coefficient", term.coefficient}});
    }
    return json;
}

Result<> runModel(const Invocation &call)
{
    HUNCH_CHECK(checkModelViewOptions(call, effectViewIds));
    HUNCH_TRY(OpenedProject opened, openProjectArgument(call, {{"--learner", "train", "learner"}}));
    Study &study = opened.study;
    HUNCH_CHECK(study.hasCases());
    for (const std::string &reference : call.texts("--reference")) {
        HUNCH_TRY(study.project, withReference(study.project, study.schema(), reference));
    }
    HUNCH_TRY(EffectOptions options, effectAnalysis.options(study));
    FigureRecipe table{"effects", {{"input", call.text("--input")}}};
    if (call.has("--unpenalised")) {
        HUNCH_TRY(options.learner, unpenalisedLearner(study));
        table.arguments["fit"] = "unpenalised";
    }
    HUNCH_TRY(const auto effects, effectAnalysis.run({study, *opened.results, call.task()}, options));
    call.notify(detailsOf(*effects->model).notices);
    const std::string figure = call.has("--input") ? "effect-curve" : "forest-plot";
    return showModelViews(call, opened, {table, {figure, table.arguments}}, effectsOutput(*effects));
}

} // namespace

Command modelCommand()
{
    return {
        "model", "Show the project's model: its effects, or what drives it",
        withModelViewOptions({{"--unpenalised", "", "The ordinary regression, with p-values", Arity::Flag},
                              {"--reference", "COLUMN=VALUE",
                               "A category's reference, or the units of a number's effect", Arity::Many},
                              {"--input", "COLUMN", "The input whose effect curve --figure draws"}},
                             effectViewIds),
        runModel};
}

} // namespace hunch
