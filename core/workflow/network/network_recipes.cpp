#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/formats/writing.h"
#include "core/workflow/analyses.h"
#include "core/workflow/network/network_figures.h"
#include "core/workflow/network/network_tables.h"
#include "core/workflow/network/network_views.h"

namespace hunch {

namespace {

/// Before a node's name in the key of an argument whose value is that node's state.
constexpr std::string_view givenPrefix = "given ";

/// The same for a likelihood, and the key that asks for the network with the cases.
constexpr std::string_view likelihoodPrefix = "likelihood ";
constexpr auto withCasesKey = "with cases";

void noteGiven(FigureRecipe &recipe, const Node &node, int state)
{
    recipe.arguments[std::string(givenPrefix) + node.name] = node.states[state];
}

Result<int> nodeStillThere(const Network &network, std::string_view name)
{
    if (const std::optional<int> node = network.findNode(name))
        return *node;
    return fail("The network no longer has a node \"{}\".", name);
}

/// A node and state that still exist.
Result<std::pair<int, int>> findNodeState(const Network &network, std::string_view node,
                                          std::string_view state)
{
    HUNCH_TRY(const int index, nodeStillThere(network, node));
    const std::optional<int> found = findName(network.nodes[index].states, state);
    if (!found)
        return fail("The node {} no longer has a state \"{}\".", node, state);
    return std::pair(index, *found);
}

const Network &networkOf(const RecipeRequest &request)
{
    return *request.study.project.knowledge.edited<Network>();
}

Result<NetworkQuestion> givenInRecipe(const RecipeRequest &request)
{
    NetworkQuestion question{.findings = Findings(networkOf(request).nodes.size(), unknownState),
                             .withCases = request.recipe.arguments.contains(withCasesKey)};
    for (const auto &[key, state] : request.recipe.arguments) {
        if (key.starts_with(givenPrefix)) {
            HUNCH_TRY(const auto found,
                      findNodeState(networkOf(request), key.substr(givenPrefix.size()), state));
            question.findings[found.first] = found.second;
        } else if (key.starts_with(likelihoodPrefix)) {
            HUNCH_TRY(const int node,
                      nodeStillThere(networkOf(request), key.substr(likelihoodPrefix.size())));
            const auto weights = transformed(
                splitList(state), [](const std::string &text) { return parseNumber(text).value_or(-1); });
            HUNCH_CHECK(addLikelihood(networkOf(request), node, weights, question.likelihoods));
        }
    }
    return question;
}

/// Makes the exhibit from the network as stated or, if its recipe says so, with the cases.
MakeExhibit ofChosenNetwork(MakeExhibit make)
{
    return [make = std::move(make)](const RecipeRequest &request) -> Result<Exhibit> {
        if (!request.recipe.arguments.contains(withCasesKey))
            return make(request);
        HUNCH_TRY(const Study study, studyWithCasesAdded(request.study, request.results, request.task));
        return make({study, request.results, request.task, request.recipe});
    };
}

Result<NetworkQuestion> questionInRecipe(const RecipeRequest &request)
{
    HUNCH_TRY(NetworkQuestion question, givenInRecipe(request));
    HUNCH_TRY(const auto target,
              findNodeState(networkOf(request), request.argument("node"), request.argument("state")));
    std::tie(question.outcome, question.state) = target;
    return question;
}

/// The row that the question's findings pick from the table of its node.
Result<int> rowInQuestion(const Network &network, const NetworkQuestion &question)
{
    int row = 0;
    for (const int parent : network.nodes[question.outcome].parents) {
        if (question.findings[parent] == unknownState)
            return fail("The table of {} has gained the parent {} since this figure was chosen.",
                        network.nodes[question.outcome].name, network.nodes[parent].name);
        row = row * network.nodes[parent].stateCount() + question.findings[parent];
    }
    return row;
}

} // namespace

FigureRecipe questionRecipe(const std::string &id, const Network &network, const NetworkQuestion &question)
{
    FigureRecipe recipe{id};
    if (question.outcome >= 0) {
        recipe.arguments["node"] = network.nodes[question.outcome].name;
        recipe.arguments["state"] = network.nodes[question.outcome].states[question.state];
    }
    for (std::size_t node = 0; node < question.findings.size(); ++node) {
        if (question.findings[node] != unknownState)
            noteGiven(recipe, network.nodes[node], question.findings[node]);
    }
    for (const auto &[node, weights] : question.likelihoods)
        recipe.arguments[std::string(likelihoodPrefix) + network.nodes[node].name] =
            exactNumbers(weights, ",");
    if (question.withCases)
        recipe.arguments[withCasesKey] = "yes";
    return recipe;
}

FigureRecipe rowRecipe(const std::string &id, const Network &network, int node, int row, int state)
{
    FigureRecipe recipe = questionRecipe(id, network, {{}, node, state});
    const std::vector<int> states = parentStatesOfRow(network, node, row);
    for (std::size_t place = 0; place < states.size(); ++place)
        noteGiven(recipe, network.nodes[network.nodes[node].parents[place]], states[place]);
    return recipe;
}

void addNetworkRecipes(Recipes &recipes)
{
    recipes["network"] = [](const RecipeRequest &request) -> Result<Exhibit> {
        HUNCH_TRY(const NetworkQuestion question, givenInRecipe(request));
        return networkFigure(request.study, question, request.task);
    };
    recipes["network-columns"] = [](const RecipeRequest &request) -> Result<Exhibit> {
        HUNCH_CHECK(request.study.hasCases());
        const NetworkBinding binding = bindingOfStudy(request.study);
        return bindingTable(networkOf(request), binding, request.study.schema(),
                            mismatchesWithCases(networkOf(request), binding, request.study.openCases()));
    };
    recipes["network-row"] = [](const RecipeRequest &request) -> Result<Exhibit> {
        HUNCH_TRY(const NetworkQuestion question, questionInRecipe(request));
        HUNCH_TRY(const int row, rowInQuestion(networkOf(request), question));
        return rowDensityFigure(networkOf(request), question.outcome, row, question.state);
    };
    recipes["network-row-cases"] = [](const RecipeRequest &request) -> Result<Exhibit> {
        HUNCH_TRY(const NetworkQuestion question, questionInRecipe(request));
        HUNCH_TRY(const int row, rowInQuestion(networkOf(request), question));
        HUNCH_TRY(const auto counts, countAnalysis.run({request.study, request.results, request.task}));
        return rowWithCasesFigure(networkOf(request), question.outcome, row, (*counts)[question.outcome]);
    };
    recipes["network-tornado"] = [](const RecipeRequest &request) -> Result<Exhibit> {
        HUNCH_TRY(const NetworkQuestion question, questionInRecipe(request));
        const auto [network, findings] = givenNetwork(request.study, question);
        HUNCH_TRY(const Sensitivity rows, sensitivity(network, findings, question.outcome, question.state,
                                                      tornadoRows, request.task));
        return tornadoFigure(network, findings, question.outcome, question.state, rows);
    };
    recipes["network-next"] = [](const RecipeRequest &request) -> Result<Exhibit> {
        HUNCH_TRY(const NetworkQuestion question, questionInRecipe(request));
        HUNCH_TRY(const auto values, findingsWorthMaking(request.study, question, request.task));
        const auto [network, findings] = givenNetwork(request.study, question);
        return nextFindingFigure(network, findings, question.outcome, values);
    };
    recipes["network-scenarios"] = [](const RecipeRequest &request) -> Result<Exhibit> {
        return scenarioTable(networkOf(request), bindingOfStudy(request.study).outcomeNode, request.task);
    };
    for (const char *id : {"network", "network-row", "network-tornado", "network-next", "network-scenarios"})
        recipes[id] = ofChosenNetwork(recipes[id]);
}

} // namespace hunch
