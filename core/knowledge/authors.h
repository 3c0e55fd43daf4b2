#pragma once

#include "core/base/path.h"
#include "core/knowledge/knowledge.h"

namespace hunch {

/// Those who have a source, in the order of their first.
std::vector<std::string> authorsOf(const Knowledge &knowledge);

/// "You" for the project's own user.
std::string authorTitle(const std::string &author);

/// The author with this title.
std::string authorTitled(std::string_view title);

/// A new author without a source, who is then the edited one. Fails for a name that is empty or taken.
Result<Knowledge> withAuthorAdded(Knowledge knowledge, std::string_view title);

/// These two concern the edited author.
Result<Knowledge> withAuthorRenamed(const Knowledge &knowledge, std::string_view title);
Knowledge withAuthorRemoved(const Knowledge &knowledge);

/// The file's name, with a number if one of `taken` has it.
std::string authorNamedAfter(const Path &file, const std::vector<std::string> &taken);

/// The source becomes the edited author's if they have none of its kind. Otherwise it gets a new author,
/// named after the file, who is then the edited one. Nothing is replaced.
Knowledge withSourceImported(Knowledge knowledge, KnowledgeSource source, const Path &file);

} // namespace hunch
