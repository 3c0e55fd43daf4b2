#include "core/workflow/hand_on/calculation.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/learning/prevalence.h"
#include "core/workflow/model/project_model.h"
#include "core/workflow/predict/prediction.h"

namespace hunch {
namespace {

bool movesToPrevalence(const Model &model)
{
    const double trained = trainingPrevalence(model);
    return model.card.prevalence && model.schema->kind->givesProbabilities && trained > 0 && trained < 1;
}

bool answersWithRisk(const Schema &schema)
{
    return schema.kind->givesProbabilities || schema.kind.as<SurvivalOutcome>();
}

/// As answerAtScore().
std::string answerCode(const Model &model, const ModelEquation &equation, const std::string &score,
                       Translation &translation)
{
    const std::string bounded = fmt::format("MAX(-50,MIN(50,{}))", score);
    if (const auto *survival = model.schema->kind.as<SurvivalOutcome>())
        return fmt::format("1-EXP(-{}*EXP({}))", equation.link.cumulativeHazard(survival->horizon), bounded);
    if (!model.schema->kind->givesProbabilities)
        return score;
    std::string risk = fmt::format("1/(1+EXP(-{}))", bounded);
    if (model.trust < 1)
        risk = fmt::format("{}*{}+{}", model.trust, risk, (1 - model.trust) / 2);
    if (!movesToPrevalence(model))
        return risk;
    const auto odds = [](double share) { return share / (1 - share); };
    return fmt::format("{0}*{1}/({0}*{1}+1-{0})", translation.addStep("Risk as in the training cases", risk),
                       odds(model.card.prevalence.value_or(0)) / odds(trainingPrevalence(model)));
}

void addRangeChecks(Calculation &calculation, const Model &model, const std::map<int, std::string> &features)
{
    for (const auto &[index, code] : features) {
        const Feature &feature = model.schema->features[index];
        const ValueRange range = model.ranges[index];
        if (range.isEmpty())
            continue;
        const auto field = std::ranges::find(calculation.fields, feature.name, &AskedColumn::name);
        const std::string span = formatNumber(range.least, 4) + " to " + formatNumber(range.greatest, 4);
        calculation.checks.push_back(
            {code, field == calculation.fields.end() ? -1 : int(field - calculation.fields.begin()), range,
             span,
             fmt::format("{} is outside the training range ({}). Check the value and its unit.",
                         titleOf(feature), span)});
    }
}

void addWords(Calculation &calculation, const Model &model)
{
    const Schema &schema = *model.schema;
    const ModelCard &card = model.card;
    calculation.answerTitle = schema.kind->answerInWords(schema);
    calculation.title = card.title.empty() ? calculation.answerTitle : card.title;
    calculation.isRisk = answersWithRisk(schema);
    if (card.threshold && calculation.isRisk) {
        const auto verdict = [&](std::string_view side, int outcomeClass) {
            return fmt::format(
                "{} the threshold of {}%{}.", side, formatNumber(100 * card.threshold.value_or(0)),
                schema.kind->givesProbabilities ? ": counts as " + schema.classLabels[outcomeClass] : "");
        };
        calculation.threshold = card.threshold;
        calculation.fromThreshold = verdict("At or above", schema.positive);
        calculation.belowThreshold = verdict("Below", 1 - schema.positive);
    }
    std::vector<Calculation::Note> &notes = calculation.notes;
    notes.push_back(
        {"Intended use", card.intendedUse.empty() ? "Its authors have not stated one." : card.intendedUse});
    notes.push_back({"Validation", card.validation.empty() ? "No validation is recorded with this model."
                                                           : joinList(card.validation, "\n")});
    if (calculation.threshold)
        notes.push_back({"Threshold", fmt::format("A risk of {}% or more is called positive.",
                                                  formatNumber(100 * *calculation.threshold))});
    if (schema.kind->givesProbabilities && model.trainingCases > 0)
        notes.push_back({"Prevalence", prevalenceInWords(model, {movesToPrevalence(model) ? card.prevalence
                                                                                          : std::nullopt})});
    notes.push_back(
        {"Model",
         fmt::format("{}{}. Made with Hunch.", model.choice.title,
                     model.trainingCases > 0 ? ", from " + counted(model.trainingCases, "case") : "")});
}

} // namespace

Result<ModelEquation> equationToHandOn(const Model &model)
{
    std::optional<ModelEquation> equation = model.predictor->equation(*model.schema);
    if (equation && model.schema->classCount() == 2)
        return std::move(*equation);
    if (model.schema->classCount() > 2)
        return fail("A model of {} classes is not one equation, so it cannot be used without Hunch. With two "
                    "classes, logistic, points, published and recalibrated can.",
                    model.schema->classCount());
    return fail(
        "This model ({}) is not one equation, so it cannot be used without Hunch. Train one of these: "
        "{}, points, published or recalibrated.",
        model.choice.title, regressionIdOf(*model.schema));
}

Result<std::vector<int>> featuresIn(const Model &model, const ModelEquation &equation)
{
    const auto anyCell = [](int) { return "0"; };
    Translation translation(*model.schema, {anyCell, anyCell});
    for (const ModelEquation::Term &term : equation.terms) {
        if (term.coefficient != 0)
            HUNCH_CHECK(translation.ofFormula(term.formula));
    }
    return transformed(translation.featuresRead(), [](const auto &read) { return read.first; });
}

double answerAtScore(const Model &model, const ModelEquation &equation, double score)
{
    const Schema &schema = *model.schema;
    Predictions answer = equation.link.answers(schema, {1, {score}}, false);
    for (double &value : answer.values)
        value = model.trust * value + (1 - model.trust) / answer.width;
    if (movesToPrevalence(model))
        answer = atPrevalence(std::move(answer), schema.positive, trainingPrevalence(model),
                              model.card.prevalence.value_or(0));
    return answer.values[schema.kind->rankedBy(schema)];
}

const Calculation::RangeCheck *Calculation::checkOf(int field) const
{
    const auto found = std::ranges::find(checks, field, &RangeCheck::field);
    return found == checks.end() ? nullptr : &*found;
}

Result<Calculation> calculationOf(const Model &model, const TargetLanguage &language)
{
    HUNCH_TRY(const ModelEquation equation, equationToHandOn(model));
    Translation translation(*model.schema, language);
    std::vector<std::string> terms;
    for (const ModelEquation::Term &term : equation.terms) {
        if (term.coefficient == 0)
            continue;
        HUNCH_TRY(const std::string code, translation.ofFormula(term.formula));
        const double factor =
            equation.perPoint == 0 ? term.coefficient : std::round(term.coefficient / equation.perPoint);
        terms.push_back(translation.addStep(fmt::format("{:.4g} × {:.300}", factor, term.formula),
                                            fmt::format("{}*{}", factor, code)));
    }
    Calculation calculation;
    std::string sum = translation.sumOf(terms);
    if (equation.perPoint != 0) {
        calculation.total = translation.addStep("Total points", sum);
        sum = fmt::format("({})*{}", equation.perPoint, calculation.total);
    }
    const std::string score = translation.addStep("Score", fmt::format("{}+{}", equation.intercept, sum));
    const std::string answer = answerCode(model, equation, score, translation);
    // A formula may get past a blank, which `predict` would have estimated first.
    const std::map<int, std::string> features = translation.featuresRead();
    const std::string given = translation.addStep(
        "0 once every input is known",
        "0*" + translation.sumOf(transformed(features, [](const auto &read) { return read.second; })));
    calculation.answer = translation.addStep("Answer", answer + "+" + given);
    calculation.fields = translation.fields();
    calculation.steps = translation.steps();
    addRangeChecks(calculation, model, features);
    addWords(calculation, model);
    return calculation;
}

} // namespace hunch
