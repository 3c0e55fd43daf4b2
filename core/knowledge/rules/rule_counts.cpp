#include "core/knowledge/rules/rule_counts.h"

#include "core/base/random.h"
#include "core/knowledge/rules/motifs.h"
#include "core/knowledge/rules/rule_edits.h"
#include "core/knowledge/rules/rule_scores.h"

#include <algorithm>
#include <array>

namespace hunch {

namespace {

constexpr int furthestShift = 250;
constexpr int mostCasesForShifts = 600;
/// In standard errors. Chance alone passes it at any of a few hundred shifts less than once in twenty.
constexpr double clearShiftGain = 3.5;
/// Rules are counted so many at a time, since each takes a column of scores.
constexpr std::size_t rulesCountedTogether = 128;

RuleCount countRule(const RuleHead &head, std::span<const float> exact, std::span<const float> soft,
                    std::span<const int> outcomes)
{
    RuleCount count{.fires = int(std::ranges::count(exact, 1.0F))};
    if (head.outcomeClass < 0)
        return count;
    count.rightly = 0;
    std::array<double, 2> sums{};
    std::array<double, 2> cases{};
    for (std::size_t i = 0; i < outcomes.size(); ++i) {
        const bool right = (outcomes[i] == head.outcomeClass) != head.against;
        *count.rightly += right && exact[i] == 1;
        sums[right] += soft[i];
        ++cases[right];
    }
    count.softWhereRight = cases[1] > 0 ? sums[1] / cases[1] : count.softWhereRight;
    count.softElsewhere = cases[0] > 0 ? sums[0] / cases[0] : count.softElsewhere;
    return count;
}

double correlationWithClass(std::span<const float> scores, std::span<const int> outcomes, int outcomeClass)
{
    const auto size = double(scores.size());
    double sum = 0;
    double squares = 0;
    double sumInClass = 0;
    for (std::size_t i = 0; i < scores.size(); ++i) {
        sum += scores[i];
        squares += double(scores[i]) * scores[i];
        sumInClass += outcomes[i] == outcomeClass ? scores[i] : 0;
    }
    const auto inClass = double(std::ranges::count(outcomes, outcomeClass));
    const double spread = (squares - sum * sum / size) * (inClass - inClass * inClass / size);
    return spread > 1e-9 ? (sumInClass - sum * inClass / size) / std::sqrt(spread) : 0;
}

double fitOfRules(const RuleScorer &scorer, const Cases &cases)
{
    const std::vector<Cases::Values> heads = scorer.headScores(cases);
    double sum = 0;
    int named = 0;
    for (int outcomeClass = 0; outcomeClass < cases.classCount(); ++outcomeClass) {
        if (const int head = scorer.rules().headOfClass[outcomeClass]; head >= 0) {
            sum += correlationWithClass(heads[head], cases.outcomes(), outcomeClass);
            ++named;
        }
    }
    return named > 0 ? sum / named : 0;
}

} // namespace

std::vector<RuleCount> countRules(std::string_view text, const Cases &cases)
{
    const RuleScorer scorer = RuleScorer::fit(text, cases);
    const RuleSet &rules = scorer.rules();
    const std::vector<const Condition *> bodies = ruleBodies(rules);
    std::vector<RuleCount> counts;
    while (counts.size() < bodies.size()) {
        const auto some = std::span(bodies).subspan(
            counts.size(), std::min(rulesCountedTogether, bodies.size() - counts.size()));
        const std::vector<Cases::Values> exact = exactMatches(rules, some, cases);
        const std::vector<Cases::Values> soft = scorer.scores(some, cases);
        for (std::size_t i = 0; i < some.size(); ++i)
            counts.push_back(
                countRule(rules.heads[rules.rules[counts.size()].head], exact[i], soft[i], cases.outcomes()));
    }
    return counts;
}

std::optional<RuleShift> findBetterShift(std::string_view text, const Cases &cases, const Task &task)
{
    const auto sequence = findSequence(cases.schema(), {});
    if (!sequence || cases.size() < 10 || withShiftedPositions(text, 1, cases.schema()) == text)
        return std::nullopt;
    std::vector<int> rows = Random(Seed().child("shift")).permutation(cases.size());
    rows.resize(std::min(cases.size(), mostCasesForShifts));
    const Cases sample = cases.subset(rows);

    const RuleScorer asWritten = RuleScorer::fit(text, sample);
    RuleShift best{.fitAsWritten = fitOfRules(asWritten, sample)};
    // Rules that fall off the sequence as written may belong anywhere on it.
    const int reach =
        asWritten.rules().errorCount() > 0 ? furthestShift : std::min(furthestShift, sequence->length());
    for (int shift = -reach; shift <= reach && !task.stopRequested(); ++shift) {
        const std::string shifted = withShiftedPositions(text, shift, cases.schema());
        const RuleSet rules = bindRules(shifted, cases.schema());
        if (!rules.namesAClass() || rules.errorCount() > asWritten.rules().errorCount())
            continue;
        if (const double fit = fitOfRules(RuleScorer::fit(shifted, sample), sample); fit > best.fitShifted) {
            best.positions = shift;
            best.fitShifted = fit;
        }
    }
    // Fisher's z of a correlation has the standard error 1 / sqrt(n - 3).
    const auto fisher = [](double correlation) { return std::atanh(std::clamp(correlation, 0.0, 0.999)); };
    const double gain = (fisher(best.fitShifted) - fisher(best.fitAsWritten)) * std::sqrt(sample.size() - 3);
    return gain > clearShiftGain && !task.stopRequested() ? std::optional(best) : std::nullopt;
}

} // namespace hunch
