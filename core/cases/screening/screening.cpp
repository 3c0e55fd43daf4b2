#include "core/cases/screening/screening.h"

#include "core/base/lists.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/cases/outcomes/survival/follow_up_columns.h"
#include "core/cases/screening/follow_up.h"
#include "core/cases/screening/identifiers.h"
#include "core/cases/screening/restated_numbers.h"
#include "core/table/conversion.h"
#include "core/table/written_values.h"

#include <unordered_set>

namespace hunch {
namespace {

/// The first row of each kind, as told by these columns. A row that lacks them all stands alone.
std::vector<int> distinctRows(const std::vector<const Column *> &columns, std::vector<int> rows)
{
    std::vector<std::uint64_t> hashes(rows.empty() ? 0 : rows.back() + 1);
    for (const Column *column : columns) {
        for (const int row : rows) {
            if (!column->isMissing(row))
                hashes[row] =
                    Random({hashes[row] ^ std::bit_cast<std::uint64_t>(column->numberOrCode(row))})();
        }
    }
    std::unordered_set<std::uint64_t> seen;
    std::erase_if(rows, [&](int row) { return hashes[row] != 0 && !seen.insert(hashes[row]).second; });
    return rows;
}

/// Whether each level of `given` goes with one of `told`, but for a rare slip, in so many cases that no
/// honest test does as well.
bool determinesLevels(const std::vector<int> &given, const std::vector<int> &told, double logLevel)
{
    std::map<int, std::map<int, int>> table;
    std::map<int, int> totals;
    double size = 0;
    for (std::size_t i = 0; i < given.size(); ++i) {
        if (given[i] >= 0) {
            ++table[given[i]][told[i]];
            ++totals[told[i]];
            ++size;
        }
    }
    if (totals.size() < 2 || 2 * size < double(given.size()))
        return false;
    const auto largest = [](const std::map<int, int> &counts) {
        return std::ranges::max_element(counts, {}, &std::pair<const int, int>::second)->second;
    };
    double slips = size;
    for (const auto &[level, counts] : table)
        slips -= largest(counts);
    double logChance = double(table.size()) * std::log(double(totals.size())) + slips * std::log(size);
    for (const auto &[outcome, count] : totals)
        logChance += count * std::log(count / size);
    return slips <= size / 100 && slips <= (size - largest(totals)) / 20 && logChance < logLevel;
}

/// Whether two classes were made by cutting this measurement, as "low birth weight" is. A marker that parts
/// the classes leaves a gap or a valley between them; a cut runs through the thick of the values.
bool isCutIntoClasses(const Column &column, const std::vector<int> &rows, const std::vector<int> &classes)
{
    std::vector<std::pair<double, int>> ordered;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (!column.isMissing(rows[i]))
            ordered.emplace_back(column.numbers[rows[i]], classes[i]);
    }
    const long size = std::ssize(ordered);
    if (size < 100)
        return false;
    std::ranges::sort(ordered);
    const auto differ = [](const auto &one, const auto &next) { return one.second != next.second; };
    const auto cut = std::ranges::adjacent_find(ordered, differ);
    const long below = cut - ordered.begin() + 1;
    const long fewer = std::min(below, size - below);
    if (fewer < 20 || cut[0].first == cut[1].first ||
        std::adjacent_find(cut + 1, ordered.end(), differ) != ordered.end())
        return false;
    const long reach = fewer / 4;
    const auto width = [&](long from, long to) { return cut[to].first - cut[from].first; };
    return width(1 - reach, reach) < 0.42 * width(1 - 3 * reach, 3 * reach);
}

bool codesOutcome(const Column &column, const std::vector<int> &rows, const std::vector<int> &classes,
                  double logLevel)
{
    std::vector<int> levels = levelsOf(column, rows);
    const bool isMeasured =
        column.kind == ColumnKind::Number && std::ranges::max(levels) >= 3 * (std::ranges::max(classes) + 1);
    if (isMeasured ? isCutIntoClasses(column, rows, classes) : determinesLevels(levels, classes, logLevel))
        return true;
    // Several classes may also be merged into fewer.
    if (std::ranges::min(levels) >= 0)
        return !isMeasured && rows.size() >= 100 && determinesLevels(classes, levels, logLevel);
    // Such as a cause of death, which only the dead have.
    for (int &level : levels)
        level = isMeasured ? level >= 0 : level + 1;
    return determinesLevels(levels, classes, logLevel);
}

std::optional<int> groupColumnOf(const Dataset &dataset, const Roles &roles)
{
    const std::vector<Role> byColumn = columnRoles(dataset, roles);
    const auto group = std::ranges::find(byColumn, Role::Group);
    return group == byColumn.end() ? std::nullopt : std::optional(int(group - byColumn.begin()));
}

/// Rows with an outcome, one of each group, and few enough to be quick.
std::vector<int> independentRows(const Dataset &dataset, const Roles &roles, const Column &outcome,
                                 std::vector<int> rows)
{
    constexpr std::size_t mostRows = 2000;
    std::erase_if(rows, [&](int row) { return outcome.isMissing(row); });
    if (const std::optional<int> group = groupColumnOf(dataset, roles))
        rows = distinctRows({&dataset.columns[*group], &outcome}, std::move(rows));
    Random(Seed()).shuffle(rows);
    rows.resize(std::min(rows.size(), mostRows));
    return rows;
}

/// Each row's number or follow-up time. Empty for classes.
std::vector<double> numbersOfOutcome(const Dataset &dataset, const Roles &roles, const Column &outcome)
{
    if (roles.kind == "number")
        return asNumbers(outcome);
    const Column *time = dataset.columnCalled(roles.time);
    return time ? followUpTimes(*time, dataset.columnCalled(roles.start)).value_or(std::vector<double>())
                : std::vector<double>();
}

} // namespace

Roles screenColumns(const Dataset &dataset, Roles roles, const std::set<std::string> &trusted)
{
    const Column *outcome = dataset.columnCalled(roles.outcome);
    if (!outcome)
        return roles;
    roles.screened = true;
    const auto isTrusted = [&](const std::string &name) { return trusted.contains(foldCase(name)); };
    std::erase_if(roles.suspects, [&](const auto &entry) {
        return entry.second != Suspicion::NewColumn && isTrusted(entry.first);
    });
    std::vector<const Column *> informative;
    const std::vector<Role> defaults =
        columnRoles(dataset, {.outcome = roles.outcome, .time = roles.time, .start = roles.start});
    for (std::size_t i = 0; i < defaults.size(); ++i) {
        if (defaults[i] == Role::Input)
            informative.push_back(&dataset.columns[i]);
    }
    std::vector<int> rows = distinctRows(informative, indicesBelow(dataset.rowCount));

    for (const int i : findIdentifiers(dataset, rows, int(outcome - dataset.columns.data()),
                                       groupColumnOf(dataset, {.outcome = roles.outcome}))) {
        if (!isTrusted(dataset.columns[i].name))
            roles.suspects[dataset.columns[i].name] = Suspicion::Identifier;
    }
    rows = independentRows(dataset, roles, *outcome, std::move(rows));
    const std::vector<int> classes = levelsOf(*outcome, rows);
    const double logLevel = std::log(1e-6 / double(dataset.columns.size()));
    const std::vector<double> numbers = numbersOfOutcome(dataset, roles, *outcome);
    const bool hasClasses = roles.kind != "number";
    Roles screened = roles;
    for (const Column *column : informative) {
        if (rows.empty() || column->kind == ColumnKind::Sequence || isTrusted(column->name) ||
            roles.suspects.contains(column->name))
            continue;
        if (hasClasses && looksLikeFollowUpTime(*column, *outcome))
            screened.suspects[column->name] = Suspicion::FollowUpTime;
        else if ((hasClasses && codesOutcome(*column, rows, classes, logLevel)) ||
                 (!numbers.empty() && restatesNumbers(*column, numbers, rows, logLevel)))
            screened.suspects[column->name] = Suspicion::RecodedOutcome;
    }
    // A table of one marker and the outcome was made to study that marker.
    return informative.size() > 1 ? screened : roles;
}

Roles screenColumnsAfresh(const Dataset &dataset, Roles roles, const std::set<std::string> &trusted)
{
    std::erase_if(roles.suspects, [](const auto &entry) {
        return entry.second == Suspicion::RecodedOutcome || entry.second == Suspicion::FollowUpTime;
    });
    return screenColumns(dataset, std::move(roles), trusted);
}

std::string_view suspicionInWords(Suspicion suspicion)
{
    constexpr std::array<std::string_view, 4> words{
        "identifies people or specimens: each value belongs to a handful of cases",
        "is the outcome coded again: it follows the outcome almost without fail",
        "looks like follow-up time, which is not known when a prediction is made", "is new in the data"};
    return words[int(suspicion)];
}

std::optional<Suspicion> suspicionOf(const Column &column, const Roles &roles)
{
    const auto found = roles.suspects.find(column.name);
    if (found == roles.suspects.end() || !informs(column) || tellsOutcome(roles, column.name) ||
        roles.columns.contains(column.name))
        return std::nullopt;
    return found->second;
}

Notices suspectsInWords(const Dataset &dataset, const Roles &roles)
{
    std::map<Suspicion, std::vector<std::string>> names;
    for (const Column &column : dataset.columns) {
        if (const std::optional<Suspicion> suspicion = suspicionOf(column, roles))
            names[*suspicion].push_back(quotedCell(column.name));
    }
    Notices notices;
    for (const auto &[suspicion, columns] : names)
        notices.push_back(fmt::format(
            "{} left out of the inputs. {} {}. To take it in, set its role on the Data page, or give "
            "\"hunch new\" --input.",
            listInWords(columns) + (columns.size() == 1 ? " is" : " are"),
            columns.size() == 1 ? "It" : "Each", suspicionInWords(suspicion)));
    return notices;
}

} // namespace hunch
