#pragma once

#include "core/learning/predictor.h"
#include "core/numerics/matrix.h"

namespace hunch {

/// Cases × classes. A class's probability is in proportion to the exponential of its entry.
using LogOdds = Matrix;

/// Turns one case's log-odds into its probabilities, and gives the logarithm of the normalising sum.
double normaliseLogOdds(std::span<double> row);

/// The logistic likelihood: gives a case's log loss, and leaves in place of its log-odds the gradient by
/// them.
double lossAndErrors(std::span<double> row, int outcome);

Predictions probabilitiesOf(const LogOdds &logOdds);

/// No probability counts as less than `least`.
LogOdds logOddsOf(const Predictions &predictions, double least);

/// Summed over the cases. One case costs at most about 9, so that it cannot decide a comparison alone.
double totalLogLoss(const LogOdds &logOdds, std::span<const int> outcomes);

/// The logarithm of each class's share, with half a case added so that an absent class stays possible.
std::vector<double> logClassShares(const Cases &cases);

LogOdds repeatedRows(std::span<const double> row, int cases);

/// A predictor whose answers can be added up and rescaled before they become probabilities.
class LogOddsModel : public Predictor
{
public:
    virtual LogOdds logOdds(const Cases &cases) const = 0;
    Predictions predict(const Cases &cases) const override { return probabilitiesOf(logOdds(cases)); }
};

using LogOddsPointer = std::shared_ptr<const LogOddsModel>;

/// Exactly `count` numbers that fit in a float. Otherwise it throws Json::exception, as a wrong type does.
std::vector<double> numbersFromJson(const Json &json, std::size_t count);
/// Likewise, from the list that valuesOf() gave.
Matrix matrixFromJson(const Json &json, int rows, int columns);

} // namespace hunch
