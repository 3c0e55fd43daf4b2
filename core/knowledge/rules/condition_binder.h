#pragma once

#include "core/knowledge/rules/rule_syntax.h"

#include <map>
#include <span>
#include <unordered_map>

namespace hunch {

/// Looks up the names in conditions. Heads are numbered as they are met.
class ConditionBinder
{
public:
    ConditionBinder(std::string_view text, const Schema &schema, std::span<const RuleSyntax> rules);

    /// After a failure, lastSpan() is the condition at fault.
    Result<Condition> bindBody(const RuleSyntax &rule);
    TextSpan lastSpan() const { return m_lastSpan; }

    /// Letter case does not count.
    int headNumber(const std::string &name);
    const std::vector<std::string> &headNames() const { return m_headNames; }
    /// The heads that rules conclude come first.
    int definedHeadCount() const { return m_definedHeads; }
    /// Where a head is first used as a condition, also in a rule that failed.
    const std::map<int, TextSpan> &headUses() const { return m_headUses; }
    const std::vector<RuleProblem> &notices() const { return m_notices; }

private:
    Result<Condition> bindAll(std::span<const ConditionSyntax> conditions, TextSpan span);
    Result<> bindInto(const ConditionSyntax &syntax, std::vector<Condition> &parts);
    Result<Condition> bindCount(const ConditionSyntax &syntax);
    Result<Condition> bindName(const ConditionSyntax &syntax);
    Result<Condition> bindComparison(const std::string &name, Relation relation, const std::string &value);
    Result<Condition> bindThreshold(int feature, Relation relation, const std::string &value);
    void noteHeadUses(const ConditionSyntax &syntax);
    std::optional<int> findFeature(const std::string &name) const;
    std::optional<int> findDefinedHead(const ConditionSyntax &syntax) const;
    Failure unknownColumn(const std::string &name);
    std::string textOf(TextSpan span) const;

    std::string_view m_text;
    const Schema &m_schema;
    std::unordered_map<std::string_view, int> m_featureNumbers;
    std::vector<std::string> m_featureNames;
    std::map<std::string, int> m_headNumbers;
    std::vector<std::string> m_headNames;
    int m_definedHeads = 0;
    std::map<int, TextSpan> m_headUses;
    std::vector<RuleProblem> m_notices;
    TextSpan m_lastSpan;
    int m_unknownColumns = 0;
};

} // namespace hunch
