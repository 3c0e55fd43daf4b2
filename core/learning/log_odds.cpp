#include "core/learning/log_odds.h"

#include "core/base/json_keys.h"
#include "core/numerics/elementwise.h"

#include <numeric>

namespace hunch {

/// Takes the largest log-odds from each, and gives it.
static double lessLargest(std::span<double> row)
{
    // Values near the end of a float's range overflow on their way here.
    constexpr double farthest = 1e30;
    double largest = -farthest;
    for (double &value : row) {
        value = std::isnan(value) ? 0 : std::clamp(value, -farthest, farthest);
        largest = std::max(largest, value);
    }
    for (double &value : row)
        value -= largest;
    return largest;
}

/// Gives what their sum was.
static double takeShares(std::span<double> odds)
{
    const double sum = std::accumulate(odds.begin(), odds.end(), 0.0);
    for (double &value : odds)
        value /= sum;
    return sum;
}

double normaliseLogOdds(std::span<double> row)
{
    const double largest = lessLargest(row);
    for (double &value : row)
        value = std::exp(value);
    return largest + std::log(takeShares(row));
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
        lessLargest(predictions.row(i));
    takeExponentials(predictions.values);
    for (int i = 0; i < logOdds.rows(); ++i)
        takeShares(predictions.row(i));
    return predictions;
}

LogOdds logOddsOf(const Predictions &predictions, double least)
{
    LogOdds logOdds(predictions.size(), predictions.width);
    std::ranges::transform(predictions.values, logOdds.data(),
                           [&](double probability) { return std::max(probability, least); });
    takeLogarithms(valueSpan(logOdds));
    return logOdds;
}

double totalLogLoss(const LogOdds &logOdds, std::span<const int> outcomes)
{
    const Predictions predictions = probabilitiesOf(logOdds);
    RowVector chances(predictions.size());
    for (int i = 0; i < predictions.size(); ++i)
        chances[i] = predictions.row(i)[outcomes[i]] + 1e-4;
    takeLogarithms(valueSpan(chances));
    return -chances.sum();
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
    auto numbers = json.get<std::vector<double>>();
    if (numbers.size() != count)
        throwDamaged(fmt::format("a list has {} numbers where {} belong", numbers.size(), count));
    if (!(asRow(numbers).array().abs() <= std::numeric_limits<float>::max()).all())
        throwDamaged("a number is out of range");
    return numbers;
}

Matrix matrixFromJson(const Json &json, int rows, int columns)
{
    return Matrix::Map(numbersFromJson(json, std::size_t(rows) * columns).data(), rows, columns);
}

} // namespace hunch
