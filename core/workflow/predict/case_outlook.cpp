#include "core/workflow/predict/case_outlook.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/workflow/outcomes/outcome_figures.h"

namespace hunch {
namespace {

std::shared_ptr<const Schema> schemaAskedAt(const Schema &schema, double horizon)
{
    auto asked = std::make_shared<Schema>(schema);
    asked->kind = schema.kind.as<SurvivalOutcome>()->at(horizon);
    return asked;
}

Result<Figure> ownSurvivalCurve(const Model &model, const Cases &one, const Predictions &answer,
                                const Task &task)
{
    constexpr int points = 30;
    const SurvivalOutcome &survival = *model.schema->kind.as<SurvivalOutcome>();
    const double end = std::isfinite(survival.reach) ? survival.reach : survival.horizon;
    const std::vector<Cases::Values> columns =
        transformed(indicesBelow(one.featureCount()), [&](int f) { return Cases::Values{one.value(0, f)}; });
    std::set<double> times{survival.horizon};
    for (int point = 1; point <= points; ++point)
        times.insert(end * point / points);
    Series line{.x = {0}, .y = {1}};
    if (!answer.low.empty())
        line.low = line.high = {1};
    for (const double time : times) {
        HUNCH_CHECK(task.proceed());
        const Predictions risk =
            model.predictWithIntervals({schemaAskedAt(*model.schema, time), columns, one.rows()});
        line.x.push_back(time);
        line.y.push_back(1 - risk.values[0]);
        if (!answer.low.empty()) {
            line.low.push_back(1 - (risk.high.empty() ? risk.values : risk.high)[0]);
            line.high.push_back(1 - (risk.low.empty() ? risk.values : risk.low)[0]);
        }
    }
    Figure figure = survivalFigure(
        "This case's survival curve",
        {std::move(line),
         {.mark = Mark::Points, .hue = Hue::Vermilion, .x = {survival.horizon}, .y = {1 - answer.values[0]}}},
        *model.schema);
    figure.caption =
        answer.low.empty() ? "The dot is at the horizon." : "With its 95% band. The dot is at the horizon.";
    return figure;
}

} // namespace

Result<Model> modelAtHorizon(Model model, std::optional<double> horizon)
{
    if (!horizon)
        return model;
    const auto *survival = model.schema->kind.as<SurvivalOutcome>();
    if (!survival)
        return fail("A horizon does not apply to {}.", model.schema->kind->words);
    if (!(*horizon > 0))
        return fail("The horizon must be a time above 0.");
    if (*horizon > survival->reach)
        return fail("The horizon, {}, is past the follow-up of the model's cases, which ends before {}. "
                    "Choose an earlier one.",
                    survival->spanInWords(*horizon), survival->spanInWords(survival->reach));
    model.schema = schemaAskedAt(*model.schema, *horizon);
    return model;
}

Result<CaseOutlook> outlookOf(const Model &model, const Cases &one, const Predictions &answer,
                              const Task &task)
{
    const Schema &schema = *model.schema;
    const bool isRisk = schema.kind.as<SurvivalOutcome>() != nullptr;
    const auto inWords = [&](double value) { return isRisk ? formatPercent(value) : formatNumber(value); };
    const std::string title = schema.kind->answerInWords(schema);
    CaseOutlook outlook{fmt::format("{}: {}.", title, inWords(answer.values[0])),
                        "This learner gives no interval; Blend does."};
    if (!answer.low.empty())
        outlook.interval =
            fmt::format("95% interval {} to {}.", inWords(answer.low[0]), inWords(answer.high[0]));
    if (isRisk) {
        HUNCH_TRY(outlook.figure, ownSurvivalCurve(model, one, answer, task));
        return outlook;
    }
    outlook.figure = {title,
                      answer.low.empty() ? ""
                                         : "Of 100 cases like this one, about 95 lie within the interval.",
                      {.label = schema.outcome},
                      {.categories = {"This case"}},
                      {{.mark = Mark::Intervals,
                        .x = answer.values,
                        .y = {0},
                        .low = answer.low.empty() ? answer.values : answer.low,
                        .high = answer.low.empty() ? answer.values : answer.high}}};
    return outlook;
}

} // namespace hunch
