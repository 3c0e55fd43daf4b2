#include "core/evaluation/comparison.h"

#include "core/base/lists.h"
#include "core/base/result_cache.h"
#include "core/base/text.h"
#include "core/cases/outcomes/outcome_kind.h"
#include "core/cases/splits.h"
#include "core/evaluation/cache_key.h"
#include "core/evaluation/split_loop.h"

#include <atomic>
#include <deque>

namespace hunch {
namespace {

/// One repeat, kept as the test cases of each fold: the training cases would take `folds` times the room.
struct FoldedRepeat {
    std::vector<int> drawn;
    std::vector<std::vector<int>> tests;
};

struct PlannedFold {
    int repeat = 0;
    int fold = 0;
    /// Where its answers, and then its seconds, begin among an entrant's cached numbers.
    std::size_t first = 0;
};

Result<FoldedRepeat> foldRepeat(const Cases &cases, const Protocol &protocol, int repeat)
{
    FoldedRepeat folded;
    folded.drawn = protocol.drawnCases > 0
                       ? drawCases(cases, protocol.drawnCases, protocol.seed.child("draw", repeat)).training
                       : indicesBelow(cases.size());
    const Cases drawn = protocol.drawnCases > 0 ? cases.subset(folded.drawn) : cases;
    const int units = independentUnits(drawn);
    if (units < 2)
        return fail("Cross-validation needs at least two cases, or two groups of cases, but there is {}.",
                    units == 1 ? "only one" : "none");
    const int folds = protocol.kind == ProtocolKind::LeaveOneOut ? units : protocol.folds;
    if (folds > mostFolds)
        return fail("Leave-one-out would take {}, and the limit is {}. Use 10 folds.", counted(folds, "fit"),
                    counted(mostFolds, "fit"));
    for (Split &split : stratifiedFolds(drawn, folds, protocol.seed.child("folds", repeat))) {
        for (int &index : split.test)
            index = folded.drawn[index];
        if (!split.test.empty())
            folded.tests.push_back(std::move(split.test));
    }
    return folded;
}

/// The protocol as these cases allow it.
Result<Protocol> fittedProtocol(Protocol protocol, const Cases &cases, const Cases &test)
{
    if (protocol.drawnCases > cases.size())
        return fail("{} cannot be drawn from {}. Choose a smaller number.",
                    counted(protocol.drawnCases, "case"), cases.size());
    if (protocol.hasOwnTestCases()) {
        if (test.size() == 0)
            return fail("There is no test case with a known outcome.");
        return Protocol{protocol.kind, 1, 1, protocol.drawnCases, protocol.seed};
    }
    if (protocol.drawnCases == cases.size())
        protocol.drawnCases = 0;
    if (protocol.folds >= independentUnits(cases) && protocol.drawnCases == 0)
        protocol.kind = ProtocolKind::LeaveOneOut;
    if (protocol.kind == ProtocolKind::LeaveOneOut && protocol.drawnCases == 0)
        protocol.repeats = 1;
    return protocol;
}

int twinAmong(const std::vector<Entrant> &entrants, const LearnerChoice &informed)
{
    const auto twin = std::ranges::find_if(entrants, [&](const Entrant &other) {
        return other.kind == EntrantKind::Learner && isTwinOf(other.choice, informed);
    });
    return twin == entrants.end() ? -1 : int(twin - entrants.begin());
}

Predictions risksAsTheyStand(const std::vector<double> &risks, const std::vector<int> &test, int positive)
{
    Predictions predictions(int(test.size()), 2);
    for (int i = 0; i < predictions.size(); ++i) {
        predictions.row(i)[positive] = risks[test[i]];
        predictions.row(i)[1 - positive] = 1 - risks[test[i]];
    }
    return predictions;
}

class ComparisonRun
{
public:
    ComparisonRun(const Cases &cases, const Cases &test, const std::vector<Entrant> &entrants,
                  const Protocol &protocol, const Task &task)
        : m_cases(cases),
          m_entrants(entrants),
          m_task(task),
          m_comparison{protocol, protocol.hasOwnTestCases() ? test : cases}
    {
    }

    Result<> planFolds()
    {
        Protocol &protocol = m_comparison.protocol;
        for (int repeat = 0; repeat < protocol.repeats; ++repeat) {
            HUNCH_CHECK(m_task.proceed());
            HUNCH_TRY(FoldedRepeat folded,
                      protocol.hasOwnTestCases() ? singleFold() : foldRepeat(m_cases, protocol, repeat));
            for (int fold = 0; fold < std::ssize(folded.tests); ++fold) {
                m_planned.push_back({repeat, fold, m_cachedCount});
                m_cachedCount += folded.tests[fold].size() * m_answerWidth + 1;
            }
            m_repeats.push_back(std::move(folded));
        }
        protocol.folds = int(m_repeats.front().tests.size());
        m_comparison.foldsPlanned = int(m_planned.size());
        m_done.resize(m_planned.size());
        return {};
    }

    Result<> prepareEntrants()
    {
        for (const Entrant &entrant : m_entrants) {
            const Cases &cases = entrant.ownFeatures ? entrant.ownFeatures->first : m_cases;
            const auto key = m_cacheKeys.emplace_back(cacheKeyFor(entrant));
            m_cached.push_back(key ? cachedResult(*key, m_cachedCount) : std::vector<double>());
            const Result<> ready = m_cached.back().empty()
                                       ? prepareEntrant(entrant, cases, m_comparison.protocol.seed, m_task)
                                       : Result<>();
            HUNCH_CHECK(m_task.proceed());
            Entrant &row = m_comparison.entrants.emplace_back(entrant);
            row.problem = ready ? "" : ready.error().message;
            row.twin = twinAmong(m_entrants, entrant.choice);
            // It may refer to what the result outlives.
            row.givenModel = nullptr;
            m_firstFailure.emplace_back(ready ? int(m_planned.size()) : -1);
        }
        // The scored cases make the hardest baseline of its kind. Each fold's training cases would make
        // it fail: left-one-out from equal classes, it would always be wrong.
        m_baseline = m_cases.schema().kind->baseline(m_comparison.scored);
        m_comparison.entrants.push_back(
            {{}, {}, {"majority", m_baseline.title, Hue::Grey, true}, EntrantKind::Majority});
        return {};
    }

    std::function<void()> work(int index)
    {
        const auto [repeat, place, first] = m_planned[index];
        Split split{{}, m_repeats[repeat].tests[place]};
        if (m_comparison.protocol.hasOwnTestCases())
            split.training = m_repeats[repeat].drawn;
        else
            std::ranges::set_difference(m_repeats[repeat].drawn, split.test,
                                        std::back_inserter(split.training));

        auto fold = std::make_shared<ScoredFold>(repeat, int(split.training.size()), split.test);
        std::vector<std::string> problems;
        for (EntrantTrial &trial : tryAll(split, index)) {
            problems.push_back(trial.predictions ? "" : trial.predictions.error().message);
            fold->predictions.push_back(std::move(trial.predictions).value_or(Predictions()));
            fold->seconds.push_back(trial.seconds);
        }
        Predictions &majority =
            fold->predictions.emplace_back(int(split.test.size()), int(m_baseline.answer.size()));
        for (int i = 0; i < majority.size(); ++i)
            std::ranges::copy(m_baseline.answer, majority.row(i).begin());
        fold->seconds.push_back(0);
        return [=, this] { record(index, fold, problems); };
    }

    const Comparison &soFar()
    {
        m_comparison.folds = m_done;
        std::erase(m_comparison.folds, nullptr);
        return m_comparison;
    }

    void cacheNewAnswers() const
    {
        for (int i = 0; i < std::ssize(m_entrants); ++i) {
            if (!m_cacheKeys[i] || !m_cached[i].empty() || !m_comparison.entrants[i].problem.empty())
                continue;
            std::vector<double> numbers;
            double seconds = 0;
            for (const auto &fold : m_done) {
                std::ranges::copy(fold->predictions[i].values, std::back_inserter(numbers));
                seconds += numbers.emplace_back(fold->seconds[i]);
            }
            cacheResult(*m_cacheKeys[i], numbers, seconds);
        }
    }

private:
    /// An entrant's answers are the same beside any others, so every analysis of these folds shares them.
    std::optional<Fingerprint> cacheKeyFor(const Entrant &entrant) const
    {
        if (!cachesResults() || entrant.asItStands || entrant.givenModel)
            return std::nullopt;
        const auto &[kind, folds, repeats, drawnCases, seed] = m_comparison.protocol;
        Fingerprint key =
            entrant.fingerprint().add(kind).add(folds).add(repeats).add(drawnCases).add(seed.value);
        key.add(cacheKeyOf(entrant.ownFeatures ? entrant.ownFeatures->first : m_cases));
        return key.add(cacheKeyOf(entrant.ownFeatures ? entrant.ownFeatures->second : m_comparison.scored));
    }

    EntrantTrial cachedTrial(int entrant, int index, int cases) const
    {
        Predictions answers(cases, m_answerWidth);
        const auto numbers =
            std::span(m_cached[entrant]).subspan(m_planned[index].first, answers.values.size() + 1);
        std::copy_n(numbers.begin(), answers.values.size(), answers.values.begin());
        return {std::move(answers), numbers.back()};
    }

    FoldedRepeat singleFold() const
    {
        const Protocol &protocol = m_comparison.protocol;
        return {protocol.drawnCases > 0
                    ? drawCases(m_cases, protocol.drawnCases, protocol.seed.child("draw")).training
                    : indicesBelow(m_cases.size()),
                {indicesBelow(m_comparison.scored.size())}};
    }

    std::vector<EntrantTrial> tryAll(const Split &split, int index) const
    {
        const Seed shared = m_comparison.protocol.seed;
        const Seed seed = shared.child("fit", m_planned[index].repeat).child("fold", m_planned[index].fold);
        const auto tryOn = [&](const std::vector<const Entrant *> &entrants, const Cases &cases,
                               const Cases &scored) {
            return tryEntrants(entrants, cases.subset(split.training), scored.subset(split.test), seed,
                               shared, m_task);
        };
        std::vector<EntrantTrial> trials(m_entrants.size());
        std::vector<const Entrant *> together;
        std::vector<int> places;
        for (int i = 0; i < std::ssize(m_entrants); ++i) {
            const Entrant &entrant = m_entrants[i];
            if (m_firstFailure[i] < index)
                continue;
            if (!m_cached[i].empty()) {
                trials[i] = cachedTrial(i, index, int(split.test.size()));
            } else if (entrant.asItStands) {
                trials[i].predictions =
                    risksAsTheyStand(*entrant.ranking, split.test, m_cases.schema().positive);
            } else if (entrant.ownFeatures) {
                const auto &[cases, scored] = *entrant.ownFeatures;
                trials[i] = std::move(tryOn({&entrant}, cases, scored).front());
            } else {
                together.push_back(&entrant);
                places.push_back(i);
            }
        }
        if (together.empty())
            return trials;
        std::vector<EntrantTrial> tried = tryOn(together, m_cases, m_comparison.scored);
        for (std::size_t i = 0; i < tried.size(); ++i)
            trials[places[i]] = std::move(tried[i]);
        return trials;
    }

    void record(int index, const std::shared_ptr<const ScoredFold> &fold,
                const std::vector<std::string> &problems)
    {
        m_done[index] = fold;
        for (std::size_t i = 0; i < problems.size(); ++i) {
            // The earliest failure speaks, whichever thread met it first.
            if (!problems[i].empty() && index < m_firstFailure[i]) {
                m_firstFailure[i] = index;
                m_comparison.entrants[i].problem = problems[i];
            }
        }
    }

    const Cases &m_cases;
    const std::vector<Entrant> &m_entrants;
    const Task &m_task;
    Comparison m_comparison;
    std::vector<FoldedRepeat> m_repeats;
    std::vector<PlannedFold> m_planned;
    std::vector<std::shared_ptr<const ScoredFold>> m_done;
    std::deque<std::atomic<int>> m_firstFailure;
    OutcomeKind::Baseline m_baseline;
    int m_answerWidth = m_cases.schema().kind->width(m_cases.schema());
    std::size_t m_cachedCount = 0;
    std::vector<std::optional<Fingerprint>> m_cacheKeys;
    /// By entrant; empty for one that must be fitted.
    std::vector<std::vector<double>> m_cached;
};

} // namespace

Result<Comparison> runComparison(const Cases &cases, const Cases &test, const std::vector<Entrant> &entrants,
                                 Protocol protocol, const Task &task, const ComparisonWatch &live)
{
    HUNCH_TRY(protocol, fittedProtocol(protocol, cases, test));
    ComparisonRun run(cases, test, entrants, protocol, task);
    HUNCH_CHECK(run.planFolds());
    HUNCH_CHECK(run.prepareEntrants());
    SplitLoop loop{"Comparing: fold", run.soFar().foldsPlanned, [&](int fold) { return run.work(fold); }};
    if (live)
        loop.show = [&] { live(run.soFar()); };
    HUNCH_CHECK(runSplits(loop, cases, task));
    run.cacheNewAnswers();
    return run.soFar();
}

} // namespace hunch
