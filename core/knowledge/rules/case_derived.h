#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hunch {

using RuleLines = std::vector<std::string>;

RuleLines linesOfRules(std::string_view text);

// How changes that the cases suggested are marked, so that knowledgeForFold() can take them back.

/// `changed`, with each line that was replaced kept as a comment "%cases: …", and each new line ending in
/// "% from the cases".
std::string withChangesMarked(std::string_view rules, std::string_view changed);

/// Without those changes.
std::string statedRules(std::string_view rules);

} // namespace hunch
