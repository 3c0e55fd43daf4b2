#include "core/project/project_file.h"
#include "tests/support/patients.h"
#include "tests/support/results.h"
#include "tests/window_support/pdf_text.h"
#include "tests/window_support/window_driver.h"
#include "ui/pages/report/report_preview.h"
#include "ui/theme/theme.h"

#include <QLineEdit>
#include <QPlainTextEdit>

namespace hunch::test {
namespace {

class ReportInWindow : public testing::Test
{
protected:
    ReportInWindow()
    {
        const Path file = user.scratch() / "study.hunch";
        valueOf(writeProject(
            file, {.title = "Markers of cancer",
                   .data = {{{user.scratch().write("cases.csv", patientsCsv(80))}}},
                   .roles = {.outcome = "outcome"},
                   .seal = Seed{2},
                   .settings = {{"compare", {{"learners", "logistic,naive-bayes"}, {"repeats", "1"}}},
                                {"train", {{"learner", "logistic"}}}},
                   .report = {.figures = {{"rejection"}}, .askedFor = {"comparison"}}}));
        user.open(file);
        user.goTo("report");
    }

    std::string previewText()
    {
        user.settle();
        QString text;
        for (const Strip &page : user.find<ReportPreview>()->report()->pages()) {
            for (const SetText &line : page.texts)
                text += line.text + ' ';
        }
        return text.toStdString();
    }

    bool previewHas(const std::string &text) { return previewText().find(text) != std::string::npos; }

    WindowDriver user;
};

TEST_F(ReportInWindow, ThePreviewFollowsTicksNotesAndUndo)
{
    EXPECT_TRUE(mentions(previewText(),
                         {"Markers of cancer", "Comparison of learners", "Odds ratios of Logistic",
                          "hunch report study.hunch", "20 sealed cases were held out", "Further figures"}));
    EXPECT_TRUE(user.document().results()->record().sealedLooks.empty());
    user.screenshot("report");
    applyTheme(true);
    user.screenshot("report-dark");
    applyTheme(false);

    user.typeInto(user.find<QPlainTextEdit>("Your notes"), "<b>größe</b> & age<30");
    EXPECT_TRUE(previewHas("<b>größe</b> & age<30"));
    user.click("The model");
    EXPECT_FALSE(previewHas("Odds ratios"));
    user.click("Remove");
    EXPECT_FALSE(previewHas("Further figures"));
    for (int step = 0; step < 3; ++step)
        user.chooseFromMenu("Edit", "Undo");
    EXPECT_TRUE(previewHas("Odds ratios") && previewHas("Further figures") && !previewHas("größe"));
    EXPECT_EQ(user.find<QPlainTextEdit>("Your notes")->toPlainText(), "");
}

TEST_F(ReportInWindow, TheTitleAndAuthorsGoIntoThePagesAndWordIsSaved)
{
    user.typeInto(user.find<QLineEdit>("Title"), "A marker score");
    user.typeInto(user.find<QLineEdit>("Authors"), "The study group");
    EXPECT_TRUE(previewText().starts_with("A marker score The study group Summary"));
    user.click("Export Word");
    user.chooseFile(user.scratch() / "report.docx");
    user.settle();
    EXPECT_TRUE(mentions(contentsOf(user.scratch() / "report.docx"), {"word/media/figure1.png"}));
}

TEST_F(ReportInWindow, AnEditReplacesTheResultsThatItMadeStale)
{
    EXPECT_TRUE(previewHas("Naive Bayes"));
    user.goTo("rules");
    user.document().edit("choose learners", [](Project project) {
        project.settings["compare"]["learners"] = "logistic";
        return project;
    });
    user.goTo("report");
    EXPECT_FALSE(previewHas("Naive Bayes"));
}

TEST_F(ReportInWindow, AnExportAfterAStopIsStillWhole)
{
    user.document().jobs().stopShown();
    user.settle();
    user.click("Export PDF");
    user.chooseFile(user.scratch() / "report.pdf");
    user.settle();
    const std::string text = textOfPdf(user.scratch() / "report.pdf");
    EXPECT_TRUE(mentions(text, {"Comparison of learners", "Sensitivity", "TRIPOD+AI"}));
    EXPECT_EQ(text.find("Not computed"), std::string::npos);
}

} // namespace
} // namespace hunch::test
