#pragma once

#include "core/bayesnet/analysis.h"
#include "core/bayesnet/findings/likelihoods.h"
#include "core/bayesnet/updating.h"
#include "core/figure/figure.h"
#include "core/knowledge/network/network_binding.h"
#include "core/workflow/analysis.h"

namespace hunch {

/// The study's network against its columns. Without cases every node counts as an input; and where no node
/// binds to the outcome's column, the outcome is the node that the network itself names.
NetworkBinding bindingOfStudy(const Study &study);

/// What is asked of a network.
struct NetworkQuestion {
    Findings findings;
    /// -1 when there is no outcome.
    int outcome = -1;
    int state = 0;
    Likelihoods likelihoods;
    /// It is put to the network with the open cases added.
    bool withCases = false;

    bool operator==(const NetworkQuestion &) const = default;
};

/// The state of the outcome's node that stands for the positive class or, without cases, seems to.
int stateOfInterest(const Study &study, const NetworkBinding &binding);

/// The network with its probabilities, or without them where exact inference would be too large.
Result<Figure> networkFigure(const Study &study, const NetworkQuestion &question = {}, const Task &task = {});

/// The findings that a case could have, the one that would tell most first; none that tell nothing.
Result<std::vector<FindingValue>> findingsWorthMaking(const Study &study, const NetworkQuestion &question,
                                                      const Task &task = {});

struct CountOptions {
    static Result<CountOptions> of(const Study &) { return {}; }
    static Fingerprint inputs(const Study &study)
    {
        return study.project.knowledge.edited<Network>()->fingerprint().add(study.data->fingerprint);
    }
};

/// How often the open cases show each entry of each table.
extern const Analysis<CountOptions, TableCounts> countAnalysis;

/// The study in which the open cases have been added to the network's counts, and marked so.
Result<Study> studyWithCasesAdded(Study study, ResultStore &results, const Task &task);

/// The network and findings that a question is put to.
GivenNetwork givenNetwork(const Study &study, const NetworkQuestion &question);

/// Recipes name nodes and states, so that they outlast edits. The ids are "network", "network-tornado" and
/// "network-next".
FigureRecipe questionRecipe(const std::string &id, const Network &network, const NetworkQuestion &question);
/// The ids are "network-row" and "network-row-cases".
FigureRecipe rowRecipe(const std::string &id, const Network &network, int node, int row, int state);

} // namespace hunch
