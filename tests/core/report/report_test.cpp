#include "core/figure/table_text.h"
#include "core/learners/catalogue.h"
#include "core/learning/model.h"
#include "core/report/equation_blocks.h"
#include "core/report/report_sections.h"
#include "core/workflow/data/study_tables.h"
#include "tests/support/results.h"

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
    EXPECT_TRUE(mentions(textOf("cases"), {"20 rows", "lack of an outcome: 1", "| age | 4.5",
                                           "(2.75 to 6.25)", "| smoker: yes | 1 (14.3%) | 2 (25.0%) |",
                                           "| smoker | 1 (12.5%) | 0 (0.0%) | 1 (6.2%) |"}));
}

TEST(Characteristics, ASpreadsheetHasTheQuartilesAndShares)
{
    const OutputTable sheet = spreadsheetOf(characteristicsTable(casesToReport(40), {}));
    EXPECT_EQ(sheet.header[2], "well (n = 40), first quartile");
    EXPECT_EQ(sheet.header[8], "ill (n = 40), share");
    // numpy.percentile(range(1, 41), [25, 75])
    EXPECT_EQ(std::get<double>(sheet.cell(0, 2)), 10.75);
    EXPECT_EQ(std::get<double>(sheet.cell(0, 3)), 30.25);
    EXPECT_EQ(std::get<double>(sheet.cell(1, 8)), std::get<double>(sheet.cell(1, 5)) / 40);
}

TEST(Characteristics, NeverGiveTheValuesOfAFewCases)
{
    for (const auto &row : characteristicsTable(casesToReport(leastCasesToDescribe - 1), {}).rows)
        EXPECT_EQ(row[1].text + row[2].text, "too fewtoo few");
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
    EXPECT_TRUE(mentions(textOf("limits"), {"few cases", "3 sealed cases was never asked for"}));
    EXPECT_TRUE(mentions(textOf("limits"), {"cases suggest were never shown"}));
    record = {.previewsSeen = 12, .sealedLooks = {"now"}, .suggestionsSeen = true};
    EXPECT_TRUE(mentions(textOf("limits"), {"cases suggest were shown"}));
    EXPECT_TRUE(mentions(textOf("limits"), {"12 versions", "asked for once. Nothing was changed"}));
    record.sealedLooks = {"earlier", "now"};
    EXPECT_TRUE(mentions(textOf("limits"), {"2 times", "no longer an untouched test"}));
}

TEST_F(ComposedReport, TheMethodsAndTheCommandHoldTheSettingsUsed)
{
    project.seed = {7};
    project.settings["logistic"]["penalty"] = "2.5";
    results.learners = {valueOf(chooseLearner("logistic", project.settings))};
    EXPECT_TRUE(
        mentions(textOf("methods"), {"Penalty: 2.5", "[1] " + results.learners[0].learner->references[0],
                                     "Missing values were filled"}));
    EXPECT_TRUE(mentions(textOf("repeat"), {"hunch report 'my study.hunch' --out report.pdf --seed 7",
                                            "--set logistic.penalty=2.5"}));
}

TEST(Equation, WorkedByHandGivesTheModelsOdds)
{
    for (const int classes : {2, 3}) {
        const Cases cases = casesToReport(12, classes);
        const Model model = valueOf(fitModel(valueOf(chooseLearner("logistic")), cases, {}));
        const auto table = std::get<Table>(
            equationBlocks(model.predictor->details(cases.schema()), cases.schema(), cases.size()).back());
        const std::size_t column = classes == 2 ? 1 : 3;
        const int row = 16;
        const double score = *table.rows[0][column].number +
                             *table.rows[1][column].number * cases.value(row, 0) +
                             *table.rows[2][column].number * cases.value(row, 1);
        const Predictions predictions = model.predict(cases);
        EXPECT_NEAR(score, std::log(predictions.row(row)[1] / predictions.row(row)[classes == 2 ? 0 : 2]),
                    1e-3);
        EXPECT_NEAR(*table.rows[1][column + 1].number, std::exp(*table.rows[1][column].number), 1e-12);
    }
}

} // namespace
} // namespace hunch::test
