#include "core/learners/trees/boosted_trees.h"

#include "core/base/parallel.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/learners/scoring/targets.h"
#include "core/learning/learner.h"

namespace hunch {
namespace {

/// Each half as many again as the one before.
std::vector<int> roundsToTry(const BoostedTreeOptions &options)
{
    if (options.rounds)
        return {*options.rounds};
    std::vector<int> rounds{5};
    while (rounds.back() < options.mostRounds)
        rounds.push_back(std::min(options.mostRounds, rounds.back() * 3 / 2 + 1));
    return rounds;
}

Parameters boostedTreeParameters()
{
    return {
        Parameter::integer("rounds", "Rounds", "auto", {1, 10000},
                           "How many trees are added for each class. More follow the cases more closely."),
        Parameter::integer("depth", "Depth", "auto", {1, 12},
                           "How many features one tree can combine. \"auto\" allows more with more cases."),
        Parameter::number("rate", "Learning rate", "0.1", {0.001, 1},
                          "How much of each tree is kept. Less is steadier, and needs more rounds.")
            .forExperts(),
        Parameter::number("share", "Share of inputs", "0.3", {0.01, 1},
                          "Each level of a tree chooses among this share of the inputs, drawn by importance. "
                          "At 1, importances above 0 have no effect.")
            .forExperts()};
}

/// For a number or a time to an event: the rounds whose out-of-fold scores are likeliest.
Result<PredictorPointer> fitBoostedScore(const Candidates &candidates, const Cases &cases, Seed seed)
{
    const InnerFolds folds = InnerFolds::of(cases, seed.child("folds"));
    std::vector<Matrix> tried(candidates.count, Matrix::Zero(cases.size(), 1));
    HUNCH_CHECK(parallelTry(int(folds.splits.size()), [&](int fold) {
        const Split &split = folds.splits[fold];
        int next = 0;
        return candidates.tryEach(cases.subset(split.training), cases.subset(split.test),
                                  seed.child("fold", fold), [&](const Matrix &scores) {
                                      tried[next](split.test, Eigen::all) = scores;
                                      return ++next < candidates.count;
                                  });
    }));
    const WorkingTargets targets = WorkingTargets::of(cases);
    const RawScale scale = cases.schema().kind.as<NumberOutcome>()
                               ? RawScale{.origin = targets.origin, .unit = targets.unit}
                               : RawScale();
    const std::vector<int> rows = heldOutRows(folds, cases);
    const Cases heldOut = cases.subset(rows);
    std::vector<double> fits;
    fits.reserve(tried.size());
    for (Matrix &scores : tried) {
        scores = Matrix(scores(rows, Eigen::all));
        const double surprise = (double(fits.size()) - candidates.expected.mean) / candidates.expected.spread;
        fits.push_back(logLikelihoodOfScores(scale.origin + scale.unit * scores.array(), heldOut) -
                       surprise * surprise / 2);
    }
    const int best = int(std::ranges::max_element(fits) - fits.begin());
    HUNCH_TRY(LogOddsPointer model, candidates.fit(cases, best, seed.child("final")));
    return linkedPredictor(rescaled({asScorer(std::move(model)), tried[best]}, heldOut, scale), heldOut);
}

Result<PredictorPointer> loadBoostedTrees(const Json &json, const Schema &schema)
{
    if (schema.kind->givesProbabilities)
        return loadForest(json, schema);
    return loadRescaledPredictor(json, schema, [](const Json &own, const Schema &schema) {
        return loadForest(own, schema).map(asScorer);
    });
}

} // namespace

int treeDepthFor(int cases)
{
    return std::clamp(int(std::lround(std::log2(cases + 1) / 2.5)), 2, 6);
}

int mostRoundsFor(int cases, double rate)
{
    return int(std::clamp(cases / 15.0, 10.0, 60.0) / rate);
}

Candidates boostedTreeCandidates(const BoostedTreeOptions &options)
{
    const std::vector<int> rounds = roundsToTry(options);
    const auto tryEach = [options, rounds](const Cases &training, const Cases &test, Seed seed,
                                           const Candidates::Collector &collect) -> Result<> {
        HUNCH_TRY(Booster booster, Booster::start(training, test, options.guidance, options.settings, seed));
        for (const int count : rounds) {
            HUNCH_CHECK(booster.growTo(count, options.task));
            HUNCH_TRY(LogOdds logOdds, booster.testLogOdds());
            if (!collect(std::move(logOdds)))
                break;
        }
        return {};
    };
    const auto fit = [options, rounds](const Cases &training, int candidate,
                                       Seed seed) -> Result<LogOddsPointer> {
        HUNCH_TRY(Booster booster,
                  Booster::start(training, training.subset({}), options.guidance, options.settings, seed));
        HUNCH_CHECK(booster.growTo(rounds[candidate], options.task));
        HUNCH_TRY(Forest forest, booster.forest(training.schema()));

        return std::make_shared<Forest>(std::move(forest));
    };
    return {.count = int(rounds.size()), .expected = {4, 3}, .tryEach = tryEach, .fit = fit};
}

Learner boostedTreesLearner()
{
    const auto fit = [](const FitRequest &request) -> Result<PredictorPointer> {
        const Settings &settings = request.settings;
        const int cases = request.cases.size();
        const BoosterSettings booster{.depth =
                                          int(settings.numberIfSet("depth").value_or(treeDepthFor(cases))),
                                      .rate = settings.number("rate"),
                                      .inputShare = settings.number("share")};
        const BoostedTreeOptions options{Guidance::of(request.knowledge, request.cases.schema()), booster,
                                         settings.numberIfSet("rounds"), mostRoundsFor(cases, booster.rate),
                                         request.task};
        if (!request.cases.schema().kind->givesProbabilities)
            return fitBoostedScore(boostedTreeCandidates(options), request.cases, request.seed);
        return tuneAndFit(boostedTreeCandidates(options), request.cases, request.seed);
    };
    return {.id = "boosted-trees",
            .title = "Boosted trees",
            .help = "Many small decision trees, each correcting those before it (XGBoost). Usually the "
                    "strongest learner once there are hundreds of cases.",
            .method =
                "Gradient-boosted trees (XGBoost) with sampling of cases and inputs; unless set, the "
                "number of rounds was chosen by inner cross-validation. A number was fitted by least "
                "squares, and a time to an event by Cox's partial likelihood. Where stated, importances "
                "weighted the sampling of inputs and, except among three classes or more, directions were "
                "monotone "
                "constraints.",
            .references = {"Chen T, Guestrin C (2016). XGBoost: a scalable tree boosting system. "
                           "Proceedings of KDD 2016, 785-794."},
            .hue = Hue::Vermilion,
            .uses = {"importances", "directions"},
            .parameters = boostedTreeParameters(),
            .outcomes = {"classes", "number", "survival"},
            .fit = fit,
            .load = loadBoostedTrees};
}

} // namespace hunch
