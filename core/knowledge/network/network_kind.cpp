#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/network_files.h"
#include "core/bayesnet/network_json.h"
#include "core/bayesnet/state_matching.h"
#include "core/bayesnet/stated_tables.h"
#include "core/knowledge/knowledge_kind.h"
#include "core/knowledge/named_values.h"
#include "core/knowledge/network/network_binding.h"
#include "core/knowledge/network/network_pool.h"
#include "core/knowledge/network/unbound_nodes.h"
#include "core/table/written_values.h"

#include <algorithm>
#include <cmath>

namespace hunch {
namespace {

/// A state that no value meets may be another word for a value that meets no state.
void takeNode(const Node &node, const Column &column, ValueGatherer &values)
{
    const std::vector<int> states = statesOfValues(node, column.values);
    std::vector<std::string> strays;
    for (std::size_t value = 0; value < states.size(); ++value) {
        if (states[value] == unknownState)
            strays.push_back(column.values[value]);
        else
            values.add(column, column.values[value]);
    }
    if (strays.size() == states.size() || !node.bounds.empty())
        return;
    for (int state = 0; state < node.stateCount(); ++state) {
        if (std::ranges::count(states, state) == 0 && mayBeUnseenValue(node.states[state], strays))
            values.addUnseen(column, node.states[state]);
    }
}

std::string confidenceInWords(const Node &node)
{
    const auto [least, most] = std::ranges::minmax(node.confidence);
    const auto word = [](double cases) { return cases == fixedConfidence ? "fixed" : formatNumber(cases); };
    if (node.confidenceAssumed)
        return "not stated";
    return word(least) == word(most) ? word(least) : word(least) + " to " + word(most);
}

Table networkSourcesTable(const Network &network)
{
    Table table{"The network's nodes and their sources",
                {"Node", "States", "Depends on", "Confidence", "Source"},
                {},
                "Confidence is the number of cases that each row of the node's table is worth."};
    for (const Node &node : network.nodes) {
        const std::vector<std::string> parents = parentNamesOf(network, node);
        std::vector<std::string> sources{node.note.empty() ? "not given" : node.note};
        if (node.boundsFromCases || node.asStated)
            sources.emplace_back(node.asStated ? "changed after seeing the cases"
                                               : "cut points from the cases");
        if (!node.unfilledRows.empty())
            sources.push_back(counted(std::ssize(node.unfilledRows), "row") + " not filled in");
        table.rows.push_back({{node.name},
                              {listInWords(node.states)},
                              {listInWords(parents)},
                              {confidenceInWords(node)},
                              {joinList(sources, "; ")}});
    }
    return table;
}

class NetworkKind : public KindOf<Network>
{
public:
    using KindOf::KindOf;

    Result<Source> read(const KnowledgeFile &file, const Schema &, Notices &notices) const override
    {
        HUNCH_TRY(Network network, readNetwork(file.path, notices, file.options.encoding));
        return Source(std::move(network), file.author);
    }

    Json save(const Source &source) const override { return toJson(of(source)); }

    Result<Source> load(const Json &json) const override
    {
        HUNCH_TRY(Network network, networkFromJson(json));
        return Source(std::move(network));
    }

    void addTo(Fingerprint &print, const Source &source) const override
    {
        print.add(of(source).fingerprint());
    }

    Source pool(std::span<const Source> sources) const override
    {
        return Source(pooledNetwork(transformed(sources, [](const Source &source) { return &of(source); })));
    }

    SourceBinding bind(const Source &source, const Schema &schema,
                       const std::vector<std::string> &) const override
    {
        const NetworkBinding bound = bindNetwork(of(source), schema);
        SourceBinding binding{.speaksOfPositive = bound.speaksOfPositive};
        if (const auto error = std::ranges::find(bound.mismatches, true, &BindingMismatch::isError);
            error != bound.mismatches.end())
            binding.check = fail("The network does not fit the data. {}", error->message);
        if (!of(source).nodes.empty())
            binding.summary = "a Bayesian network of " + counted(of(source).nodeCount(), "node");
        return binding;
    }

    Notices misfits(const Source &source, const Cases &cases) const override
    {
        Notices notices;
        std::ranges::transform(
            mismatchesWithCases(of(source), bindNetwork(of(source), cases.schema()), cases),
            std::back_inserter(notices), &BindingMismatch::message);
        for (const auto &[node, column] : unboundNodes(of(source), cases.schema())) {
            if (!column.empty())
                notices.push_back(fmt::format("Node \"{}\" reads no column, and \"{}\" may be the one meant. "
                                              "Give them one name, or bind it on the Network page.",
                                              of(source).nodes[node].name, column));
        }
        return notices;
    }

    void nameColumns(const Source &source, std::set<std::string> &names) const override
    {
        for (const Node &node : of(source).nodes)
            names.insert(foldCase(columnNameOf(node)));
    }

    void nameValues(const Source &source, ValueGatherer &values) const override
    {
        const std::vector<std::optional<int>> columns = columnsOfNodes(of(source), values.names);
        for (int node = 0; node < of(source).nodeCount(); ++node) {
            if (columns[node] && values.columns[*columns[node]].kind == ColumnKind::Category)
                takeNode(of(source).nodes[node], values.columns[*columns[node]], values);
        }
    }

    void declareStates(const Source &source, DeclaredStates &declared) const override
    {
        for (const Node &node : of(source).nodes) {
            if (std::ranges::any_of(node.states, isMissingWord) ||
                std::ranges::any_of(node.states, isPlaceholder))
                declared[columnNameOf(node)] = node.states;
        }
    }

    Result<Importances> importances(const Source &source, const Schema &schema,
                                    const Task &task) const override
    {
        if (!bindNetwork(of(source), schema).canPredict())
            return {};
        HUNCH_TRY(const std::vector<double> bits, informationByFeature(of(source), schema, task));
        return rankedImportances(bits, schema, ImportanceSource::Network);
    }

    std::vector<std::string> partsFromCases(const Source &source) const override
    {
        std::vector<std::string> parts;
        for (const Node &node : of(source).nodes) {
            if (node.asStated)
                parts.push_back("the table of " + node.name);
            if (node.boundsFromCases)
                parts.push_back("the cut points of " + node.name);
        }
        return parts;
    }

    Source asStated(const Source &source) const override
    {
        return Source(statedNetwork(of(source)), source.author);
    }

    /// Without a value to derive its cut points from, a node is cut off from its column.
    Source forFold(const Source &stated, const Knowledge &, const Cases &training) const override
    {
        Network network = of(stated);
        const NetworkBinding binding = bindNetwork(network, training.schema());
        for (const int index : binding.inputNodes()) {
            Node &node = network.nodes[index];
            if (!node.boundsFromCases || binding.nodes[index].bounds.empty())
                continue;
            node.boundsFromCases = false;
            node.bounds =
                suggestedBounds(training.asGiven().column(binding.nodes[index].feature), node.stateCount());
            if (node.bounds.empty())
                node.column = node.name + " (withheld)";
            while (!node.bounds.empty() && node.bounds.size() <= node.states.size())
                node.bounds.push_back(2 * node.bounds.back() - node.bounds[node.bounds.size() - 2]);
        }
        return Source(std::move(network), stated.author);
    }

    bool states(const Source &source, const std::string &) const override
    {
        return !of(source).nodes.empty();
    }

    Json fitScore(const Source &source, const Cases &training) const override
    {
        return bindNetwork(of(source), training.schema()).canPredict() ? toJson(withoutNotes(of(source)))
                                                                       : Json();
    }

    Result<SourceScore> loadScore(const Json &json, const Schema &schema) const override
    {
        HUNCH_TRY(const Network network, networkFromJson(json));
        const NetworkBinding binding = bindNetwork(network, schema);
        HUNCH_CHECK(checkAnswersAnyCase(network, binding));
        return [network, binding](const Cases &cases) {
            const auto posteriors = classPosteriors(network, binding, cases.asGiven());
            return classColumns(cases, [&](std::size_t i, int k) {
                return posteriors ? std::log(std::max((*posteriors)[i * cases.classCount() + k],
                                                      leastNetworkProbability))
                                  : 0;
            });
        };
    }

    std::vector<AuthorStatement> statements(const Source &source, const Schema &) const override
    {
        return networkStatements(of(source));
    }

    ReportBlocks describe(const Source &source, const Schema &) const override
    {
        return of(source).nodes.empty() ? ReportBlocks() : ReportBlocks{networkSourcesTable(of(source))};
    }
};

} // namespace

const KnowledgeKind &networkKind()
{
    static const NetworkKind kind(
        {.id = "network",
         .blank = KnowledgeSource(Network()),
         .option = "--network",
         .optionHelp = "A Bayesian network; it sets the importances unless rules or a list do",
         .standsAlone = true,
         .concludes = true,
         .ranksAs = ImportanceSource::Network,
         .learners = {"network", "bayes-mlp"}});
    return kind;
}

} // namespace hunch
