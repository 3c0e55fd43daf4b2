#include "core/bayesnet/editing/statements.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/analysis.h"
#include "core/bayesnet/stated_tables.h"

#include <algorithm>
#include <cmath>

namespace hunch {

Result<double> confidenceOfRange(const RangeStatement &range)
{
    if (!(range.low >= 0 && range.low < range.likely && range.likely < range.high && range.high <= 1))
        return fail(
            "The most likely value must lie between the two ends of the range, and all between 0% and "
            "100%.");
    const auto isNarrower = [&](double confidence) {
        const CredibleInterval interval = entryInterval(range.likely, confidence);
        return interval.high - interval.low < range.high - range.low;
    };
    // From above, since with very few cases the interval of a rare state narrows again.
    double cases = 1e7;
    while (cases > 2 && isNarrower(cases / 2))
        cases /= 2;
    double fewer = cases / 2;
    for (int step = 0; step < 20; ++step) {
        const double middle = (fewer + cases) / 2;
        (isNarrower(middle) ? cases : fewer) = middle;
    }
    return cases < 10 ? std::round(cases * 10) / 10 : std::round(cases);
}

Result<Network> withRange(Network network, const RowChoice &choice, int state, const RangeStatement &range)
{
    HUNCH_TRY(const double confidence, confidenceOfRange(range));
    Node &node = network.nodes[choice.node];
    node.noisyMax.reset();
    for (const int row : choice.rows)
        setShare(node.row(row), state, range.likely, 0, node.stateCount());
    return withConfidence(std::move(network), choice, confidence);
}

std::vector<int> likeliestStates(std::span<const double> probabilities, int room, int chosen)
{
    std::vector<int> states = indicesBelow(probabilities.size());
    if (std::ssize(states) > room) {
        std::ranges::stable_sort(states, std::greater(),
                                 [&](int state) { return state == chosen ? 2 : probabilities[state]; });
        states.resize(room);
        std::ranges::sort(states);
    }
    return states;
}

std::string plainPercent(double probability)
{
    const double margin = std::min(probability, 1 - probability);
    if (margin <= 0 || margin >= 0.0095)
        return formatPercent(probability, 0);
    if (margin >= 0.00005)
        return formatPercent(probability, margin >= 0.00095 ? 1 : 2);
    // Sums of products leave a certain state a few units in the last place short of 1.
    return probability < 0.5 ? "<0.01%" : margin < 1e-13 ? "100%" : ">99.99%";
}

std::string playBack(const Network &network, int node, int row, int state)
{
    const Node &own = network.nodes[node];
    if (!isFilled(own, row))
        return "This row is not filled in yet. Until it is, these numbers are only a guess.";
    const double probability = own.row(row)[state];
    const std::string finding = describeState(own, state);
    const CredibleInterval interval = entryInterval(probability, own.confidence[row]);
    const std::string low = plainPercent(std::max(interval.low, 1e-4));
    const std::string high = plainPercent(std::min(interval.high, 1 - 1e-4));
    if (isRowFromCases(own, row))
        return fmt::format("After seeing the cases: about {} have {}{}.", plainPercent(probability), finding,
                           interval.low < interval.high && !own.confidenceAssumed
                               ? fmt::format(" (95% interval {} to {})", low, high)
                               : "");
    if (own.isFixed(row))
        return fmt::format("You are saying: exactly {} have {}, and no number of cases will change that.",
                           plainPercent(probability), finding);
    if (probability <= 0 || probability >= 1)
        return fmt::format("You are saying: {} {}, until a case shows otherwise.",
                           probability <= 0 ? "none has" : "all have", finding);
    if (own.lacksConfidence(row))
        return fmt::format("The file says that {} have {}, but not how sure that is.",
                           plainPercent(probability), finding);
    return fmt::format("You are saying: about {} have {}, and you would be surprised by less than {} or more "
                       "than {}.",
                       plainPercent(probability), finding, low, high);
}

} // namespace hunch
