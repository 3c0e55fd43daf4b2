#pragma once

#include "app/command.h"
#include "core/knowledge/knowledge_kind.h"

namespace hunch {

/// From a kind's repeated [AUTHOR=]FILE. Of files with no author the first is the user's own, and the others
/// are named after the file.
Result<std::vector<KnowledgeFile>> knowledgeFilesArgument(const Invocation &call, const KnowledgeKind &kind,
                                                          const ReadOptions &options);

Option authorOption();

/// Makes the author of --author the edited one, or without it the first who has a source of this kind.
Result<> chooseAuthor(const Invocation &call, Knowledge &knowledge, std::string_view kind);

} // namespace hunch
