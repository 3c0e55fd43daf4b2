#include "core/learning/blank_averaging.h"

#include "core/cases/imputations.h"
#include "core/cases/outcomes/number/number_outcome.h"
#include "core/cases/outcomes/outcome_kind.h"

#include <array>

namespace hunch {
namespace {

using Predict = std::function<Predictions(const Cases &)>;

constexpr int mostDrawnCells = 1 << 20;
constexpr std::array predictionParts{&Predictions::values, &Predictions::low, &Predictions::high};

class DrawnMeans
{
public:
    explicit DrawnMeans(const Cases &cases)
        : m_sums(cases.size(), cases.schema().kind->width(cases.schema())),
          m_squares(m_sums.values),
          m_weights(cases.size()),
          m_boundsOwnValue(cases.schema().kind.as<NumberOutcome>() != nullptr)
    {
    }

    /// Counts answer `i` of `drawn` towards the mean of `row`.
    void add(int row, const Predictions &drawn, int i, double weight = 1)
    {
        const int classes = m_sums.width;
        if (!drawn.low.empty() && m_sums.low.empty())
            m_sums.low = m_sums.high = std::vector<double>(m_squares.size());
        m_weights[row] += weight;
        for (int k = 0; k < classes; ++k) {
            m_squares[row * classes + k] += weight * drawn.row(i)[k] * drawn.row(i)[k];
            for (const auto part : std::span(predictionParts).first(drawn.low.empty() ? 1 : 3))
                (m_sums.*part)[row * classes + k] += weight * (drawn.*part)[i * classes + k];
        }
    }

    /// `drawn` has as many answers for each of the rows, one row after the other.
    void add(std::span<const int> rows, const Predictions &drawn)
    {
        for (int i = 0; i < drawn.size(); ++i)
            add(rows[i / (drawn.size() / rows.size())], drawn, i);
    }

    double weight(int row) const { return m_weights[row]; }

    /// Of the class whose probability varies most.
    double variance(int row) const
    {
        double most = 0;
        for (int k = 0; k < m_sums.width; ++k) {
            const double mean = m_sums.row(row)[k] / m_weights[row];
            most = std::max(most, m_squares[row * m_sums.width + k] / m_weights[row] - mean * mean);
        }
        return most;
    }

    Predictions means() const
    {
        Predictions means = m_sums;
        for (const auto part : predictionParts) {
            for (std::size_t place = 0; place < (means.*part).size(); ++place)
                (means.*part)[place] /= m_weights[place / means.width];
        }
        // What the blanks leave open adds to the variance of a case's own value.
        for (int row = 0; m_boundsOwnValue && row < std::ssize(means.low); ++row) {
            const double reach = (means.high[row] - means.low[row]) / 2;
            const double more = std::hypot(reach, 1.96 * std::sqrt(variance(row))) - reach;
            means.low[row] -= more;
            means.high[row] += more;
        }
        return means;
    }

private:
    Predictions m_sums;
    std::vector<double> m_squares;
    std::vector<double> m_weights;
    bool m_boundsOwnValue;
};

void addRandomDraws(DrawnMeans &answers, const Imputer &blanks, const Cases &cases, std::vector<int> open,
                    std::span<const int> blankCounts, const Predict &predict)
{
    constexpr std::array drawsInRounds{4, 4, 8, 16, 32, 64, 128};
    // A few draws may agree by chance, the more easily the more blanks a case has.
    constexpr int fewestDrawsForBlank = 4;
    constexpr int mostBlanksCounted = 8;
    constexpr double wantedStandardError = 0.01;
    for (std::size_t round = 0; round < drawsInRounds.size(); ++round) {
        const int draws = drawsInRounds[round];
        const std::size_t atOnce = std::max(1, mostDrawnCells / draws / cases.featureCount());
        for (std::size_t first = 0; first < open.size(); first += atOnce) {
            const auto rows = std::span(open).subspan(first, std::min(atOnce, open.size() - first));
            answers.add(rows, predict(blanks.drawCopies(cases, rows, draws, Seed().child("blanks", round))));
        }
        std::erase_if(open, [&](int row) {
            return answers.weight(row) >=
                       fewestDrawsForBlank * std::min(blankCounts[row], mostBlanksCounted) &&
                   answers.variance(row) / answers.weight(row) <= wantedStandardError * wantedStandardError;
        });
    }
}

/// An answer for each way of filling each case, in order.
Predictions predictFillings(const Cases &cases, std::span<const std::vector<BlankBelief>> beliefs,
                            std::span<const Fillings> fillings, const Predict &predict)
{
    std::vector<int> rows;
    for (int i = 0; i < cases.size(); ++i)
        rows.insert(rows.end(), fillings[i].weights.size(), i);
    if (rows.empty())
        return {};
    const Cases copies = cases.subset(rows);
    std::vector<Cases::Values> columns(cases.featureCount());
    std::size_t firstCopy = 0;
    for (int i = 0; i < cases.size(); ++i) {
        for (std::size_t place = 0; place < fillings[i].values.size(); ++place) {
            const int f = beliefs[i][place % beliefs[i].size()].feature;
            if (columns[f].empty())
                columns[f].assign(copies.column(f).begin(), copies.column(f).end());
            columns[f][firstCopy + place / beliefs[i].size()] = fillings[i].values[place];
        }
        firstCopy += fillings[i].weights.size();
    }
    std::vector<std::pair<int, Cases::Values>> filled;
    for (int f = 0; f < cases.featureCount(); ++f) {
        if (!columns[f].empty())
            filled.emplace_back(f, std::move(columns[f]));
    }
    return predict(copies.withBlanksFilled(std::move(filled)));
}

void addStratifiedDraws(DrawnMeans &answers, const Imputer &blanks, const Cases &all,
                        std::span<const int> rows, const Predict &predict)
{
    // Where the answers vary less than this, the model is nearly a parabola over a blank's likely values.
    constexpr double smoothDeviation = 0.15;
    const Cases cases = all.subset(rows);
    const std::vector<std::vector<BlankBelief>> beliefs = blanks.beliefs(cases);
    const auto addWays = [](DrawnMeans &means, int row, const Fillings &ways, const Predictions &drawn,
                            int first) {
        for (const double weight : ways.weights)
            means.add(row, drawn, first++, weight);
    };
    std::vector<Fillings> few(cases.size());
    std::ranges::transform(beliefs, few.begin(), sigmaFillings);
    const Predictions ofFew = predictFillings(cases, beliefs, few, predict);
    DrawnMeans tried(cases);
    std::vector<Fillings> more(cases.size());
    for (int i = 0, first = 0; i < cases.size(); first += int(few[i++].weights.size())) {
        addWays(tried, i, few[i], ofFew, first);
        const bool isExact = std::ranges::none_of(beliefs[i], &BlankBelief::scores);
        if (!few[i].weights.empty() && (isExact || tried.variance(i) <= smoothDeviation * smoothDeviation))
            addWays(answers, rows[i], few[i], ofFew, first);
        else
            more[i] = stratifiedFillings(beliefs[i]);
    }
    const Predictions ofMore = predictFillings(cases, beliefs, more, predict);
    for (int i = 0, first = 0; i < cases.size(); first += int(more[i++].weights.size()))
        addWays(answers, rows[i], more[i], ofMore, first);
}

} // namespace

Predictions averagedOverBlanks(const Imputer &blanks, BlankAveraging averaging, const Cases &cases,
                               const Predict &predict)
{
    std::vector<int> blankCounts(cases.size());
    for (int f = 0; f < cases.featureCount(); ++f) {
        const std::span<const float> column = cases.column(f);
        for (std::size_t i = 0; i < column.size(); ++i)
            blankCounts[i] += isBlank(column[i]);
    }
    std::vector<int> complete;
    std::vector<int> open;
    for (int i = 0; i < cases.size(); ++i)
        (blankCounts[i] > 0 ? open : complete).push_back(i);
    if (open.empty())
        return predict(cases);

    DrawnMeans answers(cases);
    answers.add(complete, predict(cases.subset(complete)));
    if (averaging == BlankAveraging::Random) {
        addRandomDraws(answers, blanks, cases, std::move(open), blankCounts, predict);
        return answers.means();
    }
    const std::size_t atOnce = std::max(1, mostDrawnCells / 16 / cases.featureCount());
    for (std::size_t first = 0; first < open.size(); first += atOnce)
        addStratifiedDraws(answers, blanks, cases,
                           std::span(open).subspan(first, std::min(atOnce, open.size() - first)), predict);
    return answers.means();
}

} // namespace hunch
