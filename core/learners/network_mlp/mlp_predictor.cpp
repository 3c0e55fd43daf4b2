#include "core/learners/network_mlp/mlp_predictor.h"

#include "core/base/json_keys.h"
#include "core/base/parallel.h"
#include "core/mlp/batch_pass.h"
#include "core/prior/prior_settings.h"

#include <numeric>

namespace hunch {

HUNCH_SAVED_FIELDS(FitDetails::Share, name, share)

namespace {

/// A case with blanks is scored this many times over, with values spread over their distribution.
constexpr int blankFillings = 8;
constexpr int casesInMlpSlice = 1024;

/// A Latin hypercube that is the same for every case, so a prediction depends on nothing but its case.
NetworkInputs::Quantile evenQuantiles(int filling, int entries)
{
    std::vector<double> quantiles(entries);
    for (int entry = 0; entry < entries; ++entry) {
        const int stratum = Random(Seed{}.child("blanks", entry)).permutation(blankFillings)[filling];
        quantiles[entry] = (stratum + 0.5) / blankFillings;
    }
    return [quantiles = std::move(quantiles)](int, int entry) { return quantiles[entry]; };
}

class MlpPredictor : public Predictor
{
public:
    explicit MlpPredictor(FittedMlps fitted) : m_fitted(std::move(fitted)) {}

    Predictions predict(const Cases &cases) const override { return score(cases, false); }
    Predictions predictWithIntervals(const Cases &cases) const override
    {
        return score(cases, m_fitted.draws.size() > 1);
    }

    bool sumsOverBlanks() const override
    {
        return m_fitted.inputs.networkFillsBlanks && m_fitted.inputs.others.width() == 0;
    }

    Json save() const override
    {
        return {{"inputs", m_fitted.inputs.toJson()},
                {"hidden", m_fitted.shape.hiddenUnits()},
                {"networkShare", m_fitted.networkShare},
                {"notices", m_fitted.notices},
                {"figures", m_fitted.figures},
                {"members", m_fitted.members},
                {"weights", m_fitted.draws}};
    }

    FitDetails details(const Schema &schema) const override
    {
        FitDetails details{.notices = m_fitted.notices,
                           .figures = m_fitted.figures,
                           .learnedImportance = meanFirstLayerWeights(schema),
                           .members = m_fitted.members};
        if (m_fitted.draws.size() > 1)
            details.weightSamples = m_fitted.draws;
        return details;
    }

private:
    Predictions score(const Cases &cases, bool withIntervals) const
    {
        Predictions predictions(cases.size(), cases.classCount());
        if (withIntervals)
            predictions.low = predictions.high = predictions.values;
        parallelFor((cases.size() + casesInMlpSlice - 1) / casesInMlpSlice, [&](int slice) {
            const int first = slice * casesInMlpSlice;
            std::vector<int> rows(std::min(casesInMlpSlice, cases.size() - first));
            std::iota(rows.begin(), rows.end(), first);
            scoreSlice(cases.subset(rows), first, predictions);
        });
        if (m_fitted.networkShare > 0)
            poolWithNetwork(cases, predictions);
        return predictions;
    }

    std::vector<Batch> fillingsOf(const Cases &cases) const
    {
        const MlpInputs &inputs = m_fitted.inputs;
        const int entries = inputs.network ? int(inputs.network->entries().size()) : 0;
        std::vector<Batch> fillings(inputs.drawsBlanks(cases) ? blankFillings : 1);
        for (int filling = 0; filling < std::ssize(fillings); ++filling)
            fillings[filling] = inputs.encode(cases, evenQuantiles(filling, entries));
        return fillings;
    }

    void scoreSlice(const Cases &cases, int first, Predictions &predictions) const
    {
        const std::vector<Batch> fillings = fillingsOf(cases);
        const std::size_t rounds = std::max(m_fitted.draws.size(), fillings.size());
        std::vector<double> sums(std::size_t(cases.size()) * cases.classCount());
        std::vector<float> all(predictions.low.empty() ? 0 : sums.size() * rounds);
        for (std::size_t filling = 0; filling < fillings.size(); ++filling) {
            BatchPass pass(m_fitted.shape, fillings[filling]);
            for (std::size_t round = filling; round < rounds; round += fillings.size()) {
                const auto probabilities = pass.probabilities(m_fitted.draws[round % m_fitted.draws.size()]);
                std::ranges::transform(sums, probabilities, sums.begin(), std::plus());
                for (std::size_t cell = 0; !all.empty() && cell < sums.size(); ++cell)
                    all[cell * rounds + round] = probabilities[cell];
            }
        }
        for (int row = 0; row < cases.size(); ++row) {
            double total = 0;
            for (std::size_t cell = row; cell < sums.size(); cell += cases.size())
                total += sums[cell];
            for (int outcome = 0; outcome < cases.classCount(); ++outcome) {
                const std::size_t cell = std::size_t(outcome) * cases.size() + row;
                const std::size_t place = std::size_t(first + row) * cases.classCount() + outcome;
                predictions.values[place] = sums[cell] / total;
                if (!all.empty())
                    setInterval(std::span(all).subspan(cell * rounds, rounds), place, predictions);
            }
        }
    }

    static void setInterval(std::span<float> draws, std::size_t place, Predictions &predictions)
    {
        const std::size_t tail = draws.size() / 40;
        const double mean = predictions.values[place];
        std::ranges::nth_element(draws, draws.begin() + long(tail));
        predictions.low[place] = std::min<double>(draws[tail], mean);
        std::ranges::nth_element(draws, draws.begin() + long(tail), std::greater());
        predictions.high[place] = std::max<double>(draws[tail], mean);
    }

    void poolWithNetwork(const Cases &cases, Predictions &predictions) const
    {
        const NetworkInputs &inputs = *m_fitted.inputs.network;
        const auto stated = classPosteriors(inputs.network(), inputs.binding(), cases.asGiven());
        for (std::size_t i = 0; stated && i < stated->size(); ++i)
            predictions.values[i] = std::lerp(predictions.values[i], (*stated)[i], m_fitted.networkShare);
    }

    std::vector<double> meanFirstLayerWeights(const Schema &schema) const
    {
        const MlpLayer &layer = m_fitted.shape.layers().front();
        const std::vector<int> features = m_fitted.inputs.featureOfInput();
        std::vector<double> sizes(schema.featureCount());
        std::vector<double> counts(sizes.size());
        for (const Weights &weights : m_fitted.draws) {
            for (int index = 0; index < layer.bias(0); ++index) {
                sizes[features[index / layer.units]] += std::abs(weights[index]);
                ++counts[features[index / layer.units]];
            }
        }
        for (std::size_t feature = 0; feature < sizes.size(); ++feature)
            sizes[feature] /= std::max(counts[feature], 1.0);
        return sizes;
    }

    FittedMlps m_fitted;
};

bool weightsFitShape(const FittedMlps &fitted)
{
    return !fitted.draws.empty() && std::ranges::all_of(fitted.draws, [&](const Weights &weights) {
        return std::ssize(weights) == fitted.shape.weightCount() &&
               std::ranges::all_of(weights, [](float weight) { return std::abs(weight) < 1e12F; });
    });
}

} // namespace

PredictorPointer makeMlpPredictor(FittedMlps fitted)
{
    return std::make_shared<MlpPredictor>(std::move(fitted));
}

Result<PredictorPointer> loadMlpPredictor(const Json &json, const Schema &schema)
{
    FittedMlps fitted{.draws = json.at("weights"),
                      .networkShare = json.at("networkShare"),
                      .notices = json.at("notices"),
                      .figures = json.at("figures"),
                      .members = json.at("members")};
    HUNCH_TRY(fitted.inputs, MlpInputs::fromJson(json.at("inputs"), schema));
    const auto hidden = json.at("hidden").get<std::vector<int>>();
    if (hidden.empty() || std::ranges::min(hidden) < 1 || schema.classCount() < 2)
        return fail("The file is damaged: its neural network has a layer without units.");
    HUNCH_TRY(fitted.shape, checkedShape(fitted.inputs.width(), hidden, schema.classCount(), mostMlpWeights));
    if (!weightsFitShape(fitted) || fitted.networkShare < 0 ||
        fitted.networkShare > (fitted.inputs.network ? 1 : 0))
        return fail("The file is damaged: its weights do not fit its neural network.");
    return makeMlpPredictor(std::move(fitted));
}

} // namespace hunch
