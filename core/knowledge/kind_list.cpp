#include "core/knowledge/knowledge_kind.h"

#include <algorithm>

namespace hunch {

#define HUNCH_KIND(declaration)                                                                              \
    const KnowledgeKind &declaration();                                                                      \
    kinds.push_back(&declaration())

static std::vector<const KnowledgeKind *> listedKinds()
{
    std::vector<const KnowledgeKind *> kinds;
    HUNCH_KIND(importancesKind);
    HUNCH_KIND(rulesKind);
    HUNCH_KIND(networkKind);
    HUNCH_KIND(equationsKind);
    return kinds;
}

const std::vector<const KnowledgeKind *> &knowledgeKinds()
{
    static const std::vector<const KnowledgeKind *> all = listedKinds();
    return all;
}

const KnowledgeKind *findKnowledgeKind(std::string_view id)
{
    const auto found =
        std::ranges::find_if(knowledgeKinds(), [&](auto *kind) { return kind->facts.id == id; });
    return found == knowledgeKinds().end() ? nullptr : *found;
}

} // namespace hunch
