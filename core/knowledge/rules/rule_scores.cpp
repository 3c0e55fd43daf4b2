#include "core/knowledge/rules/rule_scores.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/knowledge/rules/rule_matcher.h"

#include <algorithm>
#include <numeric>

namespace hunch {

namespace {

/// A threshold's step has this width in standard deviations: one away, it scores 0.02 or 0.98.
constexpr double stepWidthInDeviations = 0.25;
/// With fewer values their spread says too little, and the step is sharp.
constexpr std::size_t fewestValuesForStep = 5;
/// So many cases are matched at a time, so that their scores stay in the cache.
constexpr int casesMatchedTogether = 512;

SoftTest fitStep(const Condition &condition, std::vector<float> values)
{
    const Relation relation = condition.relation;
    if (values.size() < fewestValuesForStep || relation == Relation::Equal || relation == Relation::Unequal)
        return {};
    double centre = condition.threshold;
    // Among whole numbers, "at least 2" means "above 1.5": a case at 2 meets it.
    if (std::ranges::all_of(values, [](float value) { return value == std::round(value); }))
        centre = relation == Relation::Greater || relation == Relation::AtMost ? std::floor(centre) + 0.5
                                                                               : std::ceil(centre) - 0.5;
    // Positive measurements, such as laboratory values, differ by ratios.
    const bool logarithmic = centre > 0 && std::ranges::min(values) > 0;
    if (logarithmic) {
        centre = std::log(centre);
        std::ranges::transform(values, values.begin(), [](float value) { return std::log(value); });
    }
    const double mean = std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
    double squares = 0;
    for (const float value : values)
        squares += (value - mean) * (value - mean);
    return {.centre = float(centre),
            .width = float(stepWidthInDeviations * std::sqrt(squares / double(values.size()))),
            .logarithmic = logarithmic};
}

SoftTest fitSoftTest(const Condition &condition, const Cases &cases)
{
    std::vector<float> known;
    std::ranges::remove_copy_if(cases.column(condition.feature), std::back_inserter(known), isBlank);
    const bool isValue = condition.kind == Condition::Kind::Value;
    SoftTest test = isValue ? SoftTest() : fitStep(condition, known);
    // One imagined case, for which every value is as likely, serves where there is no real one.
    double sum = isValue
                     ? double(std::ranges::count(condition.allowed, true)) / double(condition.allowed.size())
                     : 0.5;
    for (const float value : known)
        sum += isValue ? float(condition.allowed[int(value)]) : softStep(condition, test, value);
    test.mean = float(sum / double(known.size() + 1));
    return test;
}

template <typename Match>
std::vector<Cases::Values> matchInRuns(std::span<const Condition *const> conditions, const Cases &cases,
                                       Match &&matcherFor)
{
    const Cases given = cases.asGiven();
    std::vector<Cases::Values> columns(conditions.size(), Cases::Values(cases.size()));
    for (int first = 0; first < cases.size(); first += casesMatchedTogether) {
        const auto match = matcherFor(given, first, std::min(casesMatchedTogether, cases.size() - first));
        for (std::size_t i = 0; i < conditions.size(); ++i)
            std::ranges::copy(match(*conditions[i]), columns[i].begin() + first);
    }
    return columns;
}

} // namespace

RuleScorer RuleScorer::fit(std::string_view text, const Cases &training)
{
    RuleScorer scorer;
    scorer.m_text = text;
    scorer.m_rules = std::make_shared<RuleSet>(bindRules(text, training.schema()));
    scorer.m_tests.resize(scorer.rules().testCount);
    const Cases given = training.asGiven();
    for (const Rule &rule : scorer.rules().rules) {
        forEachCondition(rule.body, [&](const Condition &condition) {
            if (condition.test >= 0)
                scorer.m_tests[condition.test] = fitSoftTest(condition, given);
        });
    }
    return scorer;
}

Result<RuleScorer> RuleScorer::fromJson(const Json &json, const Schema &schema)
{
    RuleScorer scorer;
    scorer.m_text = json.at("text").get<std::string>();
    scorer.m_rules = std::make_shared<RuleSet>(bindRules(scorer.m_text, schema));
    for (const Json &test : json.at("tests"))
        scorer.m_tests.push_back(
            {std::clamp(test.at(0).get<float>(), 0.0F, 1.0F), test.at(1), test.at(2), test.at(3)});
    const bool finite = std::ranges::all_of(scorer.m_tests, [](const SoftTest &test) {
        return std::isfinite(test.centre) && std::isfinite(test.width);
    });
    if (std::ssize(scorer.m_tests) != scorer.rules().testCount || !finite)
        return fail("The file is damaged: its rules do not fit their scores.");
    return scorer;
}

Json RuleScorer::toJson() const
{
    Json tests = Json::array();
    for (const SoftTest &test : m_tests)
        tests.push_back({test.mean, test.centre, test.width, test.logarithmic});
    return {{"text", m_text}, {"tests", std::move(tests)}};
}

std::vector<Cases::Values> RuleScorer::scores(std::span<const Condition *const> conditions,
                                              const Cases &cases) const
{
    return matchInRuns(conditions, cases, [this](const Cases &given, int first, int count) {
        return [matcher = RuleMatcher(rules(), m_tests, given, first, count, true)](
                   const Condition &condition) { return matcher.match(condition, Matching::Soft); };
    });
}

std::vector<Cases::Values> RuleScorer::headScores(const Cases &cases) const
{
    std::vector<Condition> heads(rules().heads.size(), {.kind = Condition::Kind::Head});
    std::vector<const Condition *> conditions;
    for (Condition &head : heads) {
        head.head = int(conditions.size());
        conditions.push_back(&head);
    }
    return scores(conditions, cases);
}

std::vector<Cases::Values> exactMatches(const RuleSet &rules, std::span<const Condition *const> conditions,
                                        const Cases &cases)
{
    return matchInRuns(conditions, cases, [&rules](const Cases &given, int first, int count) {
        return [matcher = RuleMatcher(rules, {}, given, first, count, false)](const Condition &condition) {
            Cases::Values matches = matcher.match(condition, Matching::Surely);
            std::ranges::transform(
                matches, matcher.match(condition, Matching::Possibly), matches.begin(),
                [](float surely, float possibly) { return surely == possibly ? surely : blankValue; });
            return matches;
        };
    });
}

std::vector<const Condition *> ruleBodies(const RuleSet &rules)
{
    return transformed(rules.rules, [](const Rule &rule) { return &rule.body; });
}

} // namespace hunch
