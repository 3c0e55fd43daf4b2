#include "core/learners/c45/split_finder.h"

#include "core/knowledge/importances/importances.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace hunch {
namespace {

/// With more cases than this, neighbouring values share a code.
constexpr int mostNumberCodes = 2048;

double timesItsLog(double count)
{
    // Counts are whole numbers unless blanks are shared, and most are small.
    static const std::vector<double> table = [] {
        std::vector<double> values(4096);
        for (int i = 1; i < std::ssize(values); ++i)
            values[i] = i * std::log2(i);
        return values;
    }();
    const auto whole = std::size_t(std::max(count, 0.0));
    if (double(whole) == count && whole < table.size())
        return table[whole];
    return count > 1e-9 ? count * std::log2(count) : 0;
}

double sumOfCounts(std::span<const double> counts)
{
    return std::accumulate(counts.begin(), counts.end(), 0.0);
}

/// The entropy of the counts, times their sum.
double totalBits(std::span<const double> counts)
{
    double bits = timesItsLog(sumOfCounts(counts));
    for (const double count : counts)
        bits -= timesItsLog(count);
    return bits;
}

/// Cases with a blank gain nothing, and count as one more branch in the split's own information.
std::optional<TreeSplit> ratedSplit(double savedBits, std::vector<double> branchSizes, double total)
{
    branchSizes.push_back(total - sumOfCounts(branchSizes));
    if (savedBits < 1e-9)
        return {};
    return TreeSplit{.gain = savedBits / total, .gainRatio = savedBits / totalBits(branchSizes)};
}

} // namespace

SplitFinder::CodedFeature SplitFinder::coded(const Cases &cases, int feature)
{
    const std::span<const float> column = cases.column(feature);
    const bool isCategory = cases.schema().features[feature].isCategory();
    CodedFeature result{.feature = feature, .codes = std::vector<int>(column.size(), -1)};
    std::vector<std::pair<float, int>> sorted;
    for (int i = 0; i < cases.size(); ++i) {
        if (!isBlank(column[i]) && isCategory)
            result.codes[i] = int(column[i]);
        else if (!isBlank(column[i]))
            sorted.emplace_back(column[i], i);
    }
    std::ranges::sort(sorted, {}, &std::pair<float, int>::first);
    const int casesInCode = cases.size() / mostNumberCodes + 1;
    int held = 0;
    for (const auto &[value, row] : sorted) {
        if (result.ranges.empty() || (held >= casesInCode && value > result.ranges.back().second)) {
            result.ranges.emplace_back(value, value);
            held = 0;
        }
        ++held;
        result.ranges.back().second = value;
        result.codes[row] = int(result.ranges.size()) - 1;
    }
    return result;
}

SplitFinder::SplitFinder(const Cases &cases, std::vector<double> importances, double leastCases,
                         const Task &task)
    : m_cases(cases), m_importances(std::move(importances)), m_leastCases(leastCases)
{
    std::size_t codes = 1;
    for (const int feature : relevantFeatures(m_importances)) {
        if (task.stopRequested())
            return;
        m_features.push_back(coded(cases, feature));
        codes = std::max(
            {codes, m_features.back().ranges.size(), cases.schema().features[feature].values.size()});
    }
    m_counts.resize(codes * cases.classCount());
    m_isSeen.resize(codes);
}

std::span<double> SplitFinder::countsOf(int code)
{
    const std::size_t classes = m_cases.classCount();
    return std::span(m_counts).subspan(code * classes, classes);
}

void SplitFinder::tally(const CodedFeature &feature, std::span<const WeightedCase> here)
{
    for (const int code : m_seen) {
        std::ranges::fill(countsOf(code), 0);
        m_isSeen[code] = 0;
    }
    m_seen.clear();
    const int classes = m_cases.classCount();
    const std::vector<int> &outcomes = m_cases.outcomes();
    for (const auto [row, weight] : here) {
        const int code = feature.codes[row];
        if (code < 0)
            continue;
        if (!std::exchange(m_isSeen[code], 1))
            m_seen.push_back(code);
        m_counts[code * classes + outcomes[row]] += weight;
    }
    std::ranges::sort(m_seen);
    m_known.assign(classes, 0);
    for (const int code : m_seen)
        std::ranges::transform(m_known, countsOf(code), m_known.begin(), std::plus());
}

std::optional<TreeSplit> SplitFinder::categorySplit(double total)
{
    double savedBits = totalBits(m_known);
    std::vector<double> sizes;
    for (const int code : m_seen) {
        savedBits -= totalBits(countsOf(code));
        sizes.push_back(sumOfCounts(countsOf(code)));
    }
    if (std::ranges::count_if(sizes, [&](double size) { return size >= m_leastCases; }) < 2)
        return {};
    return ratedSplit(savedBits, std::move(sizes), total);
}

std::optional<TreeSplit> SplitFinder::numberSplit(const CodedFeature &feature, double total)
{
    const double known = sumOfCounts(m_known);
    const double leastSide = std::max(m_leastCases, std::min(25.0, 0.1 * known / m_cases.classCount()));
    std::vector<double> below(m_known.size());
    std::vector<double> above = m_known;
    double leastBits = std::numeric_limits<double>::infinity();
    double bestSize = 0;
    float threshold = 0;
    int thresholds = 0;
    for (std::size_t s = 0; s + 1 < m_seen.size(); ++s) {
        std::ranges::transform(below, countsOf(m_seen[s]), below.begin(), std::plus());
        std::ranges::transform(above, countsOf(m_seen[s]), above.begin(), std::minus());
        const double size = sumOfCounts(below);
        if (size < leastSide || known - size < leastSide)
            continue;
        ++thresholds;
        if (const double bits = totalBits(below) + totalBits(above); bits < leastBits) {
            leastBits = bits;
            bestSize = size;
            const float next = feature.ranges[m_seen[s + 1]].first;
            const float last = feature.ranges[m_seen[s]].second;
            threshold = std::min(std::midpoint(last, next), std::nextafter(next, last));
        }
    }
    if (thresholds == 0)
        return {};
    // Naming one of many thresholds costs bits too.
    auto split = ratedSplit(totalBits(m_known) - leastBits - std::log2(thresholds),
                            {bestSize, known - bestSize}, total);
    if (split)
        split->threshold = threshold;
    return split;
}

std::optional<TreeSplit> SplitFinder::best(std::span<const WeightedCase> here)
{
    double total = 0;
    for (const WeightedCase &one : here)
        total += one.weight;
    std::vector<TreeSplit> splits;
    std::vector<double> typicalGains;
    for (const CodedFeature &feature : m_features) {
        tally(feature, here);
        const Feature &source = m_cases.schema().features[feature.feature];
        std::optional<TreeSplit> split =
            source.isCategory() ? categorySplit(total) : numberSplit(feature, total);
        if (!split)
            continue;
        split->feature = feature.feature;
        split->gain *= m_importances[feature.feature];
        split->gainRatio *= m_importances[feature.feature];
        splits.push_back(*split);
        // A category with nearly a value a case gains much by chance, and must not set the bar.
        if (double(source.values.size()) < 0.3 * m_cases.size())
            typicalGains.push_back(split->gain);
    }
    const double bar =
        typicalGains.empty() ? 0 : sumOfCounts(typicalGains) / double(typicalGains.size()) - 1e-3;
    std::erase_if(splits, [&](const TreeSplit &split) { return split.gain < bar; });
    if (splits.empty())
        return {};
    return std::ranges::max(splits, {}, &TreeSplit::gainRatio);
}

} // namespace hunch
