#include "core/learners/trees/boosted_trees.h"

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
        return tuneAndFit(boostedTreeCandidates(options), request.cases, request.seed);
    };
    return {.id = "boosted-trees",
            .title = "Boosted trees",
            .help = "Many small decision trees, each correcting those before it (XGBoost). Usually the "
                    "strongest learner once there are hundreds of cases.",
            .method = "Gradient-boosted trees (XGBoost) with sampling of cases and inputs; unless set, the "
                      "number of rounds was chosen by inner cross-validation. Where stated, importances "
                      "weighted the sampling of inputs and, with two classes, directions were monotone "
                      "constraints.",
            .references = {"Chen T, Guestrin C (2016). XGBoost: a scalable tree boosting system. "
                           "Proceedings of KDD 2016, 785-794."},
            .hue = Hue::Vermilion,
            .uses = {"importances", "directions"},
            .parameters = boostedTreeParameters(),
            .fit = fit,
            .load = loadForest};
}

} // namespace hunch
