#pragma once

#include "core/cases/schema.h"
#include "core/table/dataset.h"

#include <map>

namespace hunch {

/// The classes of a column that serves as the outcome.
struct Classes {
    std::vector<std::string> names;
    std::vector<int> counts;
    /// By row; -1 where the outcome is missing.
    std::vector<int> ofRow;
};

/// Fails, with the cause, for fewer than two classes or for measurements. `states` are values even where
/// they are spelled like "NA".
Result<Classes> classesOf(const Column &column, const std::vector<std::string> &states = {});

/// A class by its name or its label.
Result<int> findClass(const std::vector<std::string> &classes, const std::vector<std::string> &labels,
                      const std::string &wanted);

/// The column that is most likely the outcome, by the file's format, its name and its place.
std::optional<int> suggestOutcome(const Dataset &dataset);

/// Whether a word that names no class may stand for the positive one of two: it is the outcome's own name, or
/// the classes are mere signs. It may not where it says the opposite, as "healthy" does of 1 in "disease".
bool mayStandForPositive(const std::string &word, const Schema &schema);

struct PositiveClass {
    int index = 0;
    /// Nothing but rarity speaks for it.
    bool isGuess = false;
};

/// By the meaning of the labels or else of the names. Failing both, the rarest class that does not sound like
/// "normal".
PositiveClass suggestPositive(const Classes &classes, const std::map<std::string, std::string> &labels = {});

} // namespace hunch
