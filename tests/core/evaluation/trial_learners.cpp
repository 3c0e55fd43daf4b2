#include "tests/core/evaluation/trial_learners.h"

#include "core/base/json.h"
#include "core/learners/catalogue.h"
#include "tests/support/results.h"

#include <list>

namespace hunch::test {
namespace {

class NearestMean : public Predictor
{
public:
    NearestMean(const Cases &cases, int feature) : m_feature(feature)
    {
        const std::vector<int> counts = cases.classCounts();
        for (int i = 0; i < cases.size(); ++i)
            m_means[cases.outcomes()[i]] += cases.value(i, feature) / counts[cases.outcomes()[i]];
    }

    Predictions predict(const Cases &cases) const override
    {
        Predictions predictions(cases.size(), 2);
        for (int i = 0; i < cases.size(); ++i) {
            const double logOdds =
                (m_means[1] - m_means[0]) * (cases.value(i, m_feature) - (m_means[0] + m_means[1]) / 2);
            predictions.row(i)[1] = 1 / (1 + std::exp(-logOdds));
            predictions.row(i)[0] = 1 - predictions.row(i)[1];
        }
        return predictions;
    }

    Json save() const override { return m_means; }

private:
    int m_feature;
    std::array<double, 2> m_means{};
};

} // namespace

Cases casesOfColumns(std::vector<Cases::Values> columns, std::vector<int> outcomes, std::vector<int> groups)
{
    auto schema = std::make_shared<Schema>();
    for (std::size_t f = 0; f < columns.size(); ++f)
        schema->features.push_back({"x" + std::to_string(f)});
    schema->outcome = "state";
    schema->classLabels = schema->classes = {"well", "ill"};
    schema->positive = 1;
    return {schema, std::move(columns), {std::move(outcomes), std::move(groups)}};
}

Cases shiftedCases(int count, int features, int telling, double shift, Seed seed, int copies)
{
    Random random(seed);
    std::vector<Cases::Values> columns(features);
    std::vector<int> outcomes;
    std::vector<int> groups;
    for (int i = 0; i < count; ++i) {
        outcomes.insert(outcomes.end(), copies, i % 2);
        groups.insert(groups.end(), copies > 1 ? copies : 0, i);
        for (int f = 0; f < features; ++f)
            columns[f].insert(columns[f].end(), copies,
                              float(random.normal() + (f < telling ? shift * (i % 2) : 0)));
    }
    return casesOfColumns(std::move(columns), std::move(outcomes), std::move(groups));
}

Entrant nearestMeanEntrant(int feature, const std::function<Result<>(const FitRequest &)> &onFit)
{
    static std::list<Learner> learners;
    Learner &learner = learners.emplace_back();
    learner.title = learner.id = "mean" + std::to_string(feature);
    learner.fit = [=](const FitRequest &request) -> Result<PredictorPointer> {
        if (onFit)
            HUNCH_CHECK(onFit(request));
        return std::make_shared<NearestMean>(request.cases, feature);
    };
    return makeEntrant({.learner = &learner, .id = learner.id, .title = learner.title}, {});
}

Entrant catalogueEntrant(const std::string &id)
{
    return makeEntrant(valueOf(chooseLearner(id)), {});
}

Comparison compareEntrants(const Cases &cases, const std::vector<Entrant> &entrants, const Protocol &protocol,
                           const Cases &test)
{
    return valueOf(runComparison(cases, test, entrants, protocol));
}

} // namespace hunch::test
