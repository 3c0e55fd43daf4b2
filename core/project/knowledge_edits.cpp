#include "core/project/knowledge_edits.h"

namespace hunch {

Project withImportancesChanged(Project project, const Importances &changed)
{
    Importances importances = *project.knowledge.edited<Importances>();
    for (const auto &[name, importance] : changed) {
        if (importance == Importance())
            importances.erase(name);
        else
            importances[name] = importance;
    }
    project.knowledge.setEdited(std::move(importances));
    return project;
}

Project withImportancesImported(Project project, const Importances &imported, ImportanceSource source)
{
    project.knowledge.setEdited(withImported(*project.knowledge.edited<Importances>(), imported, source));
    return project;
}

Project withRules(Project project, std::string text)
{
    project.knowledge.setEdited(std::move(text));
    return project;
}

} // namespace hunch
