#include "core/cases/small_groups.h"
#include "core/learners/c45/decision_tree.h"
#include "core/learners/c45/split_finder.h"
#include "core/learners/guidance.h"
#include "core/learning/learner.h"

#include <boost/math/distributions/normal.hpp>

namespace hunch {
namespace {

using WeightedCases = std::vector<WeightedCase>;

struct TreeOptions {
    double confidence = 0;
    std::optional<int> leastBranch;
    bool prunes = true;
    bool sharesBlanks = false;

    static TreeOptions from(const Settings &settings)
    {
        return {settings.number("confidence"), settings.numberIfSet("leaf"), settings.flag("prune"),
                settings.text("blanks") == "shared"};
    }
};

/// Into the largest, where no subtraction of counts can find them.
void mergeSmallParts(std::map<int, WeightedCases> &parts)
{
    WeightedCases &largest =
        std::ranges::max_element(parts, {}, [](const auto &part) { return part.second.size(); })->second;
    const auto isSmall = [&](const auto &part) {
        return &part.second != &largest && std::ssize(part.second) < leastCasesToDescribe;
    };
    for (const auto &part : parts) {
        if (isSmall(part))
            largest.insert(largest.end(), part.second.begin(), part.second.end());
    }
    std::erase_if(parts, isSmall);
}

/// Grows a tree and prunes it on the way back up.
class TreeGrower
{
public:
    TreeGrower(const Cases &cases, const FitRequest &request, const TreeOptions &options,
               bool hidesSmallGroups)
        : m_cases(cases),
          m_hidesSmallGroups(hidesSmallGroups),
          m_task(request.task),
          m_prunes(options.prunes),
          m_confidence(options.confidence),
          m_deviations(quantile(complement(boost::math::normal(), m_confidence))),
          m_finder(cases, Guidance::of(request.knowledge, cases.schema()).importances,
                   options.leastBranch.value_or(hidesSmallGroups ? leastCasesToDescribe : 2), request.task)
    {
    }

    std::vector<DecisionTree::Node> grow()
    {
        WeightedCases all(m_cases.size());
        for (int i = 0; i < m_cases.size(); ++i)
            all[i].row = i;
        growNode(std::move(all), 0);
        return std::move(m_nodes);
    }

private:
    struct Errors {
        double onTraining = 0;
        double expected = 0;
    };

    /// The upper confidence limit of a leaf's errors (Quinlan 1993, chapter 4): exact for none, Wilson's from
    /// one, and a straight line between.
    double expectedErrors(double errors, double cases) const
    {
        if (errors < 1) {
            const double withNone = cases * (1 - std::pow(m_confidence, 1 / cases));
            return errors > 0 ? std::lerp(withNone, expectedErrors(1, cases), errors) : withNone;
        }
        if (errors + 0.5 >= cases)
            return std::max(errors, cases);
        const double square = m_deviations * m_deviations;
        const double seen = errors + 0.5;
        return cases *
               (seen + square / 2 + m_deviations * std::sqrt(seen * (1 - seen / cases) + square / 4)) /
               (cases + square);
    }

    /// By answer. A case with a blank goes to every branch, in proportion to its size.
    std::map<int, WeightedCases> divide(const WeightedCases &here, const TreeSplit &split) const
    {
        const std::span<const float> column = m_cases.column(split.feature);
        const bool isCategory = m_cases.schema().features[split.feature].isCategory();
        std::map<int, WeightedCases> parts;
        WeightedCases blanks;
        double known = 0;
        for (const WeightedCase &one : here) {
            const float value = column[one.row];
            (isBlank(value) ? blanks : parts[isCategory ? int(value) : value > split.threshold])
                .push_back(one);
            known += isBlank(value) ? 0 : one.weight;
        }
        if (m_hidesSmallGroups)
            mergeSmallParts(parts);
        for (auto &[answer, part] : parts) {
            double size = 0;
            for (const WeightedCase &one : part)
                size += one.weight;
            // Crumbs of cases would multiply without end.
            for (const WeightedCase &one : blanks) {
                if (const auto weight = float(one.weight * size / known); weight > 1e-4)
                    part.push_back({one.row, weight});
            }
        }
        return parts;
    }

    Errors growNode(WeightedCases here, int depth)
    {
        DecisionTree::Node leaf{.counts = std::vector<double>(m_cases.classCount())};
        for (const WeightedCase &one : here)
            leaf.counts[m_cases.outcomes()[one.row]] += one.weight;
        const double wrong = leaf.total() - std::ranges::max(leaf.counts);
        const Errors asLeaf{wrong, expectedErrors(wrong, leaf.total())};
        const std::size_t index = m_nodes.size();
        m_nodes.push_back(leaf);
        const bool goesOn = wrong > 0 && depth < deepestDecisionTree && !m_task.stopRequested();
        const std::optional<TreeSplit> split = goesOn ? m_finder.best(here) : std::nullopt;
        if (!split)
            return asLeaf;

        DecisionTree::Node question{leaf.counts, split->feature, split->threshold};
        Errors asTree;
        std::map<int, WeightedCases> parts = divide(std::exchange(here, {}), *split);
        for (auto &[answer, part] : parts) {
            question.branches.push_back({answer, int(m_nodes.size())});
            const Errors ofBranch = growNode(std::move(part), depth + 1);
            asTree.onTraining += ofBranch.onTraining;
            asTree.expected += ofBranch.expected;
        }
        if (asTree.onTraining >= asLeaf.onTraining - 1e-3 ||
            (m_prunes && asLeaf.expected <= asTree.expected + 0.1)) {
            m_nodes.resize(index + 1);
            return asLeaf;
        }
        m_nodes[index] = std::move(question);
        return asTree;
    }

    const Cases &m_cases;
    bool m_hidesSmallGroups;
    const Task &m_task;
    bool m_prunes;
    double m_confidence;
    double m_deviations;
    SplitFinder m_finder;
    std::vector<DecisionTree::Node> m_nodes;
};

Result<PredictorPointer> fitDecisionTree(const FitRequest &request)
{
    const TreeOptions options = TreeOptions::from(request.settings);
    auto tree = std::make_shared<DecisionTree>();
    tree->sharesBlanks = options.sharesBlanks;
    const Cases cases = tree->sharesBlanks ? request.cases.asGiven() : request.cases;
    // A few letters of a sequence single nobody out.
    const bool hides =
        !options.leastBranch && cases.schema().hidesSmallGroups &&
        std::ranges::any_of(cases.schema().features, [](const Feature &f) { return !f.place; });
    tree->nodes = TreeGrower(hides ? withNumbersAveraged(cases) : cases, request, options, hides).grow();
    HUNCH_CHECK(request.task.proceed());
    return tree;
}

Parameters decisionTreeParameters()
{
    return {
        Parameter::number("confidence", "Pruning confidence", "0.25", {0.0001, 0.5},
                          "Less prunes harder and gives a smaller tree."),
        Parameter::integer("leaf", "Fewest cases in a branch", "auto", {1},
                           "A question must send at least this many training cases down two of its branches. "
                           "\"auto\" is 5 where small groups are hidden, and otherwise Quinlan's 2."),
        Parameter::flag("prune", "Prune", true,
                        "Cuts off the branches that are unlikely to help with new cases.")
            .forExperts(),
        Parameter::choice("blanks", "Blanks", {"filled", "shared"},
                          "\"filled\" estimates a blank from the case's other values. \"shared\" is "
                          "Quinlan's way: the case goes down every branch, in proportion.")
            .forExperts()};
}

} // namespace

Learner c45Learner()
{
    return {.id = "c45",
            .title = "C4.5",
            .help = "One decision tree that you can read and follow by hand. Important features are "
                    "preferred for its questions.",
            .method = "A C4.5 decision tree: splits by gain ratio, and pruning by the upper confidence limit "
                      "of each leaf's errors, without subtree raising. Where stated, importances multiplied "
                      "each feature's gain.",
            .references = {"Quinlan JR (1993). C4.5: Programs for Machine Learning. Morgan Kaufmann."},
            .hue = Hue::Grey,
            .uses = {"importances"},
            .parameters = decisionTreeParameters(),
            .fit = fitDecisionTree,
            .load = loadDecisionTree};
}

} // namespace hunch
