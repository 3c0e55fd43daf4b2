#include "core/workflow/network/network_views.h"

#include "core/base/text.h"
#include "core/workflow/network/network_figures.h"

namespace hunch {

NetworkBinding bindingOfStudy(const Study &study)
{
    const Network &network = *study.project.knowledge.edited<Network>();
    NetworkBinding binding;
    if (study.hasCases())
        binding = bindNetwork(network, study.schema());
    else
        binding.nodes.assign(network.nodes.size(), {.role = NodeRole::Input});
    if (const auto named = network.findNode(network.outcome); named && binding.outcomeNode < 0) {
        binding.outcomeNode = *named;
        binding.nodes[*named] = {.role = NodeRole::Outcome};
    }
    return binding;
}

int stateOfInterest(const Study &study, const NetworkBinding &binding)
{
    if (binding.outcomeNode < 0)
        return 0;
    const std::vector<int> &stateOfClass = binding.nodes[binding.outcomeNode].stateOfValue;
    if (!stateOfClass.empty() && stateOfClass[study.schema().positive] != unknownState)
        return stateOfClass[study.schema().positive];
    const Node &node = study.project.knowledge.edited<Network>()->nodes[binding.outcomeNode];
    for (const std::string_view word : {"yes", "true", "present", "positive"}) {
        if (const auto state = findName(node.states, word))
            return *state;
    }
    return node.stateCount() - 1;
}

Result<Figure> networkFigure(const Study &study, const NetworkQuestion &question, const Task &task)
{
    const auto [network, findings] = givenNetwork(study, question);
    if (network.nodes.empty())
        return fail("The project has no network. Draw or import one on the Network page.");
    const Result<Marginals> beliefs = marginals(network, findings, {}, task);
    HUNCH_CHECK(task.proceed());
    Figure figure = networkDiagram(network, bindingOfStudy(study), findings, beliefs.value_or(Marginals()));
    if (question.withCases)
        figure.caption += " The open cases have been added to its counts.";
    if (!beliefs)
        figure.caption += " " + beliefs.error().message;
    return figure;
}

Result<std::vector<FindingValue>> findingsWorthMaking(const Study &study, const NetworkQuestion &question,
                                                      const Task &task)
{
    const NetworkBinding binding = bindingOfStudy(study);
    const bool hasInputs = !binding.inputNodes().empty();
    const GivenNetwork given = givenNetwork(study, question);
    HUNCH_TRY(std::vector<FindingValue> values,
              valueOfInformation(given.network, given.findings, question.outcome, task));
    std::erase_if(values, [&](const FindingValue &value) {
        return value.bits < 1e-9 || (hasInputs && binding.nodes[value.node].role != NodeRole::Input);
    });
    return values;
}

const Analysis<CountOptions, TableCounts> countAnalysis{
    checkCases, [](const AnalysisRun<TableCounts> &run, const CountOptions &) {
        const Network &network = *run.study.project.knowledge.edited<Network>();
        const NetworkBinding binding = bindNetwork(network, run.study.schema());
        return countCases(network, caseStates(binding, run.study.openCases(), WithOutcome::Yes), run.task);
    }};

Result<Study> studyWithCasesAdded(Study study, ResultStore &results, const Task &task)
{
    HUNCH_TRY(const auto counts, countAnalysis.run({study, results, task}));
    study.project.knowledge.setEdited(withCountsAdopted(*study.project.knowledge.edited<Network>(), *counts));
    return study;
}

GivenNetwork givenNetwork(const Study &study, const NetworkQuestion &question)
{
    return givenNetwork(*study.project.knowledge.edited<Network>(), question.findings, question.likelihoods);
}

} // namespace hunch
