#include "core/knowledge/rules/rule_completion.h"

#include "core/base/text.h"
#include "core/knowledge/rules/rule_tokens.h"

#include <algorithm>
#include <set>

namespace hunch {

namespace {

constexpr std::size_t mostCompletions = 200;

/// The names that could follow these tokens.
std::vector<std::string> namesAfter(const std::vector<RuleToken> &before, std::string_view text,
                                    const Schema &schema)
{
    using Kind = RuleToken::Kind;
    const Kind last = before.empty() ? Kind::FullStop : before.back().kind;
    if (last == Kind::Sign) {
        const auto feature =
            before.size() > 1 ? schema.findFeature(before[before.size() - 2].text) : std::nullopt;
        return feature ? schema.features[*feature].values : std::vector<std::string>();
    }
    const bool inBody = last == Kind::If || last == Kind::Comma || last == Kind::Open ||
                        (last == Kind::Word && (before.back().isWord("not") || before.back().isWord("and")));
    if (!inBody && last != Kind::FullStop)
        return {};
    std::vector<std::string> names = inBody ? schema.featureNames() : schema.classLabels;
    std::set<std::string> known(names.begin(), names.end());
    const std::vector<RuleToken> all = ruleTokens(text);
    for (std::size_t i = 1; i < all.size(); ++i) {
        if (all[i].kind == Kind::If && all[i - 1].isName() && known.emplace(all[i - 1].text).second)
            names.emplace_back(all[i - 1].text);
    }
    return names;
}

} // namespace

RuleCompletions completeRule(std::string_view text, std::size_t cursor, const Schema &schema)
{
    using Kind = RuleToken::Kind;
    std::vector<RuleToken> before = ruleTokens(text.substr(0, cursor));
    RuleCompletions completions;
    std::string start;
    if (!before.empty() && before.back().span.end == int(cursor)) {
        const RuleToken last = before.back();
        if (last.kind == Kind::Comment || last.kind == Kind::Quoted || last.kind == Kind::FullStop)
            return {};
        if (last.kind == Kind::Word || last.kind == Kind::Stray) {
            completions.typed = last.text;
            start = foldCase(last.text.substr(last.kind == Kind::Stray ? 1 : 0));
            before.pop_back();
        }
    }
    std::erase_if(before, [](const RuleToken &token) { return token.kind == Kind::Comment; });
    completions.areValues = !before.empty() && before.back().kind == Kind::Sign;
    for (const std::string &name : namesAfter(before, text, schema)) {
        if (completions.choices.size() < mostCompletions && foldCase(name).starts_with(start))
            completions.choices.push_back(spelledInRules(name));
    }
    return completions;
}

} // namespace hunch
