#include "core/base/lists.h"
#include "core/base/text.h"
#include "core/figure/table_text.h"
#include "core/knowledge/equations/published_equation.h"
#include "core/learners/catalogue.h"
#include "core/learning/model.h"
#include "core/report/equation_blocks.h"
#include "core/report/report_sections.h"
#include "core/workflow/data/study_tables.h"
#include "tests/support/results.h"

#include <random>

namespace hunch::test {
namespace {

/// Ages 1 to `perClass` in the first class, 100 more in each next one, and one blank.
Cases casesToReport(int perClass, int classes = 2)
{
    auto schema = std::make_shared<Schema>(
        Schema{.features = {{"age"}, {"smoker", FeatureKind::Category, {"no", "yes"}}}, .outcome = "result"});
    schema->classes = {"well", "ill", "other"};
    schema->classes.resize(classes);
    schema->classLabels = schema->classes;
    schema->positive = 1;
    std::vector<Cases::Values> columns(2);
    std::vector<int> outcomes;
    for (int row = 0; row < perClass * classes; ++row) {
        outcomes.push_back(row / perClass);
        columns[0].push_back(float(100 * outcomes.back() + row % perClass + 1));
        columns[1].push_back(row == 0 ? blankValue : float(row % 4 == 0));
    }
    return {schema, columns, {outcomes}};
}

class ComposedReport : public testing::Test
{
protected:
    std::string textOf(const std::string &id) const
    {
        const Report report = composeReport(
            {project, casesToReport(8), sealed, 20, "abcd", record, "now", "my study.hunch", results});
        const auto section = std::ranges::find(report.sections, id, &ReportSection::id);
        std::string text;
        for (const ReportBlock &block : section == report.sections.end() ? ReportBlocks() : section->blocks) {
            if (const auto *paragraph = std::get_if<Paragraph>(&block))
                text += paragraph->text + '\n';
            else if (const auto *table = std::get_if<Table>(&block))
                text += markdownText(*table);
        }
        return text;
    }

    Project project;
    Record record;
    ReportResults results;
    int sealed = 3;
};

TEST_F(ComposedReport, DescribesTheCasesByOutcome)
{
    // numpy.percentile(range(1, 9), [50, 25, 75]) is 4.5, 2.75, 6.25.
    EXPECT_TRUE(mentions(textOf("cases"),
                         {"20 rows", "1 was excluded", "| All (n = 16) | well (n = 8) |",
                          "| 4.5 (2.5 to 6.5) |", "| smoker: yes | 3 (20.0%) | 1 (14.3%) | 2 (25.0%) |",
                          "| smoker | 1 (6.2%) | 1 (12.5%) | 0 (0.0%) |", "| result: ill | 8 (50.0%) |"}));
    results.external = casesToReport(10);
    EXPECT_TRUE(
        mentions(textOf("cases"), {"| Development (n = 16) |", "| External (n = 20) |", "| 4 (21.1%) |"}));
}

TEST(Characteristics, ASpreadsheetHasTheQuartilesAndShares)
{
    const OutputTable sheet = spreadsheetOf(characteristicsTable(casesToReport(40), {}));
    EXPECT_EQ(sheet.header[6], "well (n = 40), first quartile");
    EXPECT_EQ(sheet.header[12], "ill (n = 40), share");
    // numpy.percentile(range(1, 41), [25, 75]) is 10.75 and 30.25.
    EXPECT_EQ(std::get<double>(sheet.cell(0, 6)), 10.5);
    EXPECT_EQ(std::get<double>(sheet.cell(0, 7)), 30.5);
    EXPECT_EQ(std::get<double>(sheet.cell(1, 12)), std::get<double>(sheet.cell(1, 9)) / 40);
}

TEST(Characteristics, QuartilesAreNearTheTrueOnesButNobodysOwn)
{
    std::mt19937 random(3);
    for (int trial = 0; trial < 200; ++trial) {
        const Cases plain = casesToReport(21 + 2 * (trial % 20));
        const double step = std::pow(10.0, trial % 4 - 3);
        Cases::Values values(plain.size());
        std::ranges::generate(values, [&] { return float(step * double(700 + random() % 120)); });
        const Cell cell = characteristicsTable(plain.withColumns({{0, values}}), {}).rows[0][1];
        for (const auto &[share, shown] :
             {std::pair{0.5, *cell.number}, {0.25, cell.parts[0].second}, {0.75, cell.parts[1].second}}) {
            EXPECT_NE(std::ranges::count(values, float(shown)), 1) << cell.text;
            EXPECT_NEAR(shown, quantileOf(values, share), 1.01 * step) << cell.text;
        }
    }
}

TEST(Characteristics, NoughtsAndOnesAreCounted)
{
    Cases::Values flags(40);
    std::fill_n(flags.begin(), 10, 1.0F);
    const auto row = characteristicsTable(casesToReport(20).withColumns({{0, flags}}), {}).rows[0];
    EXPECT_EQ(joinList(transformed(row, &Cell::text), "|"), "age: 1|10 (25.0%)|10 (50.0%)|0 (0.0%)");
}

TEST(Characteristics, AValueThatMostCasesShareIsCounted)
{
    Cases::Values grades(40, 2);
    std::fill_n(grades.begin(), 6, 1.0F);
    std::fill_n(grades.rbegin(), 8, 3.0F);
    EXPECT_TRUE(mentions(
        markdownText(characteristicsTable(casesToReport(20).withColumns({{0, grades}}), {})),
        {"| age: below 2 | 6 (15.0%) |", "| age: 2 | 26 (65.0%) |", "| age: above 2 | 8 (20.0%) |"}));
}

TEST_F(ComposedReport, TheTextNamesEachTableAndFigure)
{
    results.blocks["equation"] = {
        Paragraph{"Effects."}, Table{}, Figure{}, Paragraph{"More."}, Figure{}, Figure{}, Figure{}};
    EXPECT_TRUE(mentions(textOf("cases"), {"See Tables 1 and 2.\n"}));
    EXPECT_TRUE(mentions(textOf("equation"),
                         {"Effects. See Table 3 and Figure 1.\n", "More. See Figures 2 to 4.\n"}));
}

TEST_F(ComposedReport, APublishedEquationIsAmongTheReferences)
{
    project.knowledge.put(
        KnowledgeSource(PublishedEquation{"logit = age / 50", "Lee J (2001). Risks"}, "Lee"));
    results.learners = {valueOf(chooseLearner("logistic"))};
    EXPECT_TRUE(mentions(textOf("references"), {"] Lee J (2001). Risks.\n"}));
    results.learners = {valueOf(chooseLearner("logistic-plain"))};
    EXPECT_EQ(textOf("references").find("Lee"), std::string::npos);
}

TEST(Characteristics, NeverGiveTheValuesOfAFewCases)
{
    const Table table = characteristicsTable(casesToReport(leastCasesToDescribe - 1), {});
    for (const int row : {0, 1})
        EXPECT_EQ(table.rows[row][2].text + table.rows[row][3].text, "too fewtoo few");
}

TEST_F(ComposedReport, LeavesOutWhatIsUntickedOrEmpty)
{
    EXPECT_EQ(textOf("notes"), "");
    project.report.notes = "First.\n\n\nSecond\nline.";
    EXPECT_EQ(textOf("notes"), "First.\nSecond\nline.\n");
    EXPECT_TRUE(mentions(textOf("tripod"), {"| 20b |", "not a claim of compliance"}));
    project.report.leftOut = {"cases"};
    EXPECT_EQ(textOf("cases"), "");
    EXPECT_TRUE(mentions(textOf("tripod"), {"; 20b characteristics"}));
}

TEST_F(ComposedReport, TheLimitsSayWhatWasSeen)
{
    EXPECT_TRUE(mentions(textOf("limits"),
                         {"only 8 cases", "3 sealed cases were held out, but have not been scored"}));
    EXPECT_EQ(textOf("limits").find("were seen"), std::string::npos);
    record = {.previewsSeen = 12, .sealedLooks = {"now"}, .suggestionsSeen = true};
    EXPECT_TRUE(mentions(textOf("limits"),
                         {"from the cases were seen", "12 versions", "scored once. Nothing was changed"}));
    record.sealedLooks = {"earlier", "now"};
    EXPECT_TRUE(mentions(textOf("limits"), {"2 times", "no longer an untouched test"}));
}

TEST_F(ComposedReport, TheMethodsAndTheCommandHoldTheSettingsUsed)
{
    project.seed = {7};
    project.settings["logistic"]["penalty"] = "2.5";
    results.learners = {valueOf(chooseLearner("logistic", project.settings))};
    EXPECT_TRUE(mentions(textOf("methods"), {"ridge penalty of 2.5", "Missing values were imputed"}));
    for (const char *unused : {"network", "Bayesian", "maximum likelihood", "knowledge"})
        EXPECT_EQ(textOf("methods").find(unused), std::string::npos) << unused;
    EXPECT_EQ(textOf("references"), "");
    results.protocols = {{CitedText{"First.", {"One"}}, CitedText{"Second.", {"Two", "One"}}}};
    EXPECT_TRUE(mentions(textOf("methods"), {"First [1]. Second [2, 1]."}));
    EXPECT_EQ(textOf("references"), "[1] One\n[2] Two\n");
    EXPECT_TRUE(mentions(textOf("repeat"), {"hunch report 'my study.hunch' --out report.pdf --seed 7",
                                            "--set logistic.penalty=2.5", "Penalty: 2.5"}));
}

TEST_F(ComposedReport, TheAppendixHasEachAuthorAndTheNetworksTables)
{
    const Node smoker{
        .name = "smoker", .states = {"no", "yes"}, .probabilities = {0.75, 0.25}, .confidence = {30}};
    project.knowledge.put(KnowledgeSource(Network{.nodes = {smoker}}, "Clinic"));
    project.knowledge.put(KnowledgeSource(RulesText("ill :- age > 50."), "Guideline"));
    EXPECT_TRUE(
        mentions(textOf("knowledge"), {"Network: Clinic", "no: 75%; yes: 25% | 30 |", "Rules: Guideline"}));
}

TEST(Equation, WorkedByHandGivesTheModelsOdds)
{
    for (const int classes : {2, 3}) {
        const Cases cases = casesToReport(12, classes);
        const Model model = valueOf(fitModel(valueOf(chooseLearner("logistic:penalty=1")), cases, {}));
        const auto table = std::get<Table>(
            equationBlocks({std::make_shared<Model>(model), model.predictor->equation(cases.schema())})
                .back());
        const int row = 16;
        const auto scoreOf = [&](std::size_t column) {
            return *table.rows[0][column].number + *table.rows[1][column].number * cases.value(row, 0) +
                   *table.rows[2][column].number * cases.value(row, 1);
        };
        const Predictions predictions = model.predict(cases);
        const double logOdds = std::log(predictions.row(row)[1] / predictions.row(row)[0]);
        EXPECT_NEAR(classes == 2 ? scoreOf(1) : scoreOf(2) - scoreOf(1), logOdds, 1e-3);
    }
}

} // namespace
} // namespace hunch::test
