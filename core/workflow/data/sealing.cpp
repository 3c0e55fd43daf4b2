#include "core/workflow/data/sealing.h"

#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/cases/splits.h"

#include <algorithm>

namespace hunch {
namespace {

std::vector<RowState> drawSeal(const Cases &cases, int rowCount, Seed seed)
{
    std::vector states(rowCount, RowState::Open);
    // The open cases are the draw, so that a class with one case stays among them.
    for (const int i : drawCases(cases, cases.size() - cases.size() / 4, seed).test)
        states[cases.sourceRows()[i]] = RowState::Sealed;
    return states;
}

/// By case, whether its group has a row in this state.
std::vector<bool> groupHas(const Cases &cases, const std::vector<RowState> &states, RowState state)
{
    const auto groupOf = [&](int i) { return cases.groups().empty() ? i : cases.groups()[i]; };
    std::vector<bool> ofGroup(cases.size());
    for (int i = 0; i < cases.size(); ++i)
        ofGroup[groupOf(i)] = ofGroup[groupOf(i)] || states[cases.sourceRows()[i]] == state;
    std::vector<bool> ofCase(cases.size());
    for (int i = 0; i < cases.size(); ++i)
        ofCase[i] = ofGroup[groupOf(i)];
    return ofCase;
}

/// A row that seems new may be an open one, much edited. So it is sealed only with a sealed group.
void placeNewRows(const Cases &cases, std::vector<RowState> &states)
{
    const std::vector<bool> withSealed = groupHas(cases, states, RowState::Sealed);
    const std::vector<bool> withOpen = groupHas(cases, states, RowState::Open);
    for (int i = 0; i < cases.size(); ++i) {
        if (withSealed[i] && !withOpen[i])
            states[cases.sourceRows()[i]] = RowState::Sealed;
    }
    std::ranges::replace(states, RowState::New, RowState::Open);
}

void partCases(StudyData &data, const std::vector<RowState> &statesAsRead)
{
    std::vector<RowState> states(data.dataset->rowCount);
    for (int row = 0; row < data.dataset->rowCount; ++row)
        states[row] = statesAsRead[rowAsRead(*data.dataset, row)];
    const std::vector<bool> withOpen = groupHas(data.all, states, RowState::Open);
    Split split;
    std::vector<int> unseen;
    for (int i = 0; i < data.all.size(); ++i) {
        (states[data.all.sourceRows()[i]] == RowState::Sealed ? split.test : split.training).push_back(i);
        if (!withOpen[i])
            unseen.push_back(i);
    }
    data.open = data.all.subset(split.training);
    data.sealed = data.all.subset(split.test);
    data.sealedToScore = unseen.size() == split.test.size() ? data.sealed : data.all.subset(unseen);
    for (int row = 0; row < std::ssize(states); ++row) {
        if (states[row] == RowState::Sealed)
            data.sealedRows.push_back(row);
    }
    if (const int related = data.sealed.size() - data.sealedToScore.size(); related > 0)
        data.notices.push_back(
            fmt::format("The sealed score leaves out {} an open case in the same group, or an open copy.",
                        counted(related, "sealed case that has", "sealed cases that have")));
}

} // namespace

void applySeal(StudyData &data, Project &project, const Cases &whole)
{
    data.open = data.all;
    data.sealed = data.sealedToScore = data.all.subset({});
    const Dataset &dataset = *tableAsRead(data.dataset);
    std::optional<std::vector<RowState>> states;
    if (!project.sealRecord.rows.empty())
        states = recallSeal(project.sealRecord, dataset);
    else if (project.seal)
        states = drawSeal(whole, dataset.rowCount, *project.seal);
    if (!states) {
        if (project.seal)
            data.notices.emplace_back(
                "No case is sealed: these data differ too much from those in which cases were sealed, and "
                "any of them may have been open. If they are all new, make a new project of them.");
        else
            project.sealRecord = {};
        return;
    }
    placeNewRows(whole, *states);
    auto sealedRows = transformed(*states, [](RowState state) { return state == RowState::Sealed; });
    // Also while the seal is lifted, so that setting it again seals the same cases.
    project.sealRecord = recordSeal(dataset, sealedRows);
    if (project.seal)
        partCases(data, *states);
}

} // namespace hunch
