#include "core/cases/splits.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <set>

namespace hunch {
namespace {

Cases casesToSplit(std::vector<int> outcomes, std::vector<int> groups = {})
{
    return {std::make_shared<Schema>(Schema{.classes = {"a", "b", "c"}}),
            {},
            {std::move(outcomes), std::move(groups)}};
}

TEST(Splits, FoldsPartitionTheCasesAndShareOutEveryClassEvenly)
{
    EXPECT_TRUE(rc::check([] {
        const auto outcomes =
            *rc::gen::container<std::vector<int>>(*rc::gen::inRange(2, 80), rc::gen::inRange(0, 3));
        const Cases cases = casesToSplit(outcomes);
        const std::vector<Split> folds =
            stratifiedFolds(cases, *rc::gen::inRange(2, 12), {*rc::gen::arbitrary<std::uint64_t>()});
        std::multiset<int> tested;
        for (const Split &fold : folds) {
            RC_ASSERT(!fold.test.empty() && fold.test.size() + fold.training.size() == outcomes.size());
            tested.insert(fold.test.begin(), fold.test.end());
            for (int c = 0; c < 3; ++c)
                RC_ASSERT(std::abs(cases.subset(fold.test).classCounts()[c] -
                                   cases.classCounts()[c] / double(folds.size())) < 1);
        }
        RC_ASSERT(tested.size() == outcomes.size() &&
                  std::set(tested.begin(), tested.end()).size() == outcomes.size());
    }));
}

TEST(Splits, AGroupIsNeverOnBothSides)
{
    std::vector<int> outcomes;
    std::vector<int> groups;
    Random random(Seed{2});
    for (int i = 0; i < 200; ++i) {
        outcomes.push_back(random.below(3));
        groups.push_back(1000 + random.below(40));
    }
    const Cases cases = casesToSplit(outcomes, groups);
    std::vector<Split> splits = stratifiedFolds(cases, 7, {});
    splits.push_back(drawCases(cases, 50, {}));
    for (const Split &split : splits) {
        const std::vector<int> trained = cases.subset(split.training).groups();
        for (const int row : split.test)
            EXPECT_EQ(std::ranges::count(trained, groups[row]), 0);
    }
}

TEST(Splits, DrawsAreNestedStratifiedAndHaveEveryClass)
{
    std::vector<int> outcomes(300, 0);
    std::fill_n(outcomes.begin(), 100, 1);
    outcomes[0] = outcomes[1] = 2;
    const Cases cases = casesToSplit(outcomes);
    for (std::uint64_t seed = 0; seed < 20; ++seed) {
        const Split small = drawCases(cases, 3, {seed});
        const Split large = drawCases(cases, 60, {seed});
        EXPECT_EQ(cases.subset(small.training).classCounts(), (std::vector{1, 1, 1}));
        EXPECT_NEAR(cases.subset(large.training).classCounts()[0], 40, 1);
        EXPECT_TRUE(std::ranges::includes(large.training, small.training));
    }
}

} // namespace
} // namespace hunch
