#pragma once

#include "core/cases/schema.h"

#include <array>
#include <map>
#include <span>

namespace hunch {

/// Of a feature that nobody has spoken about.
inline constexpr double defaultImportance = 0.3;

/// What a higher value (for a category, the value that is named) does to the chance of the positive class.
enum class Direction { Unknown, Raises, Lowers };

enum class ImportanceSource { Default, User, Rules, Network, List, Cases, Effect };

/// A value with its origin.
struct StatedValue {
    double value = defaultImportance;
    ImportanceSource source = ImportanceSource::Default;
    std::string detail;

    bool operator==(const StatedValue &) const = default;
};

/// How much a feature, or one value of it, changes the outcome.
struct StatedEffect {
    /// A ratio is of odds or hazards. A sign is a direction alone, and its size is 1 or -1.
    enum class Scale { Sign, Ratio, Difference };

    Scale scale = Scale::Ratio;
    double size = 1;
    /// Of a category. Without `value` it speaks of `per` more units or steps; without `against`, see
    /// effects.h.
    std::string value;
    std::string against;
    double per = 1;
    /// The plausible range, taken as 95%.
    std::optional<double> low;
    std::optional<double> high;

    /// A size or a bound on a regression's scale, where 0 is no effect.
    double linear(double stated) const;
    Direction direction() const;
    /// Where a bound is not stated it mirrors the other; with neither, from no effect to twice the effect.
    std::pair<double, double> range() const;

    bool operator==(const StatedEffect &) const = default;
};

struct Importance {
    double value = defaultImportance;
    Direction direction = Direction::Unknown;
    ImportanceSource source = ImportanceSource::Default;
    /// More about the source, such as "2 rules".
    std::string detail;
    std::string note;
    /// While the value, or the direction, is taken from the cases: what was stated before.
    std::optional<StatedValue> valueBeforeCases;
    std::optional<Direction> directionBeforeCases;
    /// The value of a category that the direction speaks of. Empty for the plainly higher: see directions.h.
    std::string directionOf;
    /// It speaks of the last of two values, which gets its name once the data is read.
    bool ofLastValue = false;
    std::vector<StatedEffect> effects;

    /// Keeps the value within 0 … 1. From the source Cases, it remembers what it replaces.
    void setValue(const StatedValue &stated);
    void setDirection(Direction stated, bool fromCases = false);
    /// Also sets the direction that they imply, and the importance unless one is stated.
    void setEffects(std::vector<StatedEffect> stated);
    /// Without whatever was taken from the cases.
    Importance asStated() const;
    bool isFromCases() const { return source == ImportanceSource::Cases || directionBeforeCases; }
    /// "you", "2 rules", "default".
    std::string sourceText() const;

    bool operator==(const Importance &) const = default;
};

/// By feature name, so that they survive new data.
struct Importances : std::map<std::string, Importance> {
    using map::map;

    /// Of cases that are expected to have the positive class.
    std::optional<double> share;

    bool operator==(const Importances &) const = default;
};

struct ImportanceLevel {
    std::string_view word;
    double value = 0;
};

/// Table 1 of Iqbal (2010).
inline constexpr std::array<ImportanceLevel, 4> importanceLevels{
    {{"Irrelevant", 0}, {"Low", 0.3}, {"Medium", 0.7}, {"High", 1}}};

/// The word of the nearest level. Only 0 is "Irrelevant", since only 0 leaves a feature out.
std::string_view importanceWord(double value);

/// The words that files use: "raises", "user".
std::string_view directionName(Direction direction);
std::string_view sourceName(ImportanceSource source);
std::optional<Direction> directionNamed(std::string_view name);
std::optional<ImportanceSource> sourceNamed(std::string_view name);

/// One a feature, the default where nothing is stated.
std::vector<Importance> importancesByFeature(const Importances &importances, const Schema &schema);

/// One value a feature, divided by the largest, since only ratios count. All 1 when none is stated.
/// A learner leaves out the features at 0.
std::vector<double> relativeImportances(const Importances &importances, const Schema &schema);

/// The features whose relative importance is above 0.
std::vector<int> relevantFeatures(std::span<const double> relative);

std::vector<Direction> directionsOf(const Importances &importances, const Schema &schema);

/// The names that no feature has. They are kept, for the day that their columns return.
std::vector<std::string> unboundImportances(const Importances &importances, const Schema &schema);

/// From one score a feature: the distinct scores above 0, ranked, map evenly from 0.9 down to 0.5. The other
/// features are left out, and so keep the default.
Importances rankedImportances(std::span<const double> scores, const Schema &schema, ImportanceSource source);

/// Without whatever was taken from the cases.
Importances statedImportances(const Importances &importances);

/// The imported values in place of the current ones, and of all that came from that source before. Notes,
/// directions and effects stay.
Importances withImported(Importances current, const Importances &imported, ImportanceSource source);

} // namespace hunch
