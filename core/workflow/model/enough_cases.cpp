#include "core/workflow/model/enough_cases.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/cases/splits.h"
#include "core/knowledge/importances/importances.h"
#include "core/workflow/analyses.h"
#include "core/workflow/curve/curve_figure.h"
#include "core/workflow/training.h"

#include <array>

namespace hunch {
namespace {

/// In the order of PlannedStudy::Kind.
const std::vector<std::string> plannedKindNames{"classes", "survival", "number"};

PlannedStudy plannedLike(const Cases &cases, const Importances &importances)
{
    const Schema &schema = cases.schema();
    PlannedStudy plan{.prevalence = ratio(cases.classCounts()[schema.positive], cases.size())};
    for (const int f : relevantFeatures(relativeImportances(importances, schema)))
        plan.parameters += schema.features[f].isCategory() ? int(schema.features[f].values.size()) - 1 : 1;
    const std::vector<double> &values = cases.rows().values;
    const MeanScore mean = meanScore(values);
    if (const auto *survival = schema.kind.as<SurvivalOutcome>()) {
        plan.kind = PlannedStudy::Kind::Survival;
        plan.followUp = mean.value;
        plan.rate = plan.prevalence / mean.value;
        plan.horizon = survival->horizon;
    } else if (schema.kind.as<NumberOutcome>()) {
        plan.kind = PlannedStudy::Kind::Number;
        plan.deviation = std::sqrt(mean.variance * double(values.size()));
        // A tenth of the mean says nothing of a number that has either sign.
        if (std::ranges::none_of(values, [](double value) { return value < 0; }))
            plan.mean = mean.value;
    }
    return plan;
}

} // namespace

Parameters sampleSizeParameters()
{
    constexpr double huge = 1e12;
    std::vector<std::string> kinds = plannedKindNames;
    kinds.insert(kinds.begin(), "auto");
    return {Parameter::choice("outcome", "Outcome", kinds, "Two classes, a time to an event, or a number."),
            Parameter::integer("parameters", "Parameters", automatic, {1, 1e6},
                               "One for each number, and for each value of a category but its first."),
            Parameter::number(
                "r2", "Expected R²", automatic, {0, 1},
                "Cox and Snell's R² of a like model, or the adjusted R² for a number. Auto is 15% of "
                "the largest possible."),
            Parameter::number("prevalence", "Share with the outcome", automatic, {0, 1},
                              "The share of cases with the outcome, such as 0.17."),
            Parameter::number("rate", "Event rate", automatic, {0, huge},
                              "Events for each case and unit of time."),
            Parameter::number("follow-up", "Mean follow-up", automatic, {0, huge},
                              "The mean follow-up, in that unit."),
            Parameter::number("horizon", "Risk by", automatic, {0, huge},
                              "The time by which the risk is wanted."),
            Parameter::number("mean", "Mean", automatic, {-huge, huge}, "The mean of the number."),
            Parameter::number("sd", "Standard deviation", automatic, {0, huge},
                              "The number's standard deviation.")};
}

std::vector<std::string> sampleSizeKeys(PlannedStudy::Kind kind)
{
    return splitList(std::string("outcome,parameters,r2,") +
                     std::array{"prevalence", "rate,follow-up,horizon", "mean,sd"}[std::size_t(kind)]);
}

Result<PlannedStudy> plannedStudyOf(const Study &study)
{
    HUNCH_TRY(const Settings settings,
              Settings::resolve(sampleSizeParameters(), study.project.settingsOf(sampleSizeKind)));
    PlannedStudy plan;
    if (study.hasCases())
        plan = plannedLike(study.data->all, *study.project.knowledge.pooled<Importances>());
    else if (settings.isAutomatic("prevalence") && !settings.isAutomatic("rate"))
        plan.kind = PlannedStudy::Kind::Survival;
    else if (settings.isAutomatic("prevalence") &&
             !(settings.isAutomatic("mean") && settings.isAutomatic("sd")))
        plan.kind = PlannedStudy::Kind::Number;
    if (const auto kind = findName(plannedKindNames, settings.text("outcome")))
        plan.kind = PlannedStudy::Kind(*kind);
    const auto take = [&](const std::string &key, auto &value) {
        if (!settings.isAutomatic(key))
            value = std::remove_reference_t<decltype(value)>(settings.number(key));
    };
    take("parameters", plan.parameters);
    take("r2", plan.r2);
    take("prevalence", plan.prevalence);
    take("rate", plan.rate);
    take("follow-up", plan.followUp);
    take("horizon", plan.horizon);
    take("mean", plan.mean);
    take("sd", plan.deviation);
    return plan;
}

Result<EnoughCases> EnoughCases::of(const Study &study)
{
    HUNCH_TRY(const PlannedStudy plan, plannedStudyOf(study));
    HUNCH_TRY(SampleSize needed, minimumSampleSize(plan));
    return EnoughCases{plan, std::move(needed), study.hasCases() ? independentUnits(study.data->all) : 0};
}

Verdict enoughCasesVerdict(const EnoughCases &enough)
{
    const std::string need =
        fmt::format("A regression with {} needs at least {}", counted(enough.plan.parameters, "parameter"),
                    counted(enough.needed.cases, "case"));
    if (enough.present == 0)
        return {need + ".", "That is without knowledge, which can stand in for some of them."};
    if (enough.present >= enough.needed.cases)
        return {fmt::format("{} are enough.", counted(enough.present, "case")), need + ".", true};
    return {fmt::format("{}, and there are {}.", need, enough.present),
            "Knowledge or fewer inputs can make up for some of that."};
}

Table sampleSizeTable(const EnoughCases &enough)
{
    const PlannedStudy &plan = enough.plan;
    std::string outcome;
    if (plan.kind == PlannedStudy::Kind::Classes)
        outcome = ", a prevalence of " + formatPercent(plan.prevalence);
    else if (plan.kind == PlannedStudy::Kind::Survival)
        outcome = fmt::format(", a rate of {} over a mean follow-up of {}", formatNumber(plan.rate),
                              formatNumber(plan.followUp));
    Table table{
        "Minimum sample size",
        {"So that", "Cases"},
        {},
        fmt::format("After Riley et al. (2020), for {}{} and an R² of {}{}. The largest number counts.",
                    counted(plan.parameters, "parameter"), outcome, formatNumber(enough.needed.r2),
                    plan.r2 ? "" : ", which is a cautious 15% of the largest possible")};
    for (const SampleSize::Criterion &criterion : enough.needed.criteria)
        table.rows.push_back({{criterion.title}, {std::to_string(criterion.cases), double(criterion.cases)}});
    return table;
}

Result<CurvesPointer> modelCurve(const Study &study, ResultStore &results, const Task &task)
{
    HUNCH_TRY(CurveOptions options, curveAnalysis.options(study));
    HUNCH_TRY(const LearnerChoice learner, projectLearner(study.project));
    options.learners = {learner};
    HUNCH_TRY(CurvesPointer curves, curveAnalysis.run({study, results, task, {}, Shelf::Aside}, options));
    if (std::isnan(curves->score(0, int(curves->sizes.size()) - 1).value))
        return fail("{} has no learning curve. {}", learner.title, curves->entrants[0].problem);
    return curves;
}

std::string moreCasesInWords(const LearningCurves &curves)
{
    // What a model still lacks shrinks about as one over the root of its cases, so that gives a straight
    // line.
    constexpr int lastSizes = 3;
    const int last = int(curves.sizes.size()) - 1;
    const int first = std::max(0, last + 1 - lastSizes);
    if (last < 1 || curves.sizes[first] == 0)
        return {};
    const auto place = [](double cases) { return 1 / std::sqrt(cases); };
    const double now = curves.score(0, last).value;
    const double slope =
        (now - curves.score(0, first).value) / (place(curves.sizes[last]) - place(curves.sizes[first]));
    double gain = slope * (place(2.0 * curves.caseCount) - place(curves.caseCount));
    const bool lowerIsBetter = curves.measure->isLoss || curves.measure->isHitRate;
    if (std::isnan(gain))
        return {};
    gain = std::min(lowerIsBetter ? -gain : gain, lowerIsBetter ? now : 1 - now);
    const std::string curve = fmt::format("The learning curve of {}", curves.entrants[0].label.title);
    if (gain <= 0)
        return curve + " has levelled off, so more cases would bring little.";
    return fmt::format("{} suggests that twice the cases would improve the {} by about {}.", curve,
                       curveScoreName(curves),
                       curves.measure->isPercent ? formatPercent(gain) : formatNumber(gain, 1));
}

AnalysisEntry sampleSizeEntry()
{
    return {sampleSizeKind, sampleSizeParameters()};
}

} // namespace hunch
