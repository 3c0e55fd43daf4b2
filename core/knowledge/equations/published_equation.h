#pragma once

#include "core/knowledge/knowledge.h"

#include <array>

namespace hunch {

inline constexpr std::size_t largestEquationBytes = 1 << 18;

/// How near the patients of an equation's paper are to the project's.
enum class Nearness { Same, Similar, Distant };

/// In the order of Nearness, for files.
inline constexpr std::array<std::string_view, 3> nearnessNames{"same", "similar", "distant"};

/// What an author states of the kind "equations".
struct PublishedEquation {
    /// As typed, so it may hold mistakes.
    std::string text;
    std::string citation;
    Nearness nearness = Nearness::Similar;

    bool operator==(const PublishedEquation &) const = default;
};

/// An equation's file has the citation and the nearness in the comments "% citation:" and "% patients:".
Result<PublishedEquation> equationOfFile(std::string_view file);
std::string fileOfEquation(const PublishedEquation &equation);

/// Its lines stay where they are.
std::string equationWithoutComments(std::string_view text);

/// The sources whose equation says something, those with the nearest patients first.
std::vector<KnowledgeSource> equationSources(const Knowledge &knowledge);

/// "The equation", with its author's name if it has one.
std::string equationTitle(const std::string &author);

} // namespace hunch
