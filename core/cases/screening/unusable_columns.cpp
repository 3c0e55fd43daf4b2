#include "core/cases/screening/unusable_columns.h"

#include "core/base/text.h"
#include "core/table/written_values.h"

#include <algorithm>
#include <cmath>

namespace hunch {
namespace {

/// Fewer cells than this are odd rows, and are flagged one by one.
constexpr long fewestForColumn = 3;
constexpr long enoughForShares = 10;

/// The values of a column but its zeros, which are the same in most units.
class NonzeroValues
{
public:
    template <typename Values>
    explicit NonzeroValues(const Values &values)
    {
        constexpr std::size_t enough = 1000;
        for (const double value : values) {
            if (value != 0 && !std::isnan(value))
                m_sorted.push_back(value);
        }
        const std::size_t step = std::max<std::size_t>(1, m_sorted.size() / enough);
        for (std::size_t i = 0; i < m_sorted.size() / step; ++i)
            m_sorted[i] = m_sorted[i * step];
        m_sorted.resize(m_sorted.size() / step);
        std::ranges::sort(m_sorted);
    }

    long size() const { return std::ssize(m_sorted); }
    double at(double share) const { return m_sorted[std::lround(share * double(size() - 1))]; }
    double spread() const { return at(0.9) - at(0.1); }
    /// The size of a typical value, also where they lie around 0.
    double magnitude() const { return (std::abs(at(0.25)) + std::abs(at(0.75))) / 2; }

    /// On the side that has more.
    double shareBeyond(const NonzeroValues &other) const
    {
        const auto below = std::ranges::lower_bound(m_sorted, other.at(0)) - m_sorted.begin();
        const auto above = m_sorted.end() - std::ranges::upper_bound(m_sorted, other.at(1));
        return double(std::max(below, above)) / double(size());
    }

private:
    std::vector<double> m_sorted;
};

double timesApart(double one, double other)
{
    return std::max(one, other) / std::min(one, other);
}

/// Sicker or older patients overlap the training cases, or lie beside them with much the same spread. A unit
/// takes all values away, and stretches their spread as it does their size.
bool isInOtherUnits(const NonzeroValues &given, const NonzeroValues &trained)
{
    if (given.size() < fewestForColumn || trained.size() < fewestForColumn || trained.spread() <= 0)
        return false;
    const double beyond = given.shareBeyond(trained);
    const double factor = given.magnitude() / trained.magnitude();
    const double times = timesApart(factor, 1);
    const bool isFarOff = times >= 1.5 && std::abs(given.at(0.5) - trained.at(0.5)) > 8 * trained.spread() &&
                          given.spread() < given.magnitude() / 4;
    if (given.size() < enoughForShares)
        return beyond == 1 && (times >= 8 || isFarOff);
    const bool isStretched = times >= 2 && timesApart(given.spread() / trained.spread(), factor) < 1.35;
    return (beyond > 0.5 && times >= 8) || (beyond >= 0.9 && (isStretched || isFarOff));
}

/// Such as 1 and 2, where the training cases had 0 and 1.
bool hasOtherNumberCodes(std::span<const float> values, std::span<const double> quantiles)
{
    const double low = quantiles.front();
    const double high = quantiles.back();
    // One quantile may lie where the two codes meet.
    if (low != std::floor(low) || high != low + 1 ||
        std::ranges::count_if(quantiles, [&](double q) { return q != low && q != high; }) > 1)
        return false;
    const long lows = std::ranges::count(values, float(low));
    const long highs = std::ranges::count(values, float(high));
    const long others = std::ssize(values) - lows - highs - std::ranges::count_if(values, isBlank);
    return hasOtherCodes({long(values.size()), lows + highs, others}, 2, long(lows > 0) + long(highs > 0));
}

bool areMoreThanOddRows(const CellCounts &cells)
{
    return cells.unread >= fewestForColumn || (cells.unread == cells.rows && cells.rows > 1);
}

} // namespace

bool holdsNoNumbers(const CellCounts &cells)
{
    return areMoreThanOddRows(cells) && cells.unread > 4 * cells.read;
}

bool hasOtherCodes(const CellCounts &cells, long knownValues, long usedValues)
{
    // Among many values, such as jobs or wards, new ones are to be expected.
    constexpr long fewValues = 12;
    if (!areMoreThanOddRows(cells))
        return false;
    if (knownValues > fewValues)
        return cells.read == 0;
    // Codes that have shifted by one still match in part, but a value is gone and another has its cases.
    return cells.unread > cells.read || (usedValues < knownValues && 4 * cells.unread >= cells.read);
}

bool lacksEveryCommonValue(const CellCounts &cells)
{
    return cells.read == 0 && cells.unread >= enoughForShares;
}

Result<> checkUnits(const Cases &cases, const Imputer &training)
{
    std::vector<std::string> faults;
    for (int f = 0; f < cases.featureCount(); ++f) {
        const Feature &feature = cases.schema().features[f];
        if (feature.isCategory())
            continue;
        const std::vector<double> &quantiles = training.quantiles(f);
        const NonzeroValues given(cases.column(f));
        const NonzeroValues trained(quantiles);
        if (hasOtherNumberCodes(cases.column(f), quantiles))
            faults.push_back(fmt::format("The column {} has other codes than the training cases' {} and {}.",
                                         quotedCell(feature.name), formatNumber(quantiles.front()),
                                         formatNumber(quantiles.back())));
        else if (isInOtherUnits(given, trained))
            faults.push_back(fmt::format(
                "The column {} seems to be in other units: its values lie around {}, "
                "and the training cases' around {}.",
                quotedCell(feature.name), formatNumber(given.at(0.5)), formatNumber(trained.at(0.5), 2)));
    }
    if (faults.empty())
        return {};
    constexpr std::size_t mostNamed = 8;
    const std::string what = faults.size() == 1 ? "it" : counted(std::ssize(faults), "such column");
    faults.resize(std::min(faults.size(), mostNamed));
    return fail("{} Convert {}, or state that the units are the same (--units same).", joinList(faults, " "),
                what);
}

} // namespace hunch
