#pragma once

#include "core/data/schema.h"

#include <map>

namespace hunch {

/// Of a feature that nobody has spoken about.
inline constexpr double defaultImportance = 0.3;

/// What a higher value (for a category, a later one) does to the chance of the positive class.
enum class Direction { Unknown, Raises, Lowers };

enum class ImportanceSource { Default, User, Rules, Network, List, Cases };

struct Importance {
    double value = defaultImportance;
    Direction direction = Direction::Unknown;
    ImportanceSource source = ImportanceSource::Default;
    /// More about the source, such as "2 rules".
    std::string detail;
    std::string note;

    bool operator==(const Importance &) const = default;
};

/// By feature name, so that they survive new data.
using Importances = std::map<std::string, Importance>;

/// One value a feature, divided by the largest, since only ratios count. All 1 when none is stated.
/// A learner leaves out the features at 0.
std::vector<double> relativeImportances(const Importances &importances, const Schema &schema);

std::vector<Direction> directionsOf(const Importances &importances, const Schema &schema);

} // namespace hunch
