#include "core/cases/splits.h"

#include <algorithm>
#include <unordered_map>

namespace hunch {
namespace {

/// The cases that must stay together.
struct SplitUnits {
    std::vector<int> unitOfCase;
    std::vector<int> sizes;
    /// A unit takes the rarest class among its cases, so that rare classes are spread first.
    std::vector<int> classes;
};

SplitUnits unitsOf(const Cases &cases)
{
    const std::vector<int> counts = cases.classCounts();
    SplitUnits units;
    std::unordered_map<int, int> unitOfGroup;
    for (int i = 0; i < cases.size(); ++i) {
        const int next = int(units.sizes.size());
        const int unit =
            cases.groups().empty() ? next : unitOfGroup.try_emplace(cases.groups()[i], next).first->second;
        const int outcome = std::max(cases.outcomes()[i], 0);
        if (unit == next) {
            units.sizes.push_back(0);
            units.classes.push_back(outcome);
        }
        ++units.sizes[unit];
        if (counts[outcome] < counts[units.classes[unit]])
            units.classes[unit] = outcome;
        units.unitOfCase.push_back(unit);
    }
    return units;
}

std::vector<std::vector<int>> shuffledByClass(const SplitUnits &units, int classCount, Random &random)
{
    std::vector<std::vector<int>> byClass(classCount);
    for (const int unit : random.permutation(int(units.sizes.size())))
        byClass[units.classes[unit]].push_back(unit);
    return byClass;
}

Split splitWhere(const SplitUnits &units, const std::vector<int> &sideOfUnit, int testSide)
{
    Split split;
    for (int i = 0; i < std::ssize(units.unitOfCase); ++i)
        (sideOfUnit[units.unitOfCase[i]] == testSide ? split.test : split.training).push_back(i);
    return split;
}

} // namespace

int independentUnits(const Cases &cases)
{
    return int(unitsOf(cases).sizes.size());
}

std::vector<Split> stratifiedFolds(const Cases &cases, int folds, Seed seed)
{
    const SplitUnits units = unitsOf(cases);
    folds = std::min(folds, int(units.sizes.size()));
    if (folds < 2)
        return {};
    Random random(seed);
    std::vector<int> foldOfUnit(units.sizes.size());
    std::vector<int> total(folds);
    for (std::vector<int> &members : shuffledByClass(units, cases.classCount(), random)) {
        // Large groups first, each into the fold with the fewest of its class, then the fewest of all.
        std::ranges::stable_sort(members, std::greater(), [&](int unit) { return units.sizes[unit]; });
        std::vector<std::pair<int, int>> load(folds);
        for (int fold = 0; fold < folds; ++fold)
            load[fold] = {0, total[fold]};
        for (const int unit : members) {
            const int fold = int(std::ranges::min_element(load) - load.begin());
            foldOfUnit[unit] = fold;
            load[fold] = {load[fold].first + units.sizes[unit], total[fold] += units.sizes[unit]};
        }
    }
    std::vector<Split> splits(folds);
    for (int fold = 0; fold < folds; ++fold)
        splits[fold] = splitWhere(units, foldOfUnit, fold);
    return splits;
}

Split drawCases(const Cases &cases, int size, Seed seed)
{
    const SplitUnits units = unitsOf(cases);
    Random random(seed);
    // Each class is spread evenly over [0, 1), its first unit ahead of all, so every prefix is stratified.
    std::vector<std::pair<double, int>> order;
    for (const std::vector<int> &members : shuffledByClass(units, cases.classCount(), random)) {
        const double offset = random.uniform();
        for (int i = 0; i < std::ssize(members); ++i)
            order.emplace_back((i + offset) / double(members.size()) - (i == 0), members[i]);
    }
    std::ranges::sort(order);
    std::vector<int> drawn(units.sizes.size());
    for (auto next = order.begin(); next != order.end() && size > 0; ++next) {
        drawn[next->second] = 1;
        size -= units.sizes[next->second];
    }
    return splitWhere(units, drawn, 0);
}

} // namespace hunch
