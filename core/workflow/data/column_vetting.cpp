#include "core/workflow/data/column_vetting.h"

#include "core/base/text.h"
#include "core/bayesnet/state_matching.h"
#include "core/cases/screening/screening.h"
#include "core/table/formulas/tokens.h"

#include <algorithm>

namespace hunch {

std::set<std::string> namesInKnowledge(const Knowledge &knowledge)
{
    std::set<std::string> names;
    for (const auto &[name, importance] : *knowledge.importances) {
        // Rules and networks rank every input, whether they name it or not.
        const Importance stated = importance.asStated();
        if (stated.value > 0 && stated.source != ImportanceSource::Default &&
            stated.source != ImportanceSource::Rules && stated.source != ImportanceSource::Network)
            names.insert(foldCase(name));
    }
    for (const Node &node : knowledge.network->nodes)
        names.insert(foldCase(columnNameOf(node)));
    const std::vector<RuleToken> tokens = ruleTokens(*knowledge.rules);
    for (std::size_t i = 1; i < tokens.size(); ++i) {
        const bool isHead = i + 1 < tokens.size() && tokens[i + 1].kind == RuleToken::Kind::If;
        if (tokens[i].isName() && !isHead && tokens[i - 1].kind != RuleToken::Kind::Sign)
            names.insert(foldCase(tokens[i].text));
    }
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
