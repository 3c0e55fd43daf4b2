#include "core/knowledge/importances/importances.h"

#include "core/base/lists.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace hunch {

namespace {

constexpr double highestRankedImportance = 0.9;
constexpr double lowestRankedImportance = 0.5;

constexpr std::array<std::string_view, 3> directionNames{"unknown", "raises", "lowers"};
constexpr std::array<std::string_view, 7> importanceSourceNames{"default", "user",  "rules", "network",
                                                                "list",    "cases", "effect"};

template <typename Enum>
std::optional<Enum> enumNamed(std::span<const std::string_view> names, std::string_view name)
{
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(Enum(found - names.begin()));
}

/// The entry of each feature, or null. An entry that no feature has exactly may differ in letter case.
std::vector<const Importances::value_type *> entriesByFeature(const Importances &importances,
                                                              const Schema &schema)
{
    std::vector<const Importances::value_type *> entries(schema.features.size());
    std::set<const Importances::value_type *> taken;
    for (std::size_t feature = 0; feature < entries.size(); ++feature) {
        if (const auto found = importances.find(schema.features[feature].name); found != importances.end())
            taken.insert(entries[feature] = &*found);
    }
    if (taken.size() == importances.size())
        return entries;

    std::vector<std::string> others;
    for (const auto &entry : importances) {
        if (!taken.contains(&entry))
            others.push_back(entry.first);
    }
    const NameIndex index(others);
    for (std::size_t feature = 0; feature < entries.size(); ++feature) {
        if (const auto other = entries[feature] ? std::nullopt : index.find(schema.features[feature].name))
            entries[feature] = &*importances.find(others[*other]);
    }
    return entries;
}

/// Low if it may well be nothing, and High if it at least doubles or halves.
double importanceImpliedBy(const StatedEffect &effect)
{
    const auto [low, high] = effect.range();
    const bool mayBeNothing = (effect.low || effect.high) && effect.linear(low) * effect.linear(high) < 0;
    if (mayBeNothing || effect.direction() == Direction::Unknown)
        return importanceLevels[1].value;
    const bool doubles =
        effect.scale == StatedEffect::Scale::Ratio && (effect.size >= 2 || effect.size <= 0.5);
    return importanceLevels[doubles ? 3 : 2].value;
}

} // namespace

double StatedEffect::linear(double stated) const
{
    return scale == Scale::Ratio ? std::log(stated) : stated;
}

Direction StatedEffect::direction() const
{
    return linear(size) > 0 ? Direction::Raises : linear(size) < 0 ? Direction::Lowers : Direction::Unknown;
}

std::pair<double, double> StatedEffect::range() const
{
    const auto mirrored = [this](double bound) {
        return scale == Scale::Ratio ? size * size / bound : 2 * size - bound;
    };
    // A ratio of 1 has no size to go by, so it is within half as much again.
    const double none = scale != Scale::Ratio ? 0 : size == 1 ? 1.5 : 1;
    const double one = low.value_or(high.value_or(none));
    const double other = low && high ? *high : mirrored(one);
    return {std::min(one, other), std::max(one, other)};
}

void Importance::setEffects(std::vector<StatedEffect> stated)
{
    if (!effects.empty() || !stated.empty())
        setDirection(Direction::Unknown);
    effects = std::move(stated);
    StatedValue implied;
    double strongest = 0;
    for (const StatedEffect &effect : effects) {
        if (effect.scale != StatedEffect::Scale::Sign)
            implied = {std::max(implied.value, importanceImpliedBy(effect)), ImportanceSource::Effect};
        if (const double strength = std::abs(effect.linear(effect.size)); strength > strongest) {
            strongest = strength;
            direction = effect.direction();
            directionOf = effect.value;
        }
    }
    if (source == ImportanceSource::Default || source == ImportanceSource::Effect)
        setValue(implied);
}

void Importance::setValue(const StatedValue &stated)
{
    if (stated.source != ImportanceSource::Cases)
        valueBeforeCases.reset();
    else if (source != ImportanceSource::Cases)
        valueBeforeCases = StatedValue{value, source, detail};
    value = std::clamp(stated.value, 0.0, 1.0);
    source = stated.source;
    detail = stated.detail;
}

void Importance::setDirection(Direction stated, bool fromCases)
{
    if (!fromCases)
        directionBeforeCases.reset();
    else if (!directionBeforeCases)
        directionBeforeCases = direction;
    direction = stated;
    if (direction == Direction::Unknown && !directionBeforeCases) {
        directionOf.clear();
        ofLastValue = false;
    }
}

Importance Importance::asStated() const
{
    Importance stated = *this;
    if (source == ImportanceSource::Cases)
        stated.setValue(valueBeforeCases.value_or(StatedValue()));
    stated.setDirection(directionBeforeCases.value_or(direction));
    return stated;
}

std::string Importance::sourceText() const
{
    if (!detail.empty())
        return detail;
    return source == ImportanceSource::User ? "you" : std::string(sourceName(source));
}

std::string_view importanceWord(double value)
{
    if (value <= 0)
        return importanceLevels[0].word;
    if (value < 0.5)
        return importanceLevels[1].word;
    return importanceLevels[value < 0.85 ? 2 : 3].word;
}

std::string_view directionName(Direction direction)
{
    return directionNames[std::size_t(direction)];
}

std::string_view sourceName(ImportanceSource source)
{
    return importanceSourceNames[std::size_t(source)];
}

std::optional<Direction> directionNamed(std::string_view name)
{
    return enumNamed<Direction>(directionNames, name);
}

std::optional<ImportanceSource> sourceNamed(std::string_view name)
{
    return enumNamed<ImportanceSource>(importanceSourceNames, name);
}

std::vector<Importance> importancesByFeature(const Importances &importances, const Schema &schema)
{
    return transformed(entriesByFeature(importances, schema),
                       [](const auto *entry) { return entry ? entry->second : Importance(); });
}

std::vector<double> relativeImportances(const Importances &importances, const Schema &schema)
{
    std::vector<double> values;
    for (const auto *entry : entriesByFeature(importances, schema))
        values.push_back(entry ? entry->second.value : defaultImportance);
    const double largest = values.empty() ? 0 : std::ranges::max(values);
    for (double &value : values)
        value = largest > 0 ? value / largest : 1;
    return values;
}

std::vector<int> relevantFeatures(std::span<const double> relative)
{
    std::vector<int> features;
    for (std::size_t feature = 0; feature < relative.size(); ++feature) {
        if (relative[feature] > 0)
            features.push_back(int(feature));
    }
    return features;
}

std::vector<Direction> directionsOf(const Importances &importances, const Schema &schema)
{
    return transformed(entriesByFeature(importances, schema), [](const auto *entry) {
        return entry ? entry->second.direction : Direction::Unknown;
    });
}

std::vector<std::string> unboundImportances(const Importances &importances, const Schema &schema)
{
    const auto entries = entriesByFeature(importances, schema);
    const std::set bound(entries.begin(), entries.end());
    std::vector<std::string> names;
    for (const auto &entry : importances) {
        if (!bound.contains(&entry))
            names.push_back(entry.first);
    }
    return names;
}

Importances rankedImportances(std::span<const double> scores, const Schema &schema, ImportanceSource source)
{
    std::vector<double> ranks;
    std::ranges::copy_if(scores, std::back_inserter(ranks), [](double score) { return score > 0; });
    std::ranges::sort(ranks, std::greater());
    ranks.erase(std::unique(ranks.begin(), ranks.end()), ranks.end());
    const double step =
        (highestRankedImportance - lowestRankedImportance) / std::max(1, int(ranks.size()) - 1);

    Importances importances;
    for (const int feature : relevantFeatures(scores)) {
        const auto rank = std::ranges::lower_bound(ranks, scores[feature], std::greater()) - ranks.begin();
        const double value = std::round(100 * (highestRankedImportance - step * double(rank))) / 100;
        importances[schema.features[feature].name].setValue({value, source});
    }
    return importances;
}

Importances statedImportances(const Importances &importances)
{
    Importances stated;
    stated.share = importances.share;
    for (const auto &[name, importance] : importances) {
        if (Importance entry = importance.asStated(); entry != Importance())
            stated.emplace_hint(stated.end(), name, std::move(entry));
    }
    return stated;
}

Importances withImported(Importances current, const Importances &imported, ImportanceSource source)
{
    for (auto &[name, importance] : current) {
        if (importance.source == source)
            importance.setValue({});
    }
    for (const auto &[name, importance] : imported)
        current[name].setValue({importance.value, importance.source, importance.detail});
    std::erase_if(current, [](const auto &entry) { return entry.second == Importance(); });
    return current;
}

} // namespace hunch
