#pragma once

#include "core/data/dataset.h"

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

/// The rarest class; among equally rare ones, one that is spelled like "yes", "1" or "+".
int suggestPositive(const Classes &classes);

} // namespace hunch
