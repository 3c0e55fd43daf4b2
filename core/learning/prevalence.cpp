#include "core/learning/prevalence.h"

#include "core/base/text.h"

namespace hunch {

Parameter prevalenceParameter()
{
    return Parameter::number(
        "prevalence", "Prevalence", automatic, {0.000001, 0.999999},
        "The share of the positive class where the model will be used, such as 0.05. Risks, predictive "
        "values and net benefit follow it. With auto they follow the share among your cases.");
}

Parameter thresholdParameter()
{
    return Parameter::number("threshold", "Threshold", automatic, {0, 1},
                             "The risk from which a case is called positive, such as 0.1. With auto the "
                             "likeliest class is called.");
}

static std::optional<double> statedShare(const Parameter &parameter, const SettingValues &values)
{
    const auto stated = values.find(parameter.key);
    return stated == values.end() ? std::nullopt
                                  : parseNumber(checkValue(parameter, stated->second).value_or(""));
}

std::optional<double> statedPrevalence(const SettingValues &values)
{
    return statedShare(prevalenceParameter(), values);
}

std::optional<double> statedThreshold(const SettingValues &values)
{
    return statedShare(thresholdParameter(), values);
}

Predictions atPrevalence(Predictions predictions, int positive, double studyPrevalence, double prevalence)
{
    if (!(studyPrevalence > 0 && studyPrevalence < 1))
        return predictions;
    const double oddsRatio = prevalence / (1 - prevalence) * (1 - studyPrevalence) / studyPrevalence;
    const auto withOddsTimes = [](double p, double ratio) { return p * ratio / (p * ratio + 1 - p); };
    for (int i = 0; i < predictions.size(); ++i) {
        const std::span<double> row = predictions.row(i);
        const double risk = row[positive];
        for (int c = 0; c < predictions.width; ++c) {
            // What Bayes' rule does to this class's odds against all the others together.
            const double positiveOfRest = row[c] < 1 ? std::min(1.0, risk / (1 - row[c])) : 1;
            const double ratio = c == positive ? oddsRatio : 1 / (1 + positiveOfRest * (oddsRatio - 1));
            const std::size_t cell = std::size_t(i) * predictions.width + c;
            row[c] = withOddsTimes(row[c], ratio);
            if (!predictions.low.empty()) {
                predictions.low[cell] = withOddsTimes(predictions.low[cell], ratio);
                predictions.high[cell] = withOddsTimes(predictions.high[cell], ratio);
            }
        }
    }
    return predictions;
}

} // namespace hunch
