#include "core/cases/outcomes/number/number_outcome.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/cases/small_groups.h"
#include "core/table/conversion.h"
#include "core/table/written_values.h"

namespace hunch {
namespace {

/// Of each case's prediction less its value.
template <typename Loss>
CaseInfluences meanOverErrors(const Pooled &pooled, Loss loss)
{
    std::vector<double> losses(pooled.values.size());
    for (std::size_t i = 0; i < losses.size(); ++i)
        losses[i] = loss(pooled.predictions.values[i] - pooled.values[i]);
    return meanOfCases(pooled, std::move(losses));
}

CaseInfluences meanSquaredError(const Pooled &pooled)
{
    return meanOverErrors(pooled, [](double error) { return error * error; });
}

CaseInfluences rootMeanSquaredError(const Pooled &pooled)
{
    CaseInfluences root = meanSquaredError(pooled);
    root.score = std::sqrt(root.score);
    for (double &influence : root.influences)
        influence = root.score > 0 ? influence / (2 * root.score) : 0;
    return root;
}

CaseInfluences meanAbsoluteError(const Pooled &pooled)
{
    return meanOverErrors(pooled, [](double error) { return std::abs(error); });
}

CaseInfluences varianceExplained(const Pooled &pooled)
{
    const std::vector<double> deviations = meanOfCases(pooled, pooled.values).influences;
    const CaseInfluences variance =
        meanOfCases(pooled, transformed(deviations, [](double d) { return d * d; }));
    if (distinctNumbers(pooled.values, 2).size() < 2)
        return {undefined};
    CaseInfluences share = meanSquaredError(pooled);
    const double left = share.score / variance.score;
    for (std::size_t i = 0; i < share.influences.size(); ++i)
        share.influences[i] = (left * variance.influences[i] - share.influences[i]) / variance.score;
    share.score = 1 - left;
    return share;
}

Cases::Rows lowAndHighRows(std::vector<double> values, double cut)
{
    std::vector<int> sides =
        transformed(values, [&](double value) { return std::isfinite(value) ? int(value > cut) : -1; });
    return {.outcomes = std::move(sides), .values = std::move(values)};
}

/// With values on both sides of it. They are sorted, and not all alike.
double roundCutOf(const std::vector<double> &values)
{
    const double middle = quantileOf(values, 0.75) - quantileOf(values, 0.25);
    const double step = roundStep((middle > 0 ? middle : values.back() - values.front()) / 4);
    const double cut = roundedTo(quantileOf(values, 0.5), step);
    return cut >= values.back()   ? roundedTo(values.back() - step, step)
           : cut < values.front() ? roundedTo(cut + step, step)
                                  : cut;
}

} // namespace

constexpr MeasureInfo numberMeasure::rmse{.key = "rmse",
                                          .name = "rmse",
                                          .title = "RMSE",
                                          .words = "RMSE",
                                          .influences = rootMeanSquaredError,
                                          .isLoss = true,
                                          .hasUnit = true};
constexpr MeasureInfo numberMeasure::mae{.key = "mae",
                                         .name = "mae",
                                         .title = "MAE",
                                         .words = "MAE",
                                         .influences = meanAbsoluteError,
                                         .isLoss = true,
                                         .hasUnit = true};
constexpr MeasureInfo numberMeasure::r2{.key = "r2",
                                        .name = "r2",
                                        .title = "R²",
                                        .words = "R²",
                                        .influences = varianceExplained,
                                        .isShare = false};

NumberOutcome::NumberOutcome(double highAbove)
    : OutcomeKind({.id = "number", .words = "a number", .regression = "linear-plain"}), cut(highAbove)
{
    namespace of = numberMeasure;
    measures = headline = bySubgroup = {&of::rmse, &of::mae, &of::r2};
    usual = &of::r2;
    error = loss = &of::rmse;
    views = {"outcome", "outcome-table", "calibration-table", "calibration", "observed", "residuals"};
}

Result<Cases::Rows> NumberOutcome::read(const Dataset &dataset, const Column &column, const Roles &,
                                        const std::vector<std::string> &, Schema &schema, Notices &) const
{
    constexpr double largest = 1e30;
    std::vector<double> values = asNumbers(column);
    for (int row = 0; row < dataset.rowCount; ++row) {
        if (!column.isMissing(row) && !(std::abs(values[row]) < largest))
            return fail("{}: the outcome {} is {}, which is no measurement. Correct it, count it as missing "
                        "(--missing), or predict classes (--outcome classes).",
                        dataset.placeOf(row), quotedCell(column.name), quotedCell(column.text(row)));
    }
    const std::vector<double> known = sortedKnown(values);
    if (known.empty() || known.front() == known.back())
        return fail("The outcome {} is {} in every case. Choose another column.", quotedCell(column.name),
                    known.empty() ? "missing" : "the same");
    const auto own = std::make_shared<NumberOutcome>(roundCutOf(known));
    schema.classes = schema.classLabels = {"low", "high"};
    schema.positive = 1;
    schema.kind = Outcome(own);
    return lowAndHighRows(std::move(values), own->cut);
}

Cases::Rows NumberOutcome::match(const Schema &schema, const ColumnFinder &find) const
{
    return lowAndHighRows(asNumbers(*find(schema.outcome)), cut);
}

void NumberOutcome::save(Json &object) const
{
    object["highAbove"] = cut;
}

Result<Outcome> NumberOutcome::load(const Json &object) const
{
    return Outcome(std::make_shared<NumberOutcome>(object.at("highAbove").get<double>()));
}

OutcomeKind::Baseline NumberOutcome::baseline(const Cases &scored) const
{
    return {"Always the mean", {meanOfCases({}, scored.rows().values).score}};
}

OutcomeKind::AnswerColumns NumberOutcome::answerColumns(const Schema &, const Predictions &predictions,
                                                        double) const
{
    return singleAnswerColumns("prediction", predictions);
}

std::string NumberOutcome::scoresInWords(const std::string &, int) const
{
    return "RMSE and MAE are errors in the outcome's own unit; R² is the share of its variance that is "
           "predicted.";
}

std::string NumberOutcome::answerInWords(const Schema &schema) const
{
    return "Predicted " + schema.outcome;
}

std::string NumberOutcome::casesInWords(const Cases &cases) const
{
    const CaseInfluences mean = meanOfCases({}, cases.rows().values);
    const double squares =
        std::inner_product(mean.influences.begin(), mean.influences.end(), mean.influences.begin(), 0.0);
    return fmt::format("mean {}, standard deviation {}; “high” is above {}", formatNumber(mean.score),
                       formatNumber(std::sqrt(ratio(squares, cases.size() - 1))), formatNumber(cut, 6));
}

} // namespace hunch
