#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hunch {

/// What whoever is handed a model needs to know of it. Aggregates only, and any part may be empty.
struct ModelCard {
    std::string title;
    std::string intendedUse;
    /// The risk from which a case is called positive.
    std::optional<double> threshold;
    /// The positive class's share where the model will be used. Answers are moved to it by atPrevalence().
    std::optional<double> prevalence;
    /// Whole sentences.
    std::vector<std::string> validation;

    bool operator==(const ModelCard &) const = default;
};

} // namespace hunch
