#include "core/bayesnet/case_tables.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/bayesnet/state_matching.h"
#include "core/table/conversion.h"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace hunch {

namespace {

Failure noSuchState(const Node &node, const std::string &value)
{
    return fail("Node \"{}\" has no state \"{}\". Its states are {}.", node.name, value,
                listInWords(node.states, 12));
}

Result<CaseStates::Column> statesInColumn(const Node &node, const Column &column, const Dataset &table)
{
    const Column category = asCategory(column, node.states);
    const std::vector<int> stateOfValue = statesOfValues(node, category.values);
    CaseStates::Column states(table.rowCount, unknownState);
    for (int row = 0; row < table.rowCount; ++row) {
        const int value = category.codes[row];
        if (value >= 0 && stateOfValue[value] == unknownState)
            return failAt(table.placeOf(row), noSuchState(node, category.values[value]).value());
        if (value >= 0)
            states[row] = std::int16_t(stateOfValue[value]);
    }
    return states;
}

constexpr int longestProbability = 16;

/// Nine decimals, or six digits where that would leave fewer. Printing is most of the work of scoring
/// cases, and whole numbers print several times faster than doubles.
char *writeProbability(double probability, char *out)
{
    constexpr std::uint32_t scale = 1'000'000'000;
    if (probability > 0 && probability < 1e-4)
        return std::to_chars(out, out + longestProbability, probability, std::chars_format::scientific, 5)
            .ptr;
    const auto units = std::uint32_t(std::lrint(probability * scale));
    *out++ = units >= scale ? '1' : '0';
    if (units == 0 || units >= scale)
        return out;
    char *end = std::to_chars(out, out + longestProbability - 1, scale + units).ptr;
    *out = '.';
    while (end[-1] == '0')
        --end;
    return end;
}

} // namespace

Result<CaseStates> findingsInTable(const Network &network, const Dataset &table, Notices &notices)
{
    const std::vector<std::string> names = table.columnNames();
    const std::vector<std::optional<int>> columns = columnsOfNodes(network, names);
    std::vector<std::string> unused;
    for (int column = 0; column < int(names.size()); ++column) {
        if (std::ranges::find(columns, std::optional(column)) == columns.end())
            unused.push_back(names[column]);
    }
    if (unused.size() == names.size())
        return fail("No column has the name of a node. The columns are {}; the nodes are {}.",
                    listInWords(names), listInWords(network.nodeNames()));
    if (!unused.empty())
        notices.push_back(
            fmt::format("These columns match no node and were not used: {}.", listInWords(unused)));

    CaseStates cases{table.rowCount, std::vector<CaseStates::Column>(network.nodes.size())};
    HUNCH_CHECK(parallelTry(network.nodeCount(), [&](int node) -> Result<> {
        if (columns[node]) {
            HUNCH_TRY(cases.byNode[node],
                      statesInColumn(network.nodes[node], table.columns[*columns[node]], table));
        }
        return {};
    }));
    return cases;
}

Result<int> stateNamed(const Node &node, const std::string &name)
{
    const int state = statesOfValues(node, {name}).front();
    if (state == unknownState)
        return noSuchState(node, name);
    return state;
}

std::vector<std::string> posteriorHeaders(const Network &network, const std::vector<int> &targets)
{
    std::vector<std::string> headers;
    for (const int target : targets) {
        for (const std::string &state : network.nodes[target].states)
            headers.push_back(fmt::format("p({}={})", network.nodes[target].name, state));
    }
    return headers;
}

std::string posteriorCsvRows(const CasePosteriors &posteriors, int first, int count)
{
    std::string text(std::size_t(count) * posteriors.width * (longestProbability + 1), '\0');
    char *out = text.data();
    for (int row = first; row < first + count; ++row) {
        const bool possible = !std::ranges::binary_search(posteriors.impossible, row);
        for (const double probability : posteriors.row(row)) {
            out = possible ? writeProbability(probability, out) : out;
            *out++ = ',';
        }
        out[-1] = '\n';
    }
    text.resize(out - text.data());
    return text;
}

} // namespace hunch
