#include "core/base/json.h"
#include "core/project/project_file.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

namespace hunch {
namespace {

using test::failsWith;
using test::valueOf;

Project fullProject(const Path &folder)
{
    Project project{.title = "<b>größe</b> & 年齢",
                    .about = "Two\nlines",
                    .data = {{{folder / "data/cases.csv"}}},
                    .dataHash = "00ff",
                    .roles = {.outcome = "TYPE", .positive = "0", .classLabels = {{"0", "cancer"}}},
                    .seal = Seed{~0ULL},
                    .seed = {42},
                    .settings = {{"iann", {{"hidden", "24,8"}}}},
                    .experiments = {{"Table 3", "compare", {{"compare", {{"folds", "10"}}}}}},
                    .dismissedHints = {"hint"},
                    .report = {{"audit"}, "Notes", {{"roc", {{"class", "0"}}}}}};
    project.knowledge.setEdited(Importances{{"CA125", {.value = 0.9, .note = "why"}}});
    project.knowledge.setEdited(RulesText("cancer :- CA125 > 200.\n% unfinished :-"));
    project.knowledge.setEdited(Network{.nodes = {{.name = "TYPE",
                                                   .states = {"0", "1"},
                                                   .probabilities = {1.0 / 3, 2.0 / 3},
                                                   .confidence = {fixedConfidence}}}});
    return project;
}

TEST(ProjectFile, KeepsEveryPartAndMovesWithItsData)
{
    const test::ScratchFolder folder;
    std::filesystem::create_directory(folder / "here");
    const Record record{
        {{"compare", "kept", "abc", std::make_shared<Json>(Json{{"accuracy", 0.9}})}}, 3, {"look"}};
    const Fingerprint written =
        valueOf(writeProject(folder / "here/p.hunch", fullProject(folder / "here"), record));
    EXPECT_EQ(test::contentsOf(folder / "here/p.hunch").find(folder.path().string()), std::string::npos);

    std::filesystem::rename(folder / "here", folder / "there");
    const ProjectFile read = valueOf(readProject(folder / "there/p.hunch"));
    EXPECT_TRUE(read.project == fullProject(folder / "there"));
    EXPECT_EQ(read.onDisk, written);
    EXPECT_EQ(read.record.previewsSeen, 3);
    EXPECT_EQ(read.record.sealedLooks, record.sealedLooks);
    EXPECT_EQ(*read.record.summaries.at(0).figures, *record.summaries[0].figures);
}

TEST(ProjectFile, OpensAsAnEditorOnWindowsSavesIt)
{
    const test::ScratchFolder folder;
    std::string text = "\xef\xbb\xbf";
    for (const char c : projectText(fullProject(folder.path()), {}, folder.path()))
        text += c == '\n' ? "\r\n" : std::string(1, c);
    EXPECT_TRUE(valueOf(readProject(folder.write("p.hunch", text))).project == fullProject(folder.path()));
}

TEST(ProjectFile, NewerAndDamagedFilesAreRefusedByName)
{
    const test::ScratchFolder folder;
    const std::string text = projectText(fullProject(folder.path()), {}, folder.path());
    Json json = valueOf(parseJson(text));
    json["version"] = 99;
    EXPECT_TRUE(failsWith(readProject(folder.write("new.hunch", json.dump())), {"new.hunch", "newer", "99"}));
    EXPECT_TRUE(failsWith(readProject(folder.write("cut.hunch", text.substr(0, text.size() / 2))),
                          {"cut.hunch", "damaged"}));
    EXPECT_TRUE(failsWith(readProject(folder.write("table.hunch", "a,b\n1,2\n")), {"table.hunch"}));
}

TEST(ProjectFile, AValueOfTheWrongTypeAnywhereIsAnErrorAndNoCrash)
{
    const Json whole = valueOf(parseJson(projectText(fullProject("/"), {}, "/")));
    const Json leaves = whole.flatten();
    int refused = 0;
    for (const auto &leaf : leaves.items()) {
        for (const Json &wrong : {Json(-1), Json("x"), Json::array({Json::object()}), Json()}) {
            Json damaged = whole;
            damaged[Json::json_pointer(leaf.key())] = wrong;
            refused += !parseProject(damaged.dump(), "/");
        }
    }
    EXPECT_GT(refused, std::ssize(leaves));
}

TEST(Project, AnEditCarriesOverToALaterState)
{
    const Project before = fullProject("/");
    Project edited = before;
    edited.roles.columns["Age"] = Role::Ignored;
    Project later = before;
    later.title = "Renamed";
    later.roles.columns["Ward"] = Role::Group;
    const Project merged = withChanges(later, before, edited);
    EXPECT_EQ(merged.title, "Renamed");
    EXPECT_EQ(merged.roles.columns.size(), 2U);
}

} // namespace
} // namespace hunch
