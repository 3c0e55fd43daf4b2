#pragma once

#include "core/bayesnet/network.h"

namespace hunch {

/// In the fewest digits that read back exactly.
std::string exactNumbers(std::span<const double> numbers, std::string_view separator = " ");

/// Distinct names of ASCII letters, digits and underscores that start with a letter. Those that already are
/// such, and are not `reserved`, stay as they are; ">= 3" becomes from_3.
std::vector<std::string> asIdentifiers(const std::vector<std::string> &names,
                                       const std::vector<std::string> &reserved = {},
                                       std::size_t longest = std::string::npos);

/// Other scripts are transliterated, and other signs become question marks.
std::string inAscii(const std::string &text);

/// Says that other programs will show other names, if any differ.
void noteRespelling(const std::vector<std::string> &names, const std::vector<std::string> &identifiers,
                    std::string_view format, Notices &notices);

/// In brackets within brackets, a level for each size.
std::string nestedList(std::span<const double> numbers, std::span<const int> sizes,
                       const std::string &separator);

/// A sentence for the node's description if the cases had a part in it; otherwise empty.
std::string remarkOnCases(const Node &node);

/// "position = (12, 34)", in whole numbers as JavaBayes and Weka need them.
std::string positionProperty(const NodePosition &position);

} // namespace hunch
