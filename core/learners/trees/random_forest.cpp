#include "core/learners/trees/random_forest.h"

#include "core/base/json.h"
#include "core/base/lists.h"
#include "core/base/parallel.h"
#include "core/cases/small_groups.h"
#include "core/learners/guidance.h"
#include "core/learners/scoring/targets.h"
#include "core/learners/trees/tree_nodes.h"

namespace hunch {
namespace {

/// Of the cases, each tree learns from this share and is tested on the rest.
constexpr double bagShare = 0.7;
/// These bound the time and the size of a tree.
constexpr int mostCasesInBag = 8000;
constexpr int mostLeavesInTree = 400;

constexpr std::int64_t tallyCountLimit = 1 << 30;
constexpr double tallySteps = 1024;

struct RandomTree {
    /// A leaf's `next` is where its means begin.
    std::vector<SplitNode> nodes;
    std::vector<float> means;
};

void addLeafMeans(const RandomTree &tree, std::span<const SplitColumn> columns, std::span<int> rows,
                  Matrix &sums)
{
    visitLeaves(tree.nodes, columns, rows, [&](const SplitNode &leaf, std::span<const int> own) {
        for (const int row : own) {
            for (int k = 0; k < sums.cols(); ++k)
                sums(row, k) += tree.means[leaf.next + k];
        }
    });
}

class RandomForest : public Scorer
{
public:
    /// For classes, the logarithm of each vote against the class's share. No class is ruled out.
    Matrix scoresOfMeans(Matrix means) const
    {
        if (means.cols() == 1)
            return means;
        const double least = 0.02 / double(means.cols());
        return (means.array().max(0) + least).log().rowwise() - (asRow(overall).array().max(0) + least).log();
    }

    CaseScores scores(const Cases &cases, bool) const override
    {
        const std::vector<SplitColumn> columns = splitColumns(cases);
        Matrix sums = Matrix::Zero(cases.size(), std::ssize(overall));
        std::vector<std::vector<int>> blocks = cachedBlocks(cases.size());
        parallelFor(int(blocks.size()), [&](int block) {
            for (const RandomTree &tree : trees)
                addLeafMeans(tree, columns, blocks[block], sums);
        });
        return {scoresOfMeans(sums / double(trees.size()))};
    }

    Json save() const override
    {
        Json json{{"overall", overall}, {"gains", gains}};
        for (const RandomTree &tree : trees)
            json["trees"].push_back({{"features", transformed(tree.nodes, &SplitNode::feature)},
                                     {"cuts", transformed(tree.nodes, &SplitNode::value)},
                                     {"next", transformed(tree.nodes, &SplitNode::next)},
                                     {"means", tree.means}});
        return json;
    }

    FitDetails details(const Schema &) const override { return {.learnedImportance = gains}; }

    std::vector<RandomTree> trees;
    /// The mean of each column of the targets.
    std::vector<double> overall;
    std::vector<double> gains;
};

/// What the trees of one forest have in common.
struct ForestPlan {
    WorkingTargets targets;
    std::vector<SplitColumn> columns;
    /// Those that vary, each as often as its chance to be tried asks.
    std::vector<int> features;
    int tries = 0;
    /// With one score or two classes: each case's value in fixed point, above a 1 that counts it. One
    /// addition then tallies both.
    std::vector<std::int64_t> tallies;
};

/// Each split is the best of a few random ones (Geurts et al. 2006), so nothing is sorted.
class RandomTreeGrower
{
public:
    RandomTreeGrower(const ForestPlan &plan, Random &random, std::span<int> bag)
        : m_plan(plan),
          m_random(random),
          m_leastInLeaf(std::max(leastCasesToDescribe, int(bag.size()) / mostLeavesInTree))
    {
        std::vector<std::span<int>> pending{bag};
        for (std::size_t next = 0; next < pending.size(); ++next) {
            const std::span<int> rows = pending[next];
            const auto [split, gain] = bestSplit(rows);
            if (split.feature < 0) {
                tree.nodes.push_back({.next = int(tree.means.size())});
                // Rounded, which shortens the file and hides the sum of so few cases.
                for (const double sum : m_sums)
                    tree.means.push_back(float(std::round(256 * sum / double(rows.size())) / 256));
                continue;
            }
            tree.nodes.push_back({split.feature, split.value, int(pending.size())});
            gains.emplace_back(split.feature, gain);
            const SplitColumn &column = plan.columns[split.feature];
            const auto others = std::ranges::partition(
                rows, [&, cut = split.value](int row) { return column.passes(row, cut); });
            pending.insert(pending.end(),
                           {rows.first(rows.size() - others.size()), rows.last(others.size())});
        }
    }

    RandomTree tree;
    std::vector<std::pair<int, double>> gains;

private:
    /// A cut falls between two random cases, so it follows their distribution however skewed.
    SplitNode randomSplit(std::span<const int> rows)
    {
        const int feature = m_plan.features[m_random.below(int(m_plan.features.size()))];
        const SplitColumn &column = m_plan.columns[feature];
        const auto anyValue = [&] { return column.values[rows[m_random.below(int(rows.size()))]]; };
        const float one = anyValue();
        float other = one;
        for (int attempt = 0; attempt < 8 && other == one && !column.isCategory; ++attempt)
            other = anyValue();
        return {feature, float(one + m_random.uniform(0.1, 0.9) * (double(other) - one))};
    }

    /// Counts the cases that pass, and leaves their sums in m_passedSums.
    int tally(std::span<const int> rows, const float *values, const auto &passes)
    {
        if (!m_plan.tallies.empty()) {
            std::int64_t total = 0;
            for (const int row : rows)
                total += m_plan.tallies[row] & -std::int64_t(passes(values[row]));
            const std::int64_t passed = total & (tallyCountLimit - 1);
            const std::int64_t steps = (total - passed) / tallyCountLimit;
            m_passedSums.back() = double(steps) / tallySteps;
            if (m_passedSums.size() == 2)
                m_passedSums[0] = double(passed) - m_passedSums[1];
            return int(passed);
        }
        std::ranges::fill(m_counts, 0);
        for (const int row : rows)
            m_counts[m_plan.targets.columns[row]] += passes(values[row]);
        std::ranges::copy(m_counts, m_passedSums.begin());
        return asRow(m_counts).sum();
    }

    std::pair<SplitNode, double> bestSplit(std::span<const int> rows)
    {
        const int count = int(rows.size());
        std::ranges::fill(m_sums, 0);
        for (const int row : rows)
            m_sums[m_plan.targets.columns[row]] += m_plan.targets.values[row];
        std::pair best{SplitNode(), 1e-9};
        const bool isOneClass = m_sums.size() > 1 && std::ranges::max(m_sums) == count;
        if (count < 2 * m_leastInLeaf || isOneClass || m_plan.features.empty())
            return best;
        for (int attempt = 0, tried = 0; attempt < 3 * m_plan.tries && tried < m_plan.tries; ++attempt) {
            const SplitNode split = randomSplit(rows);
            const SplitColumn column = m_plan.columns[split.feature];
            const int passed =
                column.isCategory
                    ? tally(rows, column.values, [&](float value) { return value == split.value; })
                    : tally(rows, column.values, [&](float value) { return value < split.value; });
            if (std::min(passed, count - passed) < m_leastInLeaf)
                continue;
            ++tried;
            const double share = double(passed) / count;
            if (const double gain =
                    (asRow(m_passedSums) - share * asRow(m_sums)).squaredNorm() / (passed * (1 - share));
                gain > best.second)
                best = {split, gain};
        }
        return best;
    }

    const ForestPlan &m_plan;
    Random &m_random;
    int m_leastInLeaf;
    std::vector<double> m_sums = std::vector<double>(m_plan.targets.width);
    std::vector<double> m_passedSums = m_sums;
    std::vector<int> m_counts = std::vector<int>(m_sums.size());
};

ForestPlan forestPlan(const Cases &cases, const Guidance &guidance)
{
    ForestPlan plan{WorkingTargets::of(cases), splitColumns(cases)};
    constexpr double mostCopies = 64;
    std::vector<int> varying = guidance.features();
    std::erase_if(varying, [&](int f) {
        return std::ranges::adjacent_find(cases.column(f), std::not_equal_to()) == cases.column(f).end();
    });
    const double greatest = varying.empty() ? 1 : std::ranges::max(guidance.importances);
    for (const int f : varying)
        plan.features.insert(
            plan.features.end(),
            std::size_t(std::ceil(mostCopies * std::pow(guidance.importances[f] / greatest, 2))), f);
    for (int i = 0; i < cases.size() && plan.targets.width <= 2; ++i) {
        const double value = plan.targets.columns[i] == plan.targets.width - 1 ? plan.targets.values[i] : 0;
        plan.tallies.push_back(std::llround(value * tallySteps) * tallyCountLimit + 1);
    }
    // The usual root, and a few more since each try is one cut of a feature and not its best.
    plan.tries = 4 + int(std::sqrt(varying.size()));
    return plan;
}

Result<RandomTree> randomTreeFromJson(const Json &json, const Schema &schema)
{
    const std::vector<double> means = numbersFromJson(json.at("means"), json.at("means").size());
    RandomTree tree{.means = {means.begin(), means.end()}};
    HUNCH_TRY(tree.nodes, splitNodesFromJson(json.at("features"), json.at("cuts"), json.at("next"), schema));
    for (const SplitNode &node : tree.nodes) {
        if (node.feature < 0 && (node.next < 0 || node.next > std::ssize(means) - scoreWidth(schema)))
            return fail("The file is damaged: a leaf of a tree has no answer.");
    }
    return tree;
}

Result<ScorerPointer> loadRawForest(const Json &json, const Schema &schema)
{
    auto forest = std::make_shared<RandomForest>();
    forest->overall = numbersFromJson(json.at("overall"), scoreWidth(schema));
    forest->gains = numbersFromJson(json.at("gains"), schema.featureCount());
    for (const Json &tree : json.at("trees")) {
        HUNCH_TRY(forest->trees.emplace_back(), randomTreeFromJson(tree, schema));
    }
    if (forest->trees.empty())
        return fail("The file is damaged: its forest has no tree.");
    return forest;
}

} // namespace

Result<ScorerFit> fitRandomForest(const FitRequest &request, int trees)
{
    const Cases cases = withNumbersAveraged(request.cases);
    const ForestPlan plan = forestPlan(cases, Guidance::of(request.knowledge, cases.schema()));
    const WorkingTargets &targets = plan.targets;
    const std::vector<std::vector<int>> units = unitsToHoldOut(cases);
    auto forest = std::make_shared<RandomForest>();
    forest->trees.resize(trees);
    std::vector<std::vector<std::pair<int, double>>> gains(trees);
    std::vector inBag(trees, std::vector<bool>(cases.size()));
    HUNCH_CHECK(parallelTry(trees, [&](int t) -> Result<> {
        HUNCH_CHECK(request.task.proceed());
        Random random(request.seed.child("tree", t));
        std::vector<int> order = random.permutation(int(units.size()));
        order.resize(std::lround(bagShare * double(units.size())));
        std::vector<int> bag;
        for (auto unit = order.begin(); unit != order.end() && bag.size() < mostCasesInBag; ++unit)
            bag.insert(bag.end(), units[*unit].begin(), units[*unit].end());
        for (const int row : bag)
            inBag[t][row] = true;
        RandomTreeGrower grower(plan, random, bag);
        forest->trees[t] = std::move(grower.tree);
        gains[t] = std::move(grower.gains);
        return {};
    }));

    forest->overall.resize(targets.width);
    for (int i = 0; i < cases.size(); ++i)
        forest->overall[targets.columns[i]] += targets.values[i] / cases.size();
    forest->gains.resize(cases.featureCount());
    // A hundredth of a vote stands in for a case that every tree has seen.
    Matrix sums = 0.01 * repeatedRows(forest->overall, cases.size());
    Eigen::ArrayXd votes = Eigen::ArrayXd::Constant(cases.size(), 0.01);
    for (int t = 0; t < trees; ++t) {
        HUNCH_CHECK(request.task.proceed());
        for (const auto &[feature, gain] : gains[t])
            forest->gains[feature] += gain / trees;
        std::vector<int> outOfBag = indicesBelow(cases.size());
        std::erase_if(outOfBag, [&](int row) { return inBag[t][row]; });
        votes(outOfBag) += 1;
        addLeafMeans(forest->trees[t], plan.columns, outOfBag, sums);
    }
    // A mean of leaves is a little too cautious.
    return rescaled({forest, forest->scoresOfMeans(sums.array().colwise() / votes)}, cases,
                    {{1.1, 0.5}, targets.origin, targets.unit});
}

Result<ScorerPointer> loadRandomForest(const Json &json, const Schema &schema)
{
    return loadRescaled(json, schema, loadRawForest);
}

Learner forestLearner()
{
    const auto fit = [](const FitRequest &request) -> Result<PredictorPointer> {
        HUNCH_TRY(const ScorerFit forest, fitRandomForest(request, request.settings.integer("trees")));
        return linkedPredictor(forest, request.cases);
    };
    return {
        .id = "forest",
        .title = "Random forest",
        .help = "The mean of many decision trees, each grown on a part of the cases. It finds thresholds and "
                "interactions with nothing to tune. Important features are tried more often.",
        .method = "A forest of randomised trees with at least five cases in a leaf, each grown on 70% of the "
                  "cases; a time to an event entered as its martingale residual. Out-of-bag answers "
                  "calibrated it. Where stated, importances weighted the draw of the inputs to split on.",
        .references = {"Breiman L (2001). Random forests. Machine Learning 45(1), 5-32.",
                       "Geurts P, Ernst D, Wehenkel L (2006). Extremely randomized trees. Machine Learning "
                       "63(1), 3-42."},
        .hue = Hue::Purple,
        .uses = {"importances"},
        .parameters = {Parameter::integer("trees", "Trees", "300", {10, 5000},
                                          "More give steadier answers, and take longer.")},
        .outcomes = {"classes", "number", "survival"},
        .fit = fit,
        .load = [](const Json &json, const Schema &schema) {
            return loadLinked(json, schema, loadRandomForest);
        }};
}

} // namespace hunch
