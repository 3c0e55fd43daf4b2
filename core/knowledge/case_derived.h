#pragma once

#include "core/knowledge/knowledge.h"

namespace hunch {

// How changes that the cases suggested are marked, so that knowledgeForFold() can take them back.

/// `changed`, with each line that was replaced kept as a comment "%cases: …", and each new line ending in
/// "% from the cases".
std::string withChangesMarked(std::string_view rules, std::string_view changed);

/// Without those changes.
std::string statedRules(std::string_view rules);

/// In words, each part that was taken from the cases: "the importance of CA125".
std::vector<std::string> partsFromCases(const Knowledge &knowledge);

} // namespace hunch
