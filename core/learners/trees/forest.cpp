#include "core/learners/trees/forest.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/learners/scoring/scorer.h"

namespace hunch {

LogOdds Forest::logOdds(const Cases &cases) const
{
    const std::vector<SplitColumn> columns = splitColumns(cases);
    LogOdds logOdds = repeatedRows(base, cases.size());
    for (std::vector<int> &block : cachedBlocks(cases.size())) {
        for (const Tree &tree : trees) {
            visitLeaves(tree.nodes, columns, block, [&](const SplitNode &leaf, std::span<const int> rows) {
                for (const int row : rows)
                    logOdds(row, tree.outcomeClass) += leaf.value;
            });
        }
    }
    return logOdds;
}

Json Forest::save() const
{
    Json saved = Json::array();
    for (const Tree &tree : trees)
        saved.push_back({{"class", tree.outcomeClass},
                         {"features", transformed(tree.nodes, &SplitNode::feature)},
                         {"values", transformed(tree.nodes, &SplitNode::value)},
                         {"yes", transformed(tree.nodes, &SplitNode::next)}});
    return {{"rounds", rounds}, {"base", base}, {"gains", gains}, {"trees", std::move(saved)}};
}

FitDetails Forest::details(const Schema & /*schema*/) const
{
    return {.figures = {{"rounds", rounds}}, .learnedImportance = gains};
}

Result<LogOddsPointer> loadForest(const Json &json, const Schema &schema)
{
    auto forest = std::make_shared<Forest>();
    forest->rounds = json.at("rounds");
    forest->base = numbersFromJson(json.at("base"), scoreWidth(schema));
    forest->gains = numbersFromJson(json.at("gains"), schema.featureCount());
    for (const Json &saved : json.at("trees")) {
        Forest::Tree tree{.outcomeClass = saved.at("class")};
        HUNCH_TRY(tree.nodes,
                  splitNodesFromJson(saved.at("features"), saved.at("values"), saved.at("yes"), schema));
        if (tree.outcomeClass < 0 || tree.outcomeClass >= scoreWidth(schema))
            return fail("The file is damaged: a tree does not fit its classes.");
        forest->trees.push_back(std::move(tree));
    }
    return forest;
}

} // namespace hunch
