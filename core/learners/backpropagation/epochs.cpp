#include "core/learners/backpropagation/epochs.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/cases/outcomes/classes/metrics.h"
#include "core/cases/splits.h"
#include "core/learning/calibration.h"

namespace hunch {

namespace {

/// About this many weights are changed between two looks at the stop: a few milliseconds' work.
constexpr int weightsBetweenStops = 10'000'000;
constexpr int mostTracedEpochs = 200;
constexpr int mostTracedCases = 2000;
/// From more cases the outputs estimate the classes' probabilities by themselves.
constexpr int mostCasesToCalibrate = 500;
/// A network that has learned a few cases by heart is about twice as sure as it should be.
constexpr NormalPrior expectedSharpness{0.5, 0.3};
constexpr double leastSharpness = 0.02;
constexpr double mostSharpness = 4;

/// One line of the live chart.
struct TracedCases {
    std::string line;
    Inputs inputs;
    std::vector<int> outcomes;
};

std::vector<TracedCases> casesToTrace(const EpochModel &model, const Cases &training, const FitWatch &watch)
{
    std::vector<TracedCases> traced;
    for (const auto &[line, cases] :
         {std::pair("Training cases", &training), {"Held-out cases", &watch.heldOut}}) {
        if (!watch.trace || cases->size() == 0)
            continue;
        std::vector<int> rows = Random(Seed().child("traced")).permutation(cases->size());
        rows.resize(std::min(cases->size(), mostTracedCases));
        const Cases some = cases->subset(rows);
        traced.push_back({line, model.encode(some), some.outcomes()});
    }
    return traced;
}

void runEpochs(EpochModel &model, const Cases &cases, int epochs, Seed seed, const Task &task,
               const FitWatch &watch)
{
    const Inputs inputs = model.encode(cases);
    const std::vector<TracedCases> traced = casesToTrace(model, cases, watch);
    const std::size_t run = std::max(1, weightsBetweenStops / model.weightCount());
    const int traceEvery = (epochs + mostTracedEpochs - 1) / mostTracedEpochs;
    std::vector<int> order = indicesBelow(cases.size());
    Random random(seed.child("order"));
    for (int epoch = 1; epoch <= epochs; ++epoch) {
        random.shuffle(order);
        for (std::size_t first = 0; first < order.size(); first += run) {
            if (task.stopRequested())
                return;
            model.learn(inputs, cases.outcomes(),
                        std::span(order).subspan(first, std::min(run, order.size() - first)));
        }
        task.report("Training: epoch", epoch, epochs);
        if (epoch % traceEvery != 0 && epoch != 1 && epoch != epochs)
            continue;
        for (const TracedCases &some : traced)
            watch.trace({TraceMeasure::Error, some.line, double(epoch),
                         1 - accuracy(probabilitiesOf(model.networkLogOdds(some.inputs)), some.outcomes)});
    }
}

/// Temperature scaling (Guo et al. 2017), from networks that each learn half of the cases and score the rest.
Result<double> fitSharpness(const FitRequest &request, int epochs, const UntrainedModelMaker &makeUntrained)
{
    const Cases &cases = request.cases;
    const std::vector<Split> halves = stratifiedFolds(cases, 2, request.seed.child("halves"));
    LogOdds heldOut = LogOdds::Zero(cases.size(), cases.classCount());
    for (std::size_t half = 0; half < halves.size(); ++half) {
        const Seed seed = request.seed.child("half", half);
        const Cases training = cases.subset(halves[half].training);
        HUNCH_TRY(const auto model, makeUntrained(training, seed));
        runEpochs(*model, training, epochs, seed, request.task.quiet(), {});
        heldOut(halves[half].test, Eigen::all) = model->logOdds(cases.subset(halves[half].test));
    }
    if (halves.empty() || request.task.stopRequested())
        return expectedSharpness.mean;
    const Calibration::Prior prior{{expectedSharpness},
                                   std::vector<NormalPrior>(cases.classCount(), {0, 1e-3})};
    const double slope = Calibration::fit(std::span(&heldOut, 1), cases.outcomes(), prior).slopes.front();
    return std::clamp(slope, leastSharpness, mostSharpness);
}

} // namespace

LogOdds EpochModel::logOdds(const Cases &cases) const
{
    return m_sharpness * networkLogOdds(encode(cases));
}

Json EpochModel::save() const
{
    Json json = saveNetwork();
    json["sharpness"] = m_sharpness;
    return json;
}

Result<> EpochModel::loadSharpness(const Json &json)
{
    m_sharpness = json.at("sharpness").get<double>();
    if (!(m_sharpness >= leastSharpness && m_sharpness <= mostSharpness))
        return fail("The file is damaged: its calibration is out of range.");
    return {};
}

Parameters epochParameters(int epochs, double rate)
{
    return {Parameter::integer("epochs", "Epochs", std::to_string(epochs), {0, 1e6},
                               "How many times the network goes through the cases. More fit them more "
                               "closely, and take longer."),
            Parameter::number(
                "rate", "Learning rate", fmt::format("{}", rate), {1e-6, 10},
                "How far each case moves the weights. A high rate learns quickly and settles badly."),
            Parameter::flag(
                "calibrate", "Calibrate the probabilities", true,
                fmt::format("With up to {} cases, makes the probabilities as cautious as held-out cases show "
                            "that they should be. It doubles the time and changes no answer.",
                            mostCasesToCalibrate))
                .forExperts()};
}

Result<PredictorPointer> trainByEpochs(const FitRequest &request, const EpochOptions &options,
                                       const UntrainedModelMaker &makeUntrained)
{
    HUNCH_TRY(auto model, makeUntrained(request.cases, request.seed));
    runEpochs(*model, request.cases, options.epochs, request.seed, request.task, request.watch);
    if (options.calibrate && request.cases.size() > 0 && request.cases.size() <= mostCasesToCalibrate &&
        !request.task.stopRequested()) {
        HUNCH_TRY(const double sharpness, fitSharpness(request, options.epochs, makeUntrained));
        model->setSharpness(sharpness);
    }
    return model;
}

std::vector<double> meanWeightByFeature(const Encoding &encoding, const Schema &schema,
                                        const std::function<double(int input)> &meanWeightOfInput)
{
    std::vector<double> means(schema.featureCount());
    for (const Encoding::Entry &entry : encoding.entries()) {
        for (int i = 0; i < entry.inputCount; ++i)
            means[entry.feature] += meanWeightOfInput(entry.firstInput + i) / entry.inputCount;
    }
    return means;
}

} // namespace hunch
