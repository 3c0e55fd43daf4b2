#include "core/base/json.h"
#include "core/cases/data_json.h"
#include "core/cases/shaping/lineage.h"
#include "core/cases/shaping/new_cases.h"
#include "core/cases/shaping/shaping.h"
#include "core/cases/small_groups.h"
#include "tests/support/tables.h"

namespace hunch::test {
namespace {

const std::string births = "weight,height,smoke,race,bwt\n"
                           "81,1.8,never,1,2400\n"
                           "60,1.5,current,2,3100\n"
                           "NA,1.6,ex,3,2000\n"
                           "64,2,never,1,3500\n"
                           "90,0,ex,2,\n";

Result<std::shared_ptr<const Dataset>> shapedBirths(const Shaping &shaping)
{
    return shapeTable(std::make_shared<Dataset>(tableOf(births)), shaping);
}

std::string cellsNamed(const Dataset &table, const std::string &name)
{
    return joinList(cellsOf(table.columns[valueOf(table.findColumn(name))]), "|");
}

/// As it is after a model was saved and opened.
std::shared_ptr<const Schema> savedSchemaOf(const Shaping &shaping, const Roles &roles)
{
    Notices notices;
    const Schema made = valueOf(makeCases(*valueOf(shapedBirths(shaping)), roles, notices)).schema();
    EXPECT_EQ(valueOf(schemaFromJson(toJson(made))), made);
    return std::make_shared<Schema>(made);
}

TEST(Shaping, RecodesThenDerivesThenKeepsRows)
{
    const auto table =
        valueOf(shapedBirths({.formulas = "bmi = round(weight / height^2)\nsmoked = smoke = ever",
                              .keepRows = "smoked or bmi > 20",
                              .recodings = {{"smoke", {{"ex", "ever"}, {"current", "ever"}}},
                                            {"race", {{"1", "2"}, {"2", "1"}, {"3", ""}}}}}));
    EXPECT_EQ(cellsNamed(*table, "bmi"), "25|27||");
    EXPECT_EQ(cellsNamed(*table, "smoked"), "0|1|1|1");
    EXPECT_EQ(cellsNamed(*table, "race"), "2|1||1");
    EXPECT_EQ(table->columns[3].kind, ColumnKind::Number);
    EXPECT_EQ(table->columns[0].written(2), "NA");
    EXPECT_EQ(table->placeOf(3), "cases.csv, line 6");
    EXPECT_EQ(rowAsRead(*table, 3), 4);
    EXPECT_TRUE(mentions(noticesOf(*table), {"\"bmi\" is blank in 1 row", "line 6", "Kept 4 of 5"}));
    EXPECT_EQ(spelledOut(*valueOf(shapeTable(table, {}))), spelledOut(tableOf(births)));
}

TEST(Shaping, DropsRowsThatCannotBeJudgedAndTheirValues)
{
    const auto table = valueOf(shapedBirths({.keepRows = "weight < 85"}));
    EXPECT_EQ(table->columns[2].values, (Texts{"current", "never"}));
    EXPECT_TRUE(mentions(noticesOf(*table), {"1 could not be judged"}));
    EXPECT_TRUE(failsWith(shapedBirths({.keepRows = "weight > 500"}), {"No row"}));
    EXPECT_TRUE(failsWith(shapedBirths({.formulas = "a = 1\nWeight = 2"}), {"Line 2", "already"}));
}

TEST(Shaping, ComparesByOrderAndKeepsItWhenNeighboursMerge)
{
    const auto read =
        std::make_shared<const Dataset>(tableOf("pain,x\nsevere,1\nnone,2\nmild,3\nmoderate,4\n"));
    const auto table =
        valueOf(shapeTable(read,
                           {.formulas = "bad = pain >= some\nband = if(x > 2, b, a)\nup = band < a",
                            .recodings = {{"pain", {{"mild", "some"}, {"moderate", "some"}}}}},
                           {{"band", {"b", "a"}}}));
    EXPECT_EQ(table->columns[0].values, (Texts{"none", "some", "severe"}));
    EXPECT_EQ(cellsNamed(*table, "bad"), "1|0|1|1");
    EXPECT_EQ(cellsNamed(*table, "up"), "0|0|1|1");
    const Dataset one = valueOf(shapeFurtherTable(tableOf("pain,x\nsevere,1\n"), table->shaped->lineage));
    EXPECT_EQ(cellsNamed(one, "bad") + cellsNamed(one, "up"), "10");
}

TEST(Shaping, KeepsAllThatIsTiedToTheOutcomeFromTheInputs)
{
    const Shaping shaping{
        .formulas = "kg = bwt / 1000\nlow = kg < 2.5\nounces = bwt / 28\nhint = low + race\nh = height"};
    EXPECT_EQ(savedSchemaOf(shaping, {.outcome = "low", .columns = {{"hint", Role::Input}}})->featureNames(),
              (Texts{"weight", "height", "smoke", "race", "h"}));
    EXPECT_EQ(
        savedSchemaOf({.formulas = "a = race = 1\nb = a + height"}, {.outcome = "race"})->featureNames(),
        (Texts{"weight", "height", "smoke", "bwt"}));
}

TEST(Shaping, IsRepeatedByAModelOnEveryRowOfNewCases)
{
    const auto schema = savedSchemaOf(
        {.formulas =
             "low = bwt < 2500\nover = weight / height^2 >= 25\nkind = if(smoke = now, a, b)\nisA = kind = a",
         .keepRows = "smoke != now",
         .recodings = {{"smoke", {{"current", "now"}}},
                       {"race", {{"1", "2"}, {"2", "1"}}},
                       {"kind", {{"b", "c"}}}},
         .labels = {{"weight", "Mother's weight"}},
         .units = {{"weight", "kg"}}},
        {.outcome = "low", .columns = {{"weight", Role::Ignored}, {"smoke", Role::Ignored}}});
    const auto value = [&](const Cases &cases, int row, const char *name) {
        return cases.value(row, schema->findFeature(name).value());
    };
    ASSERT_EQ(furtherSources(*schema).size(), 2U);
    EXPECT_EQ(titleOf(furtherSources(*schema)[0]), "Mother's weight (kg)");

    Notices notices;
    const Cases two = valueOf(matchCases(
        tableOf("race,Smoke,height,weight,bwt\n1,current,1.8,81,2000\n3,pipe,2,50,\n"), schema, notices));
    EXPECT_EQ(two.outcomes(), (std::vector{1, -1}));
    EXPECT_EQ(value(two, 0, "over"), 1);
    EXPECT_EQ(value(two, 0, "race"), 2);
    EXPECT_EQ(value(two, 0, "isA"), 1);
    EXPECT_TRUE(isBlank(value(two, 1, "isA")));
    EXPECT_TRUE(mentions(joinList(notices), {"pipe"}));

    // A form offers the values as renamed, and one case lacks those that the formulas name.
    const Cases typed = valueOf(matchCases(datasetOfOneRow({{"race", "1"}, {"smoke", "never"}}), schema,
                                           notices, AbsentColumns::LeaveBlank));
    EXPECT_EQ(value(typed, 0, "race"), 1);
    EXPECT_EQ(value(typed, 0, "isA"), 0);

    EXPECT_TRUE(
        failsWith(matchCases(tableOf("race,smoke,height\n1,ex,2\n"), schema, notices), {"lacks", "weight"}));
    EXPECT_EQ(
        value(valueOf(matchCases(tableOf("race,smoke,height,over\n1,ex,2,1\n"), schema, notices)), 0, "over"),
        1);
}

TEST(Shaping, AModelNamesNoRareValueOfAnOperandYetDerivesTheSame)
{
    std::string text = "job,first,y\nastronaut,diver,0\ndiver,diver,1\npilot,clerk,0\n";
    for (int i = 0; i < 20; ++i)
        text += i % 2 ? "clerk,clerk,1\n" : "nurse,clerk,0\n";
    const auto read = std::make_shared<const Dataset>(tableOf(text, {.hasHeader = true}));
    const auto table =
        valueOf(shapeTable(read, {.formulas = "now = job\nstayed = now = first\nflies = job = Pilot"}));
    Notices notices;
    const Cases made =
        valueOf(makeCases(*table, {.outcome = "y", .columns = {{"job", Role::Ignored}}}, notices));
    const Cases cases = withRareOperandsPooled(withRareValuesPooled(made, {}, notices), *table);
    const Json saved = toJson(cases.schema());
    for (const char *rare : {"astronaut", "diver"})
        EXPECT_EQ(saved.dump().find(rare), std::string::npos) << rare;
    const Cases again =
        valueOf(matchCases(*read, std::make_shared<Schema>(valueOf(schemaFromJson(saved))), notices));
    for (int f = 0; f < cases.featureCount(); ++f)
        EXPECT_TRUE(std::ranges::equal(again.column(f), cases.column(f))) << cases.schema().features[f].name;
}

} // namespace
} // namespace hunch::test
