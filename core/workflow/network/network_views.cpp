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

Result<Figure> networkFigure(const Study &study, const Findings &findings, const Task &task)
{
    const Network &network = *study.project.knowledge.edited<Network>();
    if (network.nodes.empty())
        return fail("The project has no network. Draw or import one on the Network page.");
    const Result<Marginals> beliefs = marginals(network, findings, {}, task);
    HUNCH_CHECK(task.proceed());
    Figure figure = networkDiagram(network, bindingOfStudy(study), findings, beliefs.value_or(Marginals()));
    if (!beliefs)
        figure.caption += " " + beliefs.error().message;
    return figure;
}

Result<std::vector<FindingValue>> findingsWorthMaking(const Study &study, const NetworkQuestion &question,
                                                      const Task &task)
{
    const NetworkBinding binding = bindingOfStudy(study);
    const bool hasInputs = !binding.inputNodes().empty();
    HUNCH_TRY(std::vector<FindingValue> values,
              valueOfInformation(*study.project.knowledge.edited<Network>(), question.findings,
                                 question.outcome, task));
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

} // namespace hunch
