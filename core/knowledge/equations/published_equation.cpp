#include "core/knowledge/equations/published_equation.h"

#include "core/base/text.h"
#include "core/table/formulas/tokens.h"

namespace hunch {

Result<PublishedEquation> equationOfFile(std::string_view file)
{
    PublishedEquation equation;
    for (int number = 1; !file.empty(); ++number) {
        const std::string_view line = file.substr(0, std::min(file.find('\n'), file.size() - 1) + 1);
        file.remove_prefix(line.size());
        const std::size_t colon = line.find(':');
        const bool hasKey = line.starts_with('%') && colon != std::string_view::npos;
        const std::string key = hasKey ? foldCase(trimmed(line.substr(1, colon - 1))) : "";
        const std::string_view value = hasKey ? trimmed(line.substr(colon + 1)) : "";
        if (key == "citation" && equation.citation.empty()) {
            equation.citation = value;
        } else if (key == "patients" && value.find(' ') == std::string_view::npos) {
            const auto found = std::ranges::find(nearnessNames, foldCase(value));
            if (found == nearnessNames.end())
                return fail("Line {}: the patients are same, similar or distant, not \"{}\".", number, value);
            equation.nearness = Nearness(found - nearnessNames.begin());
        } else {
            equation.text += line;
        }
    }
    return equation;
}

std::string fileOfEquation(const PublishedEquation &equation)
{
    return fmt::format("{}% patients: {}\n{}",
                       equation.citation.empty()
                           ? ""
                           : "% citation: " + joinList(splitList(equation.citation, '\n'), " ") + "\n",
                       nearnessNames[int(equation.nearness)], equation.text);
}

std::string equationWithoutComments(std::string_view text)
{
    std::string kept;
    int from = 0;
    for (const RuleToken &token : ruleTokens(text, Dialect::Formulas)) {
        if (token.kind != RuleToken::Kind::Comment)
            continue;
        kept += text.substr(from, token.span.begin - from);
        from = token.span.end;
    }
    return kept.append(text.substr(from));
}

std::vector<KnowledgeSource> equationSources(const Knowledge &knowledge)
{
    std::vector<KnowledgeSource> sources;
    for (const Nearness nearness : {Nearness::Same, Nearness::Similar, Nearness::Distant}) {
        for (const KnowledgeSource &source : knowledge.sources()) {
            if (source.holds<PublishedEquation>() &&
                source.content<PublishedEquation>()->nearness == nearness &&
                !trimmed(equationWithoutComments(source.content<PublishedEquation>()->text)).empty())
                sources.push_back(source);
        }
    }
    return sources;
}

std::string equationTitle(const std::string &author)
{
    return author.empty() ? "The equation" : "The equation “" + author + "”";
}

} // namespace hunch
