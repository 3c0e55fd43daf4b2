#include "app/data_options.h"
#include "app/figure_option.h"
#include "app/network_options.h"
#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/bayesnet/analysis.h"
#include "core/bayesnet/case_tables.h"
#include "core/bayesnet/editing/counts.h"
#include "core/bayesnet/editing/typed_numbers.h"
#include "core/bayesnet/findings/explanation.h"
#include "core/bayesnet/findings/likelihoods.h"
#include "core/table/table_writer.h"
#include "core/workflow/network/network_figures.h"

namespace hunch {
namespace {

struct QueryQuestion {
    /// With a node for each likelihood, after those of `stated`.
    Network network;
    Findings findings;
    std::vector<int> targets;
    Network stated;
};

struct NodeStatement {
    int node = 0;
    bool denies = false;
    std::string value;
};

/// Names may hold an equals sign themselves, as in "CO2Report=>=7.5".
Result<NodeStatement> splitAtEquals(const Network &network, const std::string &given,
                                    const std::string &advice)
{
    const std::size_t first = given.find('=');
    if (first == std::string::npos)
        return failUsage("Write {} as {}.", given, advice);
    const auto nameBefore = [&](std::size_t equals) {
        const std::string name = given.substr(0, equals);
        return name.ends_with('!') && !network.findNode(name) ? given.substr(0, equals - 1) : name;
    };
    std::size_t equals = first;
    while (equals != std::string::npos && !network.findNode(nameBefore(equals)))
        equals = given.find('=', equals + 1);
    HUNCH_TRY(const int node, nodeNamed(network, nameBefore(equals == std::string::npos ? first : equals)));
    return NodeStatement{node, nameBefore(equals).size() < equals, given.substr(equals + 1)};
}

Result<> addGivenLikelihood(const Network &network, const std::string &given, Likelihoods &likelihoods)
{
    HUNCH_TRY(const NodeStatement said, splitAtEquals(network, given, "NODE=L1,L2,…"));
    const auto weights = transformed(splitList(said.value),
                                     [](const std::string &text) { return parseNumber(text).value_or(-1); });
    return addLikelihood(network, said.node, said.denies ? std::vector<double>() : weights, likelihoods);
}

Result<> addGivenFinding(const Network &network, const std::string &given, Findings &findings,
                         Likelihoods &likelihoods)
{
    HUNCH_TRY(const NodeStatement said, splitAtEquals(network, given, "NODE=STATE or NODE!=STATE"));
    const int node = said.node;
    HUNCH_TRY(const int state, stateNamed(network.nodes[node], said.value));
    if (said.denies)
        return addLikelihood(network, node, allStatesBut(network.nodes[node], state), likelihoods);
    const int earlier = std::exchange(findings[node], state);
    if (earlier != unknownState && earlier != state)
        return fail("\"{}\" cannot be both \"{}\" and \"{}\". Give one.", network.nodes[node].name,
                    network.nodes[node].states[earlier], network.nodes[node].states[state]);
    return {};
}

Result<QueryQuestion> readQuestion(const Invocation &call)
{
    HUNCH_TRY(Network network, readNetworkArgument(call));
    Findings findings(network.nodes.size(), unknownState);
    Likelihoods likelihoods;
    if (call.has("--scenario")) {
        const std::vector<std::string> names = transformed(network.scenarios, &Scenario::name);
        const std::optional<int> scenario = findName(names, call.text("--scenario"));
        if (!scenario)
            return fail("The network has no scenario \"{}\".{}", call.text("--scenario"),
                        didYouMean(call.text("--scenario"), names));
        HUNCH_TRY(std::tie(findings, likelihoods), findingsOfScenario(network, network.scenarios[*scenario]));
    }
    for (const std::string &given : call.texts("--given"))
        HUNCH_CHECK(addGivenFinding(network, given, findings, likelihoods));
    for (const std::string &given : call.texts("--likelihood"))
        HUNCH_CHECK(addGivenLikelihood(network, given, likelihoods));
    std::vector<int> targets = indicesBelow(call.has("--node") ? 0 : network.nodes.size());
    for (const std::string &name : call.texts("--node")) {
        HUNCH_TRY(const int node, nodeNamed(network, name));
        if (std::ranges::find(targets, node) == targets.end())
            targets.push_back(node);
    }
    GivenNetwork given = givenNetwork(network, std::move(findings), likelihoods);
    return QueryQuestion{std::move(given.network), std::move(given.findings), std::move(targets),
                         std::move(network)};
}

/// The same answer for scripts and for people.
struct QueryAnswer {
    Json json;
    std::string text;
    /// Of the last thing asked for.
    Figure figure;
};

Result<> addPosteriors(const Invocation &call, const QueryQuestion &question, QueryAnswer &answer)
{
    const auto &[network, findings, targets, stated] = question;
    HUNCH_TRY(const Marginals posteriors, marginals(network, findings, targets, call.task()));
    HUNCH_TRY(const Seed seed, call.seed());
    if (call.has("--figure"))
        answer.figure =
            networkDiagram(network, {.nodes = std::vector(stated.nodes.size(), NodeBinding{NodeRole::Input})},
                           findings, posteriors);
    if (call.has("--intervals") && std::ranges::any_of(network.nodes, &Node::confidenceAssumed))
        call.notify({"The file does not say how sure its tables are, so what rests on them has no interval. "
                     "State that with --confidence CASES."});
    for (const int target : targets) {
        const Node &node = network.nodes[target];
        std::vector<CredibleInterval> intervals;
        if (call.has("--intervals")) {
            HUNCH_TRY(intervals, credibleIntervals(network, findings, target, seed, call.task()));
        }
        answer.text += node.name + (findings[target] == unknownState ? "\n" : " (given)\n");
        const std::size_t width = std::ranges::max(node.states, {}, &std::string::size).size();
        Json &byState = answer.json["posteriors"][node.name];
        for (int state = 0; state < node.stateCount(); ++state) {
            byState[node.states[state]] = posteriors[target][state];
            answer.text +=
                fmt::format("  {:{}}  {:.6f}", node.states[state], width, posteriors[target][state]);
            if (!intervals.empty()) {
                const auto [low, high] = intervals[state];
                answer.json["intervals"][node.name][node.states[state]] = {low, high};
                answer.text += fmt::format("  (95%: {:.3f} to {:.3f})", low, high);
            }
            answer.text += '\n';
        }
    }
    return {};
}

Result<> addNextFindings(const QueryQuestion &question, const Task &task, QueryAnswer &answer)
{
    constexpr std::size_t shownFindings = 10;
    const auto &[network, findings, targets, stated] = question;
    HUNCH_TRY(const auto values, valueOfInformation(network, findings, targets.front(), task));
    answer.text +=
        fmt::format("\nFindings that would tell most about {}\n", network.nodes[targets.front()].name);
    answer.figure = nextFindingFigure(network, findings, targets.front(), values);
    Json &list = answer.json["next"] = Json::array();
    for (const FindingValue &value : values) {
        const std::string &name = network.nodes[value.node].name;
        list.push_back({{"node", name}, {"bits", value.bits}, {"share", value.share}});
        if (list.size() <= shownFindings && value.bits > 0)
            answer.text += fmt::format("  {:>6} of the uncertainty  {}\n", formatPercent(value.share), name);
    }
    return {};
}

Result<> addSensitivity(const Invocation &call, const QueryQuestion &question, QueryAnswer &answer)
{
    const auto &[network, findings, targets, stated] = question;
    const Node &outcome = network.nodes[targets.front()];
    HUNCH_TRY(const int state, stateNamed(outcome, call.text("--sensitivity")));
    HUNCH_TRY(const Sensitivity found,
              sensitivity(network, findings, targets.front(), state, tornadoRows, call.task()));
    answer.text += fmt::format("\nP({} = {}) as one entry moves through {}\n", outcome.name,
                               outcome.states[state], entryRangeInWords(network));
    answer.figure = tornadoFigure(network, findings, targets.front(), state, found);
    Json &list = answer.json["sensitivity"] = Json::array();
    for (const RowSensitivity &row : found.rows) {
        const Node &node = network.nodes[row.node];
        const std::string parents = describeRow(network, row.node, row.row);
        list.push_back({{"node", node.name},
                        {"state", node.states[row.state]},
                        {"row", parents},
                        {"entry", {row.entry.low, row.entry.high}},
                        {"outcome", {row.atLow, row.atHigh}}});
        answer.text += fmt::format("  {:.3f} to {:.3f}  P({} = {}{})\n", row.atLow, row.atHigh, node.name,
                                   node.states[row.state], parents.empty() ? "" : " | " + parents);
    }
    return {};
}

Result<> addExplanation(const QueryQuestion &question, const Task &task, QueryAnswer &answer)
{
    HUNCH_TRY(const Explanation found, mostProbableExplanation(question.network, question.findings, task));
    answer.text +=
        fmt::format("\nThe most probable explanation, with a chance of {:.3g}\n", found.probability);
    answer.json["explanation"]["probability"] = found.probability;
    for (int index = 0; const Node &node : question.stated.nodes) {
        answer.json["explanation"]["states"][node.name] = node.states[found.states[index]];
        answer.text += fmt::format("  {}\n", describeState(node, found.states[index++]));
    }
    return {};
}

Json countsByNode(const QueryQuestion &question)
{
    Json counts = Json::object();
    for (const int target : question.targets)
        counts[question.network.nodes[target].name] = question.network.nodes[target].confidence;
    return counts;
}

Result<> answerOneQuestion(const Invocation &call, const QueryQuestion &question)
{
    QueryAnswer answer{{{"nodes", question.stated.nodeCount()}, {"arcs", question.stated.arcCount()}}};
    HUNCH_CHECK(addPosteriors(call, question, answer));
    if (call.has("--explain"))
        HUNCH_CHECK(addExplanation(question, call.task(), answer));
    if (call.has("--next"))
        HUNCH_CHECK(addNextFindings(question, call.task(), answer));
    if (call.has("--sensitivity"))
        HUNCH_CHECK(addSensitivity(call, question, answer));
    HUNCH_CHECK(writeFigureIfAsked(call, answer.figure));
    answer.json["counts"] = countsByNode(question);
    call.printAnswer(answer.json, answer.text);
    return {};
}

Result<> printCasesAsCsv(const Invocation &call, const std::vector<std::string> &headers,
                         const CasePosteriors &posteriors, int caseCount)
{
    const auto fields = transformed(headers, [](const std::string &header) { return csvField(header); });
    call.print(joinList(fields, ",") + "\n");
    const int casesInAPart = std::max(1, 20'000 / posteriors.width);
    std::vector<std::string> parts(std::size_t(4) * threadCount());
    for (long first = 0; first < caseCount; first += casesInAPart * std::ssize(parts)) {
        HUNCH_CHECK(call.task().proceed());
        parallelFor(int(parts.size()), [&](int part) {
            const long start = std::min<long>(caseCount, first + long(part) * casesInAPart);
            parts[part] =
                posteriorCsvRows(posteriors, int(start), std::min(casesInAPart, int(caseCount - start)));
        });
        for (const std::string &part : parts)
            call.print(part);
    }
    return {};
}

Json casesAsJson(const QueryQuestion &question, const CasePosteriors &posteriors, int caseCount)
{
    Json cases = Json::array();
    for (int row = 0; row < caseCount; ++row) {
        Json &byNode = cases.emplace_back();
        if (std::ranges::binary_search(posteriors.impossible, row))
            continue;
        auto probability = posteriors.row(row).begin();
        for (const int target : question.targets) {
            for (const std::string &state : question.network.nodes[target].states)
                byNode[question.network.nodes[target].name][state] = *probability++;
        }
    }
    return {{"nodes", question.stated.nodeCount()},
            {"arcs", question.stated.arcCount()},
            {"cases", std::move(cases)}};
}

Result<> answerForCases(const Invocation &call, const QueryQuestion &question)
{
    const auto &[network, findings, targets, stated] = question;
    HUNCH_TRY(DataSource source, dataSourceArgument(call, "--cases"));
    source.options.keepsEmptyRows = true;
    HUNCH_TRY(const Dataset table, readDataset(source, call.task()));
    Notices notices = table.notices;
    HUNCH_TRY(CaseStates cases, findingsInTable(stated, table, notices));
    cases.byNode.resize(network.nodes.size());
    for (int node = 0; node < network.nodeCount(); ++node) {
        if (findings[node] == unknownState)
            continue;
        if (!cases.byNode[node].empty())
            notices.push_back(
                fmt::format("--given takes the place of the column for \"{}\".", network.nodes[node].name));
        cases.byNode[node].assign(cases.caseCount, std::int16_t(findings[node]));
    }
    HUNCH_TRY(const CasePosteriors posteriors, casePosteriors(network, cases, targets, call.task()));
    if (!posteriors.impossible.empty()) {
        const int row = posteriors.impossible.front();
        const auto refusal = marginals(network, findingsOfCase(cases, row), {targets.front()});
        notices.push_back(
            fmt::format("The network rules out {}, whose cells are left empty. The first is in {}. {}",
                        counted(std::ssize(posteriors.impossible), "case"), table.placeOf(row),
                        refusal ? "" : refusal.error().message));
    }
    call.notify(notices);
    if (!call.wantsJson())
        return printCasesAsCsv(call, posteriorHeaders(network, targets), posteriors, cases.caseCount);
    call.printJson(casesAsJson(question, posteriors, cases.caseCount));
    return {};
}

Result<> runQuery(const Invocation &call)
{
    for (const std::string option : {"--intervals", "--explain", "--next", "--sensitivity"}) {
        if (call.has(option) && call.has("--cases"))
            return failUsage("{} is for one set of findings. Leave out --cases, and use --given.", option);
        if (call.has(option) && option != "--intervals" && option != "--explain" &&
            call.texts("--node").size() != 1)
            return failUsage("{} needs one --node to be about.", option);
    }
    if (call.has("--figure") && call.has("--cases"))
        return failUsage("--figure is for one set of findings. Leave out --cases, and use --given.");
    HUNCH_CHECK(checkFigureOptions(call));
    HUNCH_TRY(QueryQuestion question, readQuestion(call));
    if (call.has("--confidence")) {
        HUNCH_TRY(const double confidence, parseTypedConfidence(call.text("--confidence")));
        HUNCH_TRY(question.network, withMissingConfidence(std::move(question.network), confidence));
    }
    return call.has("--cases") ? answerForCases(call, question) : answerOneQuestion(call, question);
}

} // namespace

Command queryCommand()
{
    return {"query", "Ask a network for exact probabilities",
            withDataOptions(withFigureOptions(withNetworkOptions({
                {"--given", "NODE=STATE",
                 "A finding, or with != a state ruled out; a number serves for a node with cut points",
                 Arity::Many},
                {"--likelihood", "NODE=L1,L2,…", "An uncertain finding: how likely it is under each state",
                 Arity::Many},
                {"--scenario", "NAME", "The findings of a scenario that the project keeps"},
                {"--explain", "", "Add the likeliest combination of all states", Arity::Flag},
                {"--node", "NODE", "Show only this node", Arity::Many},
                {"--cases", "DATA", "A table of findings: prints CSV, a row a case"},
                {"--intervals", "", "Add 95% credible intervals from the counts", Arity::Flag},
                {"--confidence", "CASES", "How many cases each row is worth, where the file does not say"},
                {"--next", "", "List the findings that would tell most about --node", Arity::Flag},
                {"--sensitivity", "STATE", "List the table rows that this state of --node depends on most"},
            }))),
            runQuery};
}

} // namespace hunch
