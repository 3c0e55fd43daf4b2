#include "core/workflow/network/network_figures.h"

#include "core/base/text.h"
#include "core/bayesnet/editing/statements.h"
#include "core/bayesnet/updating.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hunch {

namespace {

constexpr int mostStatesDrawn = 8;
constexpr std::size_t mostFindingsDrawn = 12;

std::string givenInWords(const Network &network, const Findings &findings)
{
    const std::string given = describeFindings(network, findings);
    return given.empty() ? "with no findings" : "given " + given;
}

/// "malignant, yes".
std::string rowInShort(const Network &network, int node, int row)
{
    std::vector<std::string> names;
    const std::vector<int> states = parentStatesOfRow(network, node, row);
    names.reserve(states.size());
    for (std::size_t place = 0; place < states.size(); ++place)
        names.push_back(network.nodes[network.nodes[node].parents[place]].states[states[place]]);
    return joinList(names);
}

std::string rowTitle(const Network &network, int node, int row)
{
    const Node &own = network.nodes[node];
    return own.parents.empty() ? own.name + " in general"
                               : own.name + " when " + describeRow(network, node, row);
}

/// Scaled so that its peak is 1, since only the shapes are compared. It is finest where the mass lies.
void traceBeta(Series &series, double probability, double confidence)
{
    const double alpha = probability * confidence;
    const double beta = confidence - alpha;
    const double reach = 6 * std::sqrt(probability * (1 - probability) / (confidence + 1));
    const double low = std::max(probability - reach, 0.0);
    const double high = std::min(probability + reach, 1.0);
    constexpr int steps = 160;
    for (int step = 0; step < steps; ++step) {
        // The middles of the steps, since a count under 1 makes the density infinite at its end.
        const double share = low + (high - low) * (step + 0.5) / steps;
        series.x.push_back(share);
        series.y.push_back((alpha - 1) * std::log(share) + (beta - 1) * std::log1p(-share));
    }
    const double peak = std::ranges::max(series.y);
    for (double &height : series.y)
        height = std::exp(height - peak);
}

void addEstimate(Series &series, double place, double probability)
{
    series.x.push_back(place);
    series.y.push_back(probability);
}

void addEstimate(Series &series, double place, double probability, CredibleInterval interval)
{
    addEstimate(series, place, probability);
    series.low.push_back(interval.low);
    series.high.push_back(interval.high);
    series.labels.push_back(fmt::format("{} ({} to {})", plainPercent(probability),
                                        plainPercent(interval.low), plainPercent(interval.high)));
}

} // namespace

std::string describeFindings(const Network &network, const Findings &findings)
{
    std::vector<std::string> parts;
    for (std::size_t node = 0; node < findings.size(); ++node) {
        if (findings[node] != unknownState)
            parts.push_back(describeState(network.nodes[node], findings[node]));
    }
    return listInWords(parts, 6);
}

Figure networkDiagram(const Network &network, const NetworkBinding &binding, const Findings &findings,
                      const Marginals &beliefs)
{
    Diagram diagram;
    for (int index = 0; index < std::ssize(binding.nodes); ++index) {
        const Node &node = network.nodes[index];
        const NodeRole role = binding.nodes[index].role;
        Diagram::Box box{.title = node.name, .hue = Hue::Blue};
        if (role != NodeRole::Input) {
            box.subtitle = role == NodeRole::Outcome ? "outcome" : "intermediate";
            box.hue = role == NodeRole::Outcome ? Hue::Vermilion : Hue::Green;
        }
        if (node.asStated)
            box.subtitle += box.subtitle.empty() ? "from the cases" : ", from the cases";
        if (!findings.empty() && findings[index] != unknownState) {
            box.subtitle = "observed";
            box.hue = Hue::Grey;
        }
        if (!beliefs.empty()) {
            for (const int state : likeliestStates(beliefs[index], mostStatesDrawn))
                box.bars.push_back({node.states[state], beliefs[index][state]});
        }
        if (node.position)
            box.position = {node.position->x, node.position->y};
        diagram.boxes.push_back(std::move(box));
        for (const int parent : node.parents)
            diagram.arrows.push_back({parent, index});
    }
    std::string caption = fmt::format("{} and {}.", counted(std::ssize(diagram.boxes), "node"),
                                      counted(std::ssize(diagram.arrows), "arc"));
    if (!beliefs.empty())
        caption += fmt::format(" Bars show the probabilities {}.", givenInWords(network, findings));
    return {.title = "The Bayesian network", .caption = caption, .diagram = std::move(diagram)};
}

Figure rowDensityFigure(const Network &network, int node, int row, int state)
{
    const Node &own = network.nodes[node];
    Figure figure{.title = rowTitle(network, node, row),
                  .caption = playBack(network, node, row, state),
                  .x = {.label = "Share of such cases", .percent = true, .minimum = 0, .maximum = 1},
                  .y = {.label = "Plausibility", .minimum = 0, .maximum = 1.05, .hideTicks = true}};
    for (const int drawn : likeliestStates(own.row(row), mostStatesDrawn, state)) {
        const double probability = own.row(row)[drawn];
        Series series{.name = own.states[drawn], .hue = hueAt(drawn), .dashed = !isFilled(own, row)};
        if (own.isFixed(row) || own.lacksConfidence(row) || std::min(probability, 1 - probability) < 1e-9) {
            series.x = {probability, probability};
            series.y = {0, 1};
        } else {
            traceBeta(series, probability, own.confidence[row]);
        }
        figure.series.push_back(std::move(series));
    }
    return figure;
}

Figure rowWithCasesFigure(const Network &network, int node, int row, std::span<const double> counts)
{
    const Node own = withoutAdoptedCases({.nodes = {network.nodes[node]}}).nodes.front();
    counts = counts.subspan(row * own.states.size(), own.states.size());
    const double cases = std::reduce(counts.begin(), counts.end());
    const double confidence = own.confidence[row];
    Series stated{.name = "Stated", .mark = Mark::Points, .hue = Hue::Blue};
    Series seen{.name = "Cases", .mark = Mark::Points, .hue = Hue::Orange};
    Series both{.name = "Together", .mark = Mark::Points, .hue = Hue::Ink};
    Figure figure{.title = rowTitle(network, node, row),
                  .y = {.label = "Share", .percent = true, .minimum = 0, .maximum = 1}};
    for (const int state : likeliestStates(own.row(row), mostStatesDrawn)) {
        const auto place = double(figure.x.categories.size());
        figure.x.categories.push_back(own.states[state]);
        const double prior = own.row(row)[state];
        if (own.lacksConfidence(row))
            addEstimate(stated, place - 0.2, prior);
        else
            addEstimate(stated, place - 0.2, prior, entryInterval(prior, confidence));
        // Jeffreys' interval, which has a width even where no case shows the state.
        if (cases > 0)
            addEstimate(seen, place, counts[state] / cases,
                        entryInterval((counts[state] + 0.5) / (cases + 1), cases + 1));
        const double posterior = own.isFixed(row) || cases <= 0
                                     ? prior
                                     : (prior * confidence + counts[state]) / (confidence + cases);
        if (own.lacksConfidence(row))
            addEstimate(both, place + 0.2, posterior);
        else
            addEstimate(both, place + 0.2, posterior, entryInterval(posterior, confidence + cases));
    }
    figure.series = {stated, seen, both};
    const std::string worth =
        own.isFixed(row)
            ? "The row is fixed"
            : fmt::format("The row {} worth {} cases",
                          own.lacksConfidence(row) ? "states no confidence, and is taken as" : "is",
                          formatNumber(confidence));
    figure.caption = fmt::format("{}; the data hold {} such cases. 95% intervals.", worth,
                                 cases < 0.05 ? "no" : formatNumber(cases));
    return figure;
}

std::string entryRangeInWords(const Network &network)
{
    return std::ranges::any_of(network.nodes, &Node::confidenceAssumed)
               ? fmt::format("the range that {} cases would leave open, where no confidence is stated",
                             defaultConfidence)
               : "its 95% interval";
}

Figure tornadoFigure(const Network &network, const Findings &findings, int outcome, int state,
                     const Sensitivity &sensitivity)
{
    const std::string target = describeState(network.nodes[outcome], state);
    Figure figure{.title = "Where does care matter most?",
                  .x = {.label = "P(" + target + ")", .percent = true}};
    Series low{.name = "Entry low", .mark = Mark::LyingBars, .hue = Hue::Sky};
    Series high{.name = "Entry high", .mark = Mark::LyingBars, .hue = Hue::Orange};
    for (const RowSensitivity &row : sensitivity.rows) {
        const std::string entry = describeState(network.nodes[row.node], row.state);
        const std::string condition = rowInShort(network, row.node, row.row);
        const auto addBar = [&](Series &series, double end, double result) {
            series.x.push_back(result);
            series.y.push_back(double(figure.y.categories.size()));
            series.low.push_back(sensitivity.probability);
            series.labels.push_back(fmt::format("{}: were {} true of {}, the answer would be {}",
                                                rowTitle(network, row.node, row.row), entry,
                                                plainPercent(end), plainPercent(result)));
        };
        addBar(low, row.entry.low, row.atLow);
        addBar(high, row.entry.high, row.atHigh);
        figure.y.categories.push_back(condition.empty() ? entry : fmt::format("{} | {}", entry, condition));
    }
    figure.series = {low, high};
    figure.caption = fmt::format("How the answer, {} {}, moves as one entry crosses {}.",
                                 plainPercent(sensitivity.probability), givenInWords(network, findings),
                                 entryRangeInWords(network));
    return figure;
}

Figure nextFindingFigure(const Network &network, const Findings &findings, int outcome,
                         std::span<const FindingValue> values)
{
    Figure figure{.title = "Which finding would tell most next?",
                  .caption = fmt::format("On average, about {}, {}.", network.nodes[outcome].name,
                                         givenInWords(network, findings)),
                  .x = {.label = "Share of the doubt removed", .percent = true, .minimum = 0}};
    Series bars{.mark = Mark::LyingBars};
    for (const FindingValue &value : values.first(std::min(values.size(), mostFindingsDrawn))) {
        bars.x.push_back(value.share);
        bars.y.push_back(double(figure.y.categories.size()));
        bars.labels.push_back(fmt::format("{} bits", formatNumber(value.bits, 2)));
        figure.y.categories.push_back(network.nodes[value.node].name);
    }
    figure.series = {bars};
    return figure;
}

} // namespace hunch
