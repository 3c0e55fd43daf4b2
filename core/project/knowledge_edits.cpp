#include "core/project/knowledge_edits.h"

namespace hunch {

Project withImportancesChanged(Project project, const Importances &changed)
{
    Importances importances = *project.knowledge.importances;
    for (const auto &[name, importance] : changed) {
        if (importance == Importance())
            importances.erase(name);
        else
            importances[name] = importance;
    }
    project.knowledge.importances = std::make_shared<Importances>(std::move(importances));
    return project;
}

Project withImportancesImported(Project project, const Importances &imported, ImportanceSource source)
{
    project.knowledge.importances =
        std::make_shared<Importances>(withImported(*project.knowledge.importances, imported, source));
    return project;
}

Project withRules(Project project, std::string text)
{
    project.knowledge.rules = std::make_shared<std::string>(std::move(text));
    return project;
}

} // namespace hunch
