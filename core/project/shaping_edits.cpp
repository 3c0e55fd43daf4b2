#include "core/project/shaping_edits.h"

#include "core/table/formulas/formula.h"

#include <algorithm>

namespace hunch {

Result<Project> withFormulas(Project project, const std::string &formulas, const std::string &keepRows)
{
    Shaping &shaping = project.shaping;
    HUNCH_TRY(const std::vector<FormulaStatement> after, parseStatements(formulas));
    for (const FormulaStatement &before : parseStatements(shaping.formulas).value_or(after)) {
        if (std::ranges::count(after, before.name, &FormulaStatement::name) > 0)
            continue;
        if (tellsOutcome(project.roles, before.name))
            return fail(
                "\"{}\" is the outcome. Make another column the outcome before you remove or rename it.",
                before.name);
        shaping.recodings.erase(before.name);
        shaping.labels.erase(before.name);
        shaping.units.erase(before.name);
        project.data.options.orders.erase(before.name);
        project.roles.columns.erase(before.name);
        project.roles.meaningfulBlanks.erase(before.name);
    }
    shaping.formulas = formulas;
    shaping.keepRows = keepRows;
    return project;
}

Project withRecoding(Project project, const std::string &column, const std::vector<std::string> &values,
                     const Recoding &recoding)
{
    const Recoding earlier = std::exchange(project.shaping.recodings[column], recoding);
    if (recoding.empty())
        project.shaping.recodings.erase(column);
    Roles &roles = project.roles;
    if (column != roles.outcome)
        return project;
    const std::string positive = std::exchange(roles.positive, {});
    const auto labels = std::exchange(roles.classLabels, {});
    for (const std::string &value : values) {
        const std::string &was = earlier.contains(value) ? earlier.at(value) : value;
        const std::string &now = recoding.contains(value) ? recoding.at(value) : value;
        if (was == positive && roles.positive.empty())
            roles.positive = now;
        if (was == now && labels.contains(was))
            roles.classLabels[now] = labels.at(was);
    }
    return project;
}

} // namespace hunch
