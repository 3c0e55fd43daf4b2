#pragma once

#include "core/cases/encoding.h"
#include "core/learning/learner.h"
#include "core/learning/log_odds.h"

namespace hunch {

/// The most weights that a model trained case by case may have.
inline constexpr double mostEpochWeights = 2e7;

/// A network that learns case by case, epoch after epoch.
class EpochModel : public LogOddsModel
{
public:
    virtual Inputs encode(const Cases &cases) const = 0;
    /// As the network gives them, before calibration.
    virtual LogOdds networkLogOdds(const Inputs &inputs) const = 0;
    /// One step for each of these cases, in this order.
    virtual void learn(const Inputs &inputs, std::span<const int> outcomes, std::span<const int> order) = 0;
    virtual int weightCount() const = 0;

    LogOdds logOdds(const Cases &cases) const final;
    Json save() const final;

    /// Multiplies all log-odds, so it changes how sure the model is and never its answer.
    void setSharpness(double sharpness) { m_sharpness = sharpness; }
    /// From what save() wrote. May throw Json::exception.
    Result<> loadSharpness(const Json &json);

private:
    virtual Json saveNetwork() const = 0;

    double m_sharpness = 1;
};

using UntrainedModelMaker =
    std::function<Result<std::shared_ptr<EpochModel>>(const Cases &training, Seed seed)>;

/// epochParameters() explains each.
struct EpochOptions {
    int epochs = 0;
    double rate = 0;
    bool calibrate = true;

    static EpochOptions from(const Settings &settings)
    {
        return {settings.integer("epochs"), settings.number("rate"), settings.flag("calibrate")};
    }
};

Parameters epochParameters(int epochs, double rate);

/// Trains in shuffled order, traces the error for whoever watches, and calibrates. A stop gives the model so
/// far.
Result<PredictorPointer> trainByEpochs(const FitRequest &request, const EpochOptions &options,
                                       const UntrainedModelMaker &makeUntrained);

/// Equation 8 of Iqbal (2010), by feature: the mean size of its inputs' weights, given that mean by input.
std::vector<double> meanWeightByFeature(const Encoding &encoding, const Schema &schema,
                                        const std::function<double(int input)> &meanWeightOfInput);

} // namespace hunch
