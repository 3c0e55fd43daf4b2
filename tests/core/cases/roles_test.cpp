#include "core/base/json.h"
#include "core/cases/data_json.h"
#include "core/cases/outcomes/classes/classes.h"
#include "core/table/sequence.h"
#include "tests/support/tables.h"

namespace hunch::test {
namespace {

const std::string visitTable = "patient_id,day,age,site,TYPE\n"
                               "7,2024-01-02,41,left,0\n7,2024-02-02,,right,0\n9,2024-01-05,63,,1\n"
                               "4,2024-01-09,55,left,\n5,2024-03-01,70,left,0\n";

Result<Cases> casesOfText(const std::string &text, const Roles &roles, const ReadOptions &options = {})
{
    Notices notices;
    return makeCases(tableOf(text, options), roles, notices);
}

Result<Cases> matchText(const std::string &text, const Cases &training, Notices &notices)
{
    // Through JSON, as a model keeps it.
    const auto schema = std::make_shared<Schema>(valueOf(schemaFromJson(toJson(training.schema()))));
    EXPECT_EQ(*schema, training.schema());
    return matchCases(tableOf(text), schema, notices);
}

/// A case's values, with "_" for a blank.
std::string caseInWords(const Cases &cases, int row)
{
    Texts words;
    for (int f = 0; f < cases.featureCount(); ++f) {
        const Feature &feature = cases.schema().features[f];
        const float value = cases.value(row, f);
        words.push_back(isBlank(value)         ? "_"
                        : feature.isCategory() ? feature.values.at(int(value))
                                               : formatNumber(value));
    }
    return joinList(words, " ");
}

TEST(MakeCases, IdsGroupAndOnlyRowsWithAnOutcomeAreCases)
{
    Notices notices;
    const Cases cases = valueOf(
        makeCases(tableOf(visitTable), {.outcome = "TYPE", .classLabels = {{"1", "cancer"}}}, notices));
    EXPECT_EQ(cases.schema().featureNames(), (Texts{"age", "site"}));
    EXPECT_EQ(cases.schema().classLabels, (Texts{"0", "cancer"}));
    EXPECT_EQ(cases.schema().positive, 1);
    EXPECT_EQ(cases.sourceRows(), (std::vector{0, 1, 2, 4}));
    EXPECT_EQ(cases.groups(), (std::vector{0, 0, 1, 2}));
    EXPECT_EQ(caseInWords(cases, 1), "_ right");
    EXPECT_TRUE(mentions(joinList(notices), {"1 case without an outcome", "line 5",
                                             "\"cancer\" is taken as the positive", "patient_id"}));
}

TEST(MakeCases, RolesCanBeChanged)
{
    const Dataset table = tableOf(visitTable);
    const Roles plain{.outcome = "TYPE"};
    EXPECT_TRUE(valueOf(casesOfText(visitTable, withoutGroups(table, plain))).groups().empty());
    const Cases bySite = valueOf(casesOfText(visitTable, withRole(table, plain, std::array{3}, Role::Group)));
    EXPECT_EQ(bySite.groups(), (std::vector{0, 1, 2, 0}));
    EXPECT_EQ(bySite.schema().featureNames(), Texts{"age"});
    const Roles without = withRole(table, plain, std::array{2}, Role::Ignored);
    EXPECT_EQ(withRole(table, without, std::array{2}, Role::Input), plain);
}

TEST(MakeCases, OutcomesThatCannotBeLearnedAreExplained)
{
    EXPECT_TRUE(
        failsWith(casesOfText("x,y\n1,a\n2,a\n", {.outcome = "y"}), {"\"y\"", "only one class", "\"a\""}));
    EXPECT_TRUE(
        failsWith(casesOfText(visitTable, {.outcome = "TYPO"}), {"\"TYPO\"", "Did you mean \"TYPE\""}));
    EXPECT_TRUE(failsWith(casesOfText(visitTable, {.outcome = "TYPE", .positive = "2"}),
                          {"no class \"2\"", "0 and 1"}));
    EXPECT_TRUE(failsWith(casesOfText("id,y\n1,a\n2,b\n", {.outcome = "y"}), {"No column is an input"}));
    EXPECT_TRUE(failsWith(casesOfText("x,y\n1e300,a\n2,b\n", {.outcome = "y"}), {"line 2", "limit"}));
    std::string measured = "x,y\n";
    for (int i = 0; i < 20; ++i)
        measured += fmt::format("1,{}.5\n", i);
    EXPECT_TRUE(failsWith(casesOfText(measured, {.outcome = "y"}), {"20 different values", "classes"}));
}

TEST(MakeCases, MeaningfulBlanksBecomeValuesInNewCasesToo)
{
    const Cases cases =
        valueOf(casesOfText(visitTable, {.outcome = "TYPE", .meaningfulBlanks = {"age", "site"}},
                            {.missingCodes = {{"age", {"999"}}}}));
    EXPECT_EQ(caseInWords(cases, 1), "_ yes right");
    EXPECT_EQ(caseInWords(cases, 2), "63 no (blank)");
    Notices notices;
    EXPECT_EQ(caseInWords(valueOf(matchText("site,age\n?,999\n", cases, notices)), 0), "_ yes (blank)");
}

TEST(MakeCases, StatesOfANetworkAreNotMissing)
{
    Notices notices;
    const Cases cases = valueOf(
        makeCases(tableOf("region,y\nEU,0\nNA,1\n"), {.outcome = "y"}, notices, {{"region", {"EU", "NA"}}}));
    EXPECT_EQ(caseInWords(cases, 1), "NA");
    EXPECT_EQ(caseInWords(valueOf(matchText("x,region\n1,NA\n", cases, notices)), 0), "NA");
}

TEST(Sequences, PositionsPassOverZeroAndAmbiguityLettersAreBlanks)
{
    const Cases cases =
        valueOf(casesOfText("seq,y\nacgu,0\nARNT,1\nACGT,1\n", {.outcome = "y", .firstPosition = -2}));
    EXPECT_EQ(cases.schema().featureNames(), (Texts{"p-2", "p-1", "p+1", "p+2"}));
    EXPECT_EQ(caseInWords(cases, 0), "A C G T");
    EXPECT_EQ(caseInWords(cases, 1), "A _ _ T");
    for (int letter = 0; letter < 4; ++letter) {
        EXPECT_EQ(blankAllows(cases.value(1, 1), letter), letter == 0 || letter == 2);
        EXPECT_TRUE(blankAllows(cases.value(1, 2), letter));
    }
}

TEST(Sequences, UnequalLengthsNeedAnEnd)
{
    const std::string text = "seq,y\nACGT,0\nGGC,1\n";
    EXPECT_TRUE(failsWith(casesOfText(text, {.outcome = "y"}), {"3 letters (cases.csv, line 3)", "--align"}));
    EXPECT_EQ(caseInWords(valueOf(casesOfText(text, {.outcome = "y", .alignedEnd = SequenceEnd::Start})), 1),
              "G G C _");
    const Cases atEnd = valueOf(casesOfText(text, {.outcome = "y", .alignedEnd = SequenceEnd::End}));
    EXPECT_EQ(caseInWords(atEnd, 1), "_ G G C");
    Notices notices;
    EXPECT_EQ(caseInWords(valueOf(matchText(">new\nTTACGA\n", atEnd, notices)), 0), "A C G A");
    const Cases equal = valueOf(casesOfText("seq,y\nACGT,0\nGGCC,1\n", {.outcome = "y"}));
    EXPECT_TRUE(failsWith(matchText(">new\nTTACGA\n", equal, notices), {"line 1", "6 letters", "4"}));
}

TEST(Sequences, OneLetterColumnsCanBeJoined)
{
    const std::string text = "a,b,c,d,e,f,g,h,y\nA,C,G,T,A,C,?,T,0\nT,T,G,A,C,C,A,A,1\n";
    EXPECT_EQ(suggestLetterRun(tableOf(text)), (LetterRun{"a", "h"}));
    const Cases cases = valueOf(casesOfText(text, {.outcome = "y"}, {.letterRuns = {{"a", "8"}}}));
    EXPECT_EQ(cases.schema().features[7].name, "p+8");
    Notices notices;
    EXPECT_EQ(caseInWords(valueOf(matchText(text, cases, notices)), 0), "A C G T A C _ T");
    EXPECT_TRUE(failsWith(readDatasetBytes(text, {.letterRuns = {{"a", "y"}}}), {"\"y\"", "not one letter"}));
}

TEST(MatchCases, ColumnsAndCategoriesMatchByNameInAnyOrder)
{
    const Cases training = valueOf(casesOfText(visitTable, {.outcome = "TYPE"}));
    Notices notices;
    const Cases cases =
        valueOf(matchText("SITE;extra;Age;type\nRight;x;50,5;1.0\nboth;y;old;\n", training, notices));
    EXPECT_EQ(caseInWords(cases, 0), "50.5 right");
    EXPECT_EQ(caseInWords(cases, 1), "_ _");
    EXPECT_EQ(cases.outcomes(), (std::vector{1, -1}));
    EXPECT_TRUE(mentions(joinList(notices), {"\"both\" (cases.csv, line 3)", "\"old\""}));
    EXPECT_TRUE(failsWith(matchText("site,aeg,agee\nleft,1,2\n", training, notices),
                          {"lacks", "age", "Did you mean"}));
    const Dataset form = datasetOfOneRow({{"age", "44"}});
    EXPECT_EQ(caseInWords(
                  valueOf(matchCases(form, training.sharedSchema(), notices, AbsentColumns::LeaveBlank)), 0),
              "44 _");
}

TEST(MatchCases, WithoutAHeaderOnlyTheOutcomeMayBeLeftOut)
{
    const Cases training = valueOf(casesOfText("a,1,2,8\nb,3,4,9\na,5,6,7\n", {.outcome = "column1"}));
    Notices notices;
    EXPECT_EQ(caseInWords(valueOf(matchText("7,9,3\n", training, notices)), 0), "7 9 3");
    EXPECT_TRUE(failsWith(matchText("7,9\n", training, notices), {"2 columns", "4"}));
}

TEST(Outcome, IsSuggestedByNameThenPlace)
{
    EXPECT_EQ(suggestOutcome(tableOf(visitTable)), 4);
    EXPECT_EQ(suggestOutcome(tableOf("diagnosis,x,sex\nB,1.5,f\nM,2.5,m\nB,3.5,m\n")), 0);
    EXPECT_EQ(suggestOutcome(tableOf("x,z\n1.5,1\n2.5,1\n3.5,1\n")), std::nullopt);
    EXPECT_EQ(suggestPositive({{"+", "-"}, {53, 53}}).index, 0);
    EXPECT_EQ(suggestPositive({{"no", "yes"}, {10, 90}}).index, 1);
}

TEST(DataJson, SourcesAndRolesSurviveSaving)
{
    const DataSource source{
        {{"/study/data/a.csv", "ill"}},
        {"GBK", {{"x", ColumnKind::Id}}, "Cases", '\t', ',', false, 2, {{"", {"9"}}}, {{"a", "b"}}}};
    const Json saved = toJson(source, "/study/projects");
    EXPECT_EQ(saved["files"][0]["path"], "../data/a.csv");
    EXPECT_EQ(dataSourceFromJson(saved, "/study/projects"), source);
    const Roles roles{"y", "1", {{"1", "ill"}}, {{"x", Role::Group}}, -30, SequenceEnd::End, {"z"}};
    EXPECT_EQ(rolesFromJson(toJson(roles)), roles);
}

TEST(DataJson, ADamagedSchemaIsRefused)
{
    const Json sound = toJson(valueOf(casesOfText("seq,y\nACGT,0\nGGCC,1\n", {.outcome = "y"})).schema());
    for (const auto &[pointer, value] : std::map<std::string, Json>{{"/positive", 2},
                                                                    {"/classLabels", {"a"}},
                                                                    {"/features/0/values", {"A"}},
                                                                    {"/features/1/alphabet", "x"}}) {
        Json damaged = sound;
        damaged[Json::json_pointer(pointer)] = value;
        EXPECT_TRUE(failsWith(schemaFromJson(damaged), {"damaged"})) << pointer;
    }
}

} // namespace
} // namespace hunch::test
