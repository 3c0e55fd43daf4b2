#include "core/bayesnet/state_matching.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/bayesnet/case_states.h"
#include "core/table/conversion.h"

#include <algorithm>
#include <cmath>

namespace hunch {

namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();

std::optional<double> yesOrNo(std::string_view word)
{
    const auto found =
        findName({"no", "yes", "false", "true", "absent", "present", "negative", "positive"}, word);
    return found ? std::optional<double>(*found % 2) : std::nullopt;
}

/// Also "x3" and "_3", as formats spell a state whose name may not start with a digit.
std::optional<double> numberInName(std::string_view name)
{
    if (const auto number = parseNumber(trimmed(name)))
        return number;
    for (const std::string_view prefix : {"x", "_"}) {
        if (name.starts_with(prefix))
            return parseNumber(name.substr(prefix.size()));
    }
    return std::nullopt;
}

struct NamedInterval {
    double low = -unbounded;
    double high = unbounded;
    /// Written "<= 5" or "(2-5]", or else "> 5": the bound belongs to the state below it.
    bool includesHigh = false;
    bool excludesLow = false;
};

std::optional<double> boundInName(std::string_view text)
{
    const std::string folded = foldCase(trimmed(text));
    if (folded == "inf" || folded == "-inf")
        return folded == "inf" ? unbounded : -unbounded;
    return parseNumber(folded);
}

std::optional<NamedInterval> rangeInName(std::string_view name)
{
    const bool excludesLow = name.starts_with('(');
    const bool includesHigh = excludesLow && name.ends_with(']');
    if (name.size() > 2 && (excludesLow || name.starts_with('[')))
        name = name.substr(1, name.size() - 2);
    for (const std::string_view separator : {"-", "–", " to ", "..", ",", ";"}) {
        for (auto at = name.find(separator, 1); at != name.npos; at = name.find(separator, at + 1)) {
            const auto low = boundInName(name.substr(0, at));
            const auto high = boundInName(name.substr(at + separator.size()));
            if (low && high)
                return NamedInterval{*low, *high, includesHigh, excludesLow};
        }
    }
    return std::nullopt;
}

std::optional<NamedInterval> intervalInName(std::string_view name)
{
    // Weka quotes the intervals that it makes.
    if (name.size() > 2 && name.starts_with('\'') && name.ends_with('\''))
        name = name.substr(1, name.size() - 2);
    for (const std::string_view sign : {"<=", "≤", "<", ">=", "≥", ">"}) {
        const auto bound = name.starts_with(sign) ? boundInName(name.substr(sign.size())) : std::nullopt;
        if (bound && (sign[0] == '<' || sign == "≤"))
            return NamedInterval{.high = *bound, .includesHigh = sign != "<"};
        if (bound)
            return NamedInterval{.low = *bound, .excludesLow = sign == ">"};
    }
    if (const auto low = name.ends_with('+') ? boundInName(name.substr(0, name.size() - 1)) : std::nullopt)
        return NamedInterval{.low = *low};
    return rangeInName(name);
}

std::vector<double> boundsInNames(const std::vector<std::string> &states)
{
    std::vector<double> bounds;
    NamedInterval previous;
    for (const std::string &state : states) {
        const std::optional<NamedInterval> interval = intervalInName(state);
        if (!interval || interval->low > interval->high || (!bounds.empty() && interval->low < previous.high))
            return {};
        const bool belongsBelow = !bounds.empty() && interval->low == previous.high &&
                                  (previous.includesHigh || interval->excludesLow);
        bounds.push_back(belongsBelow ? std::nextafter(float(interval->low), float(unbounded))
                                      : interval->low);
        previous = *interval;
    }
    bounds.push_back(std::max(previous.high, bounds.back()));
    return bounds;
}

} // namespace

const std::string &columnNameOf(const Node &node)
{
    return node.column.empty() ? node.name : node.column;
}

std::vector<std::optional<int>> columnsOfNodes(const Network &network,
                                               const std::vector<std::string> &columnNames)
{
    const NameIndex exact(columnNames, Likeness::Exact);
    const NameIndex alike(columnNames, Likeness::Spelling);
    std::vector<std::optional<int>> columns(network.nodes.size());
    std::vector<bool> taken(columnNames.size());
    const auto assign = [&](const NameIndex &index, const auto &nameOf) {
        for (int node = 0; node < network.nodeCount(); ++node) {
            const std::string name = columns[node] ? "" : nameOf(network.nodes[node]);
            if (const auto column = index.find(name); column && !name.empty() && !taken[*column]) {
                columns[node] = column;
                taken[*column] = true;
            }
        }
    };
    // Exact names go first, so that a likeness never takes a column from the node that has its name.
    assign(exact, [](const Node &node) { return node.column; });
    assign(exact, columnNameOf);
    assign(alike, columnNameOf);
    assign(alike, [](const Node &node) { return node.column.empty() ? node.label : ""; });
    return columns;
}

NumberStates numberStatesOf(const Node &node)
{
    if (!node.bounds.empty())
        return {.bounds = node.bounds};
    if (auto codes = ownNumbersOf(node.states, numberInName); !codes.empty())
        return {.codes = std::move(codes)};
    if (auto codes = ownNumbersOf(node.states, yesOrNo); !codes.empty())
        return {.codes = std::move(codes)};
    return {.bounds = boundsInNames(node.states)};
}

int stateOfNumber(const std::vector<double> &bounds, const std::vector<double> &codes, float value)
{
    if (!bounds.empty())
        return int(std::count_if(bounds.begin() + 1, bounds.end() - 1,
                                 [value](double bound) { return float(bound) <= value; }));
    const auto found = std::ranges::find_if(codes, [value](double code) { return float(code) == value; });
    return found == codes.end() ? unknownState : int(found - codes.begin());
}

std::vector<int> statesOfValues(const Node &node, const std::vector<std::string> &values)
{
    const NameIndex alike(node.states, Likeness::Spelling);
    const NumberStates numbers = numberStatesOf(node);
    const bool twoCodes = numbers.codes == std::vector{0.0, 1.0} || numbers.codes == std::vector{1.0, 0.0};
    const auto likeliestStateOf = [&](const std::string &value) {
        // Where only the letter case differs, matchValues() has found that it matters.
        if (const std::optional<int> state = alike.find(value))
            return foldCase(node.states[*state]) == foldCase(value) ? unknownState : *state;
        std::optional<double> number = parseNumber(value);
        if (!number && twoCodes)
            number = yesOrNo(value);
        return number ? stateOfNumber(numbers.bounds, numbers.codes, float(*number)) : unknownState;
    };
    std::vector<int> states = matchValues(values, node.states);
    for (std::size_t value = 0; value < values.size(); ++value) {
        if (states[value] < 0)
            states[value] = likeliestStateOf(values[value]);
    }
    return states;
}

} // namespace hunch
