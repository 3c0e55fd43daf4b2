#include "core/learning/log_odds.h"

#include "core/base/json.h"

namespace hunch {

double normaliseLogOdds(std::span<double> row)
{
    // Values near the end of a float's range overflow on their way here.
    for (double &value : row)
        value = std::isnan(value) ? 0 : std::clamp(value, -1e30, 1e30);
    const double largest = std::ranges::max(row);
    double sum = 0;
    for (double &value : row)
        sum += value = value == largest ? 1 : std::exp(value - largest);
    for (double &value : row)
        value /= sum;
    return largest + std::log(sum);
}

Predictions probabilitiesOf(const LogOdds &logOdds)
{
    Predictions predictions(logOdds.rows(), logOdds.columns());
    std::ranges::copy(logOdds.values(), predictions.probabilities.begin());
    for (int i = 0; i < logOdds.rows(); ++i)
        normaliseLogOdds(predictions.row(i));
    return predictions;
}

LogOdds logOddsOf(const Predictions &predictions, double least)
{
    LogOdds logOdds(predictions.size(), predictions.classCount);
    std::ranges::transform(predictions.probabilities, logOdds.values().begin(),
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
    LogOdds logOdds(cases, int(row.size()));
    for (int i = 0; i < cases; ++i)
        std::ranges::copy(row, logOdds.row(i).begin());
    return logOdds;
}

Result<std::vector<double>> numbersFromJson(const Json &json, std::size_t count)
{
    auto numbers = json.get<std::vector<double>>();
    if (numbers.size() != count)
        return fail("The file is damaged: a list has {} numbers where {} belong.", numbers.size(), count);
    const auto fits = [](double number) { return std::abs(number) <= std::numeric_limits<float>::max(); };
    if (!std::ranges::all_of(numbers, fits))
        return fail("The file is damaged: a number is out of range.");
    return numbers;
}

Json matrixToJson(const Matrix &matrix)
{
    return std::vector(matrix.values().begin(), matrix.values().end());
}

Result<Matrix> matrixFromJson(const Json &json, int rows, int columns)
{
    HUNCH_TRY(const auto numbers, numbersFromJson(json, std::size_t(rows) * columns));
    Matrix matrix(rows, columns);
    std::ranges::copy(numbers, matrix.values().begin());
    return matrix;
}

} // namespace hunch
