#include "core/learners/network_mlp/mlp_problem.h"

#include "core/prior/posterior_peak.h"
#include "core/prior/transformation.h"

#include <algorithm>
#include <cmath>

namespace hunch {

namespace {

/// Enough virtual cases for their mean cost to stand for its expectation.
constexpr int casesForExpectedCost = 4000;
/// The loosened component adds this part of the vague prior's spread to every weight.
constexpr double loosening = 0.3;

bool usesNetworkNumbers(const FitRequest &request)
{
    return !request.plain && request.knowledge.pooled<Network>()->nodeCount() > 0;
}

Result<MlpInputs> chooseMlpInputs(const FitRequest &request, bool otherFeatures,
                                  const std::vector<double> &importances)
{
    MlpInputs inputs{.networkFillsBlanks = usesNetworkNumbers(request)};
    Result<NetworkInputs> bound =
        NetworkInputs::bind(request.knowledge.pooled<Network>(), request.cases.schema());
    if (bound)
        inputs.network = std::move(*bound);
    else if (usesNetworkNumbers(request))
        return Failure(bound.error());

    std::vector<int> others;
    if (!inputs.network || otherFeatures) {
        const std::vector<int> taken = inputs.featureOfInput();
        for (int feature = 0; feature < request.cases.featureCount(); ++feature) {
            if (importances[feature] > 0 && std::ranges::find(taken, feature) == taken.end())
                others.push_back(feature);
        }
    }
    inputs.others = Encoding::fit(request.cases, others, Scaling::Tempered);
    return inputs;
}

/// The vague prior, with the weights of each feature outside the network scaled by its importance.
Gaussian vaguePriorFor(const FittedMlps &fitted, const std::vector<double> &importances)
{
    const MlpInputs &inputs = fitted.inputs;
    double activeInputs = inputs.network ? double(inputs.network->entries().size()) : 0;
    for (const Encoding::Entry &entry : inputs.others.entries())
        activeInputs += importances[entry.feature] * importances[entry.feature];
    Gaussian prior = vaguePrior(fitted.shape, activeInputs);
    const MlpLayer &layer = fitted.shape.layers().front();
    const std::vector<int> features = inputs.featureOfInput();
    for (int index = layer.weight(inputs.networkWidth(), 0); index < layer.bias(0); ++index)
        prior.spread[index] *= float(importances[features[index / layer.units]]);
    return prior;
}

/// A Gaussian over the perceptron of the network's inputs, with the rows of the other features put in: those
/// are as in the vague prior.
Gaussian withOtherFeatures(const Gaussian &informed, const FittedMlps &fitted, const Gaussian &vague)
{
    const MlpLayer &layer = fitted.shape.layers().front();
    const int gap = layer.weight(fitted.inputs.networkWidth(), 0);
    const auto copyAroundGap = [&](const float *from, float *to) {
        std::copy_n(from, gap, to);
        std::copy_n(from + gap, informed.size() - gap, to + layer.bias(0));
    };
    Gaussian result = vague;
    copyAroundGap(informed.mean.data(), result.mean.data());
    copyAroundGap(informed.spread.data(), result.spread.data());
    result.directions.resize(std::size_t(informed.directionCount()) * result.size());
    for (std::size_t i = 0; i < std::size_t(informed.directionCount()); ++i)
        copyAroundGap(&informed.directions[i * informed.size()], &result.directions[i * result.size()]);
    return result;
}

/// The Dirichlets doubt the tables' numbers, but not the arcs or the cut points. So two more components let
/// the cases overrule those as well: one that is near the network, and the vague one.
Result<> setTransformedPrior(const FitRequest &request, const MlpOptions &options, const Gaussian &vague,
                             MlpProblem &problem)
{
    HUNCH_TRY(const auto transformed, transformNetwork(*problem.fitted.inputs.network, options.prior,
                                                       request.sharedSeed, request.task));
    const double doubt = options.doubt;
    problem.prior.clear();
    problem.componentNames.clear();
    const auto add = [&](std::string name, double share, Gaussian gaussian) {
        problem.componentNames.push_back(std::move(name));
        problem.prior.push_back({share, std::move(gaussian)});
    };
    for (const MixtureComponent &cluster : transformed->mixture) {
        add(transformed->mixture.size() == 1
                ? "Your network"
                : fmt::format("Your network, cluster {}", problem.prior.size() + 1),
            (1 - doubt) * cluster.share, withOtherFeatures(cluster.gaussian, problem.fitted, vague));
    }
    if (doubt == 0)
        return {};
    Gaussian loosened = problem.prior.front().gaussian;
    for (int i = 0; i < loosened.size(); ++i)
        loosened.spread[i] = float(std::hypot(loosened.spread[i], loosening * vague.spread[i]));
    add("Near your network", 0.8 * doubt, std::move(loosened));
    add("No knowledge", 0.2 * doubt, vague);
    return {};
}

Result<> addVirtualCases(const FitRequest &request, NetworkRoute route, MlpProblem &problem)
{
    const Task task = request.task.quiet();
    const Seed seed = request.sharedSeed.child("virtual cases");
    HUNCH_TRY(const BlockSource source, BlockSource::make(*problem.fitted.inputs.network, task));
    HUNCH_TRY(const Batch virtualCases,
              route == NetworkRoute::PriorSample
                  ? source.drawLabelledCases(std::max(1, int(std::lround(problem.networkWorth))), seed, task)
                  : source.drawBlock(source.network(), casesForExpectedCost, seed,
                                     problem.networkWorth / casesForExpectedCost, task));
    if (route != NetworkRoute::GaussianCost) {
        problem.batch = problem.batch.followedBy(virtualCases);
        return {};
    }
    const MlpShape &shape = problem.fitted.shape;
    const Batch widened = Batch(0, shape.inputCount(), virtualCases.classCount()).followedBy(virtualCases);
    Gaussian &prior = problem.prior.front().gaussian;
    HUNCH_TRY(prior, approximateByGaussian(shape, widened, prior, seed, task));
    return {};
}

} // namespace

MlpOptions MlpOptions::from(const Settings &settings, NetworkRoute route)
{
    const bool transforms = route == NetworkRoute::Transformed;
    return {route,
            settings.integers("hidden"),
            settings.flag("other-features"),
            settings.numberIfSet("worth"),
            transforms ? settings.number("doubt") : 0,
            transforms ? PriorSettings::from(settings) : PriorSettings()};
}

Result<MlpProblem> poseMlpProblem(const FitRequest &request, const MlpOptions &options)
{
    const Schema &schema = request.cases.schema();
    const std::vector<double> importances =
        relativeImportances(*request.knowledge.pooled<Importances>(), schema);
    MlpProblem problem{.componentNames = {"No knowledge"}};
    FittedMlps &fitted = problem.fitted;
    HUNCH_TRY(fitted.inputs, chooseMlpInputs(request, options.otherFeatures, importances));
    HUNCH_TRY(fitted.shape,
              checkedShape(fitted.inputs.width(), options.hidden, schema.classCount(), mostMlpWeights));
    problem.batch = fitted.inputs.encodeForTraining(request.cases, request.seed.child("blanks"));
    const Gaussian vague = vaguePriorFor(fitted, importances);
    problem.prior = {{.gaussian = vague}};
    if (!usesNetworkNumbers(request)) {
        if (!request.plain)
            fitted.notices.emplace_back(
                "The project has no network, so this model learned without one, from all features.");
        return problem;
    }

    problem.networkWorth =
        options.networkWorth.value_or(medianConfidence(*request.knowledge.pooled<Network>()));
    if (options.route == NetworkRoute::Transformed) {
        HUNCH_CHECK(setTransformedPrior(request, options, vague, problem));
        return problem;
    }
    fitted.figures["virtualCases"] = problem.networkWorth;
    if (options.route != NetworkRoute::None)
        HUNCH_CHECK(addVirtualCases(request, options.route, problem));
    return problem;
}

Result<> prepareMlpProblem(const FitRequest &request, const MlpOptions &options)
{
    if (options.route != NetworkRoute::Transformed || !usesNetworkNumbers(request))
        return {};
    HUNCH_TRY(const NetworkInputs inputs,
              NetworkInputs::bind(request.knowledge.pooled<Network>(), request.cases.schema()));
    HUNCH_CHECK(transformNetwork(inputs, options.prior, request.sharedSeed, request.task));
    return {};
}

Result<> canPoseMlpProblem(const Schema &schema, const Knowledge &knowledge, bool plain)
{
    if (!plain && knowledge.pooled<Network>()->nodeCount() > 0)
        HUNCH_CHECK(NetworkInputs::bind(knowledge.pooled<Network>(), schema));
    return {};
}

Parameter networkWorthParameter()
{
    return Parameter::integer(
        "worth", "Network is worth", automatic, {1, 100'000},
        "How many cases your network counts as, beside the real ones. Auto takes the median confidence of "
        "its rows. The transformed prior uses each row's own confidence instead.");
}

Parameter otherFeaturesParameter()
{
    return Parameter::flag("other-features", "Use other features", false,
                           "Also learns from the features that the network does not name, each as freely as "
                           "its importance allows.");
}

Parameter doubtParameter()
{
    return Parameter::number("doubt", "Doubt", "0.5", {0, 0.99},
                             "The chance, before any case, that the network is wrong in more than its "
                             "confidence admits. At 0 the cases can never overrule it.")
        .forExperts();
}

} // namespace hunch
