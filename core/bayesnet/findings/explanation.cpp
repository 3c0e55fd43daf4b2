#include "core/bayesnet/findings/explanation.h"

#include "core/base/lists.h"
#include "core/bayesnet/elimination/plan.h"

#include <cmath>

namespace hunch {

namespace {

/// The products of an elimination plan in logarithms, where any number of tables can be multiplied.
struct LogElimination {
    const EliminationPlan &plan;
    std::vector<double> values = std::vector<double>(plan.entries);

    double *factor(int index) { return &values[plan.factors[index].offset]; }

    void forEachTerm(const Product &product, const auto &visit)
    {
        const double *left = factor(product.factors[0]);
        const double *right = factor(product.factors[1]);
        for (const ProductOffsets &outer : product.outer) {
            for (const ProductOffsets &inner : product.inner) {
                const ProductOffsets at{outer[0] + inner[0], outer[1] + inner[1], outer[2] + inner[2]};
                visit(at, left[at[0]] + right[at[1]]);
            }
        }
    }

    /// Gives the value of the last factor.
    Result<double> run(double (*join)(double, double), const Task &task)
    {
        for (const Product &product : plan.products) {
            HUNCH_CHECK(task.proceed());
            double *result = factor(product.factors[2]);
            std::fill_n(result, plan.factors[product.factors[2]].size, -HUGE_VAL);
            forEachTerm(product, [&](const ProductOffsets &at, double term) {
                result[at[2]] = join(result[at[2]], term);
            });
        }
        return *factor(int(plan.factors.size()) - 1);
    }

    /// After a run with maxima: the entry of each factor that the greatest product is made of.
    std::vector<int> bestEntries()
    {
        std::vector<int> entries(plan.factors.size());
        for (auto product = plan.products.rbegin(); product != plan.products.rend(); ++product) {
            double best = -HUGE_VAL;
            forEachTerm(*product, [&](const ProductOffsets &at, double term) {
                if (at[2] == entries[product->factors[2]] && term > best) {
                    best = term;
                    entries[product->factors[0]] = at[0];
                    entries[product->factors[1]] = at[1];
                }
            });
        }
        return entries;
    }
};

double logOfSum(double one, double other)
{
    const double greater = std::max(one, other);
    return greater == -HUGE_VAL ? greater : greater + std::log1p(std::exp(-std::abs(one - other)));
}

} // namespace

Result<Explanation> mostProbableExplanation(const Network &network, const Findings &findings,
                                            const Task &task)
{
    // It names the findings that conflict.
    HUNCH_CHECK(marginals(network, findings, {0}, task));
    const CaseStates single = singleCase(findings, network.nodeCount());
    const ObservedPattern observed = observedPattern(single);
    const EliminationOrder order = chooseOrder(network, observed, indicesBelow(network.nodes.size()));
    HUNCH_TRY(const EliminationPlan plan, planElimination(network, observed, order, {}));
    LogElimination elimination{plan};
    for (const TableFactor &table : plan.tables) {
        int known = 0;
        for (const auto &[member, stride] : table.knownMembers)
            known += stride * single.state(0, member);
        std::ranges::transform(table.places, elimination.factor(table.factor), [&](int place) {
            return std::log(network.nodes[table.node].probabilities[known + place]);
        });
    }
    HUNCH_TRY(const double all, elimination.run(logOfSum, task));
    HUNCH_TRY(const double best,
              elimination.run([](double one, double other) { return std::max(one, other); }, task));
    Explanation explanation{findingsOfCase(single, 0), std::exp(best - all)};
    const std::vector<int> entries = elimination.bestEntries();
    for (const TableFactor &table : plan.tables) {
        if (table.observed != Observed::Always)
            explanation.states[table.node] = table.ownStates[entries[table.factor]];
    }
    return explanation;
}

} // namespace hunch
