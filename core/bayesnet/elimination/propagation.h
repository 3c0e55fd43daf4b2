#pragma once

#include "core/base/task.h"
#include "core/bayesnet/elimination/product_kernel.h"

#include <memory>

namespace hunch {

/// The workspace in which a plan runs, for a few cases at a time. One thread uses it.
class Propagation
{
public:
    /// Cases run side by side if there are several and the plan is small enough.
    Propagation(const EliminationPlan &plan, int caseCount);

    /// Runs the cases from `first`, as many as there are lanes, and gives their number.
    Result<int> run(const Network &network, const CaseStates &cases, int first, const Task &task);

    bool isPossible(int lane) const;
    /// Writes a wanted node's posterior for each lane, `stride` apart. Impossible cases get zeros.
    void writePosteriors(int node, int states, double *first, std::size_t stride);
    /// Adds the posterior of a wanted node's family to a table of counts.
    void addFamilyPosterior(int node, int lane, std::span<double> counts) const;
    /// For each entry of a wanted node's table, d log P(findings) / d entry. Only for a single case.
    std::vector<double> logDerivatives(const Network &network, int node) const;

private:
    double *valuesOf(int factor) const;
    double *derivativesOf(int factor) const;
    template <int lanes>
    void loadTable(int index, const Node &node, const CaseStates &cases, int first);
    template <int lanes>
    void sumByOwnState(const TableFactor &table);
    double familyTotal(const TableFactor &table, int lane) const;
    Result<> multiplyForwards(const Task &task);
    Result<> differentiateBackwards(const Task &task);

    const EliminationPlan &m_plan;
    int m_lanes;
    int m_usedLanes = 0;
    std::unique_ptr<double[], void (*)(double *)> m_memory;
    /// tables × lanes: where the observed members put each case in the table.
    std::vector<int> m_knownPlaces;
    std::vector<double> m_sums;
};

/// Runs every case through the plan on all cores. `visit` gets the number of a block of cases, which only
/// one thread works on, and the first case and the count of those just run.
using PropagationVisit = std::function<void(Propagation &, int block, int first, int count)>;
Result<> propagateCases(const EliminationPlan &plan, const Network &network, const CaseStates &cases,
                        const Task &task, const PropagationVisit &visit);

/// It does not depend on the number of threads.
int propagationBlocks(const EliminationPlan &plan, int caseCount);

} // namespace hunch
