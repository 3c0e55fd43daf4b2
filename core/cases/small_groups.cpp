#include "core/cases/small_groups.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/table/conversion.h"
#include "core/table/formats/table_joining.h"
#include "core/table/formulas/tokens.h"
#include "core/table/formulas/value_names.h"
#include "core/table/written_values.h"

#include <boost/sort/pdqsort/pdqsort.hpp>
#include <fmt/core.h>

#include <algorithm>

namespace hunch {
namespace {

using ChangedColumns = std::vector<std::pair<int, Cases::Values>>;

/// Counts as far as it matters.
class HeadCount
{
public:
    void add(int person)
    {
        if (isSmall() && std::ranges::count(m_people, person) == 0)
            m_people.push_back(person);
    }
    bool isSmall() const { return std::ssize(m_people) < leastCasesToDescribe; }
    bool isRare(int fewest = leastCasesToDescribe) const
    {
        return !m_people.empty() && std::ssize(m_people) < fewest;
    }

private:
    std::vector<int> m_people;
};

/// Whom each case belongs to. A handful of groups are centres or batches, not people.
std::vector<int> peopleOf(const Cases &cases)
{
    constexpr std::size_t fewestPeople = 20;
    std::set<int> groups;
    for (const int group : cases.groups()) {
        if (groups.insert(group); groups.size() >= fewestPeople)
            return cases.groups();
    }
    return indicesBelow(cases.size());
}

std::vector<HeadCount> headsByValue(const Cases &cases, int feature, std::span<const int> people)
{
    std::vector<HeadCount> heads(cases.schema().features[feature].values.size());
    const std::span<const float> column = cases.column(feature);
    for (std::size_t i = 0; i < column.size(); ++i) {
        if (!isBlank(column[i]))
            heads[std::size_t(column[i])].add(people[i]);
    }
    return heads;
}

bool isWordOfAScale(const std::string &value)
{
    return value.size() == 1 ||
           isAmong(foldCase(value),
                   {"no",     "yes",     "false",  "true",     "neg",    "pos",   "negative", "positive",
                    "absent", "present", "normal", "abnormal", "female", "male",  "low",      "medium",
                    "high",   "none",    "mild",   "moderate", "severe", "never", "former",   "current",
                    "ii",     "iii",     "iv",     "++",       "+++",    "-ve",   "+ve"});
}

/// Gives the new index of each value, or nothing if none is pooled.
std::vector<int> poolValues(Feature &feature, const std::vector<HeadCount> &heads, const NameIndex &named)
{
    const int own = int(feature.values.size()) - feature.blankIsValue;
    std::vector<std::string> kept;
    std::vector<int> places(feature.values.size(), -1);
    for (int value = 0; value < own; ++value) {
        const std::string &name = feature.values[value];
        if (!heads[value].isSmall() || isWordOfAScale(name) || named.find(name)) {
            places[value] = int(kept.size());
            kept.push_back(name);
        }
    }
    if (std::ssize(kept) == own)
        return {};
    feature.pooledValue = int(kept.size());
    std::ranges::replace(places, -1, feature.pooledValue);
    kept.push_back(unusedName("(other)", kept));
    if (feature.blankIsValue) {
        places.back() = int(kept.size());
        kept.push_back(feature.values.back());
    }
    feature.values = std::move(kept);
    return places;
}

/// What the model's file holds in any case: its inputs' values, its recodings, and the operand's values that
/// a formula names.
NameIndex namedByModel(const Schema &schema, const Feature &operand)
{
    std::vector<std::string> names;
    for (const Feature &feature : schema.features)
        names.insert(names.end(), feature.values.begin(), feature.values.end());
    for (const auto &[column, recoding] : schema.lineage.recodings)
        std::ranges::copy(recoding | std::views::values, std::back_inserter(names));
    for (const DerivedColumn &derived : schema.lineage.derived) {
        for (const RuleToken &token : ruleTokens(derived.formula, Dialect::Formulas)) {
            if (const auto value = findCategoryValue(operand.values, std::string(token.text)))
                names.push_back(operand.values[*value]);
        }
    }
    return NameIndex(names, Likeness::Exact);
}

/// The value that all have but for a few, if there are such a few.
std::optional<float> usualValue(std::span<const float> column, std::span<const int> people, int fewest)
{
    // Boyer and Moore's vote finds a majority in one pass.
    float usual = 0;
    int lead = 0;
    for (const float value : column) {
        if (isBlank(value))
            continue;
        usual = lead == 0 ? value : usual;
        lead += value == usual ? 1 : -1;
    }
    HeadCount others;
    for (std::size_t i = 0; i < column.size() && others.isSmall(); ++i) {
        if (!isBlank(column[i]) && column[i] != usual)
            others.add(people[i]);
    }
    return others.isRare(fewest) ? std::optional(usual) : std::nullopt;
}

float nearestPowerOfTen(double value)
{
    return value == 0 ? 0
                      : float(std::copysign(std::pow(10, std::round(std::log10(std::abs(value)))), value));
}

Cases::Values averagedWithNeighbours(std::span<const float> column)
{
    std::vector<std::pair<float, int>> sorted;
    for (int i = 0; i < std::ssize(column); ++i) {
        if (!isBlank(column[i]))
            sorted.emplace_back(column[i], i);
    }
    boost::sort::pdqsort_branchless(sorted.begin(), sorted.end(),
                                    [](const auto &a, const auto &b) { return a.first < b.first; });
    Cases::Values averaged(column.begin(), column.end());
    for (auto first = sorted.begin(); first != sorted.end();) {
        auto last = first + std::min<long>(leastCasesToDescribe, sorted.end() - first);
        while (last != sorted.end() && last->first == (last - 1)->first)
            ++last;
        if (sorted.end() - last < leastCasesToDescribe)
            last = sorted.end();
        double sum = 0;
        for (const auto &[value, row] : std::span(first, last))
            sum += value;
        for (const auto &[value, row] : std::span(first, last))
            averaged[row] = float(sum / double(last - first));
        first = last;
    }
    return averaged;
}

/// Nothing where the column can stay as it is.
Cases::Values blurredColumn(std::span<const float> column, std::span<const int> people,
                            std::span<const int> rowsOfSmallClasses)
{
    HeadCount measured;
    float largest = 0;
    for (std::size_t i = 0; i < column.size() && measured.isSmall(); ++i) {
        if (!isBlank(column[i])) {
            measured.add(people[i]);
            largest = std::max(largest, std::abs(column[i]));
        }
    }
    const std::optional<float> usual = usualValue(column, people, leastCasesToDescribe);
    if (!measured.isRare() && !usual && rowsOfSmallClasses.empty())
        return {};
    Cases::Values values(column.begin(), column.end());
    if (measured.isRare() || usual) {
        // The order of magnitude stays, since knowledge weighs a new case's value on that scale.
        for (float &value : values) {
            if (!isBlank(value))
                value = measured.isRare() ? nearestPowerOfTen(largest)
                                          : *usual + nearestPowerOfTen(value - *usual);
        }
        return values;
    }
    const Cases::Values averaged = averagedWithNeighbours(column);
    for (const int row : rowsOfSmallClasses) {
        if (std::ranges::count(column, column[row]) < leastCasesToDescribe)
            values[row] = averaged[row];
    }
    return values;
}

} // namespace

Cases withRareValuesPooled(const Cases &cases, const DeclaredStates &named, Notices &notices)
{
    auto schema = std::make_shared<Schema>(cases.schema());
    schema->hidesSmallGroups = true;
    const std::vector<int> people = peopleOf(cases);
    const std::vector<std::string> none;
    std::vector<Cases::Values> columns;
    std::vector<std::string> pooled;
    for (int f = 0; f < cases.featureCount(); ++f) {
        Feature &feature = schema->features[f];
        Cases::Values &values = columns.emplace_back(cases.column(f).begin(), cases.column(f).end());
        if (!feature.isCategory() || feature.place || feature.ordered)
            continue;
        const auto names = named.find(feature.name);
        const std::vector<int> places = poolValues(feature, headsByValue(cases, f, people),
                                                   NameIndex(names == named.end() ? none : names->second));
        if (places.empty())
            continue;
        pooled.push_back(quotedCell(feature.name));
        for (float &value : values)
            value = isBlank(value) ? value : float(places[std::size_t(value)]);
    }
    if (!pooled.empty())
        notices.push_back(
            fmt::format("In {}, values that fewer than {} cases have are pooled as \"(other)\", "
                        "so that no model or report names them, unless your knowledge does.",
                        listInWords(pooled), leastCasesToDescribe));
    return {std::move(schema), std::move(columns), cases.rows()};
}

Cases withRareOperandsPooled(const Cases &cases, const Dataset &table)
{
    Schema schema = cases.schema();
    const std::vector<int> people = peopleOf(cases);
    const auto servesAsNumber = [](const std::string &value) {
        return truthNamed(value) || parseNumber(value);
    };
    for (Feature &operand : schema.lineage.operands) {
        const Column *column = table.columnCalled(operand.name);
        if (!column || operand.ordered || std::ranges::all_of(operand.values, servesAsNumber))
            continue;
        const std::vector<int> matches = matchValues(column->values, operand.values);
        std::vector<HeadCount> heads(operand.values.size());
        for (int i = 0; i < cases.size(); ++i) {
            if (const int code = column->codes[cases.sourceRows()[i]]; code >= 0 && matches[code] >= 0)
                heads[matches[code]].add(people[i]);
        }
        poolValues(operand, heads, namedByModel(schema, operand));
    }
    return cases.withSchema(std::move(schema));
}

std::vector<bool> rareValues(const Cases &cases, int feature)
{
    return transformed(headsByValue(cases, feature, peopleOf(cases)),
                       [](const HeadCount &heads) { return heads.isRare(); });
}

Cases withTellingNumbersBlurred(const Cases &cases)
{
    if (!cases.schema().hidesSmallGroups)
        return cases;
    const std::vector<int> people = peopleOf(cases);
    std::vector<HeadCount> classes(cases.classCount());
    for (int i = 0; i < cases.size(); ++i)
        classes[cases.outcomes()[i]].add(people[i]);
    std::vector<int> rowsOfSmallClasses;
    for (int i = 0; i < cases.size(); ++i) {
        if (classes[cases.outcomes()[i]].isSmall())
            rowsOfSmallClasses.push_back(i);
    }
    ChangedColumns changed;
    for (int f = 0; f < cases.featureCount(); ++f) {
        if (cases.schema().features[f].isCategory())
            continue;
        if (Cases::Values values = blurredColumn(cases.column(f), people, rowsOfSmallClasses);
            !values.empty())
            changed.emplace_back(f, std::move(values));
    }
    return cases.withColumns(std::move(changed));
}

Cases withSmallGroupsMerged(const Cases &cases, int fewest)
{
    if (!cases.schema().hidesSmallGroups)
        return cases;
    const std::vector<int> people = peopleOf(cases);
    ChangedColumns changed;
    for (int f = 0; f < cases.featureCount(); ++f) {
        const Feature &feature = cases.schema().features[f];
        const std::span<const float> column = cases.column(f);
        const auto merge = [&](float usual, const auto &setsApart) {
            Cases::Values &values =
                changed.emplace_back(f, Cases::Values(column.begin(), column.end())).second;
            std::ranges::replace_if(
                values, [&](float value) { return !isBlank(value) && setsApart(value); }, usual);
        };
        if (!feature.isCategory()) {
            if (const std::optional<float> usual = usualValue(column, people, fewest))
                merge(*usual, [](float) { return true; });
        } else if (!feature.place) {
            const std::vector<HeadCount> heads = headsByValue(cases, f, people);
            if (std::ranges::none_of(heads, [&](const HeadCount &count) { return count.isRare(fewest); }))
                continue;
            const std::vector<int> counts = countsOfCodes(column, heads.size());
            merge(float(std::ranges::max_element(counts) - counts.begin()),
                  [&](float value) { return heads[std::size_t(value)].isRare(fewest); });
        }
    }
    return cases.withBlanksFilled(std::move(changed));
}

bool areTooFewPeople(const Cases &cases, std::span<const int> rows)
{
    const std::vector<int> people = peopleOf(cases);
    HeadCount heads;
    for (const int row : rows)
        heads.add(people[row]);
    return heads.isSmall();
}

Cases withNumbersAveraged(const Cases &cases)
{
    ChangedColumns changed;
    for (int f = 0; f < cases.featureCount() && cases.schema().hidesSmallGroups; ++f) {
        if (!cases.schema().features[f].isCategory())
            changed.emplace_back(f, averagedWithNeighbours(cases.column(f)));
    }
    return cases.withBlanksFilled(std::move(changed));
}

double roundedTo(double value, double step)
{
    const double steps = std::round(value / step);
    return step >= 1 ? steps * step : steps / std::round(1 / step);
}

double roundStep(double size)
{
    const double power = std::pow(10, std::floor(std::log10(size)));
    return power * (size >= 5 * power ? 5 : size >= 2 * power ? 2 : 1);
}

std::optional<std::pair<float, float>> coarseRange(std::span<const float> values, int fewest)
{
    std::vector<float> known(values.begin(), values.end());
    std::erase_if(known, isBlank);
    if (known.empty() || std::ssize(known) < fewest)
        return std::nullopt;
    const auto [least, greatest] = std::ranges::minmax(known);
    const double span = double(greatest) - least;
    const auto beyond = [&](float extreme, int outwards) {
        // 0 and 1 end so many scales that they are nobody's own.
        if (extreme == 0 || extreme == 1)
            return extreme;
        // No coarser than half the value, so that the bound keeps its sign and its order of magnitude.
        const double half = std::abs(extreme) / 2.0;
        const double step = roundStep(span > 0 ? std::min(span / 3, half) : half);
        const double place = outwards * double(extreme) / step;
        const bool isShared = std::ranges::count(known, extreme) >= leastCasesToDescribe;
        const double steps = isShared ? std::ceil(place - 1e-4) : std::floor(place + 0.01) + 1;
        return float(outwards * steps * step);
    };
    return std::pair(std::min(least, beyond(least, -1)), std::max(greatest, beyond(greatest, 1)));
}

} // namespace hunch
