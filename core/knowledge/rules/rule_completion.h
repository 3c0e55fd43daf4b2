#pragma once

#include "core/cases/schema.h"
#include "core/table/formulas/completion.h"

namespace hunch {

/// What may be typed at a byte of the text: a class or head to begin a rule, a column or head in a
/// condition, or a column's value after its sign.
Completions completeRule(std::string_view text, std::size_t cursor, const Schema &schema);

} // namespace hunch
