#include "core/knowledge/rules/rule_edits.h"

#include "core/knowledge/rules/motifs.h"

#include <algorithm>

namespace hunch {

namespace {

struct TextReplacement {
    TextSpan span;
    std::string text;
};

/// The replacements are in the order of the text.
std::string withReplacements(std::string_view text, const std::vector<TextReplacement> &replacements)
{
    std::string result;
    int copied = 0;
    for (const TextReplacement &replacement : replacements) {
        result.append(text.substr(copied, replacement.span.begin - copied)).append(replacement.text);
        copied = replacement.span.end;
    }
    return result.append(text.substr(copied));
}

void shiftPositions(const ConditionSyntax &condition, int letters, const Schema &schema,
                    std::vector<TextReplacement> &replacements)
{
    for (const MotifSyntax::Position &position : condition.motif.start)
        replacements.push_back({position.span, std::to_string(movedPosition(position.value, letters))});
    const auto name = splitPositionName(condition.name);
    if (name && !condition.value.empty()) {
        const auto feature = schema.findFeature(condition.name);
        if (!feature || schema.features[*feature].place)
            replacements.push_back(
                {condition.nameSpan, spelledInRules(name->renamed(movedPosition(name->position, letters)))});
    }
    for (const ConditionSyntax &part : condition.parts)
        shiftPositions(part, letters, schema, replacements);
}

/// A condition's span with the comma after it or, for the last of its rule, the one before.
TextSpan withItsComma(std::string_view text, TextSpan condition, TextSpan body)
{
    std::vector<RuleToken> tokens = ruleTokens(text);
    std::erase_if(tokens, [](const RuleToken &token) { return token.kind == RuleToken::Kind::Comment; });
    const auto from = [&](int offset) {
        return std::ranges::lower_bound(tokens, offset, {},
                                        [](const RuleToken &token) { return token.span.begin; });
    };
    if (condition.end < body.end)
        return {condition.begin, std::next(from(condition.end))->span.begin};
    return {std::prev(from(condition.begin), 2)->span.end, condition.end};
}

} // namespace

std::string withoutRule(std::string_view text, const Rule &rule)
{
    std::string comment = "% ";
    for (int i = rule.span.begin; i < rule.span.end; ++i) {
        comment += text[i];
        if (text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n'))
            comment += "% ";
    }
    const std::size_t next = text.find_first_not_of(" \t", rule.span.end);
    if (next != std::string_view::npos &&
        std::string_view("\r\n%").find(text[next]) == std::string_view::npos)
        comment += '\n';
    return withReplacements(text, {{rule.span, comment}});
}

std::string withoutCondition(std::string_view text, const Rule &rule, int part)
{
    const std::vector<Condition> &parts = rule.body.parts;
    if (parts.size() == 1)
        return withoutRule(text, rule);
    TextSpan span = parts[part].span;
    if (parts[part].wildcard) {
        // The last letter of a motif takes the motif with it.
        for (const RuleSyntax &syntax : parseRules(text).rules) {
            for (const ConditionSyntax &condition : syntax.conditions) {
                const auto inside = [&](const Condition &letter) {
                    return letter.span.begin >= condition.span.begin && letter.span.end <= condition.span.end;
                };
                if (inside(parts[part]) && std::ranges::count_if(parts, inside) > 1)
                    return withReplacements(text, {{span, std::string(1, parts[part].wildcard)}});
                span = inside(parts[part]) ? condition.span : span;
            }
        }
    }
    return withReplacements(text, {{withItsComma(text, span, rule.body.span), {}}});
}

std::string withShiftedPositions(std::string_view text, int positions, const Schema &schema)
{
    std::vector<TextReplacement> replacements;
    for (const RuleSyntax &rule : parseRules(text).rules) {
        for (const ConditionSyntax &condition : rule.conditions)
            shiftPositions(condition, positions, schema, replacements);
    }
    return withReplacements(text, replacements);
}

} // namespace hunch
