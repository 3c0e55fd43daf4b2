#pragma once

#include "core/base/task.h"
#include "core/bayesnet/case_states.h"
#include "core/bayesnet/network.h"

#include <memory>

namespace hunch {

/// Work that would need more memory is refused, with its estimated size, before any is taken.
inline constexpr double mostInferenceBytes = 2e9;

/// For each node, the probability of each state.
using Marginals = std::vector<std::vector<double>>;

/// Exact. With `wanted` nodes, the others may be left empty. Impossible findings are an error that names
/// those that conflict.
Result<Marginals> marginals(const Network &network, const Findings &findings = {},
                            const std::vector<int> &wanted = {}, const Task &task = {});

/// Findings that cannot all hold, none of which could be left out, by node. Empty if all can hold.
Result<std::vector<int>> conflictingFindings(const Network &network, const Findings &findings,
                                             const Task &task = {});

/// The posteriors of some nodes, case by case.
struct CasePosteriors {
    /// The states of all targets together, in the order of the targets.
    int width = 0;
    /// cases × width. All 0 for an impossible case.
    std::vector<double> probabilities;
    /// The cases whose findings have probability 0, ascending.
    std::vector<int> impossible;

    std::span<const double> row(int index) const
    {
        return std::span(probabilities).subspan(std::size_t(index) * width, width);
    }
};

/// Exact, and far quicker than marginals() for each case.
Result<CasePosteriors> casePosteriors(const Network &network, const CaseStates &cases,
                                      const std::vector<int> &targets, const Task &task = {});

/// An elimination planned once for a structure and a pattern of observed nodes, to run with many tables
/// and many sets of cases. Cheap to copy, and safe to use from several threads.
class CaseQuery
{
public:
    /// Of `pattern` it notes only which nodes are never, sometimes and always observed.
    static Result<CaseQuery> plan(const Network &network, const CaseStates &pattern,
                                  const std::vector<int> &targets, const Task &task = {});

    /// The network has the planned structure, and the cases have the planned pattern.
    Result<CasePosteriors> run(const Network &network, const CaseStates &cases, const Task &task = {}) const;

    /// Roughly, the multiplications that one case takes.
    double work() const;

    struct Parts;

private:
    std::shared_ptr<const Parts> m_parts;
};

} // namespace hunch
