#include "core/cases/screening/identifiers.h"

#include "core/base/lists.h"
#include "core/table/typing/kind_guess.h"
#include "core/table/written_values.h"

#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

namespace hunch {
namespace {

constexpr int largestHandful = 25;

/// A column's values, and how they fall on the rows.
struct Spread {
    std::vector<int> levels;
    std::vector<int> counts;
    int present = 0;

    explicit Spread(std::vector<int> ofRows) : levels(std::move(ofRows))
    {
        counts = countsOfCodes(levels, levels.empty() ? 0 : std::ranges::max(levels) + 1);
        present = int(std::ssize(levels) - std::ranges::count(levels, -1));
    }

    int distinct() const { return int(counts.size()); }
    double meanCount() const { return double(present) / distinct(); }
    bool isMostlyInGroupsOf(int most) const
    {
        int within = 0;
        for (const int count : counts)
            within += count <= most ? count : 0;
        return within >= 0.9 * present;
    }
};

/// Whole numbers that are not plainly a quantity, or short words. Most columns fail within a few rows.
bool couldIdentify(const Column &column)
{
    if (column.kind == ColumnKind::Text)
        return 2 * std::ranges::count_if(
                       column.values,
                       [](const std::string &value) { return std::ranges::count(value, ' ') >= 4; }) <
               std::ssize(column.values);
    if (column.kind != ColumnKind::Number)
        return column.kind == ColumnKind::Category || column.kind == ColumnKind::Id;
    const auto namesQuantity = [](const std::string &word) {
        return isAmong(word, {"age", "dose", "time", "hour", "hours", "day", "days", "week", "weeks", "month",
                              "months", "year", "years", "visit", "score", "weight", "height", "count"});
    };
    if (!column.unit.empty() || std::ranges::any_of(wordsOfName(column.name), namesQuantity))
        return false;
    std::unordered_map<double, int> counts;
    return std::ranges::all_of(column.numbers, [&](double number) {
        return std::isnan(number) ||
               (number >= 0 && number == std::floor(number) && ++counts[number] <= 4 * largestHandful);
    });
}

/// The log of the chance that measurements, which collide as Poisson's law has it, repeat so evenly.
double logChanceOfEvenCounts(const Spread &spread)
{
    const double mean = spread.meanCount();
    if (mean < 1.5)
        return 0;
    // Values that no case has are not seen, so the law is cut off at zero.
    double rate = mean;
    for (int step = 0; step < 30; ++step)
        rate = mean * (1 - std::exp(-rate));
    double squares = 0;
    for (const int count : spread.counts)
        squares += (count - mean) * (count - mean);
    const double ratio = std::clamp(squares / spread.distinct() / (mean * (1 + rate - mean)), 0.02, 1.0);
    return (spread.distinct() - 1) * (std::log(ratio) + 1 - ratio) / 2;
}

/// The log of the chance that rows of one value agree so well in `trait`, as one person's rows do in sex.
/// A trait that is computed from the value does not count: it has as many values, or changes in steps.
double logChanceOfSharedTrait(const Spread &spread, const Spread &trait, bool isNumber)
{
    if (trait.distinct() < 2 || trait.distinct() > 0.9 * spread.distinct())
        return 0;
    std::vector<int> last(spread.distinct(), -1);
    double pairs = 0;
    double agreeing = 0;
    for (std::size_t i = 0; i < spread.levels.size(); ++i) {
        if (spread.levels[i] >= 0 && trait.levels[i] >= 0) {
            const int before = std::exchange(last[spread.levels[i]], trait.levels[i]);
            pairs += before >= 0;
            agreeing += before == trait.levels[i];
        }
    }
    double chance = 0;
    for (const int count : trait.counts)
        chance += std::pow(double(count) / trait.present, 2);
    std::erase(last, -1);
    const double steps = double(last.size()) - 1;
    const double changes = double(std::unique(last.begin(), last.end()) - last.begin()) - 1;
    if (agreeing <= pairs * (chance + 0.9 * (1 - chance)) ||
        (isNumber && changes < 0.6 * (1 - chance) * steps))
        return 0;
    const double others = pairs - agreeing;
    return agreeing * std::log(chance * pairs / agreeing) +
           (others > 0 ? others * std::log((1 - chance) * pairs / others) : 0);
}

/// Nearly every number from 1, 101 or 1001 on, or words that all hold a digit, as M01 does.
bool looksNumbered(const Column &column, const Spread &spread)
{
    if (column.kind != ColumnKind::Number)
        return std::ranges::all_of(
            column.values, [](const std::string &value) { return std::ranges::any_of(value, isAsciiDigit); });
    double least = HUGE_VAL;
    double most = 0;
    for (const double number : column.numbers) {
        least = std::fmin(least, number);
        most = std::fmax(most, number);
    }
    return std::fmod(least, 100) <= 1 && spread.distinct() >= 0.9 * (most - least + 1);
}

/// Whether the rows of each value follow each other for another reason than a sorting by size.
bool comesInBlocks(const Column &column, const Spread &spread)
{
    std::vector<int> runs = spread.levels;
    std::erase(runs, -1);
    runs.erase(std::unique(runs.begin(), runs.end()), runs.end());
    double rises = 0;
    for (std::size_t i = 1; i < runs.size(); ++i)
        rises += runs[i] > runs[i - 1];
    const bool isSorted = std::abs(rises / double(runs.size() - 1) - 0.5) > 0.35;
    const int repeats = spread.present - spread.distinct();
    return repeats >= 10 && std::ssize(runs) - spread.distinct() <= repeats / 20 &&
           (column.kind != ColumnKind::Number || !isSorted || looksNumbered(column, spread));
}

bool identifies(const Column &column, const Spread &spread, const std::vector<Spread> &traits,
                double logLevel)
{
    const int distinct = spread.distinct();
    const bool isNumber = column.kind == ColumnKind::Number;
    if (distinct < 6 || distinct == spread.present || !spread.isMostlyInGroupsOf(largestHandful))
        return false;
    // So many words with so few cases each could teach a learner nothing but who is who.
    if (!isNumber && distinct >= 30 && spread.meanCount() <= 6 && spread.isMostlyInGroupsOf(12))
        return true;
    if (column.kind == ColumnKind::Text && distinct >= 10)
        return true;
    // The arms of an experiment are even and in blocks too, but few.
    const bool isNamedSo = idNameOf(column.name) != IdName::No;
    if (isNamedSo)
        logLevel = std::log(0.05);
    if ((distinct >= 20 || (distinct >= 10 && (isNamedSo || looksNumbered(column, spread)))) &&
        (logChanceOfEvenCounts(spread) < logLevel || comesInBlocks(column, spread)))
        return true;
    return std::ranges::any_of(traits, [&](const Spread &trait) {
        return (distinct >= 10 || isNamedSo || logChanceOfEvenCounts(spread) < -2) &&
               logChanceOfSharedTrait(spread, trait, isNumber) < logLevel - std::log(double(traits.size()));
    });
}

} // namespace

std::vector<int> levelsOf(const Column &column, const std::vector<int> &rows)
{
    std::vector<std::pair<double, int>> ordered;
    for (int i = 0; i < std::ssize(rows); ++i) {
        if (!column.isMissing(rows[i]))
            ordered.emplace_back(column.numberOrCode(rows[i]), i);
    }
    std::ranges::sort(ordered);
    std::vector<int> levels(rows.size(), -1);
    int level = 0;
    for (std::size_t i = 0; i < ordered.size(); ++i)
        levels[ordered[i].second] = level += i > 0 && ordered[i].first != ordered[i - 1].first;
    return levels;
}

std::vector<int> findIdentifiers(const Dataset &dataset, const std::vector<int> &rows, int outcome,
                                 std::optional<int> groupColumn)
{
    constexpr int mostTraits = 20;
    const int columnCount = int(dataset.columns.size());
    const double logLevel = std::log(1e-3 / columnCount);
    std::vector<Spread> traits;
    std::map<int, Spread> found;
    for (int i = 0; i < columnCount; ++i) {
        if (i == outcome || i == groupColumn || !couldIdentify(dataset.columns[i]))
            continue;
        if (traits.empty()) {
            for (int t = 0; t < columnCount; ++t) {
                if (t < mostTraits || t == outcome)
                    traits.emplace_back(levelsOf(dataset.columns[t], rows));
            }
        }
        Spread spread(levelsOf(dataset.columns[i], rows));
        if (identifies(dataset.columns[i], spread, traits, logLevel))
            found.emplace(i, std::move(spread));
    }

    // What is measured once for each person repeats just as the person's id does. So beside the likeliest id,
    // numbers must be serial, and words nearly as many as the people.
    const auto rankOf = [&](const auto &entry) {
        const Column &column = dataset.columns[entry.first];
        const bool isPlain = column.kind != ColumnKind::Number || looksNumbered(column, entry.second) ||
                             idNameOf(column.name) != IdName::No;
        return std::pair(isPlain, entry.second.distinct());
    };
    if (found.empty())
        return {};
    const auto &likeliest = *std::ranges::max_element(found, {}, rankOf);
    const int people = groupColumn ? Spread(levelsOf(dataset.columns[*groupColumn], rows)).distinct()
                                   : likeliest.second.distinct();
    std::vector<int> identifiers;
    for (const auto &entry : found) {
        if ((!groupColumn && &entry == &likeliest) ||
            (rankOf(entry).first && entry.second.distinct() >= 0.6 * people))
            identifiers.push_back(entry.first);
    }
    return identifiers;
}

} // namespace hunch
