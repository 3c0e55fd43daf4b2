#include "core/learning/log_odds.h"

#include "core/base/json.h"

namespace hunch {

/// Gives the largest log-odds, and the sum of the odds against that one.
static std::pair<double, double> takeProbabilities(std::span<double> row)
{
    // Values near the end of a float's range overflow on their way here.
    for (double &value : row)
        value = std::isnan(value) ? 0 : std::clamp(value, -1e30, 1e30);
    if (row.size() == 2) {
        // No branch on which is likelier, since the processor cannot foresee that.
        const bool likelier = row[1] > row[0];
        const double largest = row[likelier];
        const double odds = std::exp(row[!likelier] - largest);
        row[likelier] = 1 / (1 + odds);
        row[!likelier] = odds / (1 + odds);
        return {largest, 1 + odds};
    }
    const double largest = std::ranges::max(row);
    double sum = 0;
    for (double &value : row)
        sum += value = value == largest ? 1 : std::exp(value - largest);
    for (double &value : row)
        value /= sum;
    return {largest, sum};
}

double normaliseLogOdds(std::span<double> row)
{
    const auto [largest, sum] = takeProbabilities(row);
    return largest + std::log(sum);
}

double lossAndErrors(std::span<double> row, int outcome)
{
    const double ofOutcome = row[outcome];
    const double loss = normaliseLogOdds(row) - ofOutcome;
    row[outcome] -= 1;
    return loss;
}

Predictions probabilitiesOf(const LogOdds &logOdds)
{
    Predictions predictions(int(logOdds.rows()), int(logOdds.cols()));
    std::ranges::copy(valueSpan(logOdds), predictions.values.begin());
    for (int i = 0; i < logOdds.rows(); ++i)
        takeProbabilities(predictions.row(i));
    return predictions;
}

LogOdds logOddsOf(const Predictions &predictions, double least)
{
    LogOdds logOdds(predictions.size(), predictions.width);
    std::ranges::transform(predictions.values, logOdds.data(),
                           [&](double probability) { return std::log(std::max(probability, least)); });
    return logOdds;
}

double totalLogLoss(const LogOdds &logOdds, std::span<const int> outcomes)
{
    const Predictions predictions = probabilitiesOf(logOdds);
    double loss = 0;
    for (int i = 0; i < predictions.size(); ++i)
        loss -= std::log(predictions.row(i)[outcomes[i]] + 1e-4);
    return loss;
}

std::vector<double> logClassShares(const Cases &cases)
{
    std::vector<double> shares;
    for (const int count : cases.classCounts())
        shares.push_back(std::log((count + 0.5) / (cases.size() + 0.5 * cases.classCount())));
    return shares;
}

LogOdds repeatedRows(std::span<const double> row, int cases)
{
    return asRow(row).replicate(cases, 1);
}

std::vector<double> numbersFromJson(const Json &json, std::size_t count)
{
    const auto damage = [&](const std::string &what) { return Json::other_error::create(0, what, &json); };
    auto numbers = json.get<std::vector<double>>();
    if (numbers.size() != count)
        throw damage(fmt::format("a list has {} numbers where {} belong", numbers.size(), count));
    if (!(asRow(numbers).array().abs() <= std::numeric_limits<float>::max()).all())
        throw damage("a number is out of range");
    return numbers;
}

Matrix matrixFromJson(const Json &json, int rows, int columns)
{
    return Matrix::Map(numbersFromJson(json, std::size_t(rows) * columns).data(), rows, columns);
}

} // namespace hunch
