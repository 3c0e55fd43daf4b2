#include "core/learners/points/point_terms.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/small_groups.h"
#include "core/table/formulas/tokens.h"

#include <Eigen/Cholesky>

namespace hunch {
namespace {

/// The number of fewest digits above `low` and up to `high`.
double roundestBetween(float low, float high)
{
    if (low < 0 && high >= 0)
        return 0;
    for (double power = std::pow(10, std::ceil(std::log10(std::max(std::abs(low), std::abs(high)))));;
         power /= 10) {
        for (const double step : {power, power / 2}) {
            const double nearest = std::round((double(low) + high) / 2 / step) * step;
            for (const double cut : {nearest, nearest + step}) {
                if (float(cut) > low && float(cut) <= high)
                    return parseNumber(fmt::format("{:.10g}", cut)).value_or(cut);
            }
        }
    }
}

/// A round cut with about `share` of the values below it, and enough on each side that it tells of nobody.
std::optional<double> cutNear(const std::vector<float> &sorted, double share, double slack)
{
    const long size = std::ssize(sorted);
    const long fewest = std::min<long>(leastCasesToDescribe, size / 2);
    const auto at = [&](double place) {
        return sorted[std::clamp(std::lround(place * double(size - 1)), fewest - 1, size - fewest)];
    };
    float low = at(share - slack);
    float high = at(share + slack);
    if (low == high) {
        // Among ties the cut goes to their nearer end.
        const auto [first, end] = std::ranges::equal_range(sorted, low);
        const bool above = double(first - sorted.begin() + (end - sorted.begin())) < 2 * share * double(size);
        const auto place = above ? end : first;
        if (place - sorted.begin() < fewest || sorted.end() - place < fewest)
            return std::nullopt;
        low = place[-1];
        high = *place;
    }
    return roundestBetween(low, high);
}

std::vector<PointTerm> candidateTerms(const Cases &cases, int f)
{
    // A lone cut loses much of what a measurement tells, and past five a card is hard to use.
    constexpr int mostCuts = 5;
    const Feature &feature = cases.schema().features[f];
    std::vector<PointTerm> terms;
    if (feature.isCategory() && !feature.isRanked()) {
        const std::vector<int> counts = countsOfCodes(cases.column(f), feature.values.size());
        for (int value = counts.size() == 2 ? 1 : 0; value < std::ssize(counts); ++value) {
            if (counts[value] > 0 && counts[value] < cases.size())
                terms.push_back({f, value});
        }
        return terms;
    }
    const std::vector<float> sorted = sortedKnown(cases.column(f));
    const auto offer = [&](const std::vector<double> &shares, double slack) {
        std::set<double> distinct;
        for (const double share : shares) {
            if (const std::optional<double> cut = cutNear(sorted, share, slack))
                distinct.insert(feature.isCategory() ? std::ceil(*cut) : *cut);
        }
        std::vector<double> cuts(distinct.begin(), distinct.end());
        if (!cuts.empty() && std::ranges::count(terms, cuts, &PointTerm::cuts) == 0)
            terms.push_back({.feature = f, .cuts = std::move(cuts)});
    };
    for (int tenth = 1; tenth < 10 && sorted.size() > 1; ++tenth)
        offer({tenth / 10.0}, 0.05);
    for (int count = 2; count <= mostCuts && sorted.size() > 1; ++count) {
        const double gap = 1 / (count + 0.5);
        offer(transformed(indicesBelow(count), [&](int i) { return (i + 0.75) * gap; }), 0.3 * gap);
    }
    return terms;
}

/// Everything is centred and scaled by the weights, so that products are weighted covariances.
class TermSearch
{
public:
    TermSearch(const Cases &cases, std::span<const double> target, std::span<const double> weights)
        : m_cases(cases), m_weights(Eigen::VectorXd::Map(weights.data(), cases.size()))
    {
        m_weights /= m_weights.sum();
        m_target = weighted(Eigen::VectorXd::Map(target.data(), cases.size()));
    }

    /// Of a wide table, only the inputs that say most alone take part.
    Result<> gather(std::span<const int> features, const Task &task)
    {
        constexpr std::size_t mostInputs = 150;
        std::vector<std::pair<double, std::vector<PointTerm>>> inputs;
        for (const int f : features) {
            HUNCH_CHECK(task.proceed());
            auto &[gain, terms] = inputs.emplace_back(0, candidateTerms(m_cases, f));
            for (const PointTerm &term : terms) {
                const Eigen::VectorXd column = columnOf(term);
                gain = std::max(gain, std::pow(column.dot(m_target), 2) / (column.squaredNorm() + nothing));
            }
        }
        std::ranges::stable_sort(inputs, std::greater(), [](const auto &input) { return input.first; });
        inputs.resize(std::min(inputs.size(), mostInputs));
        for (auto &input : inputs)
            std::ranges::move(input.second, std::back_inserter(m_terms));
        m_columns.resize(m_cases.size(), std::ssize(m_terms));
        for (int t = 0; t < std::ssize(m_terms); ++t)
            m_columns.col(t) = columnOf(m_terms[t]);
        return {};
    }

    /// Adds the term that explains most of what the chosen ones leave, if any does.
    void addBest(std::vector<int> &chosen) const
    {
        // Each further cut must explain this share of the target, or the shorter card is better.
        const double costOfCut = 0.001 * m_target.squaredNorm();
        Eigen::ArrayXd open = m_columns.colwise().squaredNorm().transpose();
        Eigen::VectorXd residuals = m_target;
        if (!chosen.empty()) {
            const Eigen::MatrixXd taken = m_columns(Eigen::all, chosen);
            const Eigen::MatrixXd products = taken.transpose() * m_columns;
            const Eigen::LDLT<Eigen::MatrixXd> gram(taken.transpose() * taken);
            open -= gram.solve(products).cwiseProduct(products).colwise().sum().transpose().array();
            residuals -= taken * gram.solve(taken.transpose() * m_target);
        }
        const Eigen::VectorXd along = m_columns.transpose() * residuals;
        int best = -1;
        double bestGain = costOfCut + nothing;
        for (int t = 0; t < std::ssize(m_terms); ++t) {
            const auto further = double(std::max<std::size_t>(m_terms[t].cuts.size(), 1) - 1);
            const double gain = open[t] > 1e-6 ? along[t] * along[t] / open[t] - costOfCut * further : 0;
            const auto repeats = [&](int other) {
                return m_terms[other].feature == m_terms[t].feature && m_terms[t].value < 0;
            };
            if (gain > bestGain && std::ranges::none_of(chosen, repeats)) {
                best = t;
                bestGain = gain;
            }
        }
        if (best >= 0)
            chosen.push_back(best);
    }

    std::vector<PointTerm> rounded(const std::vector<int> &chosen) const
    {
        // In tenths, the most points of one term; larger numbers must fit better by this factor.
        constexpr int widestTerm = 120;
        constexpr double worthLarger = 1.004;
        if (chosen.empty())
            return {};
        const Eigen::MatrixXd taken = m_columns(Eigen::all, chosen);
        const Eigen::MatrixXd gram = taken.transpose() * taken;
        const Eigen::VectorXd along = taken.transpose() * m_target;
        const Eigen::VectorXd exact = gram.ldlt().solve(along);
        double widest = 0;
        for (int i = 0; i < exact.size(); ++i)
            widest = std::max(widest, std::abs(exact[i]) *
                                          double(std::max<std::size_t>(m_terms[chosen[i]].cuts.size(), 1)));
        Eigen::VectorXd best = Eigen::VectorXd::Zero(exact.size());
        double bestFit = 0;
        for (int tenths = 10; tenths <= widestTerm; ++tenths) {
            const Eigen::VectorXd points = (exact * (tenths / 10.0 / widest)).array().round();
            const double fit = std::pow(points.dot(along), 2) / (points.dot(gram * points) + nothing);
            if (fit > bestFit * worthLarger) {
                best = points;
                bestFit = fit;
            }
        }
        std::vector<PointTerm> terms;
        for (int i = 0; i < best.size(); ++i) {
            if (best[i] != 0)
                terms.push_back(withPoints(m_terms[chosen[i]], int(best[i])));
        }
        return terms;
    }

private:
    static constexpr double nothing = 1e-18;

    /// Turned about where that spares the user a subtraction.
    PointTerm withPoints(PointTerm term, int points) const
    {
        const bool canTurn = term.value < 0 || m_cases.schema().features[term.feature].values.size() == 2;
        if (points < 0 && term.value < 0)
            term.falls = true;
        else if (points < 0 && canTurn)
            term.value = 1 - term.value;
        term.points = canTurn ? std::abs(points) : points;
        return term;
    }

    Eigen::VectorXd weighted(const Eigen::VectorXd &values) const
    {
        return (values.array() - values.dot(m_weights)) * m_weights.array().sqrt();
    }

    Eigen::VectorXd columnOf(const PointTerm &term) const
    {
        Eigen::VectorXd steps(m_cases.size());
        std::ranges::transform(m_cases.column(term.feature), steps.data(),
                               [&](float input) { return term.steps(input); });
        return weighted(steps);
    }

    const Cases &m_cases;
    Eigen::VectorXd m_weights;
    Eigen::VectorXd m_target;
    std::vector<PointTerm> m_terms;
    Eigen::MatrixXd m_columns;
};

} // namespace

int PointTerm::steps(float input) const
{
    if (value >= 0)
        return input == float(value);
    return int(std::ranges::count_if(cuts, [&](double cut) { return (input < float(cut)) == falls; }));
}

std::string PointTerm::formula(const Schema &schema) const
{
    const Feature &input = schema.features[feature];
    const std::string name = spelledInRules(input.name, Dialect::Formulas);
    std::vector<std::string> tests;
    for (int code = 0; code < std::ssize(input.values); ++code) {
        if (const int count = steps(float(code)); count > 0)
            tests.push_back(fmt::format("{}({} = {})", count > 1 ? fmt::format("{} * ", count) : "", name,
                                        spelledInRules(input.values[code], Dialect::Formulas)));
    }
    for (std::size_t i = 0; i < cuts.size() && !input.isCategory(); ++i)
        tests.push_back(fmt::format("({} {} {})", name, falls ? "<" : ">=", cuts[i]));
    return tests.size() == 1 ? tests[0] : tests.empty() ? "0" : "(" + joinList(tests, " + ") + ")";
}

Result<std::vector<PointTerm>> choosePointTerms(const Cases &cases, std::span<const int> features,
                                                std::span<const double> target,
                                                std::span<const double> weights, int most, const Task &task)
{
    TermSearch search(cases, target, weights);
    HUNCH_CHECK(search.gather(features, task));
    std::vector<int> chosen;
    for (int round = 0; round < 3 * most; ++round) {
        HUNCH_CHECK(task.proceed());
        if (round >= most && !chosen.empty())
            chosen.erase(chosen.begin());
        search.addBest(chosen);
    }
    std::ranges::sort(chosen);
    return search.rounded(chosen);
}

} // namespace hunch
