#include "core/learners/c45/decision_tree.h"

#include "core/base/json_keys.h"
#include "core/base/text.h"
#include "core/numerics/matrix.h"

#include <numeric>

namespace hunch {

static void to_json(Json &json, const DecisionTree::Branch &branch)
{
    json = {branch.answer, branch.node};
}

static void from_json(const Json &json, DecisionTree::Branch &branch)
{
    branch = {json.at(0), json.at(1)};
}

HUNCH_SAVED_FIELDS(DecisionTree::Node, counts, feature, threshold, branches)
HUNCH_SAVED_FIELDS(DecisionTree, sharesBlanks, nodes)

namespace {

/// A picture of more boxes cannot be read.
constexpr std::size_t mostTreeBoxes = 40;

/// Nodes × classes. A node's shares lean on its parent's by one case, so a small pure leaf is not certain.
Matrix smoothedShares(const DecisionTree &tree)
{
    const int classes = int(tree.nodes.front().counts.size());
    Matrix shares(int(tree.nodes.size()), classes);
    shares.fill(1.0 / classes);
    for (int n = 0; n < shares.rows(); ++n) {
        const DecisionTree::Node &node = tree.nodes[n];
        shares.row(n) =
            (asRow(node.counts).array() + (shares.row(n).array() + 1.0 / classes) / 2) / (node.total() + 1);
        for (const DecisionTree::Branch &branch : node.branches)
            shares.row(branch.node) = shares.row(n);
    }
    return shares;
}

void addLeafShares(const DecisionTree &tree, const Matrix &shares, const Cases &cases, int row,
                   std::span<double> probabilities)
{
    std::vector<std::pair<int, double>> pending{{0, 1.0}};
    while (!pending.empty()) {
        const auto [index, weight] = pending.back();
        pending.pop_back();
        const DecisionTree::Node &node = tree.nodes[index];
        const float value = node.feature < 0 ? 0 : cases.value(row, node.feature);
        if (isBlank(value)) {
            double total = 0;
            for (const DecisionTree::Branch &branch : node.branches)
                total += tree.nodes[branch.node].total();
            for (const DecisionTree::Branch &branch : node.branches)
                pending.emplace_back(branch.node, weight * tree.nodes[branch.node].total() / total);
            continue;
        }
        const bool isCategory = node.feature >= 0 && cases.schema().features[node.feature].isCategory();
        const int answer = isCategory ? int(value) : value > node.threshold;
        const auto branch = std::ranges::find(node.branches, answer, &DecisionTree::Branch::answer);
        if (branch == node.branches.end())
            asRow(probabilities) += weight * shares.row(index);
        else
            pending.emplace_back(branch->node, weight);
    }
}

Diagram::Box treeBox(const DecisionTree::Node &node, const Schema &schema, bool opened)
{
    const double total = node.total();
    const int likeliest = int(std::ranges::max_element(node.counts) - node.counts.begin());
    Diagram::Box box{.title = opened ? schema.features[node.feature].name : schema.classLabels[likeliest],
                     .subtitle = counted(std::lround(total), "case"),
                     .hue = opened ? Hue::Grey : hueAt(likeliest)};
    if (!opened && node.feature >= 0)
        box.subtitle += ", split further";
    for (int k = 0; !opened && k < schema.classCount(); ++k) {
        if (node.counts[k] > 0 || schema.classCount() == 2)
            box.bars.push_back({schema.classLabels[k], node.counts[k] / total});
    }
    return box;
}

/// Opens the questions that most cases meet first, for as long as there is room.
Diagram treeDiagram(const DecisionTree &tree, const Schema &schema)
{
    Diagram diagram{.boxes = {treeBox(tree.nodes.front(), schema, false)}};
    std::vector<int> nodeOfBox{0};
    std::vector<int> closed{0};
    while (!closed.empty()) {
        const auto next =
            std::ranges::max_element(closed, {}, [&](int box) { return tree.nodes[nodeOfBox[box]].total(); });
        const int box = *next;
        closed.erase(next);
        const DecisionTree::Node &node = tree.nodes[nodeOfBox[box]];
        if (node.feature < 0 || diagram.boxes.size() + node.branches.size() > mostTreeBoxes)
            continue;
        diagram.boxes[box] = treeBox(node, schema, true);
        const Feature &feature = schema.features[node.feature];
        for (const DecisionTree::Branch &branch : node.branches) {
            const std::string label = feature.isCategory()
                                          ? feature.values[branch.answer]
                                          : (branch.answer ? "> " : "≤ ") + formatNumber(node.threshold, 4);
            closed.push_back(int(diagram.boxes.size()));
            diagram.arrows.push_back({box, closed.back(), label});
            diagram.boxes.push_back(treeBox(tree.nodes[branch.node], schema, false));
            nodeOfBox.push_back(branch.node);
        }
    }
    return diagram;
}

/// `claimed` marks the nodes that have a parent, since a case with blanks would visit a shared one many
/// times.
bool fitsItsTree(const DecisionTree::Node &node, int index, const Schema &schema, std::vector<bool> &claimed)
{
    if (std::ssize(node.counts) != schema.classCount() || std::ranges::min(node.counts) < 0 ||
        !(node.total() > 0 && node.total() <= std::numeric_limits<float>::max()) ||
        node.feature >= schema.featureCount() || (node.feature < 0) != node.branches.empty())
        return false;
    return std::ranges::all_of(node.branches, [&](const DecisionTree::Branch &branch) {
        const Feature &feature = schema.features[node.feature];
        const long answers = feature.isCategory() ? std::ssize(feature.values) : 2;
        if (branch.answer < 0 || branch.answer >= answers || branch.node <= index ||
            branch.node >= std::ssize(claimed) || claimed[branch.node])
            return false;
        claimed[branch.node] = true;
        return true;
    });
}

} // namespace

double DecisionTree::Node::total() const
{
    return std::accumulate(counts.begin(), counts.end(), 0.0);
}

Predictions DecisionTree::predict(const Cases &cases) const
{
    const Cases read = sharesBlanks ? cases.asGiven() : cases;
    const Matrix shares = smoothedShares(*this);
    Predictions predictions(cases.size(), cases.classCount());
    for (int i = 0; i < cases.size(); ++i)
        addLeafShares(*this, shares, read, i, predictions.row(i));
    return predictions;
}

Json DecisionTree::save() const
{
    return *this;
}

FitDetails DecisionTree::details(const Schema &schema) const
{
    FitDetails details{.learnedImportance = std::vector<double>(schema.featureCount()),
                       .diagram = treeDiagram(*this, schema)};
    for (const Node &node : nodes) {
        if (node.feature < 0)
            ++details.figures["leaves"];
        else
            details.learnedImportance[node.feature] += node.total();
    }
    return details;
}

Result<PredictorPointer> loadDecisionTree(const Json &json, const Schema &schema)
{
    auto tree = std::make_shared<DecisionTree>(json.get<DecisionTree>());
    std::vector<bool> claimed(tree->nodes.size());
    for (int n = 0; n < std::ssize(tree->nodes); ++n) {
        if (!fitsItsTree(tree->nodes[n], n, schema, claimed))
            return fail("The file is damaged: its tree does not fit its features.");
    }
    if (tree->nodes.empty())
        return fail("The file is damaged: its tree is empty.");
    return tree;
}

} // namespace hunch
