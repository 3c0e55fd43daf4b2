#include "core/knowledge/rules/rule_matcher.h"

#include "core/knowledge/rules/motifs.h"

#include <algorithm>

namespace hunch {

namespace {

Matching oppositeOf(Matching matching)
{
    if (matching == Matching::Soft)
        return matching;
    return matching == Matching::Surely ? Matching::Possibly : Matching::Surely;
}

// By index: a transform of two ranges watches both ends, and is not vectorised.
void keepLarger(Cases::Values &best, const Cases::Values &other)
{
    for (std::size_t i = 0; i < best.size(); ++i)
        best[i] = std::max(best[i], other[i]);
}

void addTo(Cases::Values &sum, const Cases::Values &other)
{
    for (std::size_t i = 0; i < sum.size(); ++i)
        sum[i] += other[i];
}

/// An ambiguity letter narrows down what a blank may be, and can settle the condition.
float matchBlank(float blank, const std::vector<bool> &allowed, Matching matching,
                 std::optional<float> blankScore)
{
    int possible = 0;
    int matches = 0;
    for (int value = 0; value < std::ssize(allowed); ++value) {
        possible += blankAllows(blank, value);
        matches += blankAllows(blank, value) && allowed[value];
    }
    if (matching != Matching::Soft)
        return matching == Matching::Surely ? matches == possible && matches > 0 : matches > 0;
    if (blankScore && possible == std::ssize(allowed))
        return *blankScore;
    return float(matches) / float(std::max(possible, 1));
}

bool meetsThreshold(const Condition &condition, float value)
{
    // Cases hold floats, so 0.1 in a rule must be rounded as 0.1 in a case was.
    return relationHolds(value, condition.relation, float(condition.threshold));
}

} // namespace

float softStep(const Condition &condition, const SoftTest &test, float value)
{
    if (test.width <= 0 || (test.logarithmic && value <= 0))
        return meetsThreshold(condition, value);
    const float above = ((test.logarithmic ? std::log(value) : value) - test.centre) / test.width;
    const bool wantsHigh = condition.relation == Relation::Greater || condition.relation == Relation::AtLeast;
    return 1 / (1 + std::exp(wantsHigh ? -above : above));
}

RuleMatcher::RuleMatcher(const RuleSet &rules, std::span<const SoftTest> tests, const Cases &cases,
                         int firstCase, int caseCount, bool soft)
    : m_tests(tests), m_cases(cases), m_firstCase(firstCase), m_caseCount(caseCount)
{
    for (const RuleHead &head : rules.heads) {
        for (const Matching matching : {Matching::Soft, Matching::Surely, Matching::Possibly}) {
            if (soft != (matching == Matching::Soft))
                continue;
            Cases::Values best(caseCount);
            for (const int rule : head.rules)
                keepLarger(best, match(rules.rules[rule].body, matching));
            m_heads[std::size_t(matching)].push_back(std::move(best));
        }
    }
}

std::span<const float> RuleMatcher::valuesOf(int feature) const
{
    return m_cases.column(feature).subspan(m_firstCase, m_caseCount);
}

Cases::Values RuleMatcher::matchValues(int feature, const std::vector<bool> &allowed, Matching matching,
                                       std::optional<float> blankScore) const
{
    const Cases::Values scores(allowed.begin(), allowed.end());
    Cases::Values matches(m_caseCount);
    std::ranges::transform(valuesOf(feature), matches.begin(), [&](float value) {
        return isBlank(value) ? matchBlank(value, allowed, matching, blankScore) : scores[int(value)];
    });
    return matches;
}

Cases::Values RuleMatcher::matchThreshold(const Condition &condition, Matching matching) const
{
    const SoftTest test = matching == Matching::Soft
                              ? m_tests[condition.test]
                              : SoftTest{.mean = float(matching == Matching::Possibly)};
    Cases::Values matches(m_caseCount);
    std::ranges::transform(valuesOf(condition.feature), matches.begin(), [&](float value) {
        return isBlank(value) ? test.mean : softStep(condition, test, value);
    });
    return matches;
}

/// The letters that match at the best placement, by dynamic programming from part to part.
Cases::Values RuleMatcher::matchedLetters(const Condition &motif, Matching matching) const
{
    const std::vector<StartRange> starts = motifStarts(motif);
    // The best count up to the part before, by how far that part lies from its earliest start.
    std::vector<Cases::Values> before{Cases::Values(m_caseCount)};
    for (std::size_t p = 0; p < starts.size(); ++p) {
        const MotifPart &part = motif.motif[p];
        std::vector<Cases::Values> counts;
        for (int moved = 0; moved <= starts[p].latest - starts[p].earliest; ++moved) {
            Cases::Values count(m_caseCount);
            for (int earlier = std::max(0, moved - (part.mostGap - part.leastGap));
                 earlier <= moved && earlier < std::ssize(before); ++earlier)
                keepLarger(count, before[earlier]);
            const int firstFeature = motif.feature + starts[p].earliest + moved;
            for (int i = 0; i < std::ssize(part.letters); ++i) {
                if (!part.letters[i].empty())
                    addTo(count, matchValues(firstFeature + i, part.letters[i], matching, std::nullopt));
            }
            counts.push_back(std::move(count));
        }
        before = std::move(counts);
    }
    for (const Cases::Values &count : before)
        keepLarger(before.front(), count);
    return before.front();
}

Cases::Values RuleMatcher::matchedWeight(const Condition &group, Matching matching) const
{
    Cases::Values sum(m_caseCount);
    for (const Condition &part : group.parts)
        addTo(sum,
              part.kind == Condition::Kind::Motif ? matchedLetters(part, matching) : match(part, matching));
    return sum;
}

Cases::Values RuleMatcher::match(const Condition &condition, Matching matching) const
{
    using enum Condition::Kind;
    const bool soft = matching == Matching::Soft;
    if (condition.kind == Value)
        return matchValues(condition.feature, condition.allowed, matching,
                           soft ? std::optional(m_tests[condition.test].mean) : std::nullopt);
    if (condition.kind == Threshold)
        return matchThreshold(condition, matching);
    if (condition.kind == Head)
        return m_heads[std::size_t(matching)][condition.head];
    if (condition.kind == Not) {
        Cases::Values matches = match(condition.parts.front(), oppositeOf(matching));
        std::ranges::transform(matches, matches.begin(), [](float score) { return 1 - score; });
        return matches;
    }
    const bool isMotif = condition.kind == Motif;
    const auto total = float(isMotif ? condition.weight() : condition.totalWeight());
    const float needed = isMotif ? total : float(condition.needed);
    Cases::Values matches =
        isMotif ? matchedLetters(condition, matching) : matchedWeight(condition, matching);
    for (float &matched : matches)
        matched = soft ? matched / total : float(matched >= needed);
    return matches;
}

} // namespace hunch
