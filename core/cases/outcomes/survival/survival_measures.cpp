#include "core/base/lists.h"
#include "core/cases/outcomes/survival/kaplan_meier.h"
#include "core/cases/outcomes/survival/survival_outcome.h"

namespace hunch {
namespace {

/// Weights filed by the rank of a risk, in a Fenwick tree.
class WeightsByRisk
{
public:
    explicit WeightsByRisk(std::size_t ranks) : m_sums(ranks + 1) {}

    void add(int rank, double weight)
    {
        m_total += weight;
        for (int node = rank + 1; node < std::ssize(m_sums); node += node & -node)
            m_sums[node] += weight;
    }
    /// Those of equal risk count half.
    double below(int rank) const { return (firstRanks(rank) + firstRanks(rank + 1)) / 2; }
    double above(int rank) const { return m_total - below(rank); }
    double total() const { return m_total; }

private:
    double firstRanks(int count) const
    {
        double sum = 0;
        for (int node = count; node > 0; node -= node & -node)
            sum += m_sums[node];
        return sum;
    }

    std::vector<double> m_sums;
    double m_total = 0;
};

/// A case's part in the pairs: one that is `sooner` is paired with each of a greater `turn`.
struct PairMember {
    std::pair<double, int> turn;
    double asSooner = 0;
    double asLater = 1;
};

/// The weighted share of pairs in which the sooner case has the higher risk, in n log n.
CaseInfluences shareOfPairsInOrder(std::span<const double> risks, const std::vector<PairMember> &members)
{
    const std::vector<double> sorted = sortedKnown(risks);
    const std::vector<int> ranks = transformed<int>(
        risks, [&](double risk) { return std::ranges::lower_bound(sorted, risk) - sorted.begin(); });
    std::vector<int> order = indicesBelow(members.size());
    std::ranges::sort(order, {}, [&](int i) { return members[i].turn; });
    std::vector<double> right(members.size());
    std::vector<double> pairs(members.size());
    for (const bool meetsSooner : {true, false}) {
        const auto own = meetsSooner ? &PairMember::asLater : &PairMember::asSooner;
        const auto others = meetsSooner ? &PairMember::asSooner : &PairMember::asLater;
        WeightsByRisk met(members.size() + 1);
        auto unmet = order.begin();
        for (const int i : order) {
            for (; members[*unmet].turn != members[i].turn; ++unmet)
                met.add(ranks[*unmet], members[*unmet].*others);
            right[i] += members[i].*own * (meetsSooner ? met.above(ranks[i]) : met.below(ranks[i]));
            pairs[i] += members[i].*own * met.total();
        }
        std::ranges::reverse(order);
    }
    // Each pair was counted from both its ends.
    const double total = std::reduce(pairs.begin(), pairs.end()) / 2;
    if (total <= 0)
        return {undefined};
    const double share = std::reduce(right.begin(), right.end()) / 2 / total;
    for (std::size_t i = 0; i < right.size(); ++i)
        right[i] = (right[i] - share * pairs[i]) * double(right.size()) / total;
    return {share, std::move(right)};
}

double horizonOfPooled(const Pooled &pooled)
{
    return pooled.schema->kind.as<SurvivalOutcome>()->horizon;
}

/// `weightAt` gives that of the pairs whose first event came at a time.
template <typename Weight>
CaseInfluences weightedConcordance(const Pooled &pooled, Weight weightAt)
{
    const std::vector<PairMember> members = transformed(followUpsOf(pooled), [&](const FollowUp &one) {
        return PairMember{{one.time, !one.hadEvent}, one.hadEvent ? weightAt(one.time) : 0};
    });
    CaseInfluences share = shareOfPairsInOrder(pooled.ranking, members);
    // Among random risks each event adds a variance of 1/12, where a case of a share adds 1/4.
    const auto events =
        std::ranges::count_if(members, [](const PairMember &one) { return one.asSooner > 0; });
    share.worth = 3 * double(events) / pooled.appearances;
    return share;
}

CaseInfluences harrellConcordance(const Pooled &pooled)
{
    return weightedConcordance(pooled, [](double) { return 1.0; });
}

CaseInfluences concordanceToHorizon(const Pooled &pooled)
{
    const KaplanMeier followed(followUpsOf(pooled), KaplanMeier::Censoring);
    return weightedConcordance(pooled, [&, horizon = horizonOfPooled(pooled)](double time) {
        return time <= horizon ? std::pow(followed.justBefore(time), -2) : 0;
    });
}

CaseInfluences areaAtHorizon(const Pooled &pooled)
{
    const auto [hadEvent, weights] = statusAtHorizon(followUpsOf(pooled), horizonOfPooled(pooled));
    std::vector<PairMember> members(weights.size());
    std::array<double, 2> counts{};
    for (std::size_t i = 0; i < members.size(); ++i) {
        members[i] = hadEvent[i] ? PairMember{{0, 0}, weights[i], 0} : PairMember{{0, 1}, 0, weights[i]};
        counts[hadEvent[i]] += weights[i] > 0;
    }
    CaseInfluences area = shareOfPairsInOrder(pooled.ranking, members);
    area.worth = ratio(4 * counts[0] * counts[1], counts[0] + counts[1]) / pooled.appearances;
    return area;
}

CaseInfluences brierAtHorizon(const Pooled &pooled)
{
    const auto [hadEvent, weights] = statusAtHorizon(followUpsOf(pooled), horizonOfPooled(pooled));
    if (std::ranges::count(weights, 0.0) == std::ssize(weights))
        return {undefined};
    std::vector<double> errors(weights.size());
    for (std::size_t i = 0; i < errors.size(); ++i)
        errors[i] = weights[i] * std::pow(hadEvent[i] - pooled.predictions.values[i], 2);
    CaseInfluences brier = meanOfCases(pooled, std::move(errors));
    // The weights have a mean of 1 by construction, so their own spread adds nothing.
    for (std::size_t i = 0; i < weights.size(); ++i)
        brier.influences[i] -= brier.score * (weights[i] - 1);
    return brier;
}

} // namespace

constexpr MeasureInfo survivalMeasure::concordance{"concordance", "concordance", "Concordance", "concordance",
                                                   harrellConcordance};
constexpr MeasureInfo survivalMeasure::unoConcordance{
    "unoConcordance", "uno-concordance", "Uno's concordance", "Uno's concordance", concordanceToHorizon};
constexpr MeasureInfo survivalMeasure::auc{"auc", "horizon-auc", "AUC", "AUC at the horizon", areaAtHorizon};
constexpr MeasureInfo survivalMeasure::brier{
    "brier", "horizon-brier", "Brier score", "Brier score at the horizon", brierAtHorizon, true};

} // namespace hunch
