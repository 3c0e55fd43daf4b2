#include "core/base/text.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/workflow/hand_on/calculation.h"
#include "core/workflow/hand_on/hand_on.h"
#include "core/workflow/hand_on/point_scales.h"

namespace hunch {
namespace {

std::string answerInCell(const Model &model, double answer)
{
    return model.schema->kind.as<NumberOutcome>() ? formatNumber(answer, 4) : formatPercent(answer);
}

std::vector<double> totalsToList(const PointScales &scales)
{
    if (!scales.isWhole()) {
        std::vector<double> totals = roundValuesWithin(0, scales.greatestTotal, 50);
        totals.push_back(scales.greatestTotal);
        return totals;
    }
    std::set<double> totals{0};
    for (const InputScale &input : scales.inputs) {
        for (const double before : std::exchange(totals, {})) {
            for (const double points : input.points)
                totals.insert(before + points);
        }
    }
    return {totals.begin(), totals.end()};
}

} // namespace

Result<Table> scoreCard(const Model &model)
{
    HUNCH_TRY(const PointScales scales, pointScalesOf(model, 100));
    const Schema &schema = *model.schema;
    Table table{.title = "Score card",
                .header = {"Item", "Value", "Points"},
                .caption =
                    std::string("Add up the points of every input, and find the total among the last rows.") +
                    (scales.isWhole() ? "" : " Between two lines, interpolate.") +
                    usageCaption(model, scales)};
    const auto pointsCell = [&](double points) {
        return Cell{formatDecimals(points, scales.isWhole() ? 0 : 2), points};
    };
    for (const InputScale &input : scales.inputs) {
        for (std::size_t i = 0; i < input.points.size(); ++i)
            table.rows.push_back(
                {{titleOf(schema.features[input.feature])}, {input.labels[i]}, pointsCell(input.points[i])});
    }
    for (const double total : totalsToList(scales)) {
        const double answer = answerAtScore(model, scales.equation, scales.base + scales.perPoint * total);
        table.rows.push_back(
            {{schema.kind->answerInWords(schema)}, {answerInCell(model, answer), answer}, pointsCell(total)});
    }
    return table;
}

} // namespace hunch
