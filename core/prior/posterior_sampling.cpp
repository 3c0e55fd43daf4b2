#include "core/prior/posterior_sampling.h"

#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/mlp/training.h"
#include "core/numerics/convergence.h"
#include "core/numerics/hmc.h"
#include "core/numerics/matrix.h"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace hunch {

namespace {

constexpr int mostJudgedCases = 1000;
constexpr int mostWatchedCases = 24;
constexpr int fewestUsableDraws = 8;
/// A component with less of the posterior is not worth running longer.
constexpr double negligibleShare = 0.05;
/// The chains are first judged after a quarter of their draws.
constexpr int earlyLook = 4;

/// What all chains share.
struct SamplingProblem {
    const MlpShape &shape;
    const Batch &batch;
    const SamplingOptions &options;
    /// The cases on which components are weighted and chains are watched.
    Batch judged;
    /// Real cases for each judged one; 0 if the judged ones are virtual.
    double casesForEachJudged = 0;
    int mostSteps = 0;
};

/// One chain, with what is noted of its draws.
class WeightChain
{
public:
    WeightChain(const SamplingProblem &problem, const Gaussian &prior, Seed seed)
        : m_problem(problem),
          m_posterior(problem.shape, problem.batch, prior),
          m_judge(problem.shape, problem.judged)
    {
        // A short climb from a draw of the prior spares the warm-up the long way down, and keeps chains
        // apart.
        Random random(seed.child("start"));
        WeightPosterior::Peak start = m_posterior.climbFrom(standardNormals(prior.coordinateCount(), random),
                                                            {.iterations = 20, .task = problem.options.task});
        m_climbGradients = start.gradients;
        m_hmc.emplace(std::ref(m_posterior), std::move(start.coordinates), problem.options.warmUp, seed,
                      HmcOptions{.mostSteps = problem.mostSteps, .task = problem.options.task});
        for (int row = 0; row < problem.judged.size(); ++row) {
            int own = 0;
            for (int outcome = 1; outcome < problem.judged.classCount(); ++outcome)
                own = problem.judged.target(row, outcome) > problem.judged.target(row, own) ? outcome : own;
            m_ownClassCell.push_back(own * problem.judged.size() + row);
        }
    }

    void runUntil(int samples, const std::function<void(int, double)> &trace)
    {
        const SamplingOptions &options = m_problem.options;
        const int thinning = std::max(1, options.chains * options.samples / earlyLook / options.keptDraws);
        while (sampleCount() < samples) {
            const bool isDraw = m_hmc->isWarm();
            m_hmc->advance();
            if (options.task.stopRequested())
                return;
            if (!isDraw && !trace)
                continue;
            Weights weights = m_posterior.weightsAt(m_hmc->position());
            std::vector<float> likelihoods = judge(weights);
            if (trace)
                trace(m_hmc->iterations(), meanLoss(likelihoods));
            if (isDraw && sampleCount() % thinning == 0)
                m_draws.push_back(std::move(weights));
            if (isDraw)
                m_likelihoods.push_back(std::move(likelihoods));
        }
    }

    int sampleCount() const { return int(m_likelihoods.size()); }
    /// For each draw, the probability that it gives to each judged case's own class.
    const std::vector<std::vector<float>> &likelihoods() const { return m_likelihoods; }
    const std::vector<Weights> &draws() const { return m_draws; }
    long gradients() const { return m_climbGradients + m_hmc->gradients(); }
    int divergences() const { return m_hmc->divergences(); }

private:
    std::vector<float> judge(const Weights &weights)
    {
        const std::span<const float> probabilities = m_judge.probabilities(weights);
        std::vector<float> likelihoods(m_ownClassCell.size());
        std::ranges::transform(m_ownClassCell, likelihoods.begin(),
                               [&](int cell) { return std::max(1e-20F, probabilities[cell]); });
        return likelihoods;
    }

    static double meanLoss(const std::vector<float> &likelihoods)
    {
        double sum = 0;
        for (const float likelihood : likelihoods)
            sum -= std::log(likelihood);
        return sum / double(likelihoods.size());
    }

    const SamplingProblem &m_problem;
    WeightPosterior m_posterior;
    BatchPass m_judge;
    std::optional<HmcChain> m_hmc;
    long m_climbGradients = 0;
    std::vector<int> m_ownClassCell;
    std::vector<std::vector<float>> m_likelihoods;
    std::vector<Weights> m_draws;
};

/// The chains of one component of the prior.
struct ComponentRun {
    std::vector<std::unique_ptr<WeightChain>> chains;
    double logWeight = 0;
    double share = 0;
    SamplingDiagnostics diagnostics;

    /// After a stop, some have not begun.
    std::vector<const WeightChain *> usableChains() const
    {
        std::vector<const WeightChain *> usable;
        for (const auto &chain : chains) {
            if (chain && chain->sampleCount() >= fewestUsableDraws)
                usable.push_back(chain.get());
        }
        return usable;
    }
};

/// Leave-one-out by importance sampling: a draw counts for a case in inverse proportion to its likelihood,
/// truncated so that one draw cannot decide (Ionides 2008).
double heldOutLogLikelihood(const std::vector<const WeightChain *> &chains, int cases)
{
    const auto forEachDraw = [&](const auto &visit) {
        for (const WeightChain *chain : chains)
            std::ranges::for_each(chain->likelihoods(), visit);
    };
    std::vector<double> limits(cases);
    double draws = 0;
    forEachDraw([&](const std::vector<float> &likelihoods) {
        ++draws;
        for (int i = 0; i < cases; ++i)
            limits[i] += 1 / likelihoods[i];
    });
    std::vector<double> weights(cases);
    std::vector<double> weighted(cases);
    const double truncation = 1 / std::sqrt(draws);
    forEachDraw([&](const std::vector<float> &likelihoods) {
        for (int i = 0; i < cases; ++i) {
            const double weight = std::min<double>(1 / likelihoods[i], limits[i] * truncation);
            weights[i] += weight;
            weighted[i] += weight * likelihoods[i];
        }
    });
    double sum = 0;
    for (int i = 0; i < cases; ++i)
        sum += std::log(weighted[i] / weights[i]);
    return sum;
}

SamplingDiagnostics diagnoseChains(const std::vector<const WeightChain *> &chains, int cases)
{
    SamplingDiagnostics result;
    for (const WeightChain *chain : chains) {
        result.divergences += chain->divergences();
        result.samples += chain->sampleCount();
    }
    Matrix draws(int(chains.size()), std::ranges::min(chains, {}, &WeightChain::sampleCount)->sampleCount());
    std::vector<double> effective(std::min(cases, mostWatchedCases));
    for (std::size_t watched = 0; watched < effective.size(); ++watched) {
        for (int chain = 0; chain < draws.rows(); ++chain) {
            // On the log-odds scale, so that a case of which all draws are nearly sure still tells.
            for (int draw = 0; draw < draws.cols(); ++draw) {
                const double chance = chains[chain]->likelihoods()[draw][watched * cases / effective.size()];
                draws(chain, draw) = std::log((chance + 1e-4) / (1 - chance + 1e-4));
            }
        }
        const Convergence convergence = judgeConvergence(draws);
        result.rHat = std::max(result.rHat, convergence.rHat);
        effective[watched] = convergence.effectiveSamples;
    }
    std::ranges::sort(effective);
    result.leastEffectiveSamples = effective.front();
    result.effectiveSamples = effective[effective.size() / 2];
    return result;
}

class MixtureSampler
{
public:
    MixtureSampler(SamplingProblem problem, const Mixture &prior, Seed seed)
        : m_problem(std::move(problem)), m_prior(prior), m_seed(seed), m_runs(prior.size())
    {
        for (ComponentRun &run : m_runs)
            run.chains.resize(m_problem.options.chains);
    }

    Result<PosteriorDraws> sample(int mostDoublings)
    {
        std::vector<int> running = indicesBelow(m_runs.size());
        const SamplingOptions &options = m_problem.options;
        const int first = std::min(
            options.samples, std::max(fewestUsableDraws, (options.samples + earlyLook - 1) / earlyLook));
        for (int samples = first; !running.empty();
             samples = samples < options.samples ? std::min(2 * samples, options.samples) : 2 * samples) {
            runChains(running, samples, samples == first ? "Sampling: chain" : "Sampling longer: chain");
            if (!weighComponents(running))
                return stopped();
            std::erase_if(running, [&](int component) {
                const ComponentRun &run = m_runs[component];
                // To end early, it must have as many effective draws as it gives to the model.
                const bool isEnough = samples >= options.samples ||
                                      run.diagnostics.effectiveSamples >= run.share * options.keptDraws;
                return options.task.stopRequested() || samples >= options.samples << mostDoublings ||
                       run.share < negligibleShare || (isEnough && run.diagnostics.hasConverged());
            });
        }
        return collect();
    }

private:
    void runChains(const std::vector<int> &components, int samples, std::string_view activity)
    {
        const SamplingOptions &options = m_problem.options;
        const int total = int(components.size()) * options.chains;
        std::atomic<int> done = 0;
        options.task.report(activity, 0, total);
        parallelFor(total, [&](int job) {
            const int component = components[job / options.chains];
            const int number = job % options.chains;
            if (options.task.stopRequested())
                return;
            std::unique_ptr<WeightChain> &chain = m_runs[component].chains[number];
            if (!chain) {
                chain = std::make_unique<WeightChain>(
                    m_problem, m_prior[component].gaussian,
                    m_seed.child("component", component).child("chain", number));
            }
            std::function<void(int, double)> trace;
            if (options.onIteration)
                trace = std::bind_front(std::cref(options.onIteration), component, number);
            chain->runUntil(samples, trace);
            options.task.report(activity, ++done, total);
        });
    }

    /// False if no chain has drawn enough.
    bool weighComponents(const std::vector<int> &changed)
    {
        parallelFor(int(changed.size()), [&](int i) {
            ComponentRun &run = m_runs[changed[i]];
            const std::vector<const WeightChain *> chains = run.usableChains();
            run.logWeight = -std::numeric_limits<double>::infinity();
            if (chains.empty())
                return;
            run.diagnostics = diagnoseChains(chains, m_problem.judged.size());
            run.logWeight =
                std::log(m_prior[changed[i]].share) +
                m_problem.casesForEachJudged * heldOutLogLikelihood(chains, m_problem.judged.size());
        });
        const double best = std::ranges::max_element(m_runs, {}, &ComponentRun::logWeight)->logWeight;
        double sum = 0;
        for (ComponentRun &run : m_runs)
            sum += run.share = std::exp(run.logWeight - best);
        for (ComponentRun &run : m_runs)
            run.share /= sum;
        return std::isfinite(best);
    }

    PosteriorDraws collect() const
    {
        PosteriorDraws result{.stoppedEarly = m_problem.options.task.stopRequested()};
        SamplingDiagnostics &all = result.diagnostics;
        double shareSoFar = 0;
        for (const ComponentRun &run : m_runs) {
            result.shares.push_back(run.share);
            for (const auto &chain : run.chains)
                result.gradients += chain ? chain->gradients() : 0;
            shareSoFar += run.share;
            const long count =
                std::lround(shareSoFar * m_problem.options.keptDraws) - std::ssize(result.draws);
            if (count <= 0)
                continue;
            takeDraws(run, count, result.draws);
            all.divergences += run.diagnostics.divergences;
            all.samples += run.diagnostics.samples;
            if (run.share >= negligibleShare)
                all.rHat = std::max(all.rHat, run.diagnostics.rHat);
            // The variance of a weighted mean is the sum of its parts' variances, times their squared
            // weights.
            all.effectiveSamples += run.share * run.share / run.diagnostics.effectiveSamples;
            all.leastEffectiveSamples += run.share * run.share / run.diagnostics.leastEffectiveSamples;
        }
        all.effectiveSamples = 1 / all.effectiveSamples;
        all.leastEffectiveSamples = 1 / all.leastEffectiveSamples;
        return result;
    }

    static void takeDraws(const ComponentRun &run, long count, std::vector<Weights> &taken)
    {
        std::vector<const Weights *> draws;
        for (const WeightChain *chain : run.usableChains()) {
            for (const Weights &draw : chain->draws())
                draws.push_back(&draw);
        }
        for (long i = 0; i < count; ++i)
            taken.push_back(*draws[i * draws.size() / count]);
    }

    SamplingProblem m_problem;
    const Mixture &m_prior;
    Seed m_seed;
    std::vector<ComponentRun> m_runs;
};

PosteriorDraws drawFromPrior(const Mixture &prior, int count, Seed seed)
{
    PosteriorDraws result{.diagnostics = {1, double(count), double(count), 0, count}};
    Random random(seed);
    for (int i = 0; i < count; ++i)
        result.draws.push_back(drawFromMixture(prior, random));
    for (const MixtureComponent &component : prior)
        result.shares.push_back(component.share);
    return result;
}

} // namespace

Result<PosteriorDraws> samplePosterior(const MlpShape &shape, const Batch &batch, int realCases,
                                       const Mixture &prior, Seed seed, const SamplingOptions &options)
{
    if (batch.size() == 0)
        return drawFromPrior(prior, options.keptDraws, seed);
    std::vector<int> judged =
        Random(seed.child("judged")).permutation(realCases > 0 ? realCases : batch.size());
    judged.resize(std::min<std::size_t>(judged.size(), mostJudgedCases));

    // A large problem gets shorter trajectories and no second try, so that it ends, if only to say that it
    // has not converged.
    const double affordableSteps = 2e8 / (double(batch.size()) * shape.weightCount());
    const int longest = HmcOptions().mostSteps;
    MixtureSampler sampler({shape, batch, options, batch.subset(judged), realCases / double(judged.size()),
                            int(std::clamp<double>(affordableSteps, 6, longest))},
                           prior, seed);
    return sampler.sample(affordableSteps >= longest ? 2 : 0);
}

} // namespace hunch
