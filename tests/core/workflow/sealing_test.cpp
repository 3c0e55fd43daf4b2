#include "core/base/json.h"
#include "core/base/text.h"
#include "core/project/project_file.h"
#include "core/workflow/new_project.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

#include <algorithm>

namespace hunch::test {
namespace {

/// With an id column, or without.
class SealedProject : public testing::TestWithParam<bool>
{
protected:
    struct Patient {
        int number = 0;
        std::vector<std::string> cells;
    };

    void SetUp() override
    {
        addPatients(120);
        Notices notices;
        study = valueOf(
            newStudy({.data = {{{save()}}}, .roles = {.outcome = "dx"}}, {}, {}, Sealing::Yes, notices));
        sealed = sealedNow();
        ASSERT_EQ(sealed.size(), 30U);
    }

    void addPatients(int count)
    {
        for (; count > 0; --count) {
            const int number = int(patients.size());
            patients.push_back(
                {number,
                 {fmt::format("P{:04}", number), std::to_string(30 + random.below(50)),
                  random.below(2) ? "M" : "F", fmt::format("{:.3f}", random.uniform(0.5, 2)),
                  fmt::format("{:.1f}", random.uniform(50, 100)), random.below(3) ? "well" : "ill"}});
        }
    }

    Path save() const
    {
        const auto line = [](const std::vector<std::string> &cells) {
            return joinList({cells.begin() + !GetParam(), cells.end()}, ",") + "\n";
        };
        std::string text = line(header);
        for (const Patient &patient : patients)
            text += line(patient.cells);
        return folder.write("d.csv", text);
    }

    std::set<int> sealedNow() const
    {
        std::set<int> numbers;
        for (const int row : study.data->sealed.sourceRows())
            numbers.insert(patients[row].number);
        return numbers;
    }

    std::set<int> sealedOnReopening()
    {
        save();
        const std::string text = projectText(study.project, {}, folder.path());
        study = loadStudy(valueOf(parseProject(text, folder.path())).project);
        valueOf(study.hasCases());
        return sealedNow();
    }

    std::set<int> sealedAfter(const std::function<void(Project &)> &change)
    {
        Project edited = study.project;
        change(edited);
        study = valueOf(reviseStudy(study, edited));
        return sealedNow();
    }

    ScratchFolder folder;
    Random random{{8}};
    std::vector<std::string> header{"patient_id", "age", "sex", "creatinine", "weight", "dx"};
    std::vector<Patient> patients;
    Study study;
    std::set<int> sealed;
};

TEST_P(SealedProject, KeepsItsCasesThroughSortingEditsAndAddedRowsAtOnce)
{
    for (int round = 0; round < 4; ++round) {
        for (int edit = 0; edit < 12; ++edit)
            patients[edit * 9].cells[std::array{1, 3, 4}[edit % 3]] = std::to_string(31 + edit + 13 * round);
        addPatients(20);
        random.shuffle(patients);
        EXPECT_EQ(sealedOnReopening(), sealed) << round;
    }
}

TEST_P(SealedProject, KeepsItsCasesInATableThatHasDoubledAndIsSorted)
{
    addPatients(120);
    random.shuffle(patients);
    EXPECT_EQ(sealedOnReopening(), sealed);
}

TEST_P(SealedProject, KeepsItsCasesThroughChangesOfColumns)
{
    header[3] = "Kreatinin";
    header.insert(header.begin() + 1, "Biopsy result");
    for (Patient &patient : patients)
        patient.cells.insert(patient.cells.begin() + 1, std::to_string(random.below(2)));
    EXPECT_EQ(sealedOnReopening(), sealed);
    EXPECT_EQ(study.schema().featureNames(), (std::vector<std::string>{"age", "sex", "weight"}));
    for (Patient &patient : patients)
        patient.cells[5] += "1";
    random.shuffle(patients);
    EXPECT_EQ(sealedOnReopening(), sealed);
    study = valueOf(reloadStudy(study));
    EXPECT_EQ(study.schema().featureCount(), 3);
    EXPECT_EQ(sealedAfter([](Project &project) { project.roles.columns["Kreatinin"] = Role::Input; }),
              sealed);
    EXPECT_EQ(study.schema().featureCount(), 4);
}

TEST_P(SealedProject, KeepsItsCasesThroughOtherRolesAndALiftedSeal)
{
    EXPECT_EQ(sealedAfter([](Project &project) { project.roles = withOutcome(project.roles, "sex"); }),
              sealed);
    EXPECT_EQ(sealedAfter([](Project &project) { project.roles.columns["age"] = Role::Group; }), sealed);
    EXPECT_LT(study.data->sealedToScore.size(), 30) << "some now share a group with open cases";
    EXPECT_TRUE(sealedAfter([](Project &project) { project.seal.reset(); }).empty());
    random.shuffle(patients);
    EXPECT_TRUE(sealedOnReopening().empty());
    EXPECT_EQ(sealedAfter([](Project &project) { project.seal = Seed{99}; }), sealed);
}

TEST_P(SealedProject, ALaterCopyOfASealedCaseIsSealed)
{
    patients.push_back({120, patients[*sealed.begin()].cells});
    sealed.insert(120);
    EXPECT_EQ(sealedOnReopening(), sealed);
}

TEST_P(SealedProject, TellsNothingToOneWhoKnowsEveryIdAndSomeWholeRows)
{
    EXPECT_FALSE(mentions(projectText(study.project, {}, folder.path()), {"P0001"}));
    for (Patient &patient : patients) {
        if (patient.number % 10 > 0)
            patient.cells = {
                patient.cells[0], std::to_string(30 + random.below(50)), "M", "1.5", "70", "ill"};
    }
    EXPECT_FALSE(recallSeal(study.project.sealRecord, valueOf(readDataset({{{save()}}}))));
    EXPECT_TRUE(sealedOnReopening().empty());
    EXPECT_TRUE(mentions(joinList(study.data->notices), {"No case is sealed"}));
}

INSTANTIATE_TEST_SUITE_P(WithAndWithoutIds, SealedProject, testing::Bool());

} // namespace
} // namespace hunch::test
