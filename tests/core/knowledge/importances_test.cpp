#include "core/knowledge/importances/importances.h"

#include "core/base/json.h"
#include "core/knowledge/importances/importance_list.h"
#include "core/knowledge/knowledge.h"
#include "tests/core/knowledge/rule_examples.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

Knowledge knowledgeOfImportances(Importances importances)
{
    return {KnowledgeSource(std::move(importances))};
}

Result<Importances> listedImportances(std::string_view bytes, Notices &notices)
{
    const ScratchFolder folder;
    return readImportanceList(folder.write("list.csv", bytes), *patientSchema(), notices);
}

TEST(Importances, OnlyRatiosCount)
{
    EXPECT_EQ(relativeImportances({}, *patientSchema()), std::vector<double>(5, 1));
    const Importances stated{{"ca125", {0.6}}, {"grade", {0}}, {"gone", {1}}};
    EXPECT_EQ(relativeImportances(stated, *patientSchema()), (std::vector<double>{1, 0.5, 0, 0.5, 0.5}));
    EXPECT_EQ(unboundImportances(stated, *patientSchema()), std::vector<std::string>{"gone"});
}

TEST(Importances, WhatTheCasesSuggestedCanBeWithheld)
{
    Importance importance;
    importance.setValue({0.7, ImportanceSource::User});
    const Importance stated = importance;
    importance.setValue({0.2, ImportanceSource::Cases});
    importance.setValue({0.1, ImportanceSource::Cases});
    importance.setDirection(Direction::Lowers, true);
    EXPECT_EQ(importance.asStated(), stated);
    importance.setValue({0.9, ImportanceSource::User});
    EXPECT_EQ(importance.asStated().value, 0.9);
    EXPECT_EQ(importance.asStated().direction, Direction::Unknown);
}

TEST(Importances, AnImportReplacesItsOwnSourceAndKeepsNotes)
{
    const Importances current{{"CA125", {.value = 1, .source = ImportanceSource::User, .note = "why"}},
                              {"grade", {.value = 0.9, .source = ImportanceSource::Rules}},
                              {"colour", {.value = 0, .source = ImportanceSource::User}}};
    const Importances merged = withImported(
        current, {{"CA125", {.value = 0.5, .source = ImportanceSource::Rules}}}, ImportanceSource::Rules);
    EXPECT_EQ(merged.at("CA125").value, 0.5);
    EXPECT_EQ(merged.at("CA125").note, "why");
    EXPECT_FALSE(merged.contains("grade"));
    EXPECT_EQ(merged.at("colour"), current.at("colour"));
}

TEST(Knowledge, SurvivesItsJsonAndNotesLeaveItsFingerprint)
{
    Importance importance{
        .value = 0.8, .direction = Direction::Raises, .source = ImportanceSource::Rules, .detail = "2 rules"};
    importance.setValue({0.4, ImportanceSource::Cases});
    Knowledge knowledge = knowledgeOfImportances({{"CA125", importance}});
    knowledge.setEdited(RulesText("\n% first\r\nmalignant :- gone > 1\n\n"));
    EXPECT_EQ(valueOf(knowledgeFromJson(toJson(knowledge))), knowledge);
    EXPECT_EQ(valueOf(knowledgeFromJson(toJson(Knowledge()))), Knowledge());

    EXPECT_EQ(knowledgeOfImportances({{"CA125", {.note = "a note"}}}).fingerprint(),
              Knowledge().fingerprint());
    EXPECT_NE(knowledgeOfImportances({{"CA125", {0.31}}}).fingerprint(), Knowledge().fingerprint());
    Json damaged = toJson(knowledge);
    damaged[0]["content"]["CA125"]["value"] = -1;
    EXPECT_TRUE(failsWith(knowledgeFromJson(damaged), {"CA125", "between 0 and 1"}));
}

TEST(ImportanceList, IsTheSameHoweverItWasSaved)
{
    for (const char *bytes :
         {"feature,importance\nCA125,1\ngrade,0.7\n",
          "\ufeffFeature;Importance\r\nca125;1\r\n;\r\ngrade;0,7\r\n", "CA125\t1\ngrade\t0.7\n",
          "CA125,High\ngrade,medium\n", "feature,importance\nCA125,1\ngrade,0.7\nTotal,1.7\n",
          "feature,importance\nCA125,High\ngrade,0.7\n",
          "My list\n\nimportance,feature\n10,CA125\n7,grade\n"}) {
        Notices notices;
        const Importances importances = valueOf(listedImportances(bytes, notices));
        EXPECT_EQ(relativeImportances(importances, *patientSchema()), (std::vector{1.0, 0.3, 0.7, 0.3, 0.3}))
            << bytes;
    }
}

TEST(ImportanceList, NamesThePlaceOfAMistake)
{
    Notices notices;
    EXPECT_TRUE(failsWith(listedImportances("feature,importance\nCA125,1\ngrade,lots\n", notices),
                          {"list.csv", "line 3", "lots"}));
    EXPECT_TRUE(
        failsWith(listedImportances("feature,importance\nCA125,1\ngrade,\n", notices), {"line 3", "grade"}));
    EXPECT_TRUE(
        failsWith(listedImportances("feature,importance\nCA125,1\nCA125,0\n", notices), {"line 3", "twice"}));
    EXPECT_TRUE(failsWith(listedImportances("feature,importance\nx,1\n", notices), {"list.csv", "No name"}));
    EXPECT_TRUE(listedImportances("feature,importance\ngrade,1\nCA152,1\n", notices));
    EXPECT_TRUE(mentions(notices.at(0), {"CA152", "CA125"}));
}

TEST(ImportanceList, ExportsWhatItImports)
{
    const Importances stated{
        {"CA125", {.value = 0.85, .direction = Direction::Lowers, .note = "see, \"this\""}},
        {"grade", {.value = 0.1, .source = ImportanceSource::Cases}}};
    Notices notices;
    const Importances read =
        valueOf(listedImportances(csvText(importancesAsTable(stated, *patientSchema())), notices));
    EXPECT_EQ(relativeImportances(read, *patientSchema()), relativeImportances(stated, *patientSchema()));
    EXPECT_EQ(read.at("CA125").direction, Direction::Lowers);
    EXPECT_EQ(read.at("CA125").note, stated.at("CA125").note);
    EXPECT_TRUE(read.at("grade").isFromCases());
}

} // namespace
} // namespace hunch::test
