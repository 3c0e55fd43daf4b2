#include "core/evaluation/curve.h"

#include "core/base/result_cache.h"
#include "core/base/text.h"
#include "core/cases/splits.h"
#include "core/evaluation/cache_key.h"
#include "core/evaluation/split_loop.h"

#include <ranges>

namespace hunch {
namespace {

Result<> checkCurvePlan(const CurvePlan &plan, const Cases &cases)
{
    if (plan.sizes.empty() || independentUnits(cases) < 2)
        return fail("A learning curve needs cases to train on and others to test on, but there is only {}.",
                    counted(independentUnits(cases), "independent case"));
    for (const int size : plan.sizes) {
        if (size >= cases.size())
            return fail("Training on {} leaves none of the {} to test on. Choose smaller sizes.",
                        counted(size, "case"), cases.size());
    }
    return {};
}

void reuseEarlierErrors(EntrantCurve &entrant, const std::vector<int> &sizes, const LearningCurves &earlier)
{
    const auto same = std::ranges::find(earlier.entrants, entrant.inputs, &EntrantCurve::inputs);
    if (same == earlier.entrants.end())
        return;
    for (std::size_t size = 0; size < sizes.size(); ++size) {
        const auto place = std::ranges::find(earlier.sizes, sizes[size]);
        if (place == earlier.sizes.end())
            continue;
        const auto index = place - earlier.sizes.begin();
        const std::vector<double> &known = same->errors[index];
        for (std::size_t repeat = 0; repeat < std::min(known.size(), entrant.errors[size].size()); ++repeat) {
            if (!std::isnan(known[repeat])) {
                entrant.errors[size][repeat] = known[repeat];
                entrant.shortfalls[size][repeat] = same->shortfalls[index][repeat];
            }
        }
    }
}

struct SplitScore {
    double error = undefined;
    double shortfall = undefined;
    double seconds = 0;
};

SplitScore splitScoreOf(const Predictions &predictions, const Cases &test, Measure measure)
{
    const Pooled all = pooledOnce(predictions, test);
    const auto shortfallBy = [&](Measure by) { return by->shortfall(by->influences(all).score); };
    const Measure error = test.schema().kind->error;
    const double shortfall = shortfallBy(measure);
    return {measure == error ? shortfall : shortfallBy(error), shortfall};
}

double balancedCasesOf(const Cases &cases)
{
    double classes = 0;
    double inverses = 0;
    for (const int count : cases.classCounts()) {
        classes += count > 0;
        inverses += count > 0 ? 1.0 / count : 0;
    }
    return classes * classes / inverses;
}

MeanScore meanOfDraws(std::vector<double> draws)
{
    std::erase_if(draws, [](double value) { return std::isnan(value); });
    return meanScore(draws);
}

Estimate shortfallOfDraws(Measure measure, const std::vector<double> &shortfalls, double caseCount)
{
    const MeanScore mean = meanOfDraws(shortfalls);
    const Estimate draws = studentInterval(mean);
    if (!measure->isShare || std::isnan(draws.low))
        return draws;
    const double value = std::clamp(mean.value, 0.0, 1.0);
    const Estimate cases = wilsonInterval(value, caseCount);
    return {value, std::max(0.0, value - std::hypot(value - draws.low, value - cases.low)),
            std::min(1.0, value + std::hypot(draws.high - value, cases.high - value))};
}

Split drawCurveSplit(const Cases &cases, const CurvePlan &plan, int size, int repeat)
{
    Split split = drawCases(cases, size, plan.seed.child("curve draw", repeat));
    if (plan.mostTestCases > 0 && std::ssize(split.test) > plan.mostTestCases) {
        Random(plan.seed.child("curve test", repeat)).shuffle(split.test);
        split.test.resize(plan.mostTestCases);
        std::ranges::sort(split.test);
    }
    return split;
}

/// One run of learningCurves(). Each split writes only its own errors.
class CurveRun
{
public:
    CurveRun(const Cases &cases, const std::vector<Entrant> &entrants, const CurvePlan &plan,
             const Task &task)
        : m_cases(cases),
          m_arms(entrants),
          m_plan(plan),
          m_task(task),
          m_curves{.sizes = plan.sizes,
                   .repeats = plan.repeats,
                   .caseCount = cases.size(),
                   .kind = cases.schema().kind,
                   .measure = plan.measure ? plan.measure : cases.schema().kind->error,
                   .balancedCases = balancedCasesOf(cases),
                   .mostTestCases = plan.mostTestCases},
          m_failedSplit(entrants.size(), m_curves.splitCount()),
          m_seconds(entrants.size()),
          m_cacheKey(cacheKeyOf(cases).add(plan.sizes).add(plan.repeats))
    {
    }

    Result<> prepare(const CurveWatch &watch)
    {
        const Fingerprint shared = m_cases.fingerprint()
                                       .add(m_plan.seed.value)
                                       .add(m_plan.mostTestCases)
                                       .add(m_curves.measure->name);
        for (const Entrant &entrant : m_arms) {
            EntrantCurve &curve = m_curves.entrants.emplace_back(entrant.label);
            curve.errors.assign(m_plan.sizes.size(), std::vector(m_plan.repeats, undefined));
            curve.shortfalls = curve.errors;
            curve.inputs = entrant.fingerprint().add(shared);
            const Result<> ready =
                takeFromCache(curve) ? Result<>() : prepareEntrant(entrant, m_cases, m_plan.seed, m_task);
            HUNCH_CHECK(m_task.proceed());
            m_runs.push_back(ready.has_value());
            if (!ready)
                curve.problem = ready.error().message;
            for (const auto &earlier : watch.earlier) {
                if (earlier)
                    reuseEarlierErrors(curve, m_plan.sizes, *earlier);
            }
        }
        return {};
    }

    std::function<void()> work(int split)
    {
        const int size = split % int(m_plan.sizes.size());
        const int repeat = split / int(m_plan.sizes.size());
        std::vector<const Entrant *> wanted;
        for (std::size_t entrant = 0; entrant < m_arms.size(); ++entrant) {
            if (m_runs[entrant] && std::isnan(m_curves.entrants[entrant].errors[size][repeat]))
                wanted.push_back(&m_arms[entrant]);
        }
        return [=, this, errors = errorsOf(wanted, m_plan.sizes[size], repeat)] {
            for (std::size_t i = 0; i < errors.size(); ++i) {
                const auto entrant = wanted[i] - m_arms.data();
                const SplitScore score = errors[i].value_or(SplitScore());
                m_curves.entrants[entrant].errors[size][repeat] = score.error;
                m_curves.entrants[entrant].shortfalls[size][repeat] = score.shortfall;
                m_seconds[entrant] += score.seconds;
                // The earliest failure speaks, whichever thread met it first.
                if (!errors[i] && split < m_failedSplit[entrant]) {
                    m_failedSplit[entrant] = split;
                    m_curves.entrants[entrant].problem =
                        fmt::format("With {}: {}", counted(m_plan.sizes[size], "training case"),
                                    errors[i].error().message);
                }
            }
            ++m_curves.splitsDone;
        };
    }

    const LearningCurves &curves() const { return m_curves; }

    void cacheNewCurves() const
    {
        for (std::size_t entrant = 0; entrant < m_arms.size(); ++entrant) {
            const EntrantCurve &curve = m_curves.entrants[entrant];
            std::vector<double> numbers;
            for (const auto *scores : {&curve.errors, &curve.shortfalls})
                std::ranges::copy(*scores | std::views::join, std::back_inserter(numbers));
            if (curve.problem.empty())
                cacheResult(Fingerprint(m_cacheKey).add(curve.inputs), numbers, m_seconds[entrant]);
        }
    }

private:
    bool takeFromCache(EntrantCurve &curve) const
    {
        const std::vector<double> numbers =
            cachedResult(Fingerprint(m_cacheKey).add(curve.inputs), 2L * m_curves.splitCount());
        if (numbers.empty())
            return false;
        auto next = numbers.begin();
        for (auto *scores : {&curve.errors, &curve.shortfalls}) {
            for (std::vector<double> &ofSize : *scores)
                next = std::ranges::copy_n(next, m_plan.repeats, ofSize.begin()).in;
        }
        return true;
    }

    std::vector<Result<SplitScore>> errorsOf(const std::vector<const Entrant *> &entrants, int size,
                                             int repeat) const
    {
        if (entrants.empty())
            return {};
        const Split split = drawCurveSplit(m_cases, m_plan, size, repeat);
        if (split.test.empty())
            return std::vector<Result<SplitScore>>(
                entrants.size(), fail("Keeping each group together leaves no case to test on."));
        const Cases test = m_cases.subset(split.test);
        const Seed seed = m_plan.seed.child("curve fit", repeat).child("size", size);
        std::vector<Result<SplitScore>> errors;
        for (const EntrantTrial &trial :
             tryEntrants(entrants, m_cases.subset(split.training), test, seed, m_plan.seed, m_task))
            errors.push_back(trial.predictions.map([&](const Predictions &predictions) {
                SplitScore score = splitScoreOf(predictions, test, m_curves.measure);
                score.seconds = trial.seconds;
                return score;
            }));
        return errors;
    }

    const Cases &m_cases;
    const std::vector<Entrant> &m_arms;
    const CurvePlan &m_plan;
    const Task &m_task;
    LearningCurves m_curves;
    std::vector<int> m_failedSplit;
    std::vector<double> m_seconds;
    Fingerprint m_cacheKey;
    std::vector<bool> m_runs;
};

} // namespace

std::vector<int> defaultCurveSizes(int caseCount, int largest)
{
    const int most = std::min(largest, caseCount * 4 / 5);
    std::vector<int> sizes;
    for (int size = most >= 40 ? 10 : most >= 20 ? 5 : 2; size <= most; size *= 2)
        sizes.push_back(size);
    if (sizes.empty() && most > 0)
        sizes.push_back(most);
    return sizes;
}

Estimate LearningCurves::error(int entrant, int size) const
{
    return shortfallOfDraws(kind->error, entrants[entrant].errors[size], caseCount);
}

Estimate LearningCurves::score(int entrant, int size) const
{
    if (measure->isHitRate)
        return error(entrant, size);
    const Estimate shortfall = shortfallOfDraws(measure, entrants[entrant].shortfalls[size], balancedCases);
    return measure->isLoss ? shortfall : Estimate{1 - shortfall.value, 1 - shortfall.high, 1 - shortfall.low};
}

Result<LearningCurves> learningCurves(const Cases &cases, const std::vector<Entrant> &entrants,
                                      const CurvePlan &plan, const Task &task, const CurveWatch &watch)
{
    HUNCH_CHECK(checkCurvePlan(plan, cases));
    CurveRun run(cases, entrants, plan, task);
    HUNCH_CHECK(run.prepare(watch));
    SplitLoop loop{"Learning curves: split", run.curves().splitCount(),
                   [&](int split) { return run.work(split); }};
    if (watch.live)
        loop.show = [&] { watch.live(run.curves()); };
    HUNCH_CHECK(runSplits(loop, cases, task));
    run.cacheNewCurves();
    return run.curves();
}

} // namespace hunch
