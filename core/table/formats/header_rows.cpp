#include "core/table/formats/header_rows.h"

#include "core/table/written_values.h"

#include <unordered_map>

namespace hunch {
namespace {

using HeaderRows = std::span<const HeldRow>;

constexpr int mostHeaderRows = 5;

std::size_t widthOf(HeaderRows rows)
{
    return std::ranges::max(rows, {}, [](const HeldRow &row) { return row.cells.size(); }).cells.size();
}

bool mergesAcross(const HeldRow &row)
{
    return std::ranges::any_of(row.merged, [](const CellRange &range) { return range.right > range.left; });
}

bool mergesInto(const HeldRow &upper, const HeldRow &lower)
{
    return std::ranges::any_of(upper.merged,
                               [&](const CellRange &range) { return range.bottom >= lower.line; });
}

template <typename Texts>
std::unordered_map<std::string_view, int> usesOf(const Texts &texts)
{
    std::unordered_map<std::string_view, int> uses;
    for (const std::string_view text : texts)
        uses[text] += !text.empty();
    return uses;
}

/// Whether a column is named by the upper row alone.
bool namesSomeAlone(const HeldRow &upper, const HeldRow &lower)
{
    for (std::size_t i = 0; i < upper.cells.size(); ++i) {
        if (!upper.cells[i].empty() && leadingCell(lower, i).empty())
            return true;
    }
    return false;
}

/// The label above each column. Merged cells say how far a label reaches; without them, as in a CSV file, it
/// reaches over the blanks to its right, but not to a last column that has a name of its own.
std::vector<std::string_view> spreadLabels(const HeldRow &row, const HeldRow &lower, std::size_t width)
{
    std::vector<std::string_view> labels(width);
    for (std::size_t i = 0; i < width; ++i)
        labels[i] = leadingCell(row, i);
    for (const CellRange &range : row.merged) {
        for (std::int64_t i = range.left + 1;
             i <= std::min(range.right, std::int64_t(width) - 1) && labels[i].empty(); ++i)
            labels[i] = labels[range.left];
    }
    if (mergesAcross(row))
        return labels;
    std::size_t lastLabel = width > 0 ? width - 1 : 0;
    while (lastLabel > 0 && labels[lastLabel].empty())
        --lastLabel;
    const bool spreadsToEnd = namesSomeAlone(row, lower);
    auto uses = usesOf(lower.cells);
    for (std::size_t i = 1; i < std::min(width, lower.cells.size()); ++i) {
        const std::string &name = lower.cells[i];
        if (labels[i].empty() && !name.empty() && !lower.cells[i - 1].empty() &&
            (i < lastLabel || spreadsToEnd || uses[name] > 1 || looksLikeValue(name)))
            labels[i] = labels[i - 1];
    }
    return labels;
}

/// Whether the lower row is filled just below the labels that reach over several columns, as the days are in
/// "id, weight, , , dx" above ", 0, 7, 14, ".
bool subdivides(const HeldRow &upper, const HeldRow &lower)
{
    const std::size_t width = std::max(upper.cells.size(), lower.cells.size());
    int alone = 0;
    int spanned = 0;
    for (std::size_t i = 0; i < width; ++i) {
        const bool hasName = !leadingCell(lower, i).empty();
        const bool hasLabel = !leadingCell(upper, i).empty();
        const bool reachesOn = leadingCell(upper, i + 1).empty() && !leadingCell(lower, i + 1).empty();
        if (hasLabel && hasName && !reachesOn)
            return false;
        alone += hasLabel && !hasName;
        spanned += hasLabel && hasName;
    }
    return alone > 0 && spanned > 0;
}

/// Whether a row that was taken for a title labels groups of the columns below it.
bool labelsGroups(const HeldRow &upper, const HeldRow &lower)
{
    if (upper.line + 1 != lower.line || upper.cells[0].starts_with('#'))
        return false;
    if (mergesInto(upper, lower))
        return true;
    constexpr std::size_t longestLabel = 80;
    const auto isNote = [](const std::string &cell) {
        return cell.size() > longestLabel || cell.ends_with(':');
    };
    const auto isFilled = [](const std::string &cell) { return !cell.empty(); };
    const auto firstFilled = [&](const HeldRow &row) {
        return std::ranges::find_if(row.cells, isFilled) - row.cells.begin();
    };
    const bool isTitle =
        std::ranges::count_if(upper.cells, isFilled) == 1 && firstFilled(upper) <= firstFilled(lower);
    if (isTitle || std::ranges::any_of(upper.cells, isNote))
        return false;
    // Notes start at the left edge, where a label of a group would be merged across.
    const bool startsAsNote =
        firstFilled(upper) <= firstFilled(lower) &&
        std::ranges::find(upper.merged, firstFilled(upper), &CellRange::left) == upper.merged.end();
    return (mergesAcross(upper) && !startsAsNote) || subdivides(upper, lower) ||
           std::ranges::any_of(usesOf(lower.cells), [](const auto &use) { return use.second > 1; });
}

/// Whether the header leaves columns without a name of their own that the next row tells apart.
bool needsMoreNames(HeaderRows header, const HeldRow &next)
{
    std::vector<std::string> names = joinedNames(header);
    names.resize(std::max(names.size(), next.cells.size()));
    auto uses = usesOf(names);
    bool isPastCorner = false;
    for (std::size_t i = 0; i < next.cells.size(); ++i) {
        const bool isUnnamed =
            names[i].empty() || (mergesAcross(header.back()) && leadingCell(header.back(), i).empty());
        if (!next.cells[i].empty() && ((isUnnamed && isPastCorner) || uses[names[i]] > 1))
            return true;
        isPastCorner = isPastCorner || !names[i].empty();
    }
    return false;
}

/// Qualtrics writes a row of these below its questions.
bool holdsImportIds(const HeldRow &row)
{
    return row.cells[0].starts_with("{\"ImportId\"");
}

/// Above how many columns of numbers a row has words, when a few more such rows may follow it.
int headedNumbers(HeaderRows rows)
{
    constexpr std::size_t rowsTried = 60;
    if (std::ranges::any_of(rows[0].cells, looksLikeValue))
        return 0;
    std::vector<HeldRow> tried{rows[0]};
    std::size_t body = 1;
    while (body < std::min<std::size_t>(mostHeaderRows, rows.size()) &&
           std::ranges::none_of(rows[body].cells, looksLikeValue))
        ++body;
    const HeaderRows below = rows.subspan(body, std::min(rowsTried, rows.size() - body));
    tried.insert(tried.end(), below.begin(), below.end());
    return countHeadedNumbers(tried);
}

} // namespace

void findHeaderRows(std::span<const HeldRow> rows, TableLayout &layout)
{
    int &top = layout.firstRow;
    int end = top + 1;
    while (top > 0 && end - top < mostHeaderRows && labelsGroups(rows[top - 1], rows[top]))
        --top;
    for (; end + 1 < std::ssize(rows) && end - top < mostHeaderRows; ++end) {
        const HeldRow &last = rows[end - 1];
        const HeldRow &next = rows[end];
        const int headed = headedNumbers(rows.subspan(end));
        const bool needsMore =
            layout.explainingRows == 0 && needsMoreNames(rows.subspan(top, end - top), next);
        const bool isMergedHeader = mergesInto(last, next) || (needsMore && mergesAcross(last) && headed > 0);
        if (layout.explainingRows == 0 &&
            (isMergedHeader || subdivides(last, next) || (needsMore && headed >= 2)))
            continue;
        if (headed < 2 && !holdsImportIds(next) && !holdsImportIds(rows[end + 1]))
            break;
        ++layout.explainingRows;
    }
    layout.headerRows = end - top - layout.explainingRows;
}

std::vector<std::string> joinedNames(std::span<const HeldRow> header)
{
    std::vector<std::string> names(widthOf(header));
    std::vector<std::string_view> previous(names.size());
    for (std::size_t row = 0; row < header.size(); ++row) {
        const bool isLast = row + 1 == header.size();
        const std::vector<std::string_view> labels =
            isLast ? std::vector<std::string_view>()
                   : spreadLabels(header[row], header[row + 1], names.size());
        for (std::size_t i = 0; i < names.size(); ++i) {
            const std::string_view part = isLast ? leadingCell(header[row], i) : labels[i];
            if (!part.empty() && part != std::exchange(previous[i], part))
                names[i].append(names[i].empty() ? "" : " ").append(part);
        }
    }
    return names;
}

} // namespace hunch
