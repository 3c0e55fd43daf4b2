#pragma once

#include "core/base/task.h"
#include "core/cases/cases.h"

#include <optional>

namespace hunch {

/// A training case at a node. One whose answer to an earlier question was blank is there in part.
struct WeightedCase {
    int row = 0;
    float weight = 1;
};

struct TreeSplit {
    int feature = -1;
    float threshold = 0;
    /// In bits a case.
    double gain = 0;
    double gainRatio = 0;
};

/// C4.5's choice of a question (Quinlan 1993, chapter 2; for numbers, Quinlan 1996).
class SplitFinder
{
public:
    /// At least two branches must get `leastCases`. A stop leaves the finder unusable.
    SplitFinder(const Cases &cases, std::vector<double> importances, double leastCases, const Task &task);

    /// Among the questions of at least average gain, the one with the best gain ratio; both are multiplied by
    /// the feature's importance.
    std::optional<TreeSplit> best(std::span<const WeightedCase> here);

private:
    /// A feature's values as ascending codes, so that no node has to sort its cases.
    struct CodedFeature {
        int feature = 0;
        /// By case; -1 for a blank.
        std::vector<int> codes;
        /// For a number, the least and greatest value of each code.
        std::vector<std::pair<float, float>> ranges;
    };

    static CodedFeature coded(const Cases &cases, int feature);
    void tally(const CodedFeature &feature, std::span<const WeightedCase> here);
    std::span<double> countsOf(int code);
    std::optional<TreeSplit> categorySplit(double total);
    std::optional<TreeSplit> numberSplit(const CodedFeature &feature, double total);

    const Cases &m_cases;
    std::vector<double> m_importances;
    double m_leastCases;
    std::vector<CodedFeature> m_features;
    /// Of the latest tally: codes × classes, the codes that occur, and the classes of all that are not blank.
    std::vector<double> m_counts;
    std::vector<int> m_seen;
    std::vector<char> m_isSeen;
    std::vector<double> m_known;
};

} // namespace hunch
