#include "core/base/json.h"
#include "core/base/random.h"
#include "core/cases/data_json.h"
#include "core/table/conversion.h"
#include "tests/support/tables.h"

namespace hunch::test {
namespace {

Dataset tableOfCells(const Texts &cells, ReadOptions options = {}, const std::string &name = "x")
{
    options.hasHeader = true;
    return tableWithColumn(name, cells, options);
}

/// The column's kind and cells, as they are read.
std::string readingOf(const Texts &cells, const ReadOptions &options = {}, const std::string &name = "x")
{
    const Column column = tableOfCells(cells, options, name).columns[0];
    return fmt::format("{}{}: {}", kindName(column.kind), column.unit.empty() ? "" : " in " + column.unit,
                       joinList(cellsOf(column), "|"));
}

Texts repeated(const Texts &cells, int times, const Texts &then = {})
{
    Texts all;
    for (int i = 0; i < times; ++i)
        all.insert(all.end(), cells.begin(), cells.end());
    all.insert(all.end(), then.begin(), then.end());
    return all;
}

ReadOptions afterOverruling(const Dataset &table)
{
    ReadOptions options;
    const Overruling &overruling = table.overrulings.at(0);
    EXPECT_EQ(std::ranges::count(table.notices, overruling.notice), 1);
    overruling.apply(options);
    return options;
}

/// The schema of a model of this column, after a trip through its file.
std::shared_ptr<const Schema> schemaOfCells(const Texts &cells, const ReadOptions &options = {})
{
    std::string text = "x\ty\n";
    for (std::size_t i = 0; i < cells.size(); ++i)
        text += cells[i] + (i % 2 ? "\till\n" : "\twell\n");
    Notices notices;
    const Cases cases = valueOf(makeCases(tableOf(text, options), {.outcome = "y"}, notices));
    return std::make_shared<Schema>(valueOf(schemaFromJson(toJson(cases.schema()))));
}

/// One new case's inputs, or the refusal. A file and a form must agree.
std::string newCaseOf(const std::shared_ptr<const Schema> &schema, const std::string &cell)
{
    const auto inputsOf = [&](const Dataset &table) {
        Notices notices;
        const Result<Cases> cases = matchCases(table, schema, notices);
        if (!cases)
            return cases.error().message.substr(cases.error().message.find(':'));
        Texts inputs;
        for (int f = 0; f < cases->featureCount(); ++f) {
            const float value = cases->value(0, f);
            const Feature &feature = schema->features[f];
            inputs.push_back(isBlank(value)         ? ""
                             : feature.isCategory() ? feature.values[int(value)]
                                                    : fmt::format("{}", value));
        }
        return joinList(inputs, "|");
    };
    std::string inputs = inputsOf(datasetOfOneRow({{"x", cell}}));
    EXPECT_EQ(inputsOf(tableOfCells({cell}, {.modelColumns = schema->modelColumns()})), inputs) << cell;
    return inputs;
}

const Texts ages{"58", "71", "82", "31", "37", "75", "43"};
const Texts weights{"62 kg", "61kg", "98 Kg", "109.5 kg"};
const Texts pressures{"177/89", "109 / 68", "unknown", "133/92"};
const Texts answerCodes{"1", "2", "3", "1,2", "1,3", "2,3", "4", "3,4", ""};

TEST(Placeholders, AreMissingInCategoriesAndAmongCodes)
{
    EXPECT_EQ(readingOf({"0", "#NULL!", "1", "#NULL!", "0"}), "number: 0||1||0");
    EXPECT_EQ(readingOf({"high", "#DIV/0!", "low", ".", ".a", "Not collected", "UNKNOWN", "not_done", "low"}),
              "category: high||low||||||low");
    const Dataset table = tableOfCells({"yes", "no", "unknown"});
    EXPECT_TRUE(mentions(noticesOf(table), {"\"unknown\" (cases.csv, line 4)", "--keep"}));
    EXPECT_EQ(readingOf({"yes", "no", "unknown"}, afterOverruling(table)), "category: yes|no|unknown");
    EXPECT_EQ(asCategory(table.columns[0], {"yes", "no", "unknown"}).missingCount(), 0);
}

TEST(Placeholders, AreNeverFindingsOrDeclaredValues)
{
    for (const Texts &cells : {Texts{"detected", "not detected"}, Texts{"done", "not done"}, Texts{"+", "-"},
                               Texts{"known", "unknown"}, Texts{"NC", "ND", "SC"}})
        EXPECT_EQ(tableOfCells(cells).columns[0].missingCount(), 0) << cells[1];
    EXPECT_EQ(
        tableOf("@relation r\n@attribute a {yes,unknown}\n@data\nyes\nunknown\n").columns[0].missingCount(),
        0);
}

TEST(Placeholders, MayOutnumberTheNumbers)
{
    const Column column = tableOfCells(repeated({"NC"}, 40, {"1.2", "2.5", "2.5", "4.1"})).columns[0];
    EXPECT_EQ(column.kind, ColumnKind::Number);
    EXPECT_EQ(column.missingCount(), 40);
}

TEST(FarCodes, AreMissingUntilKeptAndHoldForNewCases)
{
    const Texts cells = repeated(ages, 1, {"999", "-99.0", "998"});
    EXPECT_EQ(readingOf(cells), "number: 58|71|82|31|37|75|43|||");
    const ReadOptions kept = afterOverruling(tableOfCells(cells));
    EXPECT_EQ(readingOf(cells, kept), "number: 58|71|82|31|37|75|43|999|-99|998");
    EXPECT_EQ(newCaseOf(schemaOfCells(cells), "999"), "");
    EXPECT_EQ(newCaseOf(schemaOfCells(cells, kept), "999"), "999");
    EXPECT_EQ(tableOfCells(cells, {.modelColumns = schemaOfCells(cells, kept)->modelColumns()})
                  .columns[0]
                  .missingCount(),
              0);
}

TEST(FarCodes, AreNotMeasurementsThatEndInNines)
{
    for (const Texts &cells : {repeated(ages, 2, {"99", "99"}), repeated(ages, 2, {">999", ">999"}),
                               repeated({"-1", "0", "1"}, 9), repeated({"0", "1", "2", "3"}, 9, {"9", "9"}),
                               repeated({"0", "0", "3"}, 9, {"99"}), repeated({"-4", "12", "-9", "3"}, 3)})
        EXPECT_EQ(tableOfCells(cells).columns[0].missingCount(), 0) << cells.back();
    Random random(Seed{5});
    for (int trial = 0; trial < 300; ++trial) {
        Texts cells;
        for (int i = 0; i < 60; ++i)
            cells.push_back(fmt::format("{:.0f}", std::exp(1 + trial % 6 + random.normal())));
        ASSERT_EQ(tableOfCells(cells).columns[0].missingCount(), 0) << joinList(cells);
    }
}

TEST(LetterCase, PartsGenotypesButNotSexes)
{
    EXPECT_EQ(readingOf({"M", "F", "m", "M", "F", "f"}), "category: M|F|M|M|F|F");
    EXPECT_EQ(readingOf({"A", "a", "A", "a"}), "category: A|a|A|a");
}

TEST(StrayClasses, AreRefusedUntilPlaced)
{
    const auto classesWith = [](const Texts &more, const ReadOptions &options = {}) -> Result<Texts> {
        Notices notices;
        const Dataset table = tableOfCells(repeated({"benign", "cancer"}, 50, more), options);
        HUNCH_TRY(const Cases cases, makeCases(table, {.outcome = "x"}, notices));
        return cases.schema().classes;
    };
    const Texts slips{"cancr", "cancr", "unknown"};
    EXPECT_TRUE(
        failsWith(classesWith(slips), {"\"cancr\"", "line 102", "--missing", "x:cancr=cancer", "--keep"}));
    EXPECT_TRUE(failsWith(classesWith({"pending"}), {"\"pending\""}));
    EXPECT_EQ(valueOf(classesWith(slips, {.missingCodes = {{"x", {"cancr"}}}})).size(), 2);
    EXPECT_EQ(valueOf(classesWith({"cyst"}, {.keptValues = {{"x", {"cyst"}}}})).size(), 3);
    EXPECT_EQ(valueOf(classesWith(repeated({"borderline"}, 4))).size(), 3);
    EXPECT_EQ(valueOf(classesWith(slips, {.asWritten = {everyColumn}})).size(), 4);
}

TEST(Quantities, AreReadWithoutTheirUnitOrMark)
{
    EXPECT_EQ(readingOf(weights), "number in kg: 62|61|98|109.5");
    EXPECT_EQ(readingOf(weights, afterOverruling(tableOfCells(weights))),
              "category: 62 kg|61kg|98 Kg|109.5 kg");
    EXPECT_EQ(readingOf({"90+", "> 89", "58", "57", "43"}), "number: 90|89|58|57|43");
    EXPECT_EQ(readingOf({"2.446 H", "0.4 L", "1.1", "1.9*", "0.8"}), "number: 2.446|0.4|1.1|1.9|0.8");
    EXPECT_EQ(readingOf({"88 µmol/L", "140 umol/l H", "<20 µmol/L"}), "number in µmol/L: 88|140|20");
    EXPECT_EQ(readingOf({"1,5 mg", "2,25 mg", "3 mg"}), "number in mg: 1.5|2.25|3");
    EXPECT_EQ(readingOf({"2.1 L", "3 L", "4 L", "2.5 L", "5 L"}), "number in L: 2.1|3|4|2.5|5");
    EXPECT_EQ(readingOf({"12 eggs", "3 eggs", "4 eggs", "7 eggs", "9 eggs", "1 egg"}),
              "number in eggs: 12|3|4|7|9|1");
    EXPECT_EQ(readingOf({"42%", "0.5", "69 %", "0.25"}), "number in %: 42|50|69|25");
}

TEST(Quantities, LevelsAndCodesStayCategories)
{
    for (const Texts &cells :
         {Texts{"1 week", "1 month", "6 months"}, Texts{"placebo", "5 mg", "10 mg", "20 mg"},
          Texts{"0", "1+", "2+", "3+"}, Texts{"1L", "2L", "3L"}, Texts{"45M", "52F", "61M"},
          Texts{"0/0", "0/1", "1/1"}, Texts{"6/6", "6/9", "6/12", "6/18", "6/24", "6/60"},
          Texts{"No", "Yes, daily", "Yes, weekly"}, Texts{"3+3", "3+4", "4+3"}}) {
        const Dataset table = tableOfCells(repeated(cells, 4));
        EXPECT_EQ(table.columns[0].kind, ColumnKind::Category) << cells.back();
        EXPECT_EQ(table.columns.size(), 2) << cells.back();
    }
}

TEST(Quantities, MixedUnitsAreRefusedByName)
{
    EXPECT_TRUE(
        failsWith(readDatasetBytes("wt,y\n62 kg,a\n150 lb,b\n70 kg,a\n"), {"\"wt\"", "62 kg", "150 lb"}));
    EXPECT_TRUE(failsWith(readDatasetBytes("wt_kg,y\n62,a\n150 lb,b\n170,a\n"), {"\"wt_kg\"", "150 lb"}));
    EXPECT_EQ(readingOf({"4", "12", "6 months", "9", "2"}), "number: 4|12||9|2");
}

TEST(Quantities, DurationsComeToOneUnit)
{
    EXPECT_EQ(readingOf({"1h 30min", "45 min", "2 h", "1h05"}), "number in min: 90|45|120|65");
    EXPECT_EQ(readingOf({"3 years", "6 months", "2y 3m", "5 yrs"}), "number in years: 3|0.5|2.25|5");
    EXPECT_EQ(readingOf({"1:30", "0:45:30", "26:00"}, {}, "duration"), "number in min: 90|45.5|1560");
    EXPECT_EQ(tableOfCells({"10:30", "11:45"}, {}, "arrival").columns[0].kind, ColumnKind::Date);
    EXPECT_DOUBLE_EQ(tableOfCells({"38+2", "40+0", "36+5"}).columns[0].numbers.at(0), 38 + 2.0 / 7);
    EXPECT_EQ(newCaseOf(schemaOfCells({"1h 30min", "45 min", "2 h", "50 min"}), "3 hours"), "180");
}

TEST(Quantities, NewCasesKeepToTheModelsUnit)
{
    const auto schema = schemaOfCells(weights);
    EXPECT_EQ(newCaseOf(schema, "70 KG"), "70");
    EXPECT_EQ(newCaseOf(schema, "70"), "70");
    EXPECT_TRUE(mentions(newCaseOf(schema, "150 lb"), {"\"x\"", "lb", "kg"}));
    EXPECT_EQ(newCaseOf(schemaOfCells(ages), "2.446 H"), "2.446");
    EXPECT_EQ(newCaseOf(schemaOfCells(ages), "90+"), "90");
    EXPECT_EQ(newCaseOf(schemaOfCells(ages), "6 months"), "");
    EXPECT_EQ(newCaseOf(schemaOfCells({"42%", "0.5", "69 %", "0.25"}), "0.75"), "75");
}

TEST(ColumnParts, APairIsTwoNumbers)
{
    const Dataset table = tableOfCells(pressures);
    EXPECT_TRUE(
        mentions(spelledOut(table), {"x_systolic number: 177|109||133", "x_diastolic number: 89|68||92"}));
    EXPECT_EQ(tableOfCells(pressures, afterOverruling(table)).columns.size(), 2);
    EXPECT_EQ(tableOfCells(pressures, {.missingCodes = {{"x_systolic", {"177"}}}}).columns[2].missingCount(),
              2);
    EXPECT_EQ(newCaseOf(schemaOfCells(pressures), "120/80"), "120|80");
    EXPECT_EQ(newCaseOf(schemaOfCells(pressures), "120"), "|");
}

TEST(ColumnParts, EachAnswerIsYesOrNo)
{
    const Dataset words =
        tableOfCells({"cough", "fever", "cough;fever", "Fever; cough", "rash", "cough;rash"});
    EXPECT_TRUE(mentions(spelledOut(words), {"x_cough category: yes|no|yes|yes|no|yes",
                                             "x_fever category: no|yes|yes|yes|no|no", "x_rash"}));
    EXPECT_EQ(columnRoles(words, {.outcome = "x"})[2], Role::Ignored);
    const Dataset codes = tableOfCells(answerCodes);
    EXPECT_TRUE(mentions(spelledOut(codes), {"x_2 category: no|yes|no|yes|no|yes|no|no|\n"}));
    EXPECT_EQ(codes.reading.decimalMark, '.');
    EXPECT_EQ(newCaseOf(schemaOfCells(answerCodes), "1,4"), "yes|no|no|yes");
    EXPECT_EQ(newCaseOf(schemaOfCells(answerCodes), "2"), "no|yes|no|no");
}

TEST(ColumnParts, DecimalCommasAreNoLists)
{
    EXPECT_EQ(readingOf({"1", "1,5", "2", "2,5", "3", "3,5", "5"}), "number: 1|1.5|2|2.5|3|3.5|5");
    EXPECT_EQ(readingOf({"1", "1,2", "2", "2,1", "3", "1,3"}), "number: 1|1.2|2|2.1|3|1.3");
}

TEST(CellsAsWritten, HoldNoGuessInTrainingOrInNewCases)
{
    const ReadOptions options{.asWritten = {everyColumn}};
    EXPECT_EQ(readingOf(repeated(ages, 1, {"999", "90+"}), options), "number: 58|71|82|31|37|75|43|999|");
    EXPECT_EQ(tableOfCells(answerCodes, options).columns.size(), 2);
    EXPECT_EQ(newCaseOf(schemaOfCells({"yes", "no", "unknown", "no"}, options), "unknown"), "unknown");
    EXPECT_EQ(newCaseOf(schemaOfCells(weights, options), "62 kg"), "62 kg");
    EXPECT_EQ(newCaseOf(schemaOfCells(ages, options), "90+"), "");
}

} // namespace
} // namespace hunch::test
