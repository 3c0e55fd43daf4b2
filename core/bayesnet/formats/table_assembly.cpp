#include "core/bayesnet/formats/table_assembly.h"

#include "core/base/text.h"
#include "core/bayesnet/validation.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace hunch {

namespace {

/// Rounded entries miss a sum of 1 by less than this.
constexpr double roundingOfARow = 0.011;

bool rowsSumToOne(const std::vector<double> &numbers, std::size_t states)
{
    for (auto row = numbers.begin(); row != numbers.end(); row += states) {
        if (!(std::abs(std::accumulate(row, row + states, 0.0) - 1) < roundingOfARow))
            return false;
    }
    return true;
}

struct TableFiller {
    Network &network;
    int index;
    Node &node;
    const TableDraft &table;
    TableRemarks &remarks;

    Result<> expectCount(std::size_t found, std::size_t needed, std::string_view noun) const
    {
        if (found != needed)
            return fail("The table of \"{}\" has {} where its states and parents need {}.", node.name,
                        counted(long(found), noun), needed);
        return {};
    }

    /// Files from other programs mix the two orders up, so the one whose rows sum to 1 wins.
    Result<> takeWholeTable()
    {
        HUNCH_CHECK(expectCount(table.numbers.size(), node.probabilities.size(), "number"));
        const std::size_t states = node.states.size();
        std::vector<double> declared = table.numbers;
        std::vector<double> other(declared.size());
        for (std::size_t entry = 0; entry < other.size(); ++entry)
            other[entry] = declared[entry % states * node.rowCount() + entry / states];
        if (table.ownStateSlowest)
            declared.swap(other);
        const bool mixedUp = !rowsSumToOne(declared, states) && rowsSumToOne(other, states);
        if (mixedUp)
            remarks.transposed.push_back(node.name);
        node.probabilities = std::move(mixedUp ? other : declared);
        return {};
    }

    Result<int> rowNamed(std::vector<std::string> parentStates) const
    {
        if (node.parents.size() == 1)
            parentStates = {joinList(parentStates, " ")};
        if (parentStates.size() != node.parents.size())
            return fail("The row ({}) of \"{}\" should name a state for each of its {}.",
                        joinList(parentStates), node.name, counted(long(node.parents.size()), "parent"));
        int row = 0;
        for (std::size_t i = 0; i < parentStates.size(); ++i) {
            const Node &parent = network.nodes[node.parents[i]];
            const std::optional<int> state = findName(parent.states, parentStates[i]);
            if (!state)
                return fail("A row of \"{}\" names the state \"{}\", which \"{}\" does not have.", node.name,
                            parentStates[i], parent.name);
            row = row * parent.stateCount() + *state;
        }
        return row;
    }

    Result<> putRow(int row, const std::vector<double> &numbers)
    {
        if (numbers.size() != node.states.size())
            return fail("There are {} in {}, which has {}.", counted(long(numbers.size()), "number"),
                        rowPlace(network, index, row), counted(node.stateCount(), "state"));
        std::ranges::copy(numbers, node.row(row).begin());
        return {};
    }

    Result<> takeNamedRows()
    {
        std::vector<bool> given(node.rowCount());
        for (const TableDraft::NamedRow &named : table.namedRows) {
            HUNCH_TRY(const int row, rowNamed(named.parentStates));
            if (given[row])
                return fail("The file gives {} twice.", rowPlace(network, index, row));
            given[row] = true;
            HUNCH_CHECK(putRow(row, named.numbers));
        }
        for (int row = 0; row < node.rowCount() && table.numbers.empty(); ++row) {
            if (!given[row] && table.defaultRow.empty())
                return fail("The file lacks {}.", rowPlace(network, index, row));
            if (!given[row])
                HUNCH_CHECK(putRow(row, table.defaultRow));
        }
        return {};
    }

    Result<> takeResultingStates()
    {
        HUNCH_CHECK(expectCount(table.resultingStates.size(), node.confidence.size(), "resulting state"));
        for (int row = 0; row < node.rowCount(); ++row) {
            if (const int state = table.resultingStates[row]; state >= 0) {
                node.row(row)[state] = 1;
                node.confidence[row] = fixedConfidence;
            }
        }
        return {};
    }

    Result<std::vector<double>> noisyRow(std::size_t row) const
    {
        const auto first = table.numbers.begin() + std::ptrdiff_t(row * node.states.size());
        std::vector<double> numbers(first, first + node.stateCount());
        const double total = std::accumulate(numbers.begin(), numbers.end(), 0.0);
        // GeNIe keeps these as differences, which can fall a hair below 0.
        if (!(total > 0) || !std::isfinite(total) || *std::ranges::min_element(numbers) < -1e-12)
            return fail("Row {} of the noisy-MAX parameters of \"{}\" has a negative or non-finite entry, or "
                        "only zeros.",
                        row + 1, node.name);
        for (double &number : numbers)
            number = std::max(0.0, number / total);
        return numbers;
    }

    Result<> takeNoisyMax()
    {
        std::vector<double> ownOrder;
        for (const int parent : node.parents) {
            for (int state = 0; state < network.nodes[parent].stateCount(); ++state)
                ownOrder.push_back(state);
        }
        const std::vector<double> &strengths =
            table.noisyStrengths->empty() ? ownOrder : *table.noisyStrengths;
        HUNCH_CHECK(expectCount(strengths.size(), ownOrder.size(), "strength"));
        HUNCH_CHECK(
            expectCount(table.numbers.size(), (ownOrder.size() + 1) * node.states.size(), "parameter"));
        NoisyMax causes{.firstStateIsSevere = true};
        std::size_t first = 0;
        for (const int parent : node.parents) {
            const auto own = std::span(strengths).subspan(first, network.nodes[parent].states.size());
            std::vector<double> &effects = causes.effects.emplace_back();
            for (std::size_t state = 0; state < own.size(); ++state) {
                const auto found = std::ranges::find(own, double(state));
                if (found == own.end())
                    return fail("The strengths of \"{}\" do not list each state of \"{}\" once.", node.name,
                                network.nodes[parent].name);
                HUNCH_TRY(const std::vector<double> effect, noisyRow(first + (found - own.begin())));
                effects.insert(effects.end(), effect.begin(), effect.end());
            }
            first += own.size();
        }
        HUNCH_TRY(causes.leak, noisyRow(first));
        node.probabilities = expandNoisyMax(causes);
        node.noisyMax = std::move(causes);
        return {};
    }

    Result<> takeCounts()
    {
        if (table.counts.size() != 1)
            HUNCH_CHECK(expectCount(table.counts.size(), node.confidence.size(), "count"));
        for (int row = 0; row < node.rowCount(); ++row)
            node.confidence[row] = table.counts[table.counts.size() == 1 ? 0 : row];
        return {};
    }

    Result<> normaliseRows()
    {
        bool rescaled = false;
        for (int row = 0; row < node.rowCount(); ++row) {
            const std::span<double> entries = node.row(row);
            const double total = std::accumulate(entries.begin(), entries.end(), 0.0);
            const auto bad = std::ranges::find_if(
                entries, [](double entry) { return entry < 0 || !std::isfinite(entry); });
            if (bad != entries.end() || !std::isfinite(total))
                return fail("There is a negative or non-finite entry, {}, in {}.",
                            bad != entries.end() ? *bad : total, rowPlace(network, index, row));
            if (total == 0) {
                std::ranges::fill(entries, 1.0 / node.stateCount());
                node.unfilledRows.push_back(row);
            } else if (std::abs(total - 1) > 1e-12) {
                rescaled = rescaled || std::abs(total - 1) > roundingOfARow;
                std::ranges::transform(entries, entries.begin(),
                                       [total](double entry) { return entry / total; });
            }
        }
        if (rescaled)
            remarks.rescaled.push_back(node.name);
        if (!node.unfilledRows.empty())
            remarks.unfilled.push_back(node.name);
        return {};
    }
};

} // namespace

void TableRemarks::addTo(Notices &notices) const
{
    if (!rescaled.empty())
        notices.push_back(
            fmt::format("Rows of {} did not sum to 1 and were rescaled.", listInWords(rescaled)));
    if (!unfilled.empty())
        notices.push_back(fmt::format(
            "Rows of {} are empty or all 0. Their states count as equally likely until you fill them in.",
            listInWords(unfilled)));
    if (!transposed.empty())
        notices.push_back(fmt::format("The numbers of {} sum to 1 only in the other order than the format "
                                      "prescribes, so they were read that way.",
                                      listInWords(transposed)));
}

Result<> fillTable(Network &network, int index, const TableDraft &table, TableRemarks &remarks)
{
    Node &node = network.nodes[index];
    node.confidence.assign(rowsForParents(network, node.parents), defaultConfidence);
    node.probabilities.assign(node.confidence.size() * node.states.size(), 0);
    TableFiller filler{network, index, node, table, remarks};
    if (table.noisyStrengths)
        HUNCH_CHECK(filler.takeNoisyMax());
    else if (!table.numbers.empty())
        HUNCH_CHECK(filler.takeWholeTable());
    else if (!table.resultingStates.empty())
        HUNCH_CHECK(filler.takeResultingStates());
    if (!table.namedRows.empty() || !table.defaultRow.empty())
        HUNCH_CHECK(filler.takeNamedRows());
    if (!table.counts.empty())
        HUNCH_CHECK(filler.takeCounts());
    node.confidenceAssumed =
        table.counts.empty() && std::ranges::count(node.confidence, defaultConfidence) > 0;
    return filler.normaliseRows();
}

} // namespace hunch
