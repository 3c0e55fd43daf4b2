#include "core/table/formulas/completion.h"

#include "core/base/text.h"
#include "core/table/dataset.h"
#include "core/table/formulas/formula.h"

#include <algorithm>

namespace hunch {

Completions completeName(std::string_view text, Dialect dialect,
                         const std::function<NextNames(const std::vector<RuleToken> &)> &namesAfter)
{
    using Kind = RuleToken::Kind;
    constexpr std::size_t mostCompletions = 200;
    std::vector<RuleToken> before = ruleTokens(text, dialect);
    Completions completions;
    std::string start;
    if (!before.empty() && before.back().span.end == std::ssize(text)) {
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
    const NextNames next = namesAfter(before);
    completions.areValues = next.areValues;
    for (const std::string &name : next.names) {
        if (completions.choices.size() < mostCompletions && foldCase(name).starts_with(start))
            completions.choices.push_back(spelledInRules(name, dialect));
    }
    return completions;
}

Completions completeFormula(std::string_view text, FormulaLines lines, const Dataset &table)
{
    const bool hasNames = lines == FormulaLines::Statements;
    const std::size_t lineStart = hasNames ? text.find_last_of("\r\n") + 1 : 0;
    return completeName(
        text.substr(lineStart), Dialect::Formulas, [&](const std::vector<RuleToken> &before) -> NextNames {
            using Kind = RuleToken::Kind;
            const auto signs = std::ranges::count(before, Kind::Sign, &RuleToken::kind);
            if (hasNames && signs == 0)
                return {};
            std::vector<std::string> names = table.columnNames();
            if (before.size() > 1 && before.back().kind == Kind::Sign && signs > long(hasNames)) {
                const std::optional<int> column = findName(names, before[before.size() - 2].text);
                if (column && table.columns[*column].kind == ColumnKind::Category)
                    return {table.columns[*column].values, true};
            }
            // After a name comes a sign, and "a" may be the start of "and".
            if (!before.empty() && (before.back().isName() || before.back().kind == Kind::Close) &&
                !before.back().isWord("and") && !before.back().isWord("or") && !before.back().isWord("not"))
                return {};
            const auto offer = [&](const std::string &name) {
                if (!findName(names, name))
                    names.push_back(name);
            };
            for (const FormulaStatement &earlier :
                 parseStatements(text.substr(0, lineStart)).value_or(std::vector<FormulaStatement>()))
                offer(earlier.name);
            std::ranges::for_each(formulaFunctions(), offer);
            // Typed digits are a number, whatever the columns are called.
            std::erase_if(names, [](const std::string &name) { return parseNumber(name).has_value(); });
            return {std::move(names)};
        });
}

} // namespace hunch
