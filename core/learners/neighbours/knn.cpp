#include "core/base/json.h"
#include "core/learners/guidance.h"
#include "core/learners/neighbours/stored_cases.h"
#include "core/learning/learner.h"
#include "core/learning/tuning.h"

namespace hunch {
namespace {

/// Tuning costs the square of the cases, and k depends little on them.
constexpr int mostCasesToTuneNeighbours = 10000;

/// The vote of the nearest k, for each of several ascending k. Cases as near as the k-th all vote, so their
/// order does not matter. Half a further vote, shared among the classes, keeps each of them possible.
std::vector<LogOdds> neighbourVotes(const StoredCases &stored, const Cases &cases, std::span<const int> sizes,
                                    const Task &task)
{
    const int classes = cases.classCount();
    std::vector<LogOdds> results(sizes.size(), LogOdds::Zero(cases.size(), classes));
    const auto vote = [&](int row, std::span<const float> distances) {
        std::vector<float> nearest(std::min(sizes.back(), stored.size()));
        std::ranges::partial_sort_copy(distances, nearest);
        std::vector<std::pair<float, int>> voters;
        for (int i = 0; i < stored.size(); ++i) {
            if (distances[i] <= nearest.back())
                voters.emplace_back(distances[i], stored.outcomes()[i]);
        }
        for (std::size_t s = 0; s < sizes.size(); ++s) {
            const float reach = nearest[std::min(sizes[s], stored.size()) - 1];
            const std::span<double> votes = rowSpan(results[s], row);
            for (const auto &[distance, outcome] : voters)
                votes[outcome] += distance <= reach;
            for (double &count : votes)
                count = std::log(count + 0.5 / classes);
        }
    };
    stored.measure(cases, vote, task);
    return results;
}

class NeighbourModel : public LogOddsModel
{
public:
    NeighbourModel(StoredCases stored, int neighbours) : m_stored(std::move(stored)), m_neighbours(neighbours)
    {
    }

    LogOdds logOdds(const Cases &cases) const override
    {
        return neighbourVotes(m_stored, cases, std::array{m_neighbours}, {}).front();
    }
    Json save() const override { return {{"k", m_neighbours}, {"cases", m_stored.toJson()}}; }
    FitDetails details(const Schema & /*schema*/) const override
    {
        return {.figures = {{"k", m_neighbours}}};
    }

private:
    StoredCases m_stored;
    int m_neighbours;
};

Result<PredictorPointer> fitNeighbours(const FitRequest &request)
{
    const std::vector<double> importances =
        Guidance::of(request.knowledge, request.cases.schema()).importances;
    const std::optional<int> neighbours = request.settings.numberIfSet("k");
    std::vector<int> sizes{neighbours.value_or(1)};
    while (!neighbours && 2 * sizes.back() + 1 <= std::min(255, request.cases.size() / 3))
        sizes.push_back(2 * sizes.back() + 1);

    const auto tryEach = [&](const Cases &training, const Cases &test, Seed,
                             const Candidates::Collector &collect) -> Result<> {
        auto votes = neighbourVotes(StoredCases::of(training, importances), test, sizes, request.task);
        while (collect(std::move(votes.back())))
            votes.pop_back();
        return request.task.proceed();
    };
    const auto fit = [&](const Cases &training, int candidate, Seed) -> Result<LogOddsPointer> {
        HUNCH_CHECK(request.task.proceed());
        return std::make_shared<NeighbourModel>(StoredCases::of(training, importances),
                                                sizes.rbegin()[candidate]);
    };
    // A wide vote ranks well but leans to the common classes, so k is judged after calibration.
    const auto slope = sizes.size() > 1 ? std::optional(NormalPrior{1, 1}) : std::nullopt;
    return tuneAndFit({.count = int(sizes.size()), .slope = slope, .tryEach = tryEach, .fit = fit},
                      request.cases, request.seed, mostCasesToTuneNeighbours);
}

Result<LogOddsPointer> loadNeighbours(const Json &json, const Schema &schema)
{
    HUNCH_TRY(StoredCases stored, StoredCases::fromJson(json.at("cases"), schema));
    const int neighbours = json.at("k");
    if (neighbours < 1 || stored.size() == 0)
        return fail("The file is damaged: it has no neighbour to ask.");
    return std::make_shared<NeighbourModel>(std::move(stored), neighbours);
}

} // namespace

Learner knnLearner()
{
    return {.id = "knn",
            .title = "Nearest neighbours",
            .help = "Lets the most similar training cases vote. Important features count for more in the "
                    "similarity. Its saved model holds the training cases.",
            .method = "A vote of the k nearest neighbours by Euclidean distance; unless k was set, inner "
                      "cross-validation chose it and fitted Platt scaling. Where stated, importances "
                      "stretched each feature's axis.",
            .references = {"Cover TM, Hart PE (1967). Nearest neighbor pattern classification. IEEE "
                           "Transactions on Information Theory 13(1), 21-27."},
            .hue = Hue::Ink,
            .uses = {"importances"},
            .storesCases = true,
            .parameters = {Parameter::integer(
                "k", "Neighbours", "auto", {1, 100000},
                "How many cases vote. More are steadier; fewer follow local detail.")},
            .fit = fitNeighbours,
            .load = [](const Json &json, const Schema &schema) {
                return loadTuned(json, schema, loadNeighbours);
            }};
}

} // namespace hunch
