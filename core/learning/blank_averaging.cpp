#include "core/learning/blank_averaging.h"

namespace hunch {
namespace {

constexpr std::array drawsInRounds{4, 4, 8, 16, 32, 64, 128};
/// A few draws may agree by chance, the more easily the more blanks a case has.
constexpr int fewestDrawsForBlank = 4;
constexpr int mostBlanksCounted = 8;
/// A case is drawn until its mean has no more than this standard error.
constexpr double wantedStandardError = 0.01;
constexpr int mostDrawnCells = 1 << 20;
constexpr std::array predictionParts{&Predictions::probabilities, &Predictions::low, &Predictions::high};

class DrawnMeans
{
public:
    explicit DrawnMeans(const Cases &cases)
        : m_sums(cases.size(), cases.classCount()), m_squares(m_sums.probabilities), m_draws(cases.size())
    {
    }

    /// `drawn` has as many answers for each of the rows, one row after the other.
    void add(std::span<const int> rows, const Predictions &drawn)
    {
        const int classes = m_sums.classCount;
        if (!drawn.low.empty() && m_sums.low.empty())
            m_sums.low = m_sums.high = std::vector<double>(m_squares.size());
        for (int i = 0; i < drawn.size(); ++i) {
            const int row = rows[i / (drawn.size() / rows.size())];
            ++m_draws[row];
            for (int k = 0; k < classes; ++k) {
                m_squares[row * classes + k] += drawn.row(i)[k] * drawn.row(i)[k];
                for (const auto part : std::span(predictionParts).first(drawn.low.empty() ? 1 : 3))
                    (m_sums.*part)[row * classes + k] += (drawn.*part)[i * classes + k];
            }
        }
    }

    bool isSettled(int row, int blanks) const
    {
        if (m_draws[row] < fewestDrawsForBlank * std::min(blanks, mostBlanksCounted))
            return false;
        for (int k = 0; k < m_sums.classCount; ++k) {
            const double mean = m_sums.row(row)[k] / m_draws[row];
            const double variance = m_squares[row * m_sums.classCount + k] / m_draws[row] - mean * mean;
            if (variance / m_draws[row] > wantedStandardError * wantedStandardError)
                return false;
        }
        return true;
    }

    Predictions means() const
    {
        Predictions means = m_sums;
        for (const auto part : predictionParts) {
            for (std::size_t place = 0; place < (means.*part).size(); ++place)
                (means.*part)[place] /= m_draws[place / means.classCount];
        }
        return means;
    }

private:
    Predictions m_sums;
    std::vector<double> m_squares;
    std::vector<int> m_draws;
};

} // namespace

Predictions averagedOverBlanks(const BlankFiller &blanks, const Cases &cases,
                               const std::function<Predictions(const Cases &)> &predict)
{
    std::vector<int> blankCounts(cases.size());
    for (int f = 0; f < cases.featureCount(); ++f) {
        const std::span<const float> column = cases.column(f);
        for (int i = 0; i < cases.size(); ++i)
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
    for (std::size_t round = 0; round < drawsInRounds.size(); ++round) {
        const int draws = drawsInRounds[round];
        const std::size_t atOnce = std::max(1, mostDrawnCells / draws / cases.featureCount());
        for (std::size_t first = 0; first < open.size(); first += atOnce) {
            const auto rows = std::span(open).subspan(first, std::min(atOnce, open.size() - first));
            answers.add(rows, predict(blanks.drawCopies(cases, rows, draws, Seed().child("blanks", round))));
        }
        std::erase_if(open, [&](int row) { return answers.isSettled(row, blankCounts[row]); });
    }
    return answers.means();
}

} // namespace hunch
