#include "core/project/row_sketch.h"

#include "core/base/random.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <unordered_map>

namespace hunch {
namespace {

using SketchCounts = std::unordered_map<std::uint32_t, int>;

SketchCounts countsOfCells(const std::vector<std::uint32_t> &cells)
{
    SketchCounts counts;
    for (const std::uint32_t cell : cells)
        ++counts[cell];
    return counts;
}

/// The same whether the column is read as numbers or as a category.
std::uint32_t sketchOfCell(const Column &column, int row)
{
    const std::string text = column.written(row);
    const std::optional<double> number = parseNumber(text);
    return (number ? Fingerprint().add(*number) : Fingerprint().add(text)).value() >>
           (64 - 8 * sketchCellBytes);
}

/// Leaves out columns that are gone or were rewritten as a whole, in other units say.
std::vector<int> comparableColumns(const RowSketch &before, const RowSketch &now)
{
    std::vector<int> kept(before.cells.size());
    for (std::size_t c = 0; c < kept.size(); ++c) {
        SketchCounts counts = countsOfCells(before.cells[c]);
        for (const std::uint32_t cell : now.cells[c])
            kept[c] += counts[cell]-- > 0;
    }
    std::vector<int> columns;
    for (int c = 0; c < std::ssize(kept); ++c) {
        if (2 * kept[c] > std::min(before.rowCount, std::ranges::max(kept)))
            columns.push_back(c);
    }
    return columns;
}

class RowMatcher
{
public:
    RowMatcher(RowSketch before, RowSketch now)
        : m_before(std::move(before)),
          m_now(std::move(now)),
          m_columns(comparableColumns(m_before, m_now)),
          m_matches(m_now.rowCount, -1),
          m_taken(m_before.rowCount)
    {
    }

    /// Rows that are alike are paired in their order.
    void matchUnchanged()
    {
        const auto keyOf = [&](const RowSketch &sketch, int row) {
            std::uint64_t key = 0;
            for (const int c : m_columns)
                key = Random({key ^ sketch.cells[c][row]})();
            return key;
        };
        std::unordered_map<std::uint64_t, std::vector<int>> waiting;
        for (int row = m_before.rowCount - 1; row >= 0; --row)
            waiting[keyOf(m_before, row)].push_back(row);
        for (int row = 0; row < m_now.rowCount; ++row) {
            if (std::vector<int> &alike = waiting[keyOf(m_now, row)]; !alike.empty()) {
                take(row, alike.back());
                alike.pop_back();
            }
        }
    }

    /// The closest pairs first.
    void matchEdited(const std::vector<bool> &isId, const std::vector<bool> &avoided)
    {
        indexUntaken();
        std::vector<std::tuple<int, bool, int, int>> pairs;
        for (int row = 0; row < m_now.rowCount; ++row) {
            if (m_matches[row] >= 0)
                continue;
            const auto first = std::ssize(pairs);
            for (const int old : candidatesFor(row)) {
                int lead = 0;
                bool keepsId = false;
                for (const int c : m_columns) {
                    const bool agrees = m_before.cells[c][old] == m_now.cells[c][row];
                    lead += agrees ? 1 : -1;
                    keepsId = keepsId || (agrees && isId[c]);
                }
                if (lead > 0 || keepsId)
                    pairs.emplace_back(-lead - 3 * keepsId * (lead <= 0), avoided[old], row, old);
            }
            std::sort(pairs.begin() + first, pairs.end());
            pairs.resize(std::min<std::size_t>(pairs.size(), first + 8));
        }
        std::ranges::sort(pairs);
        for (const auto &[distance, isAvoided, row, old] : pairs) {
            if (m_matches[row] < 0 && !m_taken[old])
                take(row, old);
        }
    }

    const std::vector<int> &matches() const { return m_matches; }

private:
    void take(int row, int old)
    {
        m_matches[row] = old;
        m_taken[old] = true;
    }

    void indexUntaken()
    {
        m_untaken.resize(m_before.cells.size());
        for (const int c : m_columns) {
            for (int old = 0; old < m_before.rowCount; ++old) {
                if (!m_taken[old])
                    m_untaken[c][m_before.cells[c][old]].push_back(old);
            }
        }
    }

    /// Those that share the row's rarest cells, and few enough to keep the work linear.
    std::vector<int> candidatesFor(int row) const
    {
        constexpr std::size_t most = 300;
        std::vector<std::span<const int>> lists;
        for (const int c : m_columns) {
            if (const auto found = m_untaken[c].find(m_now.cells[c][row]); found != m_untaken[c].end())
                lists.emplace_back(found->second);
        }
        std::ranges::stable_sort(lists, {}, &std::span<const int>::size);
        std::vector<int> candidates;
        for (const std::span<const int> list : lists)
            std::ranges::copy(list.first(std::min(list.size(), most - candidates.size())),
                              std::back_inserter(candidates));
        std::ranges::sort(candidates);
        candidates.erase(std::unique(candidates.begin(), candidates.end()), candidates.end());
        return candidates;
    }

    RowSketch m_before;
    RowSketch m_now;
    std::vector<int> m_columns;
    std::vector<int> m_matches;
    std::vector<bool> m_taken;
    std::vector<std::unordered_map<std::uint32_t, std::vector<int>>> m_untaken;
};

} // namespace

std::vector<std::uint32_t> sketchOfColumn(const Column &column)
{
    std::vector<std::uint32_t> cells(column.rowCount());
    for (int row = 0; row < column.rowCount(); ++row)
        cells[row] = sketchOfCell(column, row);
    return cells;
}

double entropyOf(const std::vector<std::uint32_t> &cells)
{
    // Summed by count, so that the order of the rows cannot change the last digit.
    std::vector<int> counts;
    for (const auto &[cell, count] : countsOfCells(cells))
        counts.push_back(count);
    std::ranges::sort(counts);
    double bits = 0;
    for (const int count : counts)
        bits -= count * std::log2(count / double(cells.size())) / double(cells.size());
    return bits;
}

std::vector<int> tellingColumns(const Dataset &dataset)
{
    constexpr int sampledRows = 200;
    std::vector<std::pair<double, int>> ranked;
    for (int c = 0; c < std::ssize(dataset.columns); ++c) {
        std::vector<std::uint32_t> cells;
        for (int row = 0; row < dataset.rowCount; row += 1 + dataset.rowCount / sampledRows)
            cells.push_back(sketchOfCell(dataset.columns[c], row));
        ranked.emplace_back(dataset.columns[c].kind == ColumnKind::Id ? -8 : -entropyOf(cells), c);
    }
    std::ranges::sort(ranked);
    std::vector<int> columns;
    double bits = 0;
    for (const auto &[lessBits, c] : ranked) {
        if (columns.size() == 40 || (columns.size() >= 8 && bits >= 48))
            break;
        columns.push_back(c);
        bits -= lessBits;
    }
    std::ranges::sort(columns);
    return columns;
}

std::vector<int> matchRows(RowSketch before, RowSketch now, const std::vector<bool> &isId,
                           const std::vector<bool> &avoided)
{
    RowMatcher matcher(std::move(before), std::move(now));
    matcher.matchUnchanged();
    matcher.matchEdited(isId, avoided);
    return matcher.matches();
}

} // namespace hunch
