#pragma once

#include "core/bayesnet/network.h"

#include <unordered_map>

namespace hunch {

/// A table in whichever form its file gives it.
struct TableDraft {
    struct NamedRow {
        std::vector<std::string> parentStates;
        std::vector<double> numbers;
    };

    int line = 0;
    std::vector<std::string> parents;
    /// Empty with all of the below if the file leaves the table open.
    std::vector<double> numbers;
    /// JavaBayes's order. Otherwise the numbers come row by row.
    bool ownStateSlowest = false;
    std::vector<NamedRow> namedRows;
    std::vector<double> defaultRow;
    /// A deterministic node's state in each row, or -1 where it is left open.
    std::vector<int> resultingStates;
    /// GeNIe's noisy-MAX: `numbers` then holds a row for each of these states of each parent, and the leak.
    std::optional<std::vector<double>> noisyStrengths;
    /// One for each row, or one for all.
    std::vector<double> counts;
};

/// What a reader has found, by name and unchecked. All formats share its checks and messages.
class NetworkDraft
{
public:
    std::string name;

    /// The node has neither parents nor table yet.
    void addNode(Node node, int line);
    /// A node that Hunch cannot hold, with its kind: "decision", "utility", "continuous".
    void refuse(const std::string &nodeName, std::string_view kind, std::vector<std::string> states = {});
    Result<> addTable(const std::string &nodeName, TableDraft table);
    /// Null if there is none.
    Node *find(const std::string &nodeName);

    /// With `chanceOnly`, decisions and utilities are left out. A decision on which a chance node depends
    /// stays, as the last nodes, with equally likely choices.
    Result<Network> assemble(Notices &notices, bool chanceOnly = false);

private:
    struct Refused {
        Node node;
        std::string kind;

        std::string inWords() const;
    };

    Result<> leaveOutRefused(Notices &notices, bool chanceOnly);
    Result<> linkParents();

    Network m_network;
    std::vector<int> m_lines;
    std::unordered_map<std::string, int> m_indices;
    std::vector<std::pair<std::string, TableDraft>> m_tables;
    std::unordered_map<std::string, int> m_tableIndices;
    std::vector<Refused> m_refused;
};

/// From JavaBayes's property "position = (12, 34)".
std::optional<NodePosition> positionInProperty(std::string_view property);

/// "0 to 35", or "< 35" and ">= 35" at an open end.
std::vector<std::string> intervalNames(const std::vector<double> &bounds);

/// Hugin's y grows upwards. The layout keeps its extent, so a second flip undoes the first.
void flipVertically(Network &network);

} // namespace hunch
