#include "core/base/text.h"
#include "core/learners/network_mlp/mlp_problem.h"
#include "core/learners/network_mlp/references.h"
#include "core/mlp/batch_pass.h"
#include "core/prior/posterior_sampling.h"
#include "core/prior/prior_settings.h"

namespace hunch {

namespace {

MlpOptions bayesMlpOptions(const Settings &settings)
{
    const std::string &prior = settings.text("prior");
    const auto byCases = prior == "sample" ? NetworkRoute::PriorSample : NetworkRoute::GaussianCost;
    return MlpOptions::from(settings, prior == "transformed" ? NetworkRoute::Transformed : byCases);
}

SamplingOptions samplingOptionsFor(const FitRequest &request, const MlpShape &shape)
{
    // Fewer draws of a large perceptron are kept, so that its model file stays within tens of megabytes.
    constexpr int mostKeptWeights = 1'000'000;
    SamplingOptions options{.chains = request.settings.integer("chains"),
                            .samples = request.settings.integer("samples"),
                            .warmUp = request.settings.integer("warm-up"),
                            .task = request.task};
    options.keptDraws = std::clamp(mostKeptWeights / shape.weightCount(), 40, options.keptDraws);
    if (request.watch.trace) {
        options.onIteration = [&request](int component, int chain, int iteration, double loss) {
            if (component == 0)
                request.watch.trace(
                    {TraceMeasure::Cost, fmt::format("Chain {}", chain + 1), double(iteration), loss});
        };
    }
    return options;
}

/// The held-out loss of the mean of the first draw, the first two, and so on.
void traceAveraging(const FittedMlps &fitted, const FitRequest &request)
{
    const Cases &heldOut = request.watch.heldOut;
    if (!request.watch.trace || heldOut.size() == 0)
        return;
    const Batch batch = fitted.inputs.encodeForTraining(heldOut, request.seed.child("watched"));
    BatchPass pass(fitted.shape, batch);
    std::vector<double> sums(heldOut.size(), 1e-12);
    double draws = 0;
    for (const Weights &weights : fitted.draws) {
        const std::span<const float> probabilities = pass.probabilities(weights);
        double loss = 0;
        ++draws;
        for (int i = 0; i < heldOut.size(); ++i) {
            sums[i] += probabilities[std::size_t(heldOut.outcomes()[i]) * heldOut.size() + i];
            loss -= std::log(sums[i] / draws);
        }
        request.watch.trace({TraceMeasure::LogLoss, "Held-out cases", draws, loss / heldOut.size()});
    }
}

void describeSampling(const PosteriorDraws &posterior, FittedMlps &fitted)
{
    const SamplingDiagnostics &found = posterior.diagnostics;
    fitted.figures.insert({{"gradients", double(posterior.gradients)},
                           {"samples", found.samples},
                           {"effectiveSamples", found.effectiveSamples},
                           {"leastEffectiveSamples", found.leastEffectiveSamples},
                           {"rHat", found.rHat},
                           {"divergences", found.divergences}});
    if (posterior.stoppedEarly)
        fitted.notices.emplace_back(
            "Sampling was stopped early, so this model rests on the chains that had run.");
    if (found.hasConverged()) {
        fitted.notices.push_back(fmt::format("The sampler converged: R-hat {}, {}, {}.",
                                             formatDecimals(found.rHat, 2),
                                             counted(long(found.effectiveSamples), "effective sample"),
                                             counted(found.divergences, "divergence")));
    } else {
        fitted.notices.push_back(
            fmt::format("The sampler has not converged: its chains disagree or move slowly (R-hat {}, at "
                        "worst {} effective samples), so probabilities and intervals are rough. Ask for more "
                        "samples, or fewer hidden units.",
                        formatDecimals(found.rHat, 2), formatDecimals(found.leastEffectiveSamples, 0)));
    }
    if (found.divergences > found.samples / 100) {
        fitted.notices.push_back(
            fmt::format("{} of the sampler's {} diverged, so intervals may be too narrow. A "
                        "longer warm-up may help.",
                        found.divergences, counted(found.samples, "trajectory", "trajectories")));
    }
}

void describeComponents(const PosteriorDraws &posterior, MlpProblem &problem)
{
    if (problem.prior.size() < 2)
        return;
    for (std::size_t i = 0; i < problem.prior.size(); ++i)
        problem.fitted.members.push_back({problem.componentNames[i], posterior.shares[i]});
}

Result<PredictorPointer> fitBayesMlp(const FitRequest &request)
{
    HUNCH_TRY(MlpProblem problem, poseMlpProblem(request, bayesMlpOptions(request.settings)));
    HUNCH_TRY(PosteriorDraws posterior,
              samplePosterior(problem.fitted.shape, problem.batch, request.cases.size(), problem.prior,
                              request.seed, samplingOptionsFor(request, problem.fitted.shape)));
    describeSampling(posterior, problem.fitted);
    describeComponents(posterior, problem);
    problem.fitted.draws = std::move(posterior.draws);
    traceAveraging(problem.fitted, request);
    return makeMlpPredictor(std::move(problem.fitted));
}

Parameters bayesMlpParameters()
{
    Parameters parameters{
        Parameter::choice(
            "prior", "Prior", {"transformed", "sample", "gaussian"},
            "How your network enters. Transformed carries each row's confidence into the weights. Sample "
            "adds virtual cases to the real ones. Gaussian approximates the effect of those cases."),
        otherFeaturesParameter(),
        Parameter::integer("samples", "Samples", "250", {10, 20'000},
                           "The draws of each chain. Chains end sooner if they have converged and drawn "
                           "enough, and run up to four times as long if they have not converged."),
        Parameter::integer(
            "chains", "Chains", "4", {1, 16},
            "Separate runs of the sampler for each part of the prior. Their agreement shows convergence.")
            .forExperts(),
        Parameter::integer(
            "warm-up", "Warm-up", "80", {10, 20'000},
            "The iterations in which a chain settles and tunes its step size. They are not used as draws.")
            .forExperts(),
        doubtParameter()};
    parameters.emplace_back(networkWorthParameter()).expert = true;
    for (const Parameter &parameter : priorParameters())
        parameters.emplace_back(parameter).expert = parameter.key != hiddenUnitsParameter().key;
    return parameters;
}

} // namespace

Learner bayesMlpLearner()
{
    return {.id = "bayes-mlp",
            .title = "Bayesian MLP",
            .help = "A neural network that starts from what your network says, as surely as you said it, and "
                    "moves as far as the cases demand. Its predictions come with intervals.",
            .method =
                "A multilayer perceptron was sampled by hybrid Monte Carlo under a prior derived from the "
                "Bayesian network, and its predictions were averaged over the samples.",
            .references = {antalReference, nealReference},
            .hue = Hue::Purple,
            .uses = {"importances", "network"},
            .plainKeepsStructure = true,
            .worksWithoutCases = true,
            .parameters = bayesMlpParameters(),
            .canRun = canPoseMlpProblem,
            .prepare =
                [](const FitRequest &request) {
                    return prepareMlpProblem(request, bayesMlpOptions(request.settings));
                },
            .fit = fitBayesMlp,
            .load = loadMlpPredictor};
}

} // namespace hunch
