#include "core/learners/trees/boosted_trees.h"

#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/survival/survival_outcome.h"
#include "core/learners/scoring/targets.h"
#include "core/learning/learner.h"

namespace hunch {
namespace {

/// Which of the rounds to try is best, before any case.
constexpr NormalPrior expectedStep{4, 3};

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

/// The loss is flat around the best number of rounds, so a part of the folds finds it as well as all do.
InnerFolds foldsForRounds(const Cases &cases, Seed seed)
{
    constexpr std::size_t enoughInOneFold = 150;
    InnerFolds folds = InnerFolds::of(cases, seed);
    // Other outcomes also take their scale and their intervals from the held-out cases.
    if (cases.schema().kind->givesProbabilities && folds.splits.size() > 2)
        folds.splits.resize(folds.splits.front().test.size() >= enoughInOneFold ? 1 : 2);
    return folds;
}

/// A Cox model's scores have no level of their own, so each booster's are centred before they share a
/// baseline.
bool isRelative(const Cases &cases)
{
    return cases.schema().kind.as<SurvivalOutcome>() != nullptr;
}

struct ChosenRounds {
    int rounds = 0;
    /// In the order of heldOutRows().
    Matrix heldOut;
};

/// The folds' boosters grow side by side, until more rounds make their held-out scores less likely.
Result<ChosenRounds> chooseRounds(const BoostedTreeOptions &options, const Cases &cases,
                                  const InnerFolds &folds, const RawScale &scale, Seed seed)
{
    const bool isCentred = isRelative(cases);
    std::vector<Booster> boosters;
    for (const Split &split : folds.splits) {
        const Seed own = seed.child("fold", boosters.size());
        HUNCH_TRY(boosters.emplace_back(),
                  Booster::start(cases.subset(split.training), isCentred ? cases : cases.subset(split.test),
                                 options.guidance, options.settings, own));
    }
    const Cases heldOut = cases.subset(heldOutRows(folds, cases));
    const std::vector<int> rounds = roundsToTry(options);
    ChosenRounds chosen;
    double best = -std::numeric_limits<double>::infinity();
    for (int step = 0; step < std::ssize(rounds); ++step) {
        Matrix scores = Matrix::Zero(heldOut.size(), scoreWidth(cases.schema()));
        Eigen::Index first = 0;
        for (std::size_t fold = 0; fold < boosters.size(); ++fold) {
            HUNCH_CHECK(boosters[fold].growTo(rounds[step], options.task));
            HUNCH_TRY(LogOdds own, boosters[fold].testLogOdds());
            if (isCentred)
                own = centred(own)(folds.splits[fold].test, Eigen::all);
            scores.middleRows(first, own.rows()) = own;
            first += own.rows();
        }
        const double surprise = (step - expectedStep.mean) / expectedStep.spread;
        const double fit = logLikelihoodOfScores(scale.origin + scale.unit * scores.array(), heldOut) -
                           surprise * surprise / 2;
        // The first few trees may do harm by chance alone.
        if (step > 0 && fit <= best && step >= expectedStep.mean)
            break;
        if (step == 0 || fit > best)
            chosen = {rounds[step], std::move(scores)};
        best = std::max(best, fit);
    }
    return chosen;
}

Result<LogOddsPointer> fitRounds(const BoostedTreeOptions &options, const Cases &cases, int rounds, Seed seed)
{
    HUNCH_TRY(Booster booster,
              Booster::start(cases, cases.subset({}), options.guidance, options.settings, seed));
    HUNCH_CHECK(booster.growTo(rounds, options.task));
    HUNCH_TRY(Forest forest, booster.forest(cases.schema()));
    if (isRelative(cases))
        forest.base.front() -= forest.logOdds(cases).mean();
    return std::make_shared<Forest>(std::move(forest));
}

Result<PredictorPointer> fitBoostedTrees(const BoostedTreeOptions &options, const Cases &cases, Seed seed)
{
    const bool isOfClasses = cases.schema().kind->givesProbabilities;
    if (isOfClasses && options.rounds)
        return fitRounds(options, cases, *options.rounds, seed.child("final"));
    const WorkingTargets targets = WorkingTargets::of(cases);
    const RawScale scale = cases.schema().kind.as<NumberOutcome>()
                               ? RawScale{.origin = targets.origin, .unit = targets.unit}
                               : RawScale();
    const InnerFolds folds = foldsForRounds(cases, seed.child("folds"));
    HUNCH_TRY(const ChosenRounds chosen, chooseRounds(options, cases, folds, scale, seed));
    HUNCH_TRY(LogOddsPointer model, fitRounds(options, cases, chosen.rounds, seed.child("final")));
    if (isOfClasses)
        return model;
    const Cases heldOut = cases.subset(heldOutRows(folds, cases));
    return linkedPredictor(rescaled({asScorer(std::move(model)), chosen.heldOut}, heldOut, scale), heldOut);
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
    const auto fit = [options, rounds](const Cases &training, int candidate, Seed seed) {
        return fitRounds(options, training, rounds[candidate], seed);
    };
    return {.count = int(rounds.size()), .expected = expectedStep, .tryEach = tryEach, .fit = fit};
}

static CitedText boostedTreeMethod(const Settings &settings, bool withKnowledge,
                                   const FitDetails & /*details*/)
{
    return {fmt::format("Gradient-boosted trees (XGBoost) with sampling of cases and inputs.{}{}",
                        settings.isAutomatic("rounds")
                            ? " The number of rounds was chosen by early stopping on held-out training cases."
                            : "",
                        withKnowledge
                            ? " Stated importances weighted the sampling of inputs and, except among three "
                              "classes or more, stated directions were monotone constraints."
                            : ""),
            {"Chen T, Guestrin C (2016). XGBoost: a scalable tree boosting system. Proceedings of KDD 2016, "
             "785-794."}};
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
        return fitBoostedTrees(options, request.cases, request.seed);
    };
    const CitedText usual = boostedTreeMethod(*Settings::resolve(boostedTreeParameters(), {}), true, {});
    return {.id = "boosted-trees",
            .title = "Boosted trees",
            .help = "Many small decision trees, each correcting those before it (XGBoost). Usually the "
                    "strongest learner once there are hundreds of cases.",
            .method = usual.text,
            .references = usual.references,
            .hue = Hue::Vermilion,
            .uses = {"importances", "directions"},
            .parameters = boostedTreeParameters(),
            .outcomes = {"classes", "number", "survival"},
            .methodAsUsed = boostedTreeMethod,
            .fit = fit,
            .load = loadBoostedTrees};
}

} // namespace hunch
