#include "core/numerics/assignment.h"

#include "core/numerics/matrix.h"

#include <limits>

namespace hunch {

namespace {

/// The Hungarian method by shortest augmenting paths, in cubic time. A spare last column is where each path
/// starts.
class AssignmentSolver
{
public:
    explicit AssignmentSolver(const Matrix &scores)
        : m_scores(scores),
          m_size(int(scores.rows())),
          m_rowPrice(m_size),
          m_columnPrice(m_size + 1),
          m_rowOf(m_size + 1, -1),
          m_cameFrom(m_size + 1)
    {
    }

    std::vector<int> solve()
    {
        for (int row = 0; row < m_size; ++row)
            place(row);
        std::vector<int> columnOf(m_size);
        for (int column = 0; column < m_size; ++column)
            columnOf[m_rowOf[column]] = column;
        return columnOf;
    }

private:
    void place(int row)
    {
        m_slack.assign(m_size + 1, std::numeric_limits<double>::infinity());
        m_reached.assign(m_size + 1, false);
        int column = m_size;
        m_rowOf[column] = row;
        while (m_rowOf[column] >= 0)
            column = reachNext(column);
        for (; column != m_size; column = m_cameFrom[column])
            m_rowOf[column] = m_rowOf[m_cameFrom[column]];
    }

    int reachNext(int from)
    {
        m_reached[from] = true;
        const int row = m_rowOf[from];
        int nearest = -1;
        for (int column = 0; column < m_size; ++column) {
            if (m_reached[column])
                continue;
            const double cost = -m_scores(row, column) - m_rowPrice[row] - m_columnPrice[column];
            // Written so that a NaN also leaves a path to follow back.
            if (!(cost >= m_slack[column])) {
                m_slack[column] = cost;
                m_cameFrom[column] = from;
            }
            if (nearest < 0 || m_slack[column] < m_slack[nearest])
                nearest = column;
        }
        const double change = m_slack[nearest];
        for (int column = 0; column <= m_size; ++column) {
            if (m_reached[column]) {
                m_rowPrice[m_rowOf[column]] += change;
                m_columnPrice[column] -= change;
            } else {
                m_slack[column] -= change;
            }
        }
        return nearest;
    }

    const Matrix &m_scores;
    int m_size;
    std::vector<double> m_rowPrice;
    std::vector<double> m_columnPrice;
    std::vector<double> m_slack;
    std::vector<int> m_rowOf;
    std::vector<int> m_cameFrom;
    std::vector<bool> m_reached;
};

} // namespace

std::vector<int> bestAssignment(const Matrix &scores)
{
    return AssignmentSolver(scores).solve();
}

} // namespace hunch
