#include "core/learners/network_mlp/mlp_problem.h"
#include "core/learners/network_mlp/references.h"
#include "core/prior/posterior_peak.h"
#include "core/prior/prior_settings.h"

#include <cmath>

// The learners that end with one perceptron: the one of least cost.

namespace hunch {

namespace {

MinimiseOptions climbOptionsFor(const FitRequest &request)
{
    MinimiseOptions options{
        .iterations = request.settings.integer("steps"), .valueTolerance = 1e-7, .task = request.task};
    if (request.watch.trace) {
        options.onStep = [&request](int iteration, double cost) {
            request.watch.trace({TraceMeasure::Cost, "Cases and prior", double(iteration), cost});
        };
    }
    return options;
}

/// The components of a mixture hardly overlap in so many dimensions, so minus its log is the least of theirs.
void optimiseMlp(const FitRequest &request, MlpProblem &problem)
{
    MinimiseOptions options = climbOptionsFor(request);
    double leastCost = 0;
    for (const auto &[share, gaussian] : problem.prior) {
        WeightPeak peak = findPeak(problem.fitted.shape, problem.batch, gaussian, request.seed, options);
        if (problem.prior.size() > 1)
            peak.cost += gaussian.logDeterminant() / 2 - std::log(share);
        if (problem.fitted.draws.empty() || peak.cost < leastCost) {
            leastCost = peak.cost;
            problem.fitted.draws = {std::move(peak.weights)};
        }
        options.onStep = nullptr;
    }
}

Result<PredictorPointer> fitOptimisedMlp(const FitRequest &request, NetworkRoute route)
{
    HUNCH_TRY(MlpProblem problem, poseMlpProblem(request, MlpOptions::from(request.settings, route)));
    optimiseMlp(request, problem);
    // A network that has no way into the perceptron is pooled with it.
    if (route == NetworkRoute::None && problem.networkWorth > 0) {
        const double share = problem.networkWorth / (problem.networkWorth + request.cases.size());
        problem.fitted.networkShare = share;
        problem.fitted.members = {{"Your network", share}, {"Neural network", 1 - share}};
    }
    return makeMlpPredictor(std::move(problem.fitted));
}

NetworkRoute routeOfCost(const Settings &settings)
{
    const std::string &cost = settings.text("cost");
    if (cost == "exact")
        return NetworkRoute::ExactCost;
    return cost == "quadratic" ? NetworkRoute::GaussianCost : NetworkRoute::Transformed;
}

/// Fills in what the three have in common.
Learner asOptimisedMlp(Learner learner)
{
    learner.references = {antalReference, mollerReference};
    learner.uses = {"importances", "network"};
    learner.plainKeepsStructure = true;
    learner.worksWithoutCases = true;
    learner.parameters.insert(
        learner.parameters.begin(),
        {hiddenUnitsParameter(), networkWorthParameter(), otherFeaturesParameter(),
         Parameter::integer("steps", "Training steps", "300", {1, 100'000},
                            "The most steps of the conjugate gradient. It ends sooner once nothing improves.")
             .forExperts()});
    learner.canRun = canPoseMlpProblem;
    learner.load = loadMlpPredictor;
    return learner;
}

Parameters priorCostParameters()
{
    Parameters parameters{
        Parameter::choice(
            "cost", "Cost", {"exact", "quadratic", "transformed"},
            "What leaving your network costs. Exact is the expected loss on its cases; quadratic "
            "approximates that; transformed is minus the log of the transformed prior."),
        doubtParameter()};
    for (const Parameter &parameter : priorParameters()) {
        if (parameter.key != hiddenUnitsParameter().key)
            parameters.emplace_back(parameter).expert = true;
    }
    return parameters;
}

} // namespace

Learner priorSampleMlpLearner()
{
    return asOptimisedMlp(
        {.id = "prior-sample-mlp",
         .title = "MLP with virtual cases",
         .help = "A neural network trained on your cases together with virtual ones drawn from your network.",
         .method =
             "A multilayer perceptron was trained by scaled conjugate gradient on the cases together with "
             "virtual cases sampled from the Bayesian network.",
         .hue = Hue::Orange,
         .fit = [](const FitRequest &request) {
             return fitOptimisedMlp(request, NetworkRoute::PriorSample);
         }});
}

Learner priorCostMlpLearner()
{
    return asOptimisedMlp(
        {.id = "prior-cost-mlp",
         .title = "MLP with informative cost",
         .help =
             "A neural network that pays for disagreeing with your network, as well as for its mistakes on "
             "the cases.",
         .method = "A multilayer perceptron was trained by scaled conjugate gradient, with a penalty for "
                   "departing from the Bayesian network.",
         .hue = Hue::Sky,
         .parameters = priorCostParameters(),
         .prepare =
             [](const FitRequest &request) {
                 return prepareMlpProblem(request,
                                          MlpOptions::from(request.settings, routeOfCost(request.settings)));
             },
         .fit =
             [](const FitRequest &request) {
                 return fitOptimisedMlp(request, routeOfCost(request.settings));
             }});
}

Learner pooledMlpLearner()
{
    return asOptimisedMlp(
        {.id = "pooled-mlp",
         .title = "Network and MLP, pooled",
         .help =
             "Averages your network's answer with that of a neural network trained on the cases. The more "
             "cases, the more the neural network counts.",
         .method = "The probabilities of the Bayesian network and of a multilayer perceptron were averaged, "
                   "weighted by the network's confidence and the number of cases.",
         .hue = Hue::Yellow,
         .fit = [](const FitRequest &request) { return fitOptimisedMlp(request, NetworkRoute::None); }});
}

} // namespace hunch
