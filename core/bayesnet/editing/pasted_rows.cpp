#include "core/bayesnet/editing/pasted_rows.h"

#include "core/base/text.h"
#include "core/bayesnet/editing/typed_numbers.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <ranges>

namespace hunch {

namespace {

constexpr std::string_view confidenceHeading = "Cases";
/// Probabilities are often rounded to whole percentages.
constexpr double sumTolerance = 0.025;

struct PastedLine {
    int number = 0;
    std::vector<std::string> cells;

    std::string_view cell(int column) const
    {
        return column >= 0 && column < std::ssize(cells) ? cells[column] : std::string_view();
    }
};

/// The column of the block that holds each thing, or -1.
struct PastedColumns {
    /// The states, then the confidence.
    std::vector<int> entries;
    /// Empty unless the header names every parent.
    std::vector<int> parents;
};

std::vector<PastedLine> splitBlock(std::string text)
{
    if (text.find('\n') == std::string::npos)
        std::ranges::replace(text, '\r', '\n');
    const char separator = text.find('\t') != std::string::npos ? '\t' : ';';
    std::vector<PastedLine> lines;
    int number = 0;
    for (const auto line : std::views::split(text, '\n')) {
        PastedLine pasted{++number};
        for (const auto cell : std::views::split(line, separator))
            pasted.cells.emplace_back(trimmed(std::string_view(cell.begin(), cell.end())));
        while (!pasted.cells.empty() && pasted.cells.back().empty())
            pasted.cells.pop_back();
        if (!pasted.cells.empty())
            lines.push_back(std::move(pasted));
    }
    return lines;
}

bool looksNumeric(std::string cell)
{
    std::erase_if(cell, [](char letter) { return letter == ',' || letter == '%'; });
    return parseTypedNumber(cell).has_value();
}

bool holdsNumber(const PastedLine &line)
{
    return std::ranges::any_of(line.cells, looksNumeric);
}

/// With no tab or semicolon to tell cells apart, "30,10" could be one number or two.
Result<> checkNoLoneCommas(const std::vector<PastedLine> &lines)
{
    if (std::ranges::any_of(lines, [](const PastedLine &line) { return line.cells.size() > 1; }))
        return {};
    for (const PastedLine &line : lines) {
        const std::string &cell = line.cells.front();
        if (cell.find(',') != std::string::npos && looksNumeric(cell) && !cell.starts_with("0,") &&
            !cell.ends_with('%'))
            return fail("Line {}: \"{}\" could be one number or several. Copy cells from a spreadsheet, or "
                        "write a decimal point.",
                        line.number, cell);
    }
    return {};
}

/// Empty unless the line has all the names.
std::vector<int> columnsNamed(const PastedLine &line, const std::vector<std::string> &names)
{
    std::vector<int> columns;
    for (const std::string &name : names) {
        const std::optional<int> column = findName(line.cells, name);
        if (!column)
            return {};
        columns.push_back(*column);
    }
    return columns;
}

/// Removes the header and all above it, if there is one.
std::optional<PastedColumns> takeHeader(std::vector<PastedLine> &lines, const Network &network,
                                        const Node &node)
{
    for (auto line = lines.begin(); line != lines.end(); ++line) {
        PastedColumns columns{columnsNamed(*line, node.states),
                              columnsNamed(*line, parentNamesOf(network, node))};
        const int confidence = findName(line->cells, confidenceHeading).value_or(-1);
        // States may be named "0" and "1"; a line of those alone is a row of counts.
        const bool named = !holdsNumber(*line) || confidence >= 0 || !columns.parents.empty();
        if (!columns.entries.empty() && named) {
            columns.entries.push_back(confidence);
            lines.erase(lines.begin(), line + 1);
            return columns;
        }
        if (holdsNumber(*line))
            break;
    }
    return std::nullopt;
}

/// Whether every line starts with a state of each parent and goes on with a whole row.
bool startsWithParents(const std::vector<PastedLine> &lines, const Network &network, const Node &node)
{
    if (node.parents.empty())
        return false;
    return std::ranges::all_of(lines, [&](const PastedLine &line) {
        for (int place = 0; place < std::ssize(node.parents); ++place) {
            if (!findName(network.nodes[node.parents[place]].states, line.cell(place)))
                return false;
        }
        return line.cells.size() > node.parents.size() + node.states.size();
    });
}

Result<PastedColumns> columnsByPlace(std::vector<PastedLine> &lines, const Network &network, const Node &node,
                                     int firstState)
{
    lines.erase(lines.begin(), std::ranges::find_if(lines, holdsNumber));
    int labels = int(node.parents.size());
    if (!startsWithParents(lines, network, node)) {
        labels = std::numeric_limits<int>::max();
        for (const PastedLine &line : lines | std::views::filter(holdsNumber))
            labels =
                std::min(labels, int(std::ranges::find_if(line.cells, looksNumeric) - line.cells.begin()));
    }
    PastedColumns columns{std::vector<int>(node.stateCount() + 1, -1)};
    for (const PastedLine &line : lines) {
        const int width = int(line.cells.size()) - labels;
        // Whole rows start at the first state, wherever the cursor is.
        if (width >= node.stateCount())
            firstState = 0;
        if (firstState + width > node.stateCount() + 1)
            return fail("Line {} has {}, but there is room for {}.", line.number, counted(width, "number"),
                        node.stateCount() + 1 - firstState);
    }
    if (!lines.empty())
        std::iota(columns.entries.begin() + firstState, columns.entries.end(), labels);
    return columns;
}

/// A number for each state; NaN where the line has none.
Result<std::vector<double>> pastedEntries(const PastedLine &line, const PastedColumns &columns)
{
    std::vector<double> entries(columns.entries.size() - 1, NAN);
    for (std::size_t state = 0; state < entries.size(); ++state) {
        const std::string_view cell = line.cell(columns.entries[state]);
        if (cell.empty())
            continue;
        HUNCH_TRY(entries[state], parseTypedNumber(cell));
        if (entries[state] < 0)
            return fail("{} is negative.", cell);
    }
    return entries;
}

bool hasPercentSign(const PastedLine &line, const PastedColumns &columns)
{
    return std::ranges::any_of(columns.entries, [&](int column) { return line.cell(column).ends_with('%'); });
}

/// What stands for certainty in lines without a percent sign: 100 or 1 for probabilities, 0 for counts. Whole
/// rows of fractions that sum to 1 are probabilities in either mode.
double certaintyInBlock(const std::vector<PastedLine> &lines, const PastedColumns &columns, EntryMode mode)
{
    bool sumsToOne = true;
    bool fractional = false;
    double largest = 0;
    for (const PastedLine &line : lines) {
        if (hasPercentSign(line, columns))
            continue;
        const std::vector<double> entries = pastedEntries(line, columns).value_or(std::vector<double>());
        sumsToOne &= std::abs(std::reduce(entries.begin(), entries.end()) - 1) <= sumTolerance;
        for (const double entry : entries) {
            fractional |= entry > 0 && entry < 1;
            largest = std::fmax(largest, entry);
        }
    }
    if (mode == EntryMode::Counts)
        return sumsToOne && fractional ? 1 : 0;
    return largest > 1 ? 100 : 1;
}

Result<TableRow> withPastedProbabilities(TableRow row, const std::vector<double> &entries, double certainty)
{
    double given = 0;
    double others = 0;
    int missing = 0;
    for (std::size_t state = 0; state < entries.size(); ++state) {
        const bool isMissing = std::isnan(entries[state]);
        missing += isMissing;
        (isMissing ? others : given) += isMissing ? row.probabilities[state] : entries[state] / certainty;
    }
    if (given > 1 + sumTolerance || (missing == 0 && given < 1 - sumTolerance))
        return fail("The probabilities add up to {}, not 100%.", formatPercent(given));
    const double total = missing == 0 ? given : std::max(given, 1.0);
    for (std::size_t state = 0; state < entries.size(); ++state) {
        double &probability = row.probabilities[state];
        if (!std::isnan(entries[state]))
            probability = entries[state] / certainty / total;
        else
            probability = (1 - given / total) * (others > 0 ? probability / others : 1.0 / missing);
    }
    return asFilled(std::move(row));
}

Result<TableRow> withPastedCounts(const TableRow &row, std::vector<double> entries)
{
    for (std::size_t state = 0; state < entries.size(); ++state) {
        if (!std::isnan(entries[state]))
            continue;
        if (row.confidence == fixedConfidence)
            return fail("A fixed row has no counts. Give it a number of cases first.");
        entries[state] = row.probabilities[state] * row.confidence;
    }
    return rowFromCounts(std::move(entries));
}

Result<> pasteLine(Node &node, int index, const PastedLine &line, const PastedColumns &columns,
                   double certainty)
{
    HUNCH_TRY(const std::vector<double> entries, pastedEntries(line, columns));
    TableRow row = rowOf(node, index);
    const bool hasEntries = !std::ranges::all_of(entries, [](double entry) { return std::isnan(entry); });
    if (hasPercentSign(line, columns))
        certainty = 100;
    if (hasEntries) {
        node.noisyMax.reset();
        HUNCH_TRY(row, certainty > 0 ? withPastedProbabilities(row, entries, certainty)
                                     : withPastedCounts(row, entries));
    }
    if (const std::string_view cell = line.cell(columns.entries.back()); !cell.empty()) {
        HUNCH_TRY(row.confidence, parseTypedConfidence(cell));
        if (row.confidence != fixedConfidence)
            row.confidence = std::clamp(row.confidence, leastConfidence, mostConfidence);
        row.filled = true;
    }
    setRow(node, index, row);
    return {};
}

Result<int> rowOfLabels(const Network &network, const Node &node, const PastedLine &line,
                        const PastedColumns &columns)
{
    int row = 0;
    for (std::size_t place = 0; place < node.parents.size(); ++place) {
        const Node &parent = network.nodes[node.parents[place]];
        const std::string_view label = line.cell(columns.parents[place]);
        const std::optional<int> state = findName(parent.states, label);
        if (!state)
            return fail("Line {}: {} has no state \"{}\".{}", line.number, parent.name, label,
                        didYouMean(label, parent.states));
        row = row * parent.stateCount() + *state;
    }
    return row;
}

Result<std::vector<int>> targetRows(const Network &network, const RowChoice &choice,
                                    const std::vector<PastedLine> &lines, const PastedColumns &columns)
{
    const Node &node = network.nodes[choice.node];
    std::vector<int> rows(lines.size());
    if (!columns.parents.empty()) {
        for (std::size_t i = 0; i < lines.size(); ++i) {
            HUNCH_TRY(rows[i], rowOfLabels(network, node, lines[i], columns));
        }
        return rows;
    }
    if (lines.size() == 1 || lines.size() == choice.rows.size())
        return choice.rows;
    const int first = std::ssize(lines) == node.rowCount() ? 0 : choice.rows.front();
    if (first + std::ssize(lines) > node.rowCount())
        return fail("The clipboard has {}, but from row {} down the table of {} has only {}.",
                    counted(std::ssize(lines), "row"), first + 1, node.name, node.rowCount() - first);
    std::iota(rows.begin(), rows.end(), first);
    return rows;
}

} // namespace

std::string copiedRows(const Network &network, const RowChoice &choice, EntryMode mode, bool withHeader)
{
    const Node &node = network.nodes[choice.node];
    std::string text;
    if (withHeader) {
        std::vector<std::string> cells = parentNamesOf(network, node);
        cells.insert(cells.end(), node.states.begin(), node.states.end());
        cells.emplace_back(confidenceHeading);
        text = joinList(cells, "\t") + "\n";
    }
    for (const int row : choice.rows) {
        const std::vector<int> states = parentStatesOfRow(network, choice.node, row);
        for (std::size_t place = 0; withHeader && place < states.size(); ++place)
            text += network.nodes[node.parents[place]].states[states[place]] + "\t";
        const bool asCounts = mode == EntryMode::Counts && !node.isFixed(row);
        for (const double probability : node.row(row)) {
            text += asCounts ? fmt::format("{:.12g}\t", probability * node.confidence[row])
                             : fmt::format("{:.12g}%\t", probability * 100);
        }
        text += node.isFixed(row) ? "fixed\n" : fmt::format("{:.12g}\n", node.confidence[row]);
    }
    return text;
}

Result<Network> withPastedRows(Network network, const RowChoice &choice, int firstState, EntryMode mode,
                               std::string_view text)
{
    Node &node = network.nodes[choice.node];
    std::vector<PastedLine> lines = splitBlock(std::string(text));
    HUNCH_CHECK(checkNoLoneCommas(lines));
    std::optional<PastedColumns> columns = takeHeader(lines, network, node);
    if (!columns) {
        HUNCH_TRY(columns, columnsByPlace(lines, network, node, firstState));
    }
    if (lines.empty() || choice.rows.empty())
        return fail("The clipboard holds no numbers. Copy a block of cells from a spreadsheet first.");
    HUNCH_TRY(const std::vector<int> rows, targetRows(network, choice, lines, *columns));
    const double certainty = certaintyInBlock(lines, *columns, mode);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const PastedLine &line = lines[i % lines.size()];
        if (const Result<> pasted = pasteLine(node, rows[i], line, *columns, certainty); !pasted)
            return failAt(fmt::format("Line {} of the clipboard", line.number), pasted.error());
    }
    return network;
}

} // namespace hunch
