#include "core/learners/backpropagation/iann.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/learners/backpropagation/epochs.h"
#include "core/learners/backpropagation/iann_weights.h"
#include "core/learners/guidance.h"
#include "core/learners/scoring/targets.h"
#include "core/mlp/logistic_mlp.h"

namespace hunch {

namespace {

constexpr int mostHiddenLayers = 32;

/// iannParameters() explains each.
struct IannOptions {
    EpochOptions training;
    std::vector<int> hidden;
    OutputError error = OutputError::Squared;
    double weightRange = 0;
    bool plantsImportances = true;
    bool scalesRates = true;
    bool plantsDirections = true;
};

struct IannRates {
    /// One for each feature that is encoded.
    std::vector<float> ofInputs;
    float ofOthers = 0;
    OutputError error = OutputError::Squared;
    /// For a number or a time to an event: what the output should be for each training case.
    std::vector<float> grades;
};

/// The output's range of 0 … 1 spans so many standard deviations of a working target.
constexpr double deviationsInOutput = 6;

/// Two classes share one output, which stands for the second.
int iannOutputCount(const Schema &schema)
{
    return schema.classCount() == 2 ? 1 : schema.classCount();
}

double logLogistic(double logit)
{
    return std::min(logit, 0.0) - std::log1p(std::exp(-std::abs(logit)));
}

class IannModel : public EpochModel
{
public:
    IannModel(Encoding encoding, LogisticMlp perceptron, int classCount, IannRates rates = {})
        : m_encoding(std::move(encoding)),
          m_perceptron(std::move(perceptron)),
          m_classCount(classCount),
          m_rates(std::move(rates))
    {
    }

    Inputs encode(const Cases &cases) const override { return m_encoding.encode(cases); }
    int weightCount() const override { return m_perceptron.shape().weightCount(); }

    LogOdds networkLogOdds(const Inputs &inputs) const override
    {
        const std::vector<float> logits = m_perceptron.logits(inputs);
        LogOdds logOdds = LogOdds::Zero(inputs.caseCount, m_classCount);
        if (m_classCount == 2)
            logOdds.col(1) = asRow(logits).cast<double>();
        else
            std::ranges::transform(logits, logOdds.data(), logLogistic);
        return logOdds;
    }

    void learn(const Inputs &inputs, std::span<const int> outcomes, std::span<const int> order) override
    {
        m_perceptron.learn(
            {inputs, outcomes, m_rates.ofInputs, m_rates.ofOthers, m_rates.error, m_rates.grades}, order);
    }

    FitDetails details(const Schema &schema) const override
    {
        const Weights weights = m_perceptron.weights();
        const MlpLayer &layer = m_perceptron.shape().layers().front();
        return {.learnedImportance = meanWeightByFeature(m_encoding, schema, [&](int input) {
                    double sum = 0;
                    for (int unit = 0; unit < layer.units; ++unit)
                        sum += std::abs(weights[layer.weight(input, unit)]);
                    return sum / layer.units;
                })};
    }

private:
    Json saveNetwork() const override
    {
        return {{"inputs", m_encoding.toJson()},
                {"hidden", m_perceptron.shape().hiddenUnits()},
                {"weights", m_perceptron.weights()}};
    }

    Encoding m_encoding;
    LogisticMlp m_perceptron;
    int m_classCount;
    IannRates m_rates;
};

Result<MlpShape> iannShape(const Encoding &encoding, const std::vector<int> &hidden, const Schema &schema)
{
    if (hidden.empty() || hidden.size() > mostHiddenLayers || std::ranges::min(hidden) < 1 ||
        std::ranges::max(hidden) > mostUnitsInLayer)
        return fail("The network needs 1 to {} hidden layers, each of 1 to {} units.", mostHiddenLayers,
                    mostUnitsInLayer);
    const double weights = MlpShape::countWeights(encoding.width(), hidden, iannOutputCount(schema));
    if (weights > mostEpochWeights)
        return fail("The network would have {}, and the limit is {}. Use fewer hidden units or fewer inputs.",
                    counted(long(weights), "weight"), counted(long(mostEpochWeights), "weight"));
    return MlpShape(encoding.width(), hidden, iannOutputCount(schema));
}

Result<std::shared_ptr<EpochModel>> untrainedIann(const Cases &training, const Guidance &guidance,
                                                  const IannOptions &options, Seed seed)
{
    const Schema &schema = training.schema();
    Encoding encoding = Encoding::fit(training, guidance.features(), Scaling::Tempered);
    HUNCH_TRY(MlpShape shape, iannShape(encoding, options.hidden, schema));

    Random random(seed.child("weights"));
    Weights weights = randomWeights(shape, options.weightRange, random);
    // Equal importances say nothing, and leave plain backpropagation.
    const bool informed =
        std::ranges::any_of(guidance.importances, [](double importance) { return importance < 1; });
    if (informed && options.plantsImportances)
        plantImportances(weights, shape, encoding, guidance.importances, random);
    Guidance ofOutput = guidance;
    if (scoreWidth(schema) == 2 && schema.positive == 0)
        std::ranges::transform(ofOutput.signs, ofOutput.signs.begin(), std::negate());
    if (options.plantsDirections)
        plantDirections(weights, shape, encoding, ofOutput, schema.classCount() == 2 ? 0 : schema.positive);

    IannRates rates{.ofOthers = float(options.training.rate), .error = options.error};
    for (const Encoding::Entry &entry : encoding.entries())
        rates.ofInputs.push_back(rates.ofOthers *
                                 float(options.scalesRates ? guidance.importances[entry.feature] : 1));
    if (!schema.kind->givesProbabilities)
        rates.grades = transformed<float>(WorkingTargets::of(training).values, [](double value) {
            return std::clamp(0.5 + value / deviationsInOutput, 0.0, 1.0);
        });
    return std::make_shared<IannModel>(std::move(encoding), LogisticMlp(std::move(shape), weights),
                                       schema.classCount(), std::move(rates));
}

Result<PredictorPointer> fitIann(const FitRequest &request, const IannOptions &options)
{
    const Guidance guidance = Guidance::of(request.knowledge, request.cases.schema());
    return trainByEpochs(request, options.training, [&](const Cases &training, Seed seed) {
        return untrainedIann(training, guidance, options, seed);
    });
}

/// A network's lone output as the working target that it stands for.
class GradeScorer : public Scorer
{
public:
    GradeScorer(PredictorPointer network, double level) : m_network(std::move(network)), m_level(level) {}

    CaseScores scores(const Cases &cases, bool) const override
    {
        const Predictions outputs = m_network->predict(cases);
        return {deviationsInOutput *
                    (Matrix::Map(outputs.values.data(), cases.size(), 2).col(1).array() - 0.5) -
                m_level};
    }
    Json save() const override { return {{"network", m_network->save()}, {"level", m_level}}; }
    FitDetails details(const Schema &schema) const override { return m_network->details(schema); }

private:
    PredictorPointer m_network;
    double m_level;
};

/// The targets have a mean of 0, but a network's level drifts with the last cases that it met.
Result<ScorerPointer> fitGrades(const FitRequest &request, const IannOptions &options)
{
    HUNCH_TRY(const PredictorPointer network, fitIann(request, options));
    return std::make_shared<GradeScorer>(network,
                                         GradeScorer(network, 0).scores(request.cases, false).values.mean());
}

/// For a number or a time to an event. Networks that each miss a fold show the scale and the spread.
Result<PredictorPointer> fitGradedIann(FitRequest request, IannOptions options)
{
    const Cases &cases = request.cases;
    options.training.calibrate = false;
    // A trace counts wrong classes.
    request.watch = {};
    HUNCH_TRY(ScorerPointer network, fitGrades(request, options));
    const InnerFolds folds = InnerFolds::of(cases, request.seed.child("folds"));
    HUNCH_TRY(Matrix scores, scoresByFolds(cases, folds, [&](const Cases &training, int fold) {
                  return fitGrades({.cases = training,
                                    .knowledge = request.knowledge,
                                    .seed = request.seed.child("fold", fold),
                                    .task = request.task.quiet()},
                                   options);
              }));
    // Half-trained folds would give it a wrong scale.
    HUNCH_CHECK(request.task.proceed());
    const WorkingTargets targets = WorkingTargets::of(cases);
    const Cases heldOut = cases.subset(heldOutRows(folds, cases));
    return linkedPredictor(rescaled({std::move(network), std::move(scores)}, heldOut,
                                    {{0.8, 0.4}, targets.origin, targets.unit}),
                           heldOut);
}

Result<PredictorPointer> loadAnyIann(const Json &json, const Schema &schema)
{
    if (schema.kind->givesProbabilities)
        return loadIann(json, schema);
    return loadRescaledPredictor(
        json, schema, [](const Json &own, const Schema &schema) -> Result<ScorerPointer> {
            HUNCH_TRY(PredictorPointer network, loadIann(own.at("network"), schema));
            return std::make_shared<GradeScorer>(std::move(network), own.at("level"));
        });
}

IannOptions iannOptionsFrom(const Settings &settings)
{
    const auto error = settings.text("error") == "squared" ? OutputError::Squared : OutputError::CrossEntropy;
    return {EpochOptions::from(settings), settings.integers("hidden"), error,
            settings.number("range"),     settings.flag("initialise"), settings.flag("scale-rates"),
            settings.flag("directions")};
}

Parameters iannParameters()
{
    const auto expertFlag = [](auto key, auto title, auto help) {
        return Parameter::flag(key, title, true, help).forExperts();
    };
    Parameters parameters{
        {.key = "hidden",
         .title = "Hidden units",
         .help = "The units of each hidden layer: 24 for one layer, or 24,8 for two. More can learn more "
                 "intricate patterns, and take longer.",
         .kind = ParameterKind::IntegerList,
         .defaultValue = "24",
         .minimum = 1,
         .maximum = mostUnitsInLayer}};
    std::ranges::move(epochParameters(100, 0.3), std::back_inserter(parameters));
    parameters.insert(
        parameters.end(),
        {Parameter::choice("error", "Error to minimise", {"squared", "cross-entropy"},
                           "Squared error is the paper's. Cross-entropy learns faster from confident "
                           "mistakes, and suits a lower rate.")
             .forExperts(),
         Parameter::number("range", "Range of the random weights", "0.5", {1e-6, 10},
                           "Weights start between minus and plus this. Smaller suits many inputs.")
             .forExperts(),
         expertFlag("initialise", "Importances set the first weights",
                    "Each hidden unit starts with some features' weights as large as their importance."),
         expertFlag("scale-rates", "Importances set the learning rates",
                    "A feature's weights learn at the rate times its importance."),
         expertFlag(
             "directions", "Directions set the first weights' signs",
             "The network starts out agreeing with each stated direction. The cases can still reverse it.")});
    return parameters;
}

} // namespace

Result<PredictorPointer> loadIann(const Json &json, const Schema &schema)
{
    HUNCH_TRY(Encoding encoding, Encoding::fromJson(json.at("inputs"), schema));
    HUNCH_TRY(MlpShape shape, iannShape(encoding, json.at("hidden").get<std::vector<int>>(), schema));
    const std::vector<double> weights = numbersFromJson(json.at("weights"), shape.weightCount());
    auto model = std::make_shared<IannModel>(
        std::move(encoding), LogisticMlp(std::move(shape), Weights(weights.begin(), weights.end())),
        schema.classCount());
    HUNCH_CHECK(model->loadSharpness(json));
    return model;
}

Learner iannLearner()
{
    return {
        .id = "iann",
        .title = "IANN",
        .help = "A neural network that starts from your importances, and learns faster about the features "
                "that you say matter.",
        .method = "A perceptron of logistic units was trained case by case by backpropagation. In the "
                  "importance-aided network (IANN), each feature's stated importance set its initial "
                  "first-layer weights and scaled their learning rate. A number was learned as its standard "
                  "score, and a time to an event as its martingale residual.",
        .references = {"Iqbal RA. Empirical learning aided by weak domain knowledge in the form of feature "
                       "importance. 2010.",
                       "Rumelhart DE, Hinton GE, Williams RJ. Learning representations by back-propagating "
                       "errors. Nature 1986;323:533-536."},
        .hue = Hue::Green,
        .uses = {"importances", "directions"},
        .plainId = "backprop",
        .plainTitle = "Backpropagation",
        .parameters = iannParameters(),
        .outcomes = {"classes", "number", "survival"},
        .fit =
            [](const FitRequest &request) {
                const IannOptions options = iannOptionsFrom(request.settings);
                return request.cases.schema().kind->givesProbabilities ? fitIann(request, options)
                                                                       : fitGradedIann(request, options);
            },
        .load = loadAnyIann};
}

} // namespace hunch
