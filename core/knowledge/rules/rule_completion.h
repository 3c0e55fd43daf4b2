#pragma once

#include "core/data/schema.h"

namespace hunch {

struct RuleCompletions {
    /// What has been typed of the name or value, and is to be replaced.
    std::string typed;
    /// As rules spell them.
    std::vector<std::string> choices;
    /// The cursor follows a sign such as =, so these are a column's values.
    bool areValues = false;
};

/// What may be typed at a byte of the text: a class or head to begin a rule, a column or head in a
/// condition, or a column's value after its sign.
RuleCompletions completeRule(std::string_view text, std::size_t cursor, const Schema &schema);

} // namespace hunch
