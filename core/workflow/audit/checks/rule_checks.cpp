#include "core/base/text.h"
#include "core/knowledge/rules/case_derived.h"
#include "core/knowledge/rules/rule_counts.h"
#include "core/knowledge/rules/rule_edits.h"
#include "core/knowledge/rules/rule_scores.h"
#include "core/workflow/audit/checks/association.h"
#include "core/workflow/audit/checks/suspicions.h"

#include <algorithm>

namespace hunch {

namespace {

/// A rule or condition is worth having if it multiplies the odds by this much.
constexpr double usefulOddsRatio = 2;
/// The area under the ROC curve of about such a rule.
constexpr double usefulArea = 0.58;
/// With fewer exact matches, or fewer misses, it is judged by how nearly the cases meet it.
constexpr int fewestExactMatches = 10;
constexpr int fewestCasesOfAClass = 5;

/// How a rule or condition tells its class from one other.
struct RuleVerdict {
    /// Against its being useful. 1 unless the cases lean the wrong way or hardly at all.
    double pValue = 1;
    /// Positive when it points the stated way, in standard errors.
    double support = 0;
    std::string evidence;
};

struct ConditionScores {
    Cases::Values exact;
    Cases::Values soft;
};

std::function<Result<Knowledge>(Knowledge)> rulesEdit(std::function<std::string(const std::string &)> change)
{
    return [change = std::move(change)](Knowledge knowledge) -> Result<Knowledge> {
        knowledge.setEdited(
            withChangesMarked(*knowledge.edited<RulesText>(), change(*knowledge.edited<RulesText>())));
        return knowledge;
    };
}

/// On one line, and short enough for a sentence.
std::string ruleWording(std::string_view text, TextSpan span)
{
    constexpr std::size_t longest = 90;
    std::string wording;
    for (const std::string &line : splitList(text.substr(span.begin, span.end - span.begin), '\n')) {
        for (const std::string &word : splitList(line.substr(0, line.find('%')), ' '))
            wording += wording.size() > longest ? (wording.ends_with("…") ? "" : " …")
                                                : (wording.empty() ? "" : " ") + word;
    }
    return wording;
}

class RuleTester
{
public:
    RuleTester(const std::string &text, const Cases &cases)
        : m_text(text),
          m_cases(cases),
          m_scorer(RuleScorer::fit(text, cases)),
          m_classCounts(cases.classCounts())
    {
    }

    const RuleSet &rules() const { return m_scorer.rules(); }

    void test(const Rule &rule, Suspicions &suspicions) const
    {
        const RuleHead &head = rules().heads[rule.head];
        if (head.outcomeClass < 0 || m_classCounts[head.outcomeClass] < fewestCasesOfAClass)
            return;
        std::vector<const Condition *> conditions{&rule.body};
        for (const Condition &part : rule.body.parts)
            conditions.push_back(&part);
        std::vector<Cases::Values> exact = exactMatches(rules(), conditions, m_cases);
        std::vector<Cases::Values> soft = m_scorer.scores(conditions, m_cases);
        std::vector<ConditionScores> scores;
        std::vector<RuleVerdict> verdicts;
        for (std::size_t i = 0; i < conditions.size(); ++i) {
            scores.push_back({std::move(exact[i]), std::move(soft[i])});
            verdicts.push_back(judge(head, scores.back(), m_cases.outcomes()));
        }
        // A rule with a sound condition is mended; one without is dropped.
        const bool hasSoundPart = std::any_of(verdicts.begin() + 1, verdicts.end(),
                                              [](const RuleVerdict &part) { return part.support > 3; });
        const long hintsBefore = std::ssize(suspicions.candidates);
        // Letters that veto a class mean nothing one by one.
        for (int part = 0; hasSoundPart && !head.against && rule.body.parts.size() > 1 &&
                           part < std::ssize(rule.body.parts);
             ++part) {
            if (!usesAHead(rule.body.parts[part]))
                testCondition(rule, part, verdicts[part + 1], scores, suspicions);
        }
        if (std::ssize(suspicions.candidates) == hintsBefore &&
            !std::ranges::all_of(rule.body.parts, usesAHead))
            suspicions.add(verdicts.front().pValue, [&] { return ruleHint(rule, verdicts.front()); });
    }

private:
    /// Such a condition is tested through the head's own rules.
    static bool usesAHead(const Condition &condition)
    {
        return condition.kind == Condition::Kind::Head ||
               (condition.kind == Condition::Kind::Not && usesAHead(condition.parts.front()));
    }

    RuleVerdict judgeAgainst(const RuleHead &head, int other, const ConditionScores &scores,
                             std::span<const int> outcomes) const
    {
        std::vector<int> sides(outcomes.size(), -1);
        // By side, then by whether it holds.
        double counts[2][2] = {};
        for (std::size_t row = 0; row < outcomes.size(); ++row) {
            if (outcomes[row] != head.outcomeClass && outcomes[row] != other)
                continue;
            sides[row] = outcomes[row] == head.outcomeClass;
            if (!isBlank(scores.exact[row]))
                ++counts[sides[row]][scores.exact[row] > 0];
        }
        const std::string &own = classWord(m_cases.schema(), head.outcomeClass);
        const std::string &rival = classWord(m_cases.schema(), other);
        const double sign = head.against ? -1 : 1;
        if (std::min(counts[0][1] + counts[1][1], counts[0][0] + counts[1][0]) >= fewestExactMatches) {
            const double logRatio = sign * std::log((counts[1][1] + 0.5) * (counts[0][0] + 0.5) /
                                                    ((counts[1][0] + 0.5) * (counts[0][1] + 0.5)));
            const double error = std::sqrt(1 / (counts[0][0] + 0.5) + 1 / (counts[0][1] + 0.5) +
                                           1 / (counts[1][0] + 0.5) + 1 / (counts[1][1] + 0.5));
            const auto share = [&](int side) {
                return fmt::format("{} of {}", counts[side][1], counts[side][0] + counts[side][1]);
            };
            return {
                logRatio < error * 2 ? lowerTail((logRatio - std::log(usefulOddsRatio)) / error) : 1,
                logRatio / error,
                fmt::format("It holds in {} cases of {} and in {} of {}.", share(1), own, share(0), rival)};
        }
        if (head.against)
            return {};
        const Separation found = separationOf(scores.soft, sides);
        const double support = (found.area - 0.5) / found.error;
        return {support < 2 ? lowerTail((found.area - usefulArea) / found.error) : 1, support,
                fmt::format("A case of {} comes nearer to meeting it than one of {} only {} of the time; "
                            "chance gives 50%.",
                            own, rival, formatPercent(found.area, 0))};
    }

    /// It is enough to tell its class from any one other.
    RuleVerdict judge(const RuleHead &head, const ConditionScores &scores,
                      std::span<const int> outcomes) const
    {
        std::optional<RuleVerdict> kindest;
        for (int other = 0; other < m_cases.classCount(); ++other) {
            if (other == head.outcomeClass || m_classCounts[other] < fewestCasesOfAClass)
                continue;
            RuleVerdict verdict = judgeAgainst(head, other, scores, outcomes);
            if (!kindest ||
                std::pair(verdict.pValue, verdict.support) > std::pair(kindest->pValue, kindest->support))
                kindest = std::move(verdict);
        }
        return kindest.value_or(RuleVerdict());
    }

    /// A condition may matter only where the rest of its rule is met.
    bool mattersWithTheRest(const Rule &rule, int part, const std::vector<ConditionScores> &scores) const
    {
        std::vector<float> rest(m_cases.size());
        for (int other = 0; other < std::ssize(rule.body.parts); ++other) {
            if (other != part)
                std::ranges::transform(rest, scores[other + 1].soft, rest.begin(), std::plus());
        }
        std::vector<float> sorted = rest;
        const auto topThird = sorted.begin() + std::ssize(sorted) * 2 / 3;
        std::ranges::nth_element(sorted, topThird);
        std::vector<int> outcomes = m_cases.outcomes();
        for (std::size_t row = 0; row < rest.size(); ++row)
            outcomes[row] = rest[row] >= *topThird ? outcomes[row] : -1;
        return judge(rules().heads[rule.head], scores[part + 1], outcomes).support > 2.5;
    }

    void testCondition(const Rule &rule, int part, const RuleVerdict &verdict,
                       const std::vector<ConditionScores> &scores, Suspicions &suspicions) const
    {
        const bool excused = verdict.pValue < significanceLevel && mattersWithTheRest(rule, part, scores);
        suspicions.add(excused ? 1 : verdict.pValue, [&] {
            const RuleHead &head = rules().heads[rule.head];
            const std::string &wording = rule.body.parts[part].text;
            return Disagreement{.kind = DisagreementKind::Condition,
                                .key = fmt::format("{}:{}", ruleWording(m_text, rule.span), wording),
                                .item = std::to_string(rule.body.parts[part].span.line),
                                .claim =
                                    fmt::format("The condition {} of the rule for {} (line {}) {} {}.",
                                                wording, head.name, rule.span.line,
                                                verdict.support < -2 ? "speaks against" : "does not point to",
                                                classWord(m_cases.schema(), head.outcomeClass)),
                                .evidence = verdict.evidence,
                                .remedy = "Drop the condition",
                                .accept = rulesEdit([rule, part](const std::string &text) {
                                    return withoutCondition(text, rule, part);
                                })};
        });
    }

    Disagreement ruleHint(const Rule &rule, const RuleVerdict &verdict) const
    {
        const RuleHead &head = rules().heads[rule.head];
        return {.kind = DisagreementKind::Rule,
                .key = ruleWording(m_text, rule.span),
                .item = std::to_string(rule.span.line),
                .claim =
                    fmt::format("The rule “{}” (line {}) does not {} {}.", ruleWording(m_text, rule.span),
                                rule.span.line, head.against ? "speak against" : "point to",
                                classWord(m_cases.schema(), head.outcomeClass)),
                .evidence = verdict.evidence,
                .remedy = "Drop the rule",
                .accept = rulesEdit([rule](const std::string &text) { return withoutRule(text, rule); })};
    }

    const std::string &m_text;
    const Cases &m_cases;
    RuleScorer m_scorer;
    std::vector<int> m_classCounts;
};

Disagreement shiftHint(const RuleShift &shift, int firstLine, const std::shared_ptr<const Schema> &schema)
{
    const std::string move = fmt::format("{} to the {}", counted(std::abs(shift.positions), "position"),
                                         shift.positions > 0 ? "right" : "left");
    return {.kind = DisagreementKind::RuleShift,
            .key = std::to_string(shift.positions),
            .item = std::to_string(firstLine),
            .claim = fmt::format("The rules fit the cases far better {}.", move),
            .evidence = fmt::format("Their correlation with the outcome is {:.2f} as written and {:.2f} when "
                                    "moved. Check where the sequence's numbering starts.",
                                    shift.fitAsWritten, shift.fitShifted),
            .remedy = "Move them " + move,
            .accept = rulesEdit([shift, schema](const std::string &text) {
                return withShiftedPositions(text, shift.positions, *schema);
            })};
}

} // namespace

Result<Suspicions> suspectRules(const std::string &rules, const Cases &cases, const Task &task)
{
    Suspicions suspicions;
    const RuleTester tester(rules, cases);
    for (const Rule &rule : tester.rules().rules) {
        HUNCH_CHECK(task.proceed());
        tester.test(rule, suspicions);
    }
    if (suspicions.testCount == 0)
        return suspicions;
    if (const std::optional<RuleShift> shift = findBetterShift(rules, cases, task)) {
        // Fisher's z for a difference of correlations. findBetterShift() has allowed for trying many shifts.
        const auto fisher = [](double correlation) {
            return std::atanh(std::clamp(correlation, -0.999, 0.999));
        };
        const double gain = (fisher(shift->fitShifted) - fisher(shift->fitAsWritten)) *
                            std::sqrt(std::max(0, cases.size() - 3) / 2.0);
        suspicions.add(lowerTail(-gain), [&] {
            return shiftHint(*shift, tester.rules().rules.front().span.line, cases.sharedSchema());
        });
    }
    return suspicions;
}

} // namespace hunch
