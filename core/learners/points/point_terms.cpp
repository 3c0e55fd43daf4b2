#include "core/learners/points/point_terms.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/small_groups.h"
#include "core/table/formulas/tokens.h"

#include <Eigen/Cholesky>

#include <numeric>
#include <set>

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
    const std::int64_t size = std::ssize(sorted);
    const std::int64_t fewest = std::min<std::int64_t>(leastCasesToDescribe, size / 2);
    const auto at = [&](double place) {
        return sorted[std::clamp<std::int64_t>(std::llround(place * double(size - 1)), fewest - 1,
                                               size - fewest)];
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
    const double cut = roundestBetween(low, high);
    // Between close neighbours the roundest number can be one case's own value.
    const auto holders = std::ssize(std::ranges::equal_range(sorted, float(cut)));
    const bool isRough = parseNumber(fmt::format("{:.2g}", cut)) == cut || std::fmod(cut, 5) == 0;
    return isRough || holders == 0 || holders >= leastCasesToDescribe ? std::optional(cut) : std::nullopt;
}

/// An input's cases sorted into levels: a category's values, or the bands between a number's round cuts.
struct InputLevels {
    int feature = 0;
    bool isOrdered = false;
    /// Where ordered, the start of each level but the first.
    std::vector<double> cuts;
    std::vector<int> ofCase;
    int count = 0;
};

InputLevels levelsOf(const Cases &cases, const Cases &training, int f)
{
    constexpr int parts = 14;
    const Feature &feature = cases.schema().features[f];
    InputLevels levels{f, !feature.isCategory() || feature.isRanked()};
    if (!levels.isOrdered) {
        levels.ofCase = transformed<int>(cases.column(f), std::identity());
        levels.count = int(feature.values.size());
        return levels;
    }
    const std::vector<float> sorted = sortedKnown(training.column(f));
    // Several cases lie within reach of each cut, so that it can be a round one.
    const double slack = std::max(0.6 / parts, leastCasesToDescribe / (2.0 * double(sorted.size() + 1)));
    std::set<double> cuts;
    for (int part = 0; part < parts && sorted.size() > 1; ++part) {
        if (const std::optional<double> cut = cutNear(sorted, (part + 0.5) / parts, slack))
            cuts.insert(feature.isCategory() ? std::ceil(*cut) : *cut);
    }
    levels.cuts.assign(cuts.begin(), cuts.end());
    const PointTerm all{.cuts = levels.cuts};
    levels.ofCase = transformed(cases.column(f), [&](float input) { return all.steps(input); });
    levels.count = int(cuts.size()) + 1;
    return levels;
}

/// The weight of each level, and the weighted mean there of what is to be explained.
struct LevelMeans {
    std::vector<double> weights;
    std::vector<double> means;

    std::vector<int> ascending() const
    {
        std::vector<int> order = indicesBelow(means.size());
        std::ranges::stable_sort(order, {}, [&](int level) { return means[level]; });
        return order;
    }

    /// The squares that so many steps of one size leave, about their best base.
    double errorOf(const std::vector<int> &steps, double size) const
    {
        double sum = 0;
        double squares = 0;
        for (std::size_t level = 0; level < means.size(); ++level) {
            const double left = means[level] - size * steps[level];
            sum += weights[level] * left;
            squares += weights[level] * left * left;
        }
        return squares - sum * sum;
    }

    /// By level, the steps up from `base` that come nearest to the means, by dynamic programming. They start
    /// at 0, and rise by at most one from each level of `order` to the next.
    std::vector<int> stairs(const std::vector<int> &order, double base, double size, int most,
                            double cost) const
    {
        Eigen::MatrixXd errors = Eigen::MatrixXd::Constant(most + 1, std::ssize(order), HUGE_VAL);
        errors(0, 0) = 0;
        const auto rises = [&](int step, int at) {
            return step > 0 && errors(step - 1, at - 1) + cost < errors(step, at - 1);
        };
        for (int at = 1; at < errors.cols(); ++at) {
            for (int step = 0; step <= most; ++step) {
                const double left = means[order[at]] - base - size * step;
                errors(step, at) = weights[order[at]] * left * left +
                                   (rises(step, at) ? errors(step - 1, at - 1) + cost : errors(step, at - 1));
            }
        }
        std::vector<int> steps(order.size());
        int step = 0;
        errors.col(errors.cols() - 1).minCoeff(&step);
        for (int at = int(order.size()) - 1; at > 0; --at) {
            steps[order[at]] = step;
            step -= rises(step, at);
        }
        return steps;
    }
};

/// Columns are centred and scaled by the weights, so that their products are weighted covariances.
class TermSearch
{
public:
    TermSearch(const Cases &training, const Cases &cases, std::span<const double> target,
               std::span<const double> weights)
        : m_training(training), m_cases(cases), m_weights(Eigen::VectorXd::Map(weights.data(), cases.size()))
    {
        m_weights /= m_weights.sum();
        m_roots = m_weights.cwiseSqrt();
        m_target = weighted(Eigen::VectorXd::Map(target.data(), cases.size()));
        // Each cut must explain this share of the target, or the shorter card is better.
        m_costOfCut = 0.0005 * m_target.squaredNorm() + nothing;
    }

    /// Of a wide table, only the inputs that say most alone take part.
    Result<> gather(std::span<const int> features, const Task &task)
    {
        constexpr std::size_t mostInputs = 150;
        std::vector<std::pair<double, int>> gains;
        for (const int f : features) {
            HUNCH_CHECK(task.proceed());
            double gain = 0;
            for (const Eigen::VectorXd &column : candidatesOf(levelsOf(m_cases, m_training, f)))
                gain = std::max(gain, explainedBy(column));
            gains.emplace_back(-gain, f);
        }
        std::ranges::sort(gains);
        gains.resize(std::min(gains.size(), mostInputs));
        std::ranges::sort(gains, {}, &std::pair<double, int>::second);
        std::vector<Eigen::VectorXd> columns;
        for (const auto &gain : gains) {
            m_inputs.push_back(levelsOf(m_cases, m_training, gain.second));
            std::ranges::move(candidatesOf(m_inputs.back()), std::back_inserter(columns));
            m_inputOfColumn.resize(columns.size(), int(m_inputs.size()) - 1);
        }
        m_columns.resize(m_cases.size(), std::ssize(columns));
        for (int c = 0; c < m_columns.cols(); ++c)
            m_columns.col(c) = columns[c];
        return {};
    }

    /// Adds the column that explains most of what the chosen ones leave, if any does.
    void addBest(std::vector<int> &chosen) const
    {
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
        double bestGain = m_costOfCut;
        for (int c = 0; c < along.size(); ++c) {
            if (open[c] > 1e-6 && along[c] * along[c] / open[c] > bestGain) {
                best = c;
                bestGain = along[c] * along[c] / open[c];
            }
        }
        if (best >= 0)
            chosen.push_back(best);
    }

    /// For several worths of a point, each term in turn takes the whole points and cuts that best explain
    /// what the others leave.
    std::vector<PointTerm> rounded(const std::vector<int> &chosen) const
    {
        // Larger numbers must fit better by this factor.
        constexpr double worthLarger = 1.002;
        constexpr int sweeps = 3;
        if (chosen.empty())
            return {};
        const Eigen::MatrixXd taken = m_columns(Eigen::all, chosen);
        const Eigen::MatrixXd gram = taken.transpose() * taken;
        const Eigen::MatrixXd exact = taken * gram.ldlt().solve(taken.transpose() * m_target).asDiagonal();
        const Eigen::MatrixXd unweighted = m_roots.cwiseInverse().asDiagonal() * exact;
        const double widest = (unweighted.colwise().maxCoeff() - unweighted.colwise().minCoeff()).maxCoeff();
        std::vector<Stairs> best;
        double bestFit = 0;
        for (const double span : {1, 2, 3, 4, 5, 6, 7, 8, 10}) {
            const double unit = widest / span;
            Eigen::MatrixXd parts = exact;
            std::vector<Stairs> card(chosen.size());
            for (int turn = 0; turn < sweeps * parts.cols(); ++turn) {
                const auto t = turn % parts.cols();
                const InputLevels &input = m_inputs[m_inputOfColumn[chosen[t]]];
                card[t] = bestStairs(input, m_target - parts.rowwise().sum() + parts.col(t), unit);
                parts.col(t) = unit * card[t].points * columnOf(input, card[t].steps);
            }
            double fit = explainedBy(parts.rowwise().sum());
            for (const Stairs &stairs : card)
                fit -= m_costOfCut * std::ranges::max(stairs.steps);
            if (fit > bestFit * worthLarger) {
                best = card;
                bestFit = fit;
            }
        }
        std::erase_if(best, [](const Stairs &stairs) { return stairs.points == 0; });
        int divisor = 0;
        for (const Stairs &stairs : best)
            divisor = std::gcd(divisor, stairs.points);
        return transformed(best, [&](const Stairs &stairs) { return stairs.term(stairs.points / divisor); });
    }

private:
    static constexpr double nothing = 1e-18;

    /// So many points for each step of a level.
    struct Stairs {
        const InputLevels *input = nullptr;
        std::vector<int> steps;
        int points = 0;

        PointTerm term(int shownPoints) const
        {
            PointTerm made{.feature = input->feature,
                           .falls = input->isOrdered && steps.front() > 0,
                           .points = shownPoints};
            for (int level = 0; level < input->count; ++level) {
                if (!input->isOrdered && steps[level] > 0)
                    made.values.push_back(level);
                else if (input->isOrdered && level > 0 && steps[level] != steps[level - 1])
                    made.cuts.push_back(input->cuts[level - 1]);
            }
            return made;
        }
    };

    Stairs bestStairs(const InputLevels &input, const Eigen::VectorXd &residuals, double unit) const
    {
        // Past five cuts, or a dozen points for one term, a card is hard to use.
        constexpr int mostCuts = 5;
        constexpr int mostPoints = 12;
        constexpr int bases = 8;
        const LevelMeans levels = meansOf(input, residuals);
        std::vector<std::vector<int>> orders{input.isOrdered ? indicesBelow(input.count)
                                                             : levels.ascending()};
        if (input.isOrdered)
            orders.emplace_back(orders[0].rbegin(), orders[0].rend());
        const auto [least, greatest] = std::ranges::minmax(levels.means);
        Stairs best{&input, std::vector<int>(input.count)};
        double bestError = levels.errorOf(best.steps, 0);
        for (int points = 1; points <= mostPoints && (points - 1) * unit < greatest - least; ++points) {
            const double size = points * unit;
            const int most = input.isOrdered ? std::min(mostCuts, mostPoints / points) : 1;
            for (const std::vector<int> &order : orders) {
                for (int i = 0; i < bases; ++i) {
                    const double base = std::lerp(least - size / 2, -size / 4, i / (bases - 1.0)) + size / 4;
                    std::vector<int> steps = levels.stairs(order, base, size, most, m_costOfCut);
                    const double error = levels.errorOf(steps, size) + m_costOfCut * std::ranges::max(steps);
                    if (error < bestError - nothing && std::ranges::max(steps) > 0) {
                        best = {&input, std::move(steps), points};
                        bestError = error;
                    }
                }
            }
        }
        return best;
    }

    /// An ordered input's ranks; or, of a category, each set of the values with the highest means.
    std::vector<Eigen::VectorXd> candidatesOf(const InputLevels &input) const
    {
        constexpr int mostSets = 12;
        const LevelMeans levels = meansOf(input, m_target);
        std::vector<double> values(input.count);
        if (input.isOrdered) {
            for (int level = 1; level < input.count; ++level)
                values[level] = values[level - 1] + (levels.weights[level - 1] + levels.weights[level]) / 2;
            return {columnOf(input, values)};
        }
        std::vector<Eigen::VectorXd> columns;
        const std::vector<int> order = levels.ascending();
        for (int at = input.count - 1; at > 0; --at) {
            values[order[at]] = 1;
            if (at % (input.count / mostSets + 1) == 0)
                columns.push_back(columnOf(input, values));
        }
        return columns;
    }

    LevelMeans meansOf(const InputLevels &input, const Eigen::VectorXd &column) const
    {
        LevelMeans levels{std::vector<double>(input.count), std::vector<double>(input.count)};
        for (int i = 0; i < column.size(); ++i) {
            levels.weights[input.ofCase[i]] += m_weights[i];
            levels.means[input.ofCase[i]] += m_roots[i] * column[i];
        }
        for (int level = 0; level < input.count; ++level)
            levels.means[level] /= levels.weights[level] + nothing;
        return levels;
    }

    double explainedBy(const Eigen::VectorXd &column) const
    {
        return std::pow(column.dot(m_target), 2) / (column.squaredNorm() + nothing);
    }

    Eigen::VectorXd weighted(const Eigen::VectorXd &values) const
    {
        return (values.array() - values.dot(m_weights)) * m_roots.array();
    }

    template <typename Value>
    Eigen::VectorXd columnOf(const InputLevels &input, const std::vector<Value> &byLevel) const
    {
        Eigen::VectorXd values(m_cases.size());
        std::ranges::transform(input.ofCase, values.data(), [&](int level) { return byLevel[level]; });
        return weighted(values);
    }

    const Cases &m_training;
    const Cases &m_cases;
    Eigen::VectorXd m_weights;
    Eigen::VectorXd m_roots;
    Eigen::VectorXd m_target;
    double m_costOfCut = 0;
    std::vector<InputLevels> m_inputs;
    std::vector<int> m_inputOfColumn;
    Eigen::MatrixXd m_columns;
};

} // namespace

int PointTerm::steps(float input) const
{
    if (!values.empty())
        return std::ranges::any_of(values, [&](int value) { return input == float(value); });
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

Result<std::vector<PointTerm>> choosePointTerms(const Cases &training, const Cases &cases,
                                                std::span<const int> features, std::span<const double> target,
                                                std::span<const double> weights, int most, const Task &task)
{
    TermSearch search(training, cases, target, weights);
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
