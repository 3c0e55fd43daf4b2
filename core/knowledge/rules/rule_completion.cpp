#include "core/knowledge/rules/rule_completion.h"

#include <set>

namespace hunch {

namespace {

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

Completions completeRule(std::string_view text, std::size_t cursor, const Schema &schema)
{
    return completeName(text.substr(0, cursor), Dialect::Rules, [&](const std::vector<RuleToken> &before) {
        return NextNames{namesAfter(before, text, schema),
                         !before.empty() && before.back().kind == RuleToken::Kind::Sign};
    });
}

} // namespace hunch
