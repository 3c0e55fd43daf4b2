#include "core/knowledge/rules/rule_set.h"

#include "core/base/text.h"
#include "core/cases/outcomes/classes/classes.h"
#include "core/knowledge/named_values.h"
#include "core/knowledge/rules/condition_binder.h"

#include <algorithm>
#include <set>

namespace hunch {

namespace {

template <typename Visitor>
void forEachHeadUse(const Condition &condition, bool negated, Visitor &&visit)
{
    if (condition.kind == Condition::Kind::Head)
        visit(condition.head, negated);
    for (const Condition &part : condition.parts)
        forEachHeadUse(part, negated != (condition.kind == Condition::Kind::Not), visit);
}

/// Kahn's order: each head after those that it uses. Heads in a circle, or above one, are left out.
std::vector<int> headsInOrder(const std::vector<Rule> &rules, int headCount)
{
    std::vector<std::vector<int>> users(headCount);
    std::vector<int> waiting(headCount);
    for (const Rule &rule : rules) {
        forEachHeadUse(rule.body, false, [&](int used, bool) {
            users[used].push_back(rule.head);
            ++waiting[rule.head];
        });
    }
    std::vector<int> order;
    for (int head = 0; head < headCount; ++head) {
        if (waiting[head] == 0)
            order.push_back(head);
    }
    for (std::size_t i = 0; i < order.size(); ++i) {
        for (const int user : users[order[i]]) {
            if (--waiting[user] == 0)
                order.push_back(user);
        }
    }
    return order;
}

void dropCircularRules(RuleSet &set, const std::vector<std::string> &names)
{
    const std::vector<int> order = headsInOrder(set.rules, int(names.size()));
    const std::set<int> settled(order.begin(), order.end());
    std::erase_if(set.rules, [&](const Rule &rule) {
        int circular = -1;
        forEachHeadUse(rule.body, false,
                       [&](int used, bool) { circular = settled.contains(used) ? circular : used; });
        if (circular >= 0)
            set.problems.push_back(
                {rule.span, fmt::format("The rules for \"{}\" go round in a circle. A head cannot "
                                        "depend on itself.",
                                        names[circular])});
        return circular >= 0;
    });
}

/// By its value or its label; no_cancer also names the class "no cancer".
std::optional<int> classNamedBy(const std::string &head, const Schema &schema)
{
    const std::optional<int> named = findName(schema.classes, head, Likeness::Spelling);
    return named ? named : findName(schema.classLabels, head, Likeness::Spelling);
}

/// A question, if the head looks like a misspelling of the class that is not the positive one.
std::string otherClassMeant(const std::string &head, const Schema &schema)
{
    if (schema.classCount() != 2)
        return {};
    const int other = 1 - schema.positive;
    const std::string nearest =
        didYouMean(head, {schema.classes[schema.positive], schema.classLabels[schema.positive],
                          schema.classes[other], schema.classLabels[other]});
    return nearest == didYouMean(head, {schema.classes[other], schema.classLabels[other]}) ? nearest : "";
}

/// By class, the head that names it. Heads are in the binder's numbers.
std::vector<int> headsOfClasses(const ConditionBinder &binder, const std::vector<int> &topHeads,
                                const Schema &schema)
{
    std::vector<int> heads(schema.classCount(), -1);
    const std::vector<std::string> &names = binder.headNames();
    for (int head = 0; head < binder.definedHeadCount(); ++head) {
        const std::optional<int> named = classNamedBy(names[head], schema);
        if (named && *named < schema.classCount() && heads[*named] < 0)
            heads[*named] = head;
    }
    std::vector<int> nameless;
    std::ranges::copy_if(topHeads, std::back_inserter(nameless),
                         [&](int head) { return !std::ranges::count(heads, head); });
    if (heads == std::vector{-1, -1} && nameless.size() == 1 &&
        otherClassMeant(names[nameless.front()], schema).empty())
        heads[schema.positive] = nameless.front();
    return heads;
}

/// "IE-stop" beside IE-stop1 … IE-stop9, as in the UCI theory of splice junctions, is no slip.
bool hasNumberedHeads(const std::string &name, std::span<const std::string> heads)
{
    return std::ranges::count_if(heads, [&](const std::string &head) {
               return head.starts_with(name) && parseNumber(head.substr(name.size()));
           }) > 1;
}

std::string namesNoClass(const std::string &head, const Schema &schema)
{
    return fmt::format(
        "\"{}\" names no class, and no rule uses it. The classes are {}.{} Write one of them, or "
        "give a class this label.",
        head, listInWords(schema.classLabels), didYouMean(head, schema.classLabels));
}

void addHeadProblems(RuleSet &set, const ConditionBinder &binder,
                     const std::map<int, const RuleSyntax *> &firstRules, const Schema &schema)
{
    const std::vector<std::string> &names = binder.headNames();
    std::vector<std::string> definitions;
    TextSpan firstDefinition;
    for (const auto &[head, rule] : firstRules) {
        const bool concludes = std::ranges::count(set.headOfClass, head) > 0;
        if (concludes ? classNamedBy(names[head], schema).has_value() : binder.headUses().contains(head))
            continue;
        if (concludes && mayStandForPositive(names[head], schema)) {
            set.speaksOfPositive = true;
            set.problems.push_back({rule->span,
                                    fmt::format("\"{}\" is taken to mean the positive class, \"{}\".",
                                                names[head], schema.classes[schema.positive]),
                                    false});
        } else if (!concludes && rule->fixed && didYouMean(names[head], schema.classLabels).empty()) {
            firstDefinition = definitions.empty() ? rule->span : firstDefinition;
            definitions.push_back(names[head]);
        } else {
            set.problems.push_back({rule->span, namesNoClass(names[head], schema)});
        }
    }
    if (!definitions.empty())
        set.problems.push_back(
            {firstDefinition, fmt::format("No rule uses {}.", listInWords(definitions, 12)), false});

    const auto defined = std::span(names).first(binder.definedHeadCount());
    constexpr int mostSuggestedHeads = 20;
    for (int head = binder.definedHeadCount(); head < std::ssize(names); ++head) {
        const bool isError = !hasNumberedHeads(names[head], defined);
        std::vector<std::string> known;
        if (head - binder.definedHeadCount() < mostSuggestedHeads) {
            known = schema.featureNames();
            known.insert(known.end(), defined.begin(), defined.end());
        }
        set.problems.push_back(
            {binder.headUses().at(head),
             fmt::format("\"{}\" is no column and no rule defines it{}", names[head],
                         isError ? "." + didYouMean(names[head], known) : ", so it counts as false."),
             isError});
    }
}

/// From the binder's numbers to those of an order in which heads can be evaluated.
void numberHeadsAndTests(RuleSet &set, const std::vector<std::string> &names)
{
    std::vector<int> numbers(names.size());
    for (const int head : headsInOrder(set.rules, int(names.size()))) {
        numbers[head] = int(set.heads.size());
        set.heads.push_back({names[head]});
    }
    for (int i = 0; i < std::ssize(set.rules); ++i) {
        Rule &rule = set.rules[i];
        rule.head = numbers[rule.head];
        set.heads[rule.head].rules.push_back(i);
        forEachCondition(rule.body, [&](Condition &condition) {
            if (condition.kind == Condition::Kind::Head)
                condition.head = numbers[condition.head];
            if (condition.kind == Condition::Kind::Value || condition.kind == Condition::Kind::Threshold)
                condition.test = set.testCount++;
        });
    }
    for (int &head : set.headOfClass)
        head = head >= 0 && !set.heads[numbers[head]].rules.empty() ? numbers[head] : -1;
}

/// From the heads of classes downwards: what each head is evidence for.
void traceEvidence(RuleSet &set)
{
    const bool twoClasses = set.headOfClass.size() == 2;
    std::vector<std::set<std::pair<int, bool>>> meanings(set.heads.size());
    for (int head = int(set.heads.size()) - 1; head >= 0; --head) {
        if (const auto named = std::ranges::find(set.headOfClass, head); named != set.headOfClass.end())
            meanings[head] = {{int(named - set.headOfClass.begin()), false}};
        if (meanings[head].size() == 1)
            std::tie(set.heads[head].outcomeClass, set.heads[head].against) = *meanings[head].begin();
        for (const int rule : set.heads[head].rules) {
            forEachHeadUse(set.rules[rule].body, false, [&](int used, bool negated) {
                for (const auto &[outcomeClass, against] : meanings[head]) {
                    // With two classes, against one is for the other.
                    if (twoClasses && against != negated)
                        meanings[used].emplace(1 - outcomeClass, false);
                    else
                        meanings[used].emplace(outcomeClass, against != negated);
                }
            });
        }
    }
}

} // namespace

int Condition::weight() const
{
    if (kind != Kind::Motif)
        return 1;
    int letters = 0;
    for (const MotifPart &part : motif)
        letters +=
            int(std::ranges::count_if(part.letters, [](const auto &values) { return !values.empty(); }));
    return letters;
}

int Condition::totalWeight() const
{
    int total = 0;
    for (const Condition &part : parts)
        total += part.weight();
    return total;
}

bool RuleSet::namesAClass() const
{
    return std::ranges::any_of(headOfClass, [](int head) { return head >= 0; });
}

int RuleSet::errorCount() const
{
    return int(std::ranges::count(problems, true, &RuleProblem::isError));
}

RuleSet bindRules(std::string_view text, const Schema &schema)
{
    ParsedRules parsed = parseRules(text);
    RuleSet set{.problems = std::move(parsed.problems)};
    ConditionBinder binder(text, schema, parsed.rules);
    std::map<int, const RuleSyntax *> firstRules;
    std::vector<int> topHeads;
    for (const RuleSyntax &rule : parsed.rules) {
        const int head = binder.headNumber(rule.head);
        if (firstRules.emplace(head, &rule).second && !binder.headUses().contains(head))
            topHeads.push_back(head);
        if (auto body = binder.bindBody(rule))
            set.rules.push_back({head, std::move(*body), rule.fixed, rule.span});
        else
            set.problems.push_back({binder.lastSpan(), body.error().message});
    }
    // A definition that nothing uses is no candidate for the positive class, unless it is all there is.
    if (topHeads.size() > 1)
        std::erase_if(topHeads, [&](int head) { return firstRules.at(head)->fixed; });
    set.headOfClass = headsOfClasses(binder, topHeads, schema);
    addHeadProblems(set, binder, firstRules, schema);
    std::ranges::copy(binder.notices(), std::back_inserter(set.problems));
    dropCircularRules(set, binder.headNames());
    numberHeadsAndTests(set, binder.headNames());
    traceEvidence(set);
    std::ranges::stable_sort(set.problems, {}, [](const RuleProblem &problem) { return problem.span.begin; });
    return set;
}

Result<RuleSet> checkRules(std::string_view text, const Schema &schema, Notices &notices)
{
    RuleSet set = bindRules(text, withValuesOfRules(schema, text));
    const auto error = std::ranges::find(set.problems, true, &RuleProblem::isError);
    if (error != set.problems.end()) {
        const int others = set.errorCount() - 1;
        return fail("line {}: {}{}", error->span.line, error->message,
                    others > 0 ? fmt::format(" ({})", counted(others, "more rule has an error",
                                                              "more rules have errors"))
                               : "");
    }
    if (set.rules.empty())
        return fail(
            "There is no rule in it. A rule looks like \"malignant :- CA125 > 200, menopause = yes.\"");
    for (const RuleProblem &problem : set.problems)
        notices.push_back(fmt::format("Rules, line {}: {}", problem.span.line, problem.message));
    return set;
}

} // namespace hunch
