#include "core/learners/backpropagation/rule_network.h"

#include <algorithm>

namespace hunch {

namespace {

/// Towell and Shavlik's ω.
constexpr float ruleLinkWeight = 4;

class RuleTranslator
{
public:
    RuleTranslator(const RuleSet &rules, const Encoding &encoding, const Schema &schema)
        : m_rules(rules), m_firstInput(schema.featureCount()), m_heads(rules.heads.size())
    {
        for (const Encoding::Entry &entry : encoding.entries())
            m_firstInput[entry.feature] = entry.firstInput;
    }

    RuleNetwork translate(const Schema &schema)
    {
        const std::vector<bool> used = headsLeadingToClasses();
        for (int head = 0; head < std::ssize(used); ++head) {
            if (used[head])
                m_heads[head] = translateHead(head);
        }
        // A single class without a rule is what the others are measured against. Several must be told apart.
        const bool oneDefault = std::ranges::count(m_rules.headOfClass, -1) == 1;
        for (int outcomeClass = 0; outcomeClass < schema.classCount(); ++outcomeClass) {
            const int head = m_rules.headOfClass[outcomeClass];
            const std::string &name = schema.classes[outcomeClass];
            if (head < 0)
                m_network.unitOfClass.push_back(oneDefault ? -1 : addUnit({name, "no rule"}).index);
            else if (m_heads[head].from == From::Unit)
                m_network.unitOfClass.push_back(m_heads[head].index);
            else
                m_network.unitOfClass.push_back(
                    addUnit({name, "as defined", {m_heads[head]}, -ruleLinkWeight / 2}).index);
        }
        return std::move(m_network);
    }

private:
    using Link = RuleNetwork::Link;
    using From = Link::From;
    using Unit = RuleNetwork::Unit;

    bool isDefinition(const RuleHead &head) const
    {
        return std::ranges::all_of(head.rules, [&](int rule) { return m_rules.rules[rule].fixed; });
    }

    std::vector<bool> headsLeadingToClasses() const
    {
        std::vector<bool> used(m_rules.heads.size());
        for (int head = int(used.size()) - 1; head >= 0; --head) {
            used[head] = used[head] || std::ranges::count(m_rules.headOfClass, head) > 0;
            for (const int rule : m_rules.heads[head].rules) {
                forEachCondition(m_rules.rules[rule].body, [&](const Condition &condition) {
                    if (used[head] && !m_rules.rules[rule].fixed && condition.kind == Condition::Kind::Head)
                        used[condition.head] = true;
                });
            }
        }
        return used;
    }

    Link addDerived(Condition condition, bool exact)
    {
        m_network.derived.push_back({std::move(condition), exact});
        return {From::Derived, int(m_network.derived.size()) - 1, ruleLinkWeight};
    }

    Link addUnit(Unit unit)
    {
        unit.seesInputs = unit.links.empty();
        for (const Link &link : unit.links) {
            if (link.from == From::Unit)
                unit.level = std::max(unit.level, m_network.units[link.index].level + 1);
            else
                unit.seesInputs = true;
        }
        m_network.units.push_back(std::move(unit));
        return {From::Unit, int(m_network.units.size()) - 1, ruleLinkWeight};
    }

    Link translateHead(int number)
    {
        const RuleHead &head = m_rules.heads[number];
        if (isDefinition(head))
            return addDerived({.kind = Condition::Kind::Head, .text = head.name, .head = number}, true);
        if (head.rules.size() == 1)
            return translateGroup(m_rules.rules[head.rules.front()].body, head.name);
        Unit any{head.name, fmt::format("any of {}", head.rules.size()), {}, -ruleLinkWeight / 2};
        for (const int index : head.rules) {
            const Rule &rule = m_rules.rules[index];
            any.links.push_back(rule.fixed ? addDerived(rule.body, true)
                                           : translateGroup(rule.body, fmt::format("{}, rule {}", head.name,
                                                                                   any.links.size() + 1)));
        }
        return addUnit(std::move(any));
    }

    /// The bias sets the unit's threshold half a link below what is needed.
    Link translateGroup(const Condition &group, const std::string &name)
    {
        if (group.parts.size() == 1 && group.parts.front().kind == Condition::Kind::Group)
            return translateGroup(group.parts.front(), name);
        const int total = group.totalWeight();
        Unit unit{name,
                  group.needed == total ? fmt::format("all of {}", total)
                                        : fmt::format("{} of {}", group.needed, total),
                  {},
                  ruleLinkWeight * (0.5F - float(group.needed))};
        for (const Condition &part : group.parts)
            addLinks(unit, part, float(part.weight()));
        return addUnit(std::move(unit));
    }

    /// Adds `times` ω for the condition being true.
    void addLinks(Unit &unit, const Condition &condition, float times)
    {
        const auto add = [&](Link link) {
            unit.links.push_back({link.from, link.index, times * ruleLinkWeight});
        };
        switch (condition.kind) {
        case Condition::Kind::Value:
            for (int value = 0; value < std::ssize(condition.allowed); ++value) {
                if (condition.allowed[value])
                    add({From::Input, m_firstInput[condition.feature] + value});
            }
            return;
        case Condition::Kind::Threshold:
        case Condition::Kind::Motif:
            return add(addDerived(condition, false));
        case Condition::Kind::Head:
            return add(m_heads[condition.head]);
        case Condition::Kind::Group:
            return add(translateGroup(condition, "part of " + unit.name));
        case Condition::Kind::Not:
            unit.bias += times * ruleLinkWeight;
            return addLinks(unit, condition.parts.front(), -times);
        }
    }

    const RuleSet &m_rules;
    std::vector<int> m_firstInput;
    std::vector<Link> m_heads;
    RuleNetwork m_network;
};

} // namespace

RuleNetwork networkOfRules(const RuleSet &rules, const Encoding &encoding, const Schema &schema)
{
    return RuleTranslator(rules, encoding, schema).translate(schema);
}

} // namespace hunch
