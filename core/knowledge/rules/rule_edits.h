#pragma once

#include "core/knowledge/rules/rule_set.h"

namespace hunch {

// Edits of the text that keep its layout and comments. Rules and conditions come from binding that text.

/// The rule becomes a comment.
std::string withoutRule(std::string_view text, const Rule &rule);

/// Without one part of the rule's body. The only part takes its rule with it.
std::string withoutCondition(std::string_view text, const Rule &rule, int part);

/// Every position moved by so many letters, passing over 0.
std::string withShiftedPositions(std::string_view text, int positions, const Schema &schema);

} // namespace hunch
