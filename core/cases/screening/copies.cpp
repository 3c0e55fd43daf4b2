#include "core/cases/screening/copies.h"

#include "core/base/lists.h"
#include "core/base/random.h"
#include "core/base/text.h"

#include <algorithm>
#include <map>
#include <unordered_map>

namespace hunch {
namespace {

std::uint64_t inputHash(int feature, float value)
{
    return Random({std::uint64_t(feature) << 32 | std::bit_cast<std::uint32_t>(value)})();
}

template <typename Key>
double pairsAlike(const std::vector<int> &rows, const Key &keyOf)
{
    std::unordered_map<std::uint64_t, int> seen;
    double pairs = 0;
    for (const int row : rows)
        pairs += seen[keyOf(row)]++;
    return pairs;
}

/// Rows that are mostly blank, or that a tenth of the table shares, are alike for other reasons than copying.
std::vector<int> possibleCopies(const Cases &cases, const std::vector<std::uint64_t> &hashes)
{
    std::unordered_map<std::uint64_t, int> counts;
    for (const std::uint64_t hash : hashes)
        ++counts[hash];
    if (counts.size() == hashes.size())
        return {};
    std::vector<int> known(cases.size());
    for (int f = 0; f < cases.featureCount(); ++f) {
        const std::span<const float> column = cases.column(f);
        for (int i = 0; i < cases.size(); ++i)
            known[i] += !isBlank(column[i]);
    }
    const int mostKnown = std::ranges::max(known);
    std::vector<int> rows;
    for (int i = 0; i < cases.size(); ++i) {
        if (4 * known[i] > mostKnown && counts[hashes[i]] <= std::max(10, cases.size() / 10))
            rows.push_back(i);
    }
    return rows;
}

/// Independent inputs give a lower limit. Related inputs make more pairs alike, but then also more pairs
/// that differ in just one input, which copying does not.
double pairsAlikeByChance(const Cases &cases, const std::vector<int> &rows,
                          const std::vector<std::uint64_t> &hashes, double alike)
{
    constexpr int mostLeftOut = 32;
    const double pairs = double(rows.size()) * double(rows.size() - 1) / 2;
    double ifIndependent = pairs;
    double nearMisses = 0;
    double missesPerMatch = 0;
    for (int f = 0; f < cases.featureCount() && (f < mostLeftOut || ifIndependent > 1e-6); ++f) {
        const auto own = [&](int row) { return inputHash(f, cases.value(row, f)); };
        const double agreement = pairsAlike(rows, own) / pairs;
        ifIndependent *= agreement;
        if (f < mostLeftOut) {
            nearMisses += pairsAlike(rows, [&](int row) { return hashes[row] - own(row); }) - alike;
            missesPerMatch += 1 / agreement - 1;
        }
    }
    return std::max(ifIndependent, missesPerMatch > 0 ? nearMisses / missesPerMatch : 0);
}

/// Where many rows come three times, chance also makes some come twice or four times.
bool isMultipliedWhole(const std::vector<int> &rows, const std::vector<std::uint64_t> &hashes)
{
    std::unordered_map<std::uint64_t, int> counts;
    for (const int row : rows)
        ++counts[hashes[row]];
    std::map<int, int> kindsWithCount;
    for (const auto &[hash, count] : counts)
        ++kindsWithCount[count];
    const auto [least, kinds] = *kindsWithCount.begin();
    return least > 1 && kinds >= 12 && !kindsWithCount.contains(least + 1);
}

bool holdsCopies(const Cases &cases, const std::vector<int> &rows, const std::vector<std::uint64_t> &hashes)
{
    const double alike = pairsAlike(rows, [&](int row) { return hashes[row]; });
    if (alike == 0)
        return false;
    if (isMultipliedWhole(rows, hashes))
        return true;
    const double expected = pairsAlikeByChance(cases, rows, hashes, alike);
    // Chernoff's bound on the tail of Poisson's distribution.
    return alike > 4 * expected && alike - expected + alike * std::log(expected / alike) < std::log(0.01);
}

} // namespace

std::vector<std::uint64_t> inputHashes(const Cases &cases)
{
    // A sum, so that one input can be taken out again.
    std::vector<std::uint64_t> hashes(cases.size());
    for (int f = 0; f < cases.featureCount(); ++f) {
        const std::span<const float> column = cases.column(f);
        for (int i = 0; i < cases.size(); ++i)
            hashes[i] += inputHash(f, column[i]);
    }
    return hashes;
}

Cases withCopiesGrouped(const Cases &cases, Notices &notices)
{
    const std::vector<std::uint64_t> hashes = inputHashes(cases);
    const std::vector<int> rows = possibleCopies(cases, hashes);
    if (!holdsCopies(cases, rows, hashes))
        return cases;

    std::vector<int> parent = indicesBelow(cases.size());
    std::vector<int> groups = cases.groups().empty() ? parent : cases.groups();
    const auto rootOf = [&](int group) {
        while (parent[group] != group)
            group = parent[group] = parent[parent[group]];
        return group;
    };
    std::unordered_map<std::uint64_t, int> firstWith;
    int joined = 0;
    for (const int row : rows) {
        const int first = rootOf(groups[firstWith.try_emplace(hashes[row], row).first->second]);
        const int own = rootOf(groups[row]);
        joined += own != first;
        parent[own] = first;
    }
    if (joined == 0)
        return cases;
    std::unordered_map<int, int> numbers;
    for (int &group : groups)
        group = numbers.try_emplace(rootOf(group), int(numbers.size())).first->second;
    notices.push_back(fmt::format("{} the very inputs of another, which chance does not explain. Such copies "
                                  "stay together in every split.",
                                  counted(std::ssize(rows) - std::ssize(firstWith), "row has", "rows have")));
    return cases.withGroups(std::move(groups));
}

} // namespace hunch
