#pragma once

#include "core/knowledge/knowledge.h"

namespace hunch {

/// Several authors' rules as one text. Rules for a class add up, while a head that an author uses in their
/// own rules gets a name of its own wherever another author has the same word.
RulesText joinedRules(std::span<const KnowledgeSource> sources);

} // namespace hunch
