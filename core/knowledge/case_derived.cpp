#include "core/data/cases.h"
#include "core/knowledge/knowledge.h"

namespace hunch {

Knowledge knowledgeForFold(const Knowledge &knowledge, const Cases & /*training*/)
{
    Knowledge allowed = knowledge;
    Importances importances = *knowledge.importances;
    if (std::erase_if(importances,
                      [](const auto &entry) { return entry.second.source == ImportanceSource::Cases; }))
        allowed.importances = std::make_shared<Importances>(std::move(importances));
    return allowed;
}

} // namespace hunch
