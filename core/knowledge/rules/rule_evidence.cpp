#include "core/knowledge/rules/rule_evidence.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace hunch {
namespace {

/// In the rule's class, a condition fails this many times as often as by chance.
constexpr double failuresLeft = 1.0 / 3;

double shareAllowed(const std::vector<bool> &allowed)
{
    return double(std::ranges::count(allowed, true)) / double(std::max<std::size_t>(1, allowed.size()));
}

/// For a condition that is `met` to some degree in 0 … 1.
double logRatioOf(double met, double chance)
{
    return std::log(failuresLeft + (1 - failuresLeft) * met / std::max(chance, 0.02));
}

double letterChance(const Condition &motif)
{
    double sum = 0;
    for (const MotifPart &part : motif.motif) {
        for (const std::vector<bool> &letter : part.letters)
            sum += shareAllowed(letter);
    }
    return sum / std::max(1, motif.weight());
}

double placementsOf(const Condition &motif)
{
    double placements = 1;
    for (const MotifPart &part : motif.motif)
        placements *= 1 + std::min(part.mostGap - part.leastGap, motif.lastFeature - motif.feature);
    return placements;
}

/// Conditions are independent, and by chance every value of a category is as likely, as is either side of a
/// threshold. So the ratios of an AND multiply, and those of an OR average.
class RuleRatios
{
public:
    RuleRatios(const RuleScorer &scorer, const Cases &cases) : m_scorer(scorer), m_cases(cases)
    {
        for (const RuleHead &head : scorer.rules().heads) {
            std::vector<double> mean(cases.size(), logRatioOf(0, 1));
            double neverHolds = 1;
            for (const int rule : head.rules) {
                const Condition &body = scorer.rules().rules[rule].body;
                const std::vector<double> ratios = logRatios(body);
                for (int i = 0; i < cases.size(); ++i) {
                    const double share = ratios[i] - std::log(double(head.rules.size()));
                    mean[i] =
                        rule == head.rules.front()
                            ? share
                            : std::max(mean[i], share) + std::log1p(std::exp(-std::abs(mean[i] - share)));
                }
                neverHolds *= 1 - chanceOf(body);
            }
            m_heads.push_back(std::move(mean));
            m_headChances.push_back(1 - neverHolds);
        }
    }

    const std::vector<double> &ofHead(int head) const { return m_heads[head]; }

private:
    double chanceOf(const Condition &condition) const
    {
        switch (condition.kind) {
        case Condition::Kind::Value:
            return shareAllowed(condition.allowed);
        case Condition::Kind::Threshold:
            return 0.5;
        case Condition::Kind::Motif:
            return -std::expm1(-placementsOf(condition) *
                               std::pow(letterChance(condition), condition.weight()));
        case Condition::Kind::Head:
            return m_headChances[condition.head];
        case Condition::Kind::Not:
            return 1 - chanceOf(condition.parts.front());
        case Condition::Kind::Group:
            break;
        }
        double chance = 1;
        for (const Condition &part : condition.parts)
            chance *= chanceOf(part);
        return condition.needed < condition.totalWeight() ? 0.5 : chance;
    }

    std::vector<double> logRatios(const Condition &condition) const
    {
        if (condition.kind == Condition::Kind::Head)
            return m_heads[condition.head];
        std::vector<double> ratios(m_cases.size());
        if (condition.kind == Condition::Kind::Group) {
            // "6 of 10" says less about each part than "all 10".
            const double stress = double(condition.needed) / std::max(1, condition.totalWeight());
            for (const Condition &part : condition.parts)
                asRow(ratios) += stress * asRow(logRatios(part));
            return ratios;
        }
        const std::array only{&condition};
        // Nearly meeting a forbidden rule is no evidence, so its negation is matched exactly.
        const bool forbidsRule = condition.kind == Condition::Kind::Not && condition.parts.front().test < 0;
        const Cases::Values met =
            (forbidsRule ? exactMatches(m_scorer.rules(), only, m_cases) : m_scorer.scores(only, m_cases))
                .front();
        if (condition.kind == Condition::Kind::Motif) {
            const double ofMatch = logRatioOf(1, letterChance(condition)) * condition.weight();
            const double ofMismatch = logRatioOf(0, 1) * condition.weight();
            const double searched = std::log(placementsOf(condition));
            std::ranges::transform(met, ratios.begin(), [&](double share) {
                return std::lerp(ofMismatch, ofMatch, share) - searched;
            });
            return ratios;
        }
        const double chance = chanceOf(condition);
        std::ranges::transform(met, ratios.begin(), [&](float degree) {
            return isBlank(degree) ? 0 : logRatioOf(degree, chance);
        });
        return ratios;
    }

    const RuleScorer &m_scorer;
    const Cases &m_cases;
    std::vector<std::vector<double>> m_heads;
    std::vector<double> m_headChances;
};

} // namespace

Matrix ruleLikelihoodRatios(const RuleScorer &scorer, const Cases &cases)
{
    const RuleRatios ratios(scorer, cases);
    Matrix logOdds = Matrix::Zero(cases.size(), cases.classCount());
    for (int k = 0; k < cases.classCount(); ++k) {
        if (const int head = scorer.rules().headOfClass[k]; head >= 0)
            logOdds.col(k) = asRow(ratios.ofHead(head)).cwiseMax(-1e3).cwiseMin(1e3);
    }
    return logOdds;
}

Matrix ruleVerdicts(const RuleSet &rules, const Cases &cases)
{
    Matrix verdicts = Matrix::Zero(cases.size(), cases.classCount());
    for (int k = 0; k < cases.classCount(); ++k) {
        const Condition head{.kind = Condition::Kind::Head, .head = rules.headOfClass[k]};
        if (head.head < 0)
            continue;
        const Cases::Values holds = exactMatches(rules, std::array{&head}, cases).front();
        for (int i = 0; i < cases.size(); ++i)
            verdicts(i, k) = isBlank(holds[i]) ? 0.5 : holds[i];
    }
    return verdicts;
}

} // namespace hunch
