#include "core/learners/trees/forest.h"

#include "core/base/json.h"
#include "core/learners/scoring/scorer.h"

namespace hunch {
namespace {

Result<Forest::Tree> boostedTreeFromJson(const Json &json, const Schema &schema)
{
    Forest::Tree tree{.outcomeClass = json.at("class")};
    const auto features = json.at("features").get<std::vector<int>>();
    const auto ways = json.at("yes").get<std::vector<int>>();
    const auto values = numbersFromJson(json.at("values"), features.size());
    const int count = int(features.size());
    bool sound = count > 0 && std::ssize(ways) == count && tree.outcomeClass >= 0 &&
                 tree.outcomeClass < scoreWidth(schema);
    for (int n = 0; sound && n < count; ++n) {
        sound =
            features[n] < 0 || (features[n] < schema.featureCount() && ways[n] > n && ways[n] < count - 1);
        tree.nodes.push_back({features[n], float(values[n]), ways[n]});
    }
    if (!sound)
        return fail("The file is damaged: a tree does not fit its features.");
    return tree;
}

} // namespace

LogOdds Forest::logOdds(const Cases &cases) const
{
    struct Column {
        const float *values;
        bool isCategory;
    };
    std::vector<Column> columns;
    columns.reserve(cases.featureCount());
    for (int f = 0; f < cases.featureCount(); ++f) {
        const Feature &feature = cases.schema().features[f];
        columns.push_back({cases.column(f).data(), feature.isCategory() && !feature.isRanked()});
    }

    LogOdds logOdds = repeatedRows(base, cases.size());
    constexpr int cachedCases = 512;
    for (int first = 0; first < cases.size(); first += cachedCases) {
        const int last = std::min(first + cachedCases, cases.size());
        for (const Tree &tree : trees) {
            for (int i = first; i < last; ++i) {
                const Node *node = tree.nodes.data();
                while (node->feature >= 0) {
                    const Column &column = columns[node->feature];
                    const float value = column.values[i];
                    node = &tree.nodes[node->yes +
                                       !(column.isCategory ? value == node->value : value < node->value)];
                }
                logOdds(i, tree.outcomeClass) += node->value;
            }
        }
    }
    return logOdds;
}

Json Forest::save() const
{
    Json saved = Json::array();
    for (const Tree &tree : trees) {
        Json features = Json::array();
        Json values = Json::array();
        Json ways = Json::array();
        for (const Node &node : tree.nodes) {
            features.push_back(node.feature);
            values.push_back(node.value);
            ways.push_back(node.yes);
        }
        saved.push_back(
            {{"class", tree.outcomeClass}, {"features", features}, {"values", values}, {"yes", ways}});
    }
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
    for (const Json &tree : json.at("trees")) {
        HUNCH_TRY(forest->trees.emplace_back(), boostedTreeFromJson(tree, schema));
    }
    return forest;
}

} // namespace hunch
