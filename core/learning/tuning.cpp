#include "core/learning/tuning.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/parallel.h"

namespace hunch {
namespace {

constexpr int innerFoldCount = 5;
/// A fold with this many held-out cases can tell by itself that the best candidate is behind it.
constexpr int casesToEndEarly = 40;

class CalibratedModel : public LogOddsModel
{
public:
    CalibratedModel(LogOddsPointer scores, Calibration calibration)
        : m_scores(std::move(scores)), m_calibration(std::move(calibration))
    {
    }

    LogOdds logOdds(const Cases &cases) const override
    {
        return m_calibration.apply(std::array{m_scores->logOdds(cases)});
    }
    Json save() const override
    {
        return {{"calibration", m_calibration.toJson()}, {"scores", m_scores->save()}};
    }
    FitDetails details(const Schema &schema) const override { return m_scores->details(schema); }

private:
    LogOddsPointer m_scores;
    Calibration m_calibration;
};

bool areEnoughToJudgeBy(std::span<const int> heldOut, int classes)
{
    constexpr int plenty = 2000;
    constexpr int fewest = 350;
    constexpr int fewestOfAClass = 75;
    return std::ssize(heldOut) >= plenty ||
           (std::ssize(heldOut) >= fewest &&
            std::ranges::min(countsOfCodes(heldOut, classes)) >= fewestOfAClass);
}

/// The held-out log-odds of each candidate, or of the first few.
Result<std::vector<LogOdds>> tryInFold(const Candidates &candidates, const Cases &cases, const Split &split,
                                       Seed seed)
{
    const Cases test = cases.subset(split.test);
    const bool mayEndEarly = test.size() >= casesToEndEarly && !candidates.slope;
    std::vector<LogOdds> tried;
    double leastLoss = std::numeric_limits<double>::infinity();
    int sinceBest = 0;
    HUNCH_CHECK(candidates.tryEach(cases.subset(split.training), test, seed, [&](LogOdds logOdds) {
        if (mayEndEarly) {
            const double loss = totalLogLoss(logOdds, test.outcomes());
            sinceBest = loss < 0.995 * leastLoss ? 0 : sinceBest + 1;
            leastLoss = std::min(loss, leastLoss);
        }
        tried.push_back(std::move(logOdds));
        return std::ssize(tried) < candidates.count && sinceBest < 2;
    }));
    return tried;
}

/// A fold that ended before this candidate answers with its last.
LogOdds joinedFolds(const std::vector<std::vector<LogOdds>> &byFold, int candidate, LogOdds joined)
{
    double *next = joined.data();
    for (const std::vector<LogOdds> &tried : byFold)
        next = std::ranges::copy(valueSpan(tried[std::min<int>(candidate, int(tried.size()) - 1)]), next).out;
    return joined;
}

void calibrateOutOfFold(Tuning &tuning, NormalPrior slope, const Cases &cases, const InnerFolds &folds)
{
    Calibration::Prior prior{.slopes = {slope}};
    for (const double share : logClassShares(cases))
        prior.intercepts.push_back({share, 0.5});
    const std::array scores{std::move(tuning.outOfFold)};
    tuning.calibration = Calibration::fit(scores, folds.outcomes, prior);
    tuning.outOfFold = tuning.calibration->apply(scores);
}

} // namespace

InnerFolds InnerFolds::of(const Cases &cases, Seed seed, int mostCases)
{
    InnerFolds folds;
    const std::vector<int> drawn = cases.size() > mostCases
                                       ? drawCases(cases, mostCases, seed.child("draw")).training
                                       : std::vector<int>();
    for (Split &split : stratifiedFolds(drawn.empty() ? cases : cases.subset(drawn), innerFoldCount, seed)) {
        if (areEnoughToJudgeBy(folds.outcomes, cases.classCount()))
            break;
        for (std::vector<int> *side : {&split.training, &split.test}) {
            for (int &row : *side)
                row = drawn.empty() ? row : drawn[row];
        }
        for (const int row : split.test)
            folds.outcomes.push_back(cases.outcomes()[row]);
        folds.splits.push_back(std::move(split));
    }
    return folds;
}

Candidates independentCandidates(int count, const Candidates::Fitter &fit)
{
    const auto tryEach = [fit](const Cases &training, const Cases &test, Seed seed,
                               const Candidates::Collector &collect) -> Result<> {
        for (int candidate = 0;; ++candidate) {
            HUNCH_TRY(const LogOddsPointer model, fit(training, candidate, seed));
            if (!collect(model->logOdds(test)))
                return {};
        }
    };
    return {.count = count, .tryEach = tryEach, .fit = fit};
}

Result<Tuning> tune(const Candidates &candidates, const Cases &cases, const InnerFolds &folds, Seed seed)
{
    std::vector<std::vector<LogOdds>> byFold(folds.splits.size());
    HUNCH_CHECK(parallelTry(int(byFold.size()), [&](int fold) -> Result<> {
        HUNCH_TRY(byFold[fold], tryInFold(candidates, cases, folds.splits[fold], seed.child("fold", fold)));
        return {};
    }));
    int tried = byFold.empty() ? candidates.count : 0;
    for (const std::vector<LogOdds> &ofFold : byFold)
        tried = std::max(tried, int(ofFold.size()));

    Tuning best;
    double leastCost = 0;
    for (int candidate = 0; candidate < tried; ++candidate) {
        const LogOdds room = LogOdds::Zero(std::ssize(folds.outcomes), cases.classCount());
        Tuning tuning{.candidate = candidate, .outOfFold = joinedFolds(byFold, candidate, room)};
        if (candidates.slope)
            calibrateOutOfFold(tuning, *candidates.slope, cases, folds);
        const double surprise = (candidate - candidates.expected.mean) / candidates.expected.spread;
        const double cost = totalLogLoss(tuning.outOfFold, folds.outcomes) + surprise * surprise / 2;
        if (candidate == 0 || cost < leastCost) {
            leastCost = cost;
            best = std::move(tuning);
        }
    }
    return best;
}

Result<LogOddsPointer> fitTuned(const Candidates &candidates, const Tuning &tuning, const Cases &cases,
                                Seed seed)
{
    HUNCH_TRY(LogOddsPointer model, candidates.fit(cases, tuning.candidate, seed.child("final")));
    if (!tuning.calibration)
        return model;
    return std::make_shared<CalibratedModel>(std::move(model), *tuning.calibration);
}

Result<LogOddsPointer> tuneAndFit(const Candidates &candidates, const Cases &cases, Seed seed, int mostCases)
{
    const bool needsFolds = candidates.count > 1 || candidates.slope;
    const InnerFolds folds =
        needsFolds ? InnerFolds::of(cases, seed.child("folds"), mostCases) : InnerFolds();
    HUNCH_TRY(const Tuning tuning, tune(candidates, cases, folds, seed));
    return fitTuned(candidates, tuning, cases, seed);
}

Result<LogOddsPointer> loadTuned(const Json &json, const Schema &schema, const LogOddsLoader &load)
{
    if (!json.contains("calibration"))
        return load(json, schema);
    Calibration calibration = Calibration::fromJson(json.at("calibration"), 1, schema.classCount());
    HUNCH_TRY(LogOddsPointer scores, load(json.at("scores"), schema));
    return std::make_shared<CalibratedModel>(std::move(scores), std::move(calibration));
}

} // namespace hunch
