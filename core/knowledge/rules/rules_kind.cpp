#include "core/base/files.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/knowledge/named_values.h"
#include "core/knowledge/rules/case_derived.h"
#include "core/knowledge/rules/rule_evidence.h"
#include "core/knowledge/rules/rule_importances.h"
#include "core/knowledge/rules/rule_pool.h"
#include "core/knowledge/rules/rule_syntax.h"
#include "core/table/formulas/value_names.h"
#include "core/table/scales.h"

#include <algorithm>

namespace hunch {
namespace {

constexpr std::size_t mostRuleLinesListed = 200;

bool hasPlaceFor(const Column &column, const std::string &name)
{
    std::vector<std::string> values = column.values;
    values.push_back(name);
    return findName(column.order, name) || (!column.order.empty() && !recognisedOrder(values).empty());
}

void takeCondition(const ConditionSyntax &condition, ValueGatherer &values)
{
    for (const ConditionSyntax &part : condition.parts)
        takeCondition(part, values);
    const Column *column = condition.name.empty() ? nullptr : values.categoryNamed(condition.name);
    if (!column)
        return;
    const bool compares = condition.relation != Relation::Equal && condition.relation != Relation::Unequal;
    if (compares) {
        for (const std::string &value : column->values)
            values.add(*column, value);
    }
    if (condition.value.empty() && findCategoryValue(column->values, "yes"))
        values.take(*column, "yes");
    else if (!condition.value.empty() && (!compares || hasPlaceFor(*column, condition.value)))
        values.take(*column, condition.value);
}

class RulesKind : public KindOf<RulesText>
{
public:
    using KindOf::KindOf;

    Result<Source> read(const KnowledgeFile &file, const Schema &schema, Notices &notices) const override
    {
        HUNCH_TRY(RulesText text, readText(file.path, file.options.encoding, largestRulesBytes));
        if (const auto checked = checkRules(text, schema, notices); !checked)
            return failAt(file.path.string(), checked.error());
        return Source(std::move(text), file.author);
    }

    /// A line an item, so that the rules can be read in the file.
    Json save(const Source &source) const override { return linesOfRules(of(source)); }
    Result<Source> load(const Json &json) const override
    {
        return Source(joinList(json.get<RuleLines>(), "\n"));
    }
    void addTo(Fingerprint &print, const Source &source) const override { print.add(of(source)); }

    Source pool(std::span<const Source> sources) const override { return Source(joinedRules(sources)); }

    SourceBinding bind(const Source &source, const Schema &schema,
                       const std::vector<std::string> &) const override
    {
        const RuleSet set = bindRules(of(source), schema);
        SourceBinding binding{.speaksOfPositive = set.speaksOfPositive,
                              .summary = set.rules.empty() ? "" : counted(std::ssize(set.rules), "rule")};
        for (const RuleProblem &problem : set.problems) {
            if (!problem.isError)
                continue;
            if (binding.check)
                binding.check = fail("Rules, line {}: {}", problem.span.line, problem.message);
            binding.unused.push_back(
                fmt::format("The rule on line {} cannot be used. {}", problem.span.line, problem.message));
        }
        return binding;
    }

    void nameColumns(const Source &source, std::set<std::string> &names) const override
    {
        const std::vector<RuleToken> tokens = ruleTokens(of(source));
        for (std::size_t i = 1; i < tokens.size(); ++i) {
            const bool isHead = i + 1 < tokens.size() && tokens[i + 1].kind == RuleToken::Kind::If;
            if (tokens[i].isName() && !isHead && tokens[i - 1].kind != RuleToken::Kind::Sign)
                names.insert(foldCase(tokens[i].text));
        }
    }

    void nameColumnsInFile(const KnowledgeFile &file, std::set<std::string> &names,
                           const Task &) const override
    {
        nameColumns(Source(readText(file.path, file.options.encoding, largestRulesBytes).value_or("")),
                    names);
    }

    void nameValues(const Source &source, ValueGatherer &values) const override
    {
        for (const RuleSyntax &rule : parseRules(of(source)).rules) {
            for (const ConditionSyntax &condition : rule.conditions)
                takeCondition(condition, values);
        }
    }

    Result<Importances> importances(const Source &source, const Schema &schema, const Task &) const override
    {
        return importancesFromRules(bindRules(of(source), schema), schema);
    }

    std::vector<std::string> partsFromCases(const Source &source) const override
    {
        if (statedRules(of(source)) == of(source))
            return {};
        return {"changes to the rules"};
    }

    Source asStated(const Source &source) const override
    {
        return Source(statedRules(of(source)), source.author);
    }

    bool states(const Source &source, const std::string &) const override
    {
        return of(source).find(":-") != std::string::npos;
    }

    Json fitScore(const Source &source, const Cases &training) const override
    {
        const RuleScorer scorer = RuleScorer::fit(of(source), training);
        return scorer.rules().namesAClass() ? scorer.toJson() : Json();
    }

    Result<SourceScore> loadScore(const Json &json, const Schema &schema) const override
    {
        HUNCH_TRY(const RuleScorer scorer, RuleScorer::fromJson(json, schema));
        return
            [scorer](const Cases &cases) { return classColumns(cases, ruleLikelihoodRatios(scorer, cases)); };
    }

    std::vector<AuthorStatement> statements(const Source &source, const Schema &schema) const override
    {
        const RuleSet set = bindRules(of(source), schema);
        return transformed(set.rules, [&](const Rule &rule) {
            return AuthorStatement{fmt::format("{} :- {}.", set.heads[rule.head].name, rule.body.text),
                                   "has this rule"};
        });
    }

    ReportBlocks describe(const Source &source, const Schema &) const override
    {
        RuleLines lines = linesOfRules(trimmed(of(source)));
        if (lines.empty())
            return {};
        if (lines.size() > mostRuleLinesListed) {
            lines.resize(mostRuleLinesListed);
            lines.emplace_back("… The rest is in the project file.");
        }
        return {Paragraph{"The rules, as written:"},
                Paragraph{joinList(lines, "\n"), Paragraph::Style::Listing}};
    }
};

} // namespace

const KnowledgeKind &rulesKind()
{
    static const RulesKind kind({.id = "rules",
                                 .blank = KnowledgeSource(RulesText()),
                                 .option = "--rules",
                                 .optionHelp = "Rules; they set the importances unless --importance does",
                                 .concludes = true,
                                 .ranksAs = ImportanceSource::Rules,
                                 .rival = "kbann"});
    return kind;
}

} // namespace hunch
