#include "core/knowledge/rules/rule_pool.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/knowledge/rules/rule_syntax.h"

#include <set>

namespace hunch {
namespace {

/// Where one author's rules define heads and use bare names, by the name with its case folded.
struct HeadPlaces {
    std::map<std::string, std::vector<TextSpan>> definitions;
    std::map<std::string, std::vector<TextSpan>> uses;
    /// Defined by a rule that may be learned, and used by none: the classes.
    std::set<std::string> conclusions;
    /// Of the first rule. A title may stand above it, but not in the middle of the joined text.
    std::size_t start = 0;

    explicit HeadPlaces(std::string_view text)
    {
        const ParsedRules parsed = parseRules(text);
        start = parsed.rules.empty() ? text.size() : std::size_t(parsed.rules.front().span.begin);
        for (const RuleSyntax &rule : parsed.rules) {
            const auto tokens = ruleTokens(text.substr(rule.span.begin, rule.span.end - rule.span.begin));
            const int end = std::ranges::find(tokens, RuleToken::Kind::If, &RuleToken::kind)->span.begin;
            definitions[foldCase(rule.head)].push_back({rule.span.begin, rule.span.begin + end});
            for (const ConditionSyntax &condition : rule.conditions)
                noteUses(condition);
        }
        for (const RuleSyntax &rule : parsed.rules) {
            if (!rule.fixed && !uses.contains(foldCase(rule.head)))
                conclusions.insert(foldCase(rule.head));
        }
    }

    void noteUses(const ConditionSyntax &condition)
    {
        if (condition.kind == ConditionSyntax::Kind::Name)
            uses[foldCase(condition.value.empty() ? condition.name : condition.name + " " + condition.value)]
                .push_back(condition.span);
        for (const ConditionSyntax &part : condition.parts)
            noteUses(part);
    }
};

std::string withOwnHeads(std::string text, const std::vector<HeadPlaces> &authors, std::size_t author)
{
    std::map<int, std::pair<int, std::string>, std::greater<>> renamings;
    const HeadPlaces &own = authors[author];
    for (const auto &[head, definitions] : own.definitions) {
        if (!own.uses.contains(head))
            continue;
        bool clashes = false;
        bool isClass = false;
        for (std::size_t other = 0; other < authors.size(); ++other) {
            const bool defines = authors[other].definitions.contains(head);
            const bool uses = authors[other].uses.contains(head);
            // Where all define and use it, the first keeps the name, which may be a class's.
            clashes = clashes || defines != uses || (defines && other < author);
            isClass = isClass || authors[other].conclusions.contains(head);
        }
        if (!clashes)
            continue;
        const std::string name = spelledInRules(fmt::format("{} (author {})", head, author + 1));
        for (const auto *places : {&definitions, &own.uses.at(head)}) {
            for (const TextSpan &span : *places)
                renamings[span.begin] = {span.end - span.begin, name + " "};
        }
        if (isClass)
            text += fmt::format("\n{} :- {}.", spelledInRules(head), name);
    }
    for (const auto &[begin, renaming] : renamings)
        text.replace(begin, renaming.first, renaming.second);
    return text.substr(own.start);
}

} // namespace

RulesText joinedRules(std::span<const KnowledgeSource> sources)
{
    std::vector<std::string> texts =
        transformed(sources, [](const KnowledgeSource &source) { return *source.content<RulesText>(); });
    const std::vector<HeadPlaces> authors =
        transformed(texts, [](const std::string &text) { return HeadPlaces(text); });
    for (std::size_t author = 0; author < texts.size(); ++author)
        texts[author] = withOwnHeads(texts[author], authors, author);
    return joinList(texts, "\n");
}

} // namespace hunch
