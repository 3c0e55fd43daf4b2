#include "core/workflow/knowledge/knowledge_check.h"

#include "core/base/text.h"
#include "core/knowledge/directions.h"
#include "core/knowledge/network_binding.h"
#include "core/knowledge/rules/rule_set.h"

namespace hunch {
namespace {

/// An importance may wait for a column that is only left out.
Result<> checkImportances(const Importances &importances, const Study &study)
{
    const Schema &schema = study.schema();
    const std::vector<std::string> columns = study.data->dataset->columnNames();
    for (const std::string &name : unboundImportances(importances, schema)) {
        if (!findName(columns, name))
            return fail("An importance is stated for \"{}\", but no column has that name.{} Correct it or "
                        "remove it, in the list or on the Importance page.",
                        name, didYouMean(name, schema.featureNames()));
    }
    const std::vector<Importance> stated = importancesByFeature(importances, schema);
    for (int f = 0; f < schema.featureCount(); ++f)
        HUNCH_CHECK(checkDirection(stated[f], schema.features[f]));
    return {};
}

} // namespace

bool awaitsPositiveClass(const Study &study)
{
    if (!study.project.roles.positiveIsGuess || !study.hasCases())
        return false;
    const Knowledge &knowledge = study.project.knowledge;
    return std::ranges::any_of(
               *knowledge.importances,
               [](const auto &entry) { return entry.second.direction != Direction::Unknown; }) ||
           bindRules(*knowledge.rules, study.schema()).speaksOfPositive ||
           bindNetwork(*knowledge.network, study.schema()).speaksOfPositive;
}

Result<> checkKnowledge(const Study &study)
{
    HUNCH_CHECK(study.hasCases());
    const Knowledge &knowledge = study.project.knowledge;
    const Schema &schema = study.schema();
    for (const RuleProblem &problem : bindRules(*knowledge.rules, schema).problems) {
        if (problem.isError)
            return fail("Rules, line {}: {}", problem.span.line, problem.message);
    }
    HUNCH_CHECK(checkImportances(*knowledge.importances, study));
    for (const BindingMismatch &mismatch : bindNetwork(*knowledge.network, schema).mismatches) {
        if (mismatch.isError)
            return fail("The network does not fit the data. {}", mismatch.message);
    }
    if (awaitsPositiveClass(study))
        return fail("The knowledge speaks of the positive class, but the names {} do not say which that is. "
                    "Choose it with --positive, or on the Data page.",
                    listInWords(schema.classLabels));
    return {};
}

} // namespace hunch
