#include "core/cases/imputer.h"

#include "core/base/json.h"
#include "core/cases/normal_scores.h"
#include "core/cases/small_groups.h"
#include "core/numerics/factor_model.h"

#include <algorithm>
#include <mutex>
#include <numeric>

namespace hunch {
namespace {

/// More cases than this sharpen the filling no further.
constexpr int mostCasesForFilling = 2000;
constexpr int mostJoinedValues = 12;

/// How many dimensions of the joint Gaussian a feature has: one for a number, one for each value of a small
/// category. Letters of a sequence and large categories are filled from their own shares alone.
int jointDimensions(const Feature &feature)
{
    if (!feature.isCategory())
        return 1;
    const int values = int(feature.values.size());
    if (feature.place || values < 2 || values > mostJoinedValues)
        return 0;
    return values == 2 ? 1 : values;
}

std::vector<double> smoothedShares(std::span<const float> column, std::size_t values)
{
    // Slight, so that a value unseen in training is seldom drawn, yet has a deviation.
    constexpr double smoothing = 0.1;
    std::vector<double> shares(std::max<std::size_t>(values, 1), smoothing);
    double total = smoothing * double(shares.size());
    for (const float value : column) {
        if (!isBlank(value)) {
            ++shares[int(value)];
            ++total;
        }
    }
    for (double &share : shares)
        share /= total;
    return shares;
}

bool hasBlank(std::span<const float> column)
{
    return std::ranges::any_of(column, isBlank);
}

} // namespace

/// One feature on its own.
struct FeatureMargin {
    int firstDimension = 0;
    int dimensions = 0;
    NormalScores scores;
    /// Empty for a number.
    std::vector<double> shares;

    double deviation(int value) const { return std::sqrt(shares[value] * (1 - shares[value])); }

    void put(float value, std::span<double> joint) const
    {
        for (int d = 0; d < dimensions; ++d)
            joint[firstDimension + d] =
                shares.empty() ? scores.score(value) : (double(int(value) == d) - shares[d]) / deviation(d);
    }

    /// In proportion to the chance of each value of a category.
    std::vector<double> chancesUnder(float blank, std::span<const double> mean) const
    {
        std::vector<double> chances = shares;
        for (int d = 0; d < dimensions; ++d)
            chances[d] = std::clamp(shares[d] + deviation(d) * mean[firstDimension + d], 1e-3, 1 - 1e-3);
        if (dimensions == 1)
            chances[1] = 1 - chances[0];
        for (int value = 0; value < std::ssize(chances); ++value)
            chances[value] *= blankAllows(blank, value);
        return chances;
    }

    /// A category is drawn from its chances under the mean, and a number read off the draw.
    float take(float blank, std::span<const double> mean, std::span<const double> draw, Random *random) const
    {
        if (shares.empty())
            return float(scores.value(draw[firstDimension]));
        const std::vector<double> chances = chancesUnder(blank, mean);
        return float(random ? random->choose(chances) : std::ranges::max_element(chances) - chances.begin());
    }
};

/// Learned on first need: most folds of most data have no blank to fill.
struct Imputer::State {
    Cases training;
    std::once_flag learned;
    std::vector<FeatureMargin> margins;
    int width = 0;
    FactorModel joint;

    void addMargin(const Feature &feature, FeatureMargin margin)
    {
        margin.firstDimension = width;
        width += margin.dimensions = jointDimensions(feature);
        margins.push_back(std::move(margin));
    }

    /// Writes the known entries, and gives the dimensions of the others.
    std::vector<int> jointRow(const Cases &cases, int row, std::span<double> entries) const
    {
        std::vector<int> missing;
        for (int f = 0; f < cases.featureCount(); ++f) {
            const FeatureMargin &margin = margins[f];
            if (margin.dimensions > 0 && !isBlank(cases.value(row, f))) {
                margin.put(cases.value(row, f), entries);
                continue;
            }
            for (int d = 0; d < margin.dimensions; ++d)
                missing.push_back(margin.firstDimension + d);
        }
        return missing;
    }

    void learn()
    {
        std::vector<int> rows = Random(Seed{}).permutation(training.size());
        rows.resize(std::min(training.size(), mostCasesForFilling));
        const Cases cases = std::exchange(training, {}).subset(rows);
        for (int f = 0; f < cases.featureCount(); ++f) {
            const Feature &feature = cases.schema().features[f];
            addMargin(feature,
                      feature.isCategory()
                          ? FeatureMargin{.shares = smoothedShares(cases.column(f), feature.values.size())}
                          : FeatureMargin{.scores = NormalScores::fit(cases.column(f))});
        }
        Matrix entries = Matrix::Zero(cases.size(), width);
        std::vector<std::vector<int>> missing(cases.size());
        for (int i = 0; i < cases.size(); ++i)
            missing[i] = jointRow(cases, i, rowSpan(entries, i));
        const double shrinkage = std::clamp(width / (1.0 + width + cases.size()), 0.02, 0.8);
        joint = FactorModel::fit(entries, shrinkage);
        if (std::ranges::all_of(missing, &std::vector<int>::empty))
            return;
        // Blanks at the mean weaken the correlations; one round of stochastic EM restores most of that.
        // The draws become real values first: noise in an entry that is otherwise constant would write its
        // case's other values into the loadings.
        const Cases completed = withSmallGroupsMerged(filled(cases, Seed{}, 1));
        for (int i = 0; i < cases.size(); ++i) {
            if (!missing[i].empty())
                jointRow(completed, i, rowSpan(entries, i));
        }
        joint = FactorModel::fit(entries, shrinkage);
    }

    const State &ready()
    {
        std::call_once(learned, &State::learn, this);
        return *this;
    }

    Cases fill(const Cases &cases, std::optional<Seed> seed, int copies)
    {
        for (int f = 0; f < cases.featureCount(); ++f) {
            if (hasBlank(cases.column(f)))
                return ready().filled(cases, seed, copies);
        }
        return cases;
    }

    /// Without a seed, with the likeliest values. The cases come in runs of `copies` equal ones; where there
    /// are several, each run has the same random stream.
    Cases filled(const Cases &cases, std::optional<Seed> seed, int copies) const
    {
        std::vector<std::pair<int, Cases::Values>> columns;
        for (int f = 0; f < cases.featureCount(); ++f) {
            if (hasBlank(cases.column(f)))
                columns.emplace_back(f, Cases::Values(cases.column(f).begin(), cases.column(f).end()));
        }
        FactorCompletion completion(joint);
        std::vector<double> mean(width);
        std::vector<double> draw(width);
        std::vector<int> missing;
        Random stream(seed.value_or(Seed{}));
        Random *random = seed ? &stream : nullptr;
        for (int i = 0; i < cases.size(); ++i) {
            const bool startsRun = i % copies == 0;
            if (startsRun && copies > 1)
                stream = Random(*seed);
            bool completed = false;
            for (auto &[feature, values] : columns) {
                if (!isBlank(values[i]))
                    continue;
                if (margins[feature].dimensions > 0 && !std::exchange(completed, true)) {
                    if (startsRun) {
                        missing = jointRow(cases, i, mean);
                        completion.complete(mean, missing, nullptr);
                    }
                    draw = mean;
                    if (random)
                        completion.complete(draw, missing, random);
                }
                values[i] = margins[feature].take(values[i], mean, draw, random);
            }
        }
        return cases.withBlanksFilled(std::move(columns));
    }
};

Imputer Imputer::fit(const Cases &cases)
{
    Imputer filler;
    filler.m_state = std::make_shared<State>();
    filler.m_state->training = cases;
    return filler;
}

Cases Imputer::fill(const Cases &cases) const
{
    return m_state->fill(cases, std::nullopt, 1);
}

Cases Imputer::fillWithNoise(const Cases &cases, Seed seed) const
{
    return m_state->fill(cases, seed, 1);
}

Cases Imputer::drawCopies(const Cases &cases, std::span<const int> rows, int copies, Seed seed) const
{
    std::vector<int> repeated;
    for (const int row : rows)
        repeated.insert(repeated.end(), copies, row);
    return m_state->fill(cases.subset(repeated), seed, copies);
}

std::vector<std::vector<BlankBelief>> Imputer::beliefs(const Cases &cases) const
{
    const State &state = m_state->ready();
    std::vector<std::vector<BlankBelief>> all(cases.size());
    for (int f = 0; f < cases.featureCount(); ++f) {
        const std::span<const float> column = cases.column(f);
        for (std::size_t i = 0; i < column.size(); ++i) {
            if (isBlank(column[i]))
                all[i].push_back({f});
        }
    }
    FactorCompletion completion(state.joint);
    std::vector<double> mean(state.width);
    for (int i = 0; i < cases.size(); ++i) {
        if (all[i].empty())
            continue;
        completion.complete(mean, state.jointRow(cases, i, mean), nullptr);
        const Matrix shared = completion.sharedDeviations();
        int place = 0;
        for (BlankBelief &belief : all[i]) {
            const FeatureMargin &margin = state.margins[belief.feature];
            if (margin.shares.empty()) {
                belief.scores = &margin.scores;
                belief.mean = mean[margin.firstDimension];
                belief.shared.assign(shared.row(place).begin(), shared.row(place).end());
                belief.own = std::sqrt(state.joint.noise);
            } else {
                belief.chances = margin.chancesUnder(cases.value(i, belief.feature), mean);
                const double total = std::reduce(belief.chances.begin(), belief.chances.end());
                for (double &chance : belief.chances)
                    chance = total > 0 ? chance / total : 1 / double(belief.chances.size());
            }
            place += margin.dimensions;
        }
    }
    return all;
}

const std::vector<double> &Imputer::quantiles(int feature) const
{
    return m_state->ready().margins[feature].scores.quantiles();
}

Json Imputer::toJson() const
{
    const State &state = m_state->ready();
    Json margins = Json::array();
    for (const FeatureMargin &margin : state.margins)
        margins.push_back(margin.shares.empty() ? margin.scores.quantiles() : margin.shares);
    return {{"margins", std::move(margins)},
            {"loadings", valuesOf(state.joint.loadings)},
            {"noise", state.joint.noise}};
}

Result<Imputer> Imputer::fromJson(const Json &json, const Schema &schema)
{
    const auto damaged = [] {
        return fail("The file is damaged: its filling of blanks does not fit its features.");
    };
    Imputer filler = fit({});
    State &state = *filler.m_state;
    std::call_once(state.learned, [] {});
    for (int f = 0; f < schema.featureCount(); ++f) {
        const Feature &feature = schema.features[f];
        std::vector<double> numbers = json.at("margins").at(f);
        const auto isShare = [&](double share) { return share > 0 && (share < 1 || numbers.size() == 1); };
        if (feature.isCategory() ? numbers.size() != std::max<std::size_t>(feature.values.size(), 1) ||
                                       !std::ranges::all_of(numbers, isShare)
                                 : numbers.empty() || !std::ranges::is_sorted(numbers))
            return damaged();
        state.addMargin(feature, feature.isCategory()
                                     ? FeatureMargin{.shares = std::move(numbers)}
                                     : FeatureMargin{.scores = NormalScores(std::move(numbers))});
    }
    const std::vector<double> loadings = json.at("loadings");
    const int factors = int(loadings.size()) / std::max(state.width, 1);
    state.joint = {Matrix::Map(loadings.data(), state.width, factors), json.at("noise")};
    const auto isLoading = [](double loading) { return std::abs(loading) < 1e6; };
    if (std::ssize(loadings) != state.joint.loadings.size() || factors > state.width ||
        !(state.joint.noise > 0) || !std::ranges::all_of(loadings, isLoading))
        return damaged();
    return filler;
}

} // namespace hunch
