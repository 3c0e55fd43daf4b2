#include "core/knowledge/rules/condition_binder.h"

#include "core/base/text.h"
#include "core/knowledge/rules/motifs.h"
#include "core/table/formulas/tokens.h"
#include "core/table/formulas/value_names.h"

#include <algorithm>

namespace hunch {

namespace {

using SyntaxKind = ConditionSyntax::Kind;

/// Looking for a near name among thousands is slow, so only the first mistakes get one.
constexpr int mostNameSuggestions = 20;

Result<std::vector<bool>> valuesEqualTo(const Feature &feature, const std::string &value)
{
    if (feature.place && value.size() == 1)
        return valuesOfLetter(feature, value.front());
    const auto found = findCategoryValue(feature.values, value);
    if (!found)
        return fail("\"{}\" has no value \"{}\". Its values are {}.{}", feature.name, value,
                    listInWords(feature.values), didYouMean(value, feature.values));
    std::vector<bool> allowed(feature.values.size());
    allowed[*found] = true;
    return allowed;
}

Result<std::vector<bool>> allowedValues(const Feature &feature, Relation relation, const std::string &value)
{
    if (relation == Relation::Equal || relation == Relation::Unequal) {
        HUNCH_TRY(std::vector<bool> allowed, valuesEqualTo(feature, value));
        if (relation == Relation::Unequal)
            allowed.flip();
        return allowed;
    }
    std::vector<bool> allowed;
    const auto threshold = parseNumber(value);
    if (feature.ordered && (!threshold || findCategoryValue(feature.values, value))) {
        HUNCH_TRY(allowed, valuesEqualTo(feature, value));
        const auto step = double(std::ranges::find(allowed, true) - allowed.begin());
        for (int rank = 0; rank < std::ssize(allowed); ++rank)
            allowed[rank] =
                rank < std::ssize(allowed) - feature.blankIsValue && relationHolds(rank, relation, step);
        return allowed;
    }
    for (const std::string &name : feature.values) {
        const auto number = parseNumber(name);
        if (!number || !threshold)
            return fail("\"{}\" is a category, so \"{} {}\" cannot be judged. Use {} with one of {}{}.",
                        feature.name, relationSign(relation), value,
                        feature.ordered ? "it" : "= or !=", listInWords(feature.values),
                        feature.ordered ? "" : ", or put them in order (--order, or the Data page)");
        allowed.push_back(relationHolds(*number, relation, *threshold));
    }
    return allowed;
}

} // namespace

ConditionBinder::ConditionBinder(std::string_view text, const Schema &schema,
                                 std::span<const RuleSyntax> rules)
    : m_text(text), m_schema(schema), m_featureNames(schema.featureNames())
{
    for (int feature = 0; feature < schema.featureCount(); ++feature)
        m_featureNumbers.emplace(schema.features[feature].name, feature);
    for (const RuleSyntax &rule : rules)
        headNumber(rule.head);
    m_definedHeads = int(m_headNames.size());
    for (const RuleSyntax &rule : rules) {
        for (const ConditionSyntax &condition : rule.conditions)
            noteHeadUses(condition);
    }
}

int ConditionBinder::headNumber(const std::string &name)
{
    const auto [entry, isNew] = m_headNumbers.emplace(foldCase(name), int(m_headNames.size()));
    if (isNew)
        m_headNames.push_back(name);
    return entry->second;
}

void ConditionBinder::noteHeadUses(const ConditionSyntax &syntax)
{
    if (const auto head = syntax.kind == SyntaxKind::Name ? findDefinedHead(syntax) : std::nullopt)
        m_headUses.emplace(*head, syntax.span);
    for (const ConditionSyntax &part : syntax.parts)
        noteHeadUses(part);
}

std::optional<int> ConditionBinder::findDefinedHead(const ConditionSyntax &syntax) const
{
    const auto found =
        m_headNumbers.find(foldCase(syntax.value.empty() ? syntax.name : syntax.name + " " + syntax.value));
    return found != m_headNumbers.end() && found->second < m_definedHeads ? std::optional(found->second)
                                                                          : std::nullopt;
}

std::optional<int> ConditionBinder::findFeature(const std::string &name) const
{
    if (const auto exact = m_featureNumbers.find(name); exact != m_featureNumbers.end())
        return exact->second;
    // A position may be written without its plus sign: p3.
    if (const auto place = splitPositionName(name)) {
        if (const auto found = m_featureNumbers.find(place->renamed(place->position));
            found != m_featureNumbers.end())
            return found->second;
    }
    return findName(m_featureNames, name);
}

Failure ConditionBinder::unknownColumn(const std::string &name)
{
    if (foldCase(name) == foldCase(m_schema.outcome))
        return fail("\"{}\" is the outcome, so it cannot be a condition.", name);
    if (const auto place = splitPositionName(name); place && place->prefix == "p") {
        if (const auto sequence = findSequence(m_schema, {}))
            return outsideSequence(m_schema, *sequence, fmt::format("Position {}", place->position));
    }
    const bool suggest = ++m_unknownColumns <= mostNameSuggestions;
    return fail("There is no input column \"{}\".{}", name, suggest ? didYouMean(name, m_featureNames) : "");
}

std::string ConditionBinder::textOf(TextSpan span) const
{
    const std::string_view written = m_text.substr(span.begin, span.end - span.begin);
    std::string text;
    int previousEnd = 0;
    for (const RuleToken &token : ruleTokens(written)) {
        if (token.kind == RuleToken::Kind::Comment)
            continue;
        text.append(token.span.begin > previousEnd ? " " : "");
        text.append(written.substr(token.span.begin, token.span.end - token.span.begin));
        previousEnd = token.span.end;
    }
    return text;
}

Result<Condition> ConditionBinder::bindBody(const RuleSyntax &rule)
{
    const TextSpan first = rule.conditions.front().span;
    return bindAll(rule.conditions, {first.begin, rule.conditions.back().span.end, first.line});
}

Result<Condition> ConditionBinder::bindAll(std::span<const ConditionSyntax> conditions, TextSpan span)
{
    Condition group{.text = textOf(span), .span = span};
    for (const ConditionSyntax &condition : conditions)
        HUNCH_CHECK(bindInto(condition, group.parts));
    group.needed = group.totalWeight();
    return group;
}

Result<Condition> ConditionBinder::bindCount(const ConditionSyntax &syntax)
{
    HUNCH_TRY(Condition group, bindAll(syntax.parts, syntax.span));
    m_lastSpan = syntax.span;
    if (syntax.needed < 1 || syntax.needed > group.needed)
        return fail("\"{} of\" cannot be met or missed with {}. Use a number from 1 to {}.", syntax.needed,
                    counted(group.needed, "condition"), group.needed);
    group.needed = syntax.needed;
    return group;
}

Result<> ConditionBinder::bindInto(const ConditionSyntax &syntax, std::vector<Condition> &parts)
{
    m_lastSpan = syntax.span;
    Condition bound;
    if (syntax.kind == SyntaxKind::Motif) {
        HUNCH_TRY(bound, bindMotif(syntax.motif, m_schema));
        if (bound.kind == Condition::Kind::Group) {
            std::ranges::move(bound.parts, std::back_inserter(parts));
            return {};
        }
    } else if (syntax.kind == SyntaxKind::Not) {
        const TextSpan first = syntax.parts.front().span;
        HUNCH_TRY(Condition all,
                  bindAll(syntax.parts, {first.begin, syntax.parts.back().span.end, first.line}));
        bound.kind = Condition::Kind::Not;
        bound.parts.push_back(all.needed == 1 ? std::move(all.parts.front()) : std::move(all));
    } else if (syntax.kind == SyntaxKind::Count) {
        HUNCH_TRY(bound, bindCount(syntax));
    } else if (syntax.kind == SyntaxKind::Name) {
        HUNCH_TRY(bound, bindName(syntax));
    } else {
        HUNCH_TRY(bound, bindComparison(syntax.name, syntax.relation, syntax.value));
    }
    bound.span = syntax.span;
    bound.text = textOf(syntax.span);
    parts.push_back(std::move(bound));
    return {};
}

Result<Condition> ConditionBinder::bindName(const ConditionSyntax &syntax)
{
    if (const auto head = findDefinedHead(syntax))
        return Condition{.kind = Condition::Kind::Head, .head = *head};
    if (!syntax.value.empty()) {
        const std::string whole = syntax.name + " " + syntax.value;
        return findFeature(whole) ? bindComparison(whole, Relation::Equal, "yes")
                                  : bindComparison(syntax.name, Relation::Equal, syntax.value);
    }
    if (findFeature(syntax.name))
        return bindComparison(syntax.name, Relation::Equal, "yes");
    if (parseNumber(syntax.name))
        return fail(
            "The number {} stands alone. Write numbers with a decimal point and no other separator, as "
            "in 1.5 or 1200.",
            syntax.name);
    const int head = headNumber(syntax.name);
    m_headUses.emplace(head, syntax.span);
    return Condition{.kind = Condition::Kind::Head, .head = head};
}

Result<Condition> ConditionBinder::bindComparison(const std::string &name, Relation relation,
                                                  const std::string &value)
{
    const auto feature = findFeature(name);
    if (!feature)
        return unknownColumn(name);
    if (!m_schema.features[*feature].isCategory())
        return bindThreshold(*feature, relation, value);
    HUNCH_TRY(auto allowed, allowedValues(m_schema.features[*feature], relation, value));
    return Condition{.kind = Condition::Kind::Value, .feature = *feature, .allowed = std::move(allowed)};
}

Result<Condition> ConditionBinder::bindThreshold(int feature, Relation relation, const std::string &value)
{
    const std::string &name = m_schema.features[feature].name;
    auto threshold = parseNumber(value);
    const auto truth = truthNamed(value);
    if (!threshold && truth && (relation == Relation::Equal || relation == Relation::Unequal)) {
        threshold = *truth ? 1 : 0;
        const std::string notice =
            fmt::format("\"{}\" holds numbers, so yes is read as 1 and no as 0.", name);
        if (std::ranges::find(m_notices, notice, &RuleProblem::message) == m_notices.end())
            m_notices.push_back({m_lastSpan, notice, false});
    }
    if (!threshold || std::abs(*threshold) > std::numeric_limits<float>::max())
        return fail("\"{}\" holds numbers, and \"{}\" is not a number.", name, value);
    return Condition{.kind = Condition::Kind::Threshold,
                     .feature = feature,
                     .relation = relation,
                     .threshold = *threshold};
}

} // namespace hunch
