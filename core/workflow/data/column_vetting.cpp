#include "core/workflow/data/column_vetting.h"

#include "core/base/text.h"
#include "core/cases/screening/screening.h"
#include "core/knowledge/knowledge_kind.h"

#include <algorithm>

namespace hunch {

std::set<std::string> namesInKnowledge(const Knowledge &knowledge)
{
    std::set<std::string> names;
    for (const KnowledgeSource &source : knowledge.sources())
        source.kind().nameColumns(source, names);
    return names;
}

void vetChangedColumns(Project &project, const Dataset &dataset)
{
    const Dataset &asRead = dataset.shaped ? *dataset.shaped->asRead : dataset;
    const bool hasSameBytes = project.dataHash == dataset.hash.text();
    if (project.dataColumns.empty() || (hasSameBytes && project.dataColumns == asRead.columnNames()))
        return;
    Roles &roles = project.roles;
    const std::set known(project.dataColumns.begin(), project.dataColumns.end());
    // Columns that come of reading the same files in another way were asked for, as is another table
    // altogether.
    const bool isSameTable = std::ranges::any_of(dataset.columns, [&](const Column &column) {
        return informs(column) && column.name != roles.outcome && known.contains(column.name);
    });
    for (const Column &column : asRead.columns) {
        if (!hasSameBytes && isSameTable && informs(column) && !known.contains(column.name))
            roles.suspects.try_emplace(column.name, Suspicion::NewColumn);
    }
    std::set<std::string> trusted = namesInKnowledge(project.knowledge);
    const bool wasScreened = roles.screened;
    if (!wasScreened) {
        for (const std::string &name : known)
            trusted.insert(foldCase(name));
    }
    // Knowledge that was written since does not take in a column that the user has seen left out.
    for (const auto &[name, suspicion] : roles.suspects)
        trusted.erase(foldCase(name));
    roles = screenColumns(dataset, std::move(roles), trusted);
    roles.screened = wasScreened;
}

} // namespace hunch
