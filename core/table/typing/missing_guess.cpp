#include "core/table/typing/missing_guess.h"

#include "core/base/text.h"
#include "core/table/written_values.h"

#include <cmath>
#include <limits>
#include <map>

namespace hunch {
namespace {

bool isAllNines(double size)
{
    for (const double nines : {9.0, 99.0, 999.0, 9999.0, 99'999.0, 999'999.0, 9'999'999.0, 99'999'999.0,
                               999'999'999.0, 99.9, 99.99, 999.9, 999.99, 9999.9, 9999.99}) {
        if (size == nines)
            return true;
    }
    return false;
}

/// All nines, or what surveys put beside them for "refused" and "not asked": 997, 998, 888, 777.
bool isUsualCode(double number)
{
    const double size = std::abs(number);
    if (size != std::floor(size))
        return size > 99 && isAllNines(size);
    return number == -1 || isAllNines(size) ||
           ((size > 9 || number < 0) && (isAllNines(size + 1) || isAllNines(size + 2) ||
                                         isAllNines(size / 8 * 9) || isAllNines(size / 7 * 9)));
}

/// The numbers of a column that are no codes.
struct Bulk {
    double least = std::numeric_limits<double>::infinity();
    double most = -std::numeric_limits<double>::infinity();
    long count = 0;
    bool isWhole = true;

    void add(double number, long times = 1)
    {
        least = std::min(least, number);
        most = std::max(most, number);
        count += times;
        isWhole = isWhole && number == std::floor(number);
    }
};

/// Whether `nearest` and the usual codes beyond it, in `cells` cells, are codes. A skewed measurement has
/// lone high values, so one cell must lie farther out than several.
bool areFarCodes(double nearest, long cells, bool hasNines, const Bulk &bulk)
{
    const double range = bulk.most - bulk.least;
    if (bulk.count < 5 || range <= 0)
        return false;
    if (nearest == -1)
        return cells > 1 && range > 2 && bulk.least > (bulk.isWhole ? 1 : 0);
    if (nearest < 0) {
        const bool isOnlyNegative = bulk.least >= 0 && (cells > 1 || nearest <= -99);
        return hasNines ? isOnlyNegative || bulk.least - nearest > range
                        : isOnlyNegative && nearest < -9 && cells > 1;
    }
    if (nearest == 9)
        return bulk.isWhole && range == 1 && bulk.least >= 0 && bulk.most <= 2 && bulk.count >= 20 &&
               cells > 1;
    if (nearest < 1.25 * bulk.most)
        return false;
    if (cells > 1)
        return nearest - bulk.most > (hasNines ? 1 : 3) * range && (hasNines || nearest > 99 || cells > 2);
    return hasNines && nearest - bulk.most > 3 * range && (nearest > 100 || bulk.least > 0);
}

/// `candidates` are those on one side, with their counts, from the bulk outwards.
void findCodes(std::span<const std::pair<double, long>> candidates, Bulk &bulk, std::vector<double> &codes)
{
    for (; !candidates.empty(); candidates = candidates.subspan(1)) {
        long cells = 0;
        bool hasNines = false;
        for (const auto &[number, count] : candidates) {
            cells += count;
            hasNines = hasNines || isAllNines(std::abs(number));
        }
        const auto [nearest, count] = candidates[0];
        // Codes of another length are no evidence for this one.
        const bool standsAlone = candidates.size() > 1 && candidates[1].first / nearest > 5;
        const bool isOutside = nearest < bulk.least || nearest > bulk.most;
        if (isOutside && (standsAlone ? areFarCodes(nearest, count, isAllNines(std::abs(nearest)), bulk)
                                      : areFarCodes(nearest, cells, hasNines, bulk)))
            break;
        bulk.add(nearest, count);
    }
    for (const auto &[number, count] : candidates)
        codes.push_back(number);
}

/// "Not done" is an answer beside "done", as "unknown" is beside "known".
bool hasOpposite(std::string_view placeholder, const std::vector<std::string> &values)
{
    const std::vector<std::string> words = wordsOfName(placeholder);
    if (words.empty() || !isAsciiLetter(placeholder[0]))
        return false;
    const std::string &last = words.back();
    const std::string opposite = last == "missing"                             ? "present"
                                 : words.size() == 1 && last.starts_with("un") ? last.substr(2)
                                 : words[0] == "not"                           ? last
                                                                               : "";
    return !opposite.empty() && values.size() <= 10 && findName(values, opposite);
}

void sortSpellings(Column &column)
{
    std::ranges::sort(column.spellings, {}, &Column::Spelling::row);
}

} // namespace

void dropFarCodes(const ColumnJob &job, TypedColumn &typed)
{
    Column &column = typed.column;
    double least = 0;
    double most = 0;
    for (const double number : column.numbers) {
        least = number < least ? number : least;
        most = number > most ? number : most;
    }
    if (!isUsualCode(least) && !isUsualCode(most))
        return;
    // ">999" and "999 g" were measured.
    std::vector<bool> isSpelled(column.numbers.size());
    for (const Column::Spelling &spelling : column.spellings)
        isSpelled[spelling.row] = true;
    const MissingCodes kept(job.keptValues);
    Bulk bulk;
    std::map<double, long> counts;
    for (int row = 0; row < column.rowCount(); ++row) {
        const double number = column.numbers[row];
        if (std::isnan(number) || kept.has(number))
            continue;
        if (!isSpelled[row] && isUsualCode(number))
            ++counts[number];
        else
            bulk.add(number);
    }
    using Candidates = std::vector<std::pair<double, long>>;
    std::vector<double> codes;
    findCodes(Candidates(counts.upper_bound(0), counts.end()), bulk, codes);
    findCodes(Candidates(std::make_reverse_iterator(counts.upper_bound(0)), counts.rend()), bulk, codes);
    if (codes.empty())
        return;
    const std::size_t first = column.missingCodes.size();
    for (const double code : codes)
        column.missingCodes.push_back(fmt::format("{}", code));
    CellsByRow cells;
    for (int row = 0; row < column.rowCount(); ++row) {
        const auto code = std::ranges::find(codes, column.numbers[row]);
        if (code == codes.end() || isSpelled[row])
            continue;
        cells.emplace_back(row, column.missingCodes[first + (code - codes.begin())]);
        column.spellings.push_back({row, std::string(cells.back().second)});
        column.numbers[row] = std::numeric_limits<double>::quiet_NaN();
    }
    sortSpellings(column);
    noteTakenAsMissing(job, cells, ", being far from all other values", typed);
}

void dropPlaceholders(const ColumnJob &job, TypedColumn &typed)
{
    Column &column = typed.column;
    const MissingCodes kept(job.keptValues);
    const auto isDropped = [&](const std::string &value) {
        return isPlaceholder(value) && !kept.has(value) && !findName(job.raw.declaredValues, value) &&
               !hasOpposite(value, column.values);
    };
    std::vector<int> newCodes;
    newCodes.reserve(column.values.size());
    int remaining = 0;
    for (const std::string &value : column.values)
        newCodes.push_back(isDropped(value) ? -1 : remaining++);
    if (remaining == std::ssize(column.values))
        return;
    std::vector<std::string> values = std::exchange(column.values, {});
    CellsByRow cells;
    for (int row = 0; row < column.rowCount(); ++row) {
        const int code = column.codes[row];
        column.codes[row] = code < 0 ? code : newCodes[code];
        if (code >= 0 && newCodes[code] < 0) {
            cells.emplace_back(row, values[code]);
            column.spellings.push_back({row, values[code]});
        }
    }
    sortSpellings(column);
    noteTakenAsMissing(job, cells, "", typed);
    for (std::size_t code = 0; code < values.size(); ++code) {
        if (newCodes[code] >= 0)
            column.values.push_back(std::move(values[code]));
    }
}

void noteTakenAsMissing(const ColumnJob &job, const CellsByRow &cells, std::string_view reason,
                        TypedColumn &typed)
{
    std::map<std::string_view, std::vector<int>> rowsOf;
    for (const auto &[row, cell] : cells)
        rowsOf[cell].push_back(row);
    std::vector<std::string> values;
    std::vector<std::string> listed;
    for (const auto &[cell, rows] : rowsOf) {
        values.emplace_back(cell);
        listed.push_back(
            fmt::format("{} ({})", quotedCell(cell),
                        rows.size() == 1 ? job.dataset.placeOf(rows[0]) : counted(std::ssize(rows), "cell")));
    }
    const std::string &name = typed.column.name;
    const bool isOne = values.size() == 1;
    typed.note(fmt::format("In {}, {} {} as missing{} (--keep {} keeps {}).", quotedCell(name),
                           listInWords(listed), isOne ? "counts" : "count", reason,
                           quotedCell(name + "=" + values[0]), isOne ? "it" : "one"),
               isOne ? "Keep " + values[0] : "Keep them", [name, values](ReadOptions &options) {
                   std::vector<std::string> &kept = options.keptValues[name];
                   kept.insert(kept.end(), values.begin(), values.end());
               });
}

} // namespace hunch
