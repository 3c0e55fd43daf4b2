#include "core/project/project_file.h"
#include "tests/support/patients.h"
#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/export/export_actions.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"

#include <QClipboard>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGuiApplication>
#include <QLineEdit>
#include <QListWidget>
#include <QMainWindow>
#include <QSignalSpy>
#include <QTableView>
#include <QTest>
#include <QUndoStack>

namespace hunch::test {
namespace {

/// A card alone in the window of an open project.
class ExportFromCards : public testing::Test
{
protected:
    ExportFromCards()
    {
        chosenPrintStyle() = {};
        const Path cases = user.scratch().write("cases.csv", patientsCsv(20));
        valueOf(writeProject(place("study.hunch"), {.data = {{{cases}}}, .roles = {.outcome = "outcome"}}));
        user.open(place("study.hunch"));
        static_cast<QMainWindow &>(user.window()).centralWidget()->hide();
    }

    template <typename Kind>
    Kind *showCard()
    {
        auto *card = new Kind(user.document(), &user.window());
        card->setGeometry(300, 200, 600, 320);
        card->show();
        return card;
    }

    FigureCard *showFigure()
    {
        auto *card = showCard<FigureCard>();
        card->setFigure({"Risk & age<30",
                         "A caption.",
                         {.label = "Age"},
                         {.label = "Risk", .percent = true},
                         {{.name = "Blend", .x = {20, 40, 60}, .y = {0.125, 0.25, 0.5}}}},
                        {"roc"});
        return card;
    }

    void save(const QString &item, const std::string &name)
    {
        user.chooseFromMenu("Export", item);
        user.chooseFile(place(name));
        user.settle();
    }

    void chooseNext(const QString &box, Qt::Key key) { QTest::keyClick(user.find<QComboBox>(box), key); }
    Path place(const std::string &name) const { return user.scratch() / name; }

    WindowDriver user;
};

TEST_F(ExportFromCards, TheProjectKeepsTheSeriesAndAxesThatTheUserChose)
{
    auto *card = showCard<FigureCard>();
    Figure figure{.title = "ROC", .x = {.percent = true}, .square = true};
    for (const char *name : {"A", "B", "C"})
        figure.series.push_back({.name = name, .x = {0, 1}, .y = {0, 1}, .low = {0, 0.9}, .high = {0.1, 1}});
    card->setFigure(figure, {"roc", {{"learners", "a,b,c"}}});
    user.chooseFromMenu("Export", "Edit series and axes");
    auto *list = user.find<QListWidget>("Series");
    user.click("Move down");
    user.click("Rename");
    user.typeInto(list->findChild<QLineEdit *>(), "Ours");
    QTest::keyClick(list, Qt::Key_End);
    QTest::keyClick(list, Qt::Key_Space);
    user.click("Show bands");
    QTest::keyClicks(user.find<QLineEdit>("X axis label"), "Alarms");
    QTest::keyClicks(user.find<QLineEdit>("X axis to"), "5x");
    EXPECT_FALSE(user.find<QPushButton>("Apply")->isEnabled());
    QTest::keyClick(user.find<QLineEdit>("X axis to"), Qt::Key_Backspace);
    QTest::keyClicks(user.find<QLineEdit>("X axis to"), "0");
    user.screenshot("edit-figure");
    user.click("Apply");
    const FigureStyle wanted{{{"B"}, {"A", "Ours"}, {"C", "", true}}, {"Alarms", {}, 0.5}, {}, false};
    valueOf(writeProject(place("saved.hunch"), user.document().project()));
    EXPECT_TRUE(styleOf(valueOf(readProject(place("saved.hunch"))).project.report, {"roc"}) == wanted);
    ASSERT_EQ(card->figure().series.size(), 2U);
    EXPECT_EQ(card->figure().series[1].name, "Ours");
    user.document().undoStack().undo();
    EXPECT_EQ(card->figure().series.size(), 3U);
}

TEST_F(ExportFromCards, AFigureSavesInEachFormat)
{
    showFigure();
    save("SVG", "a.svg");
    save("PDF", "a");
    save("PNG", "a.png");
    save("TIFF", "a.tiff");
    EXPECT_EQ(QImage(pathToQt(place("a.tiff"))).convertToFormat(QImage::Format_RGB32),
              QImage(pathToQt(place("a.png"))));
    save("Numbers as CSV", "a.csv");
    EXPECT_TRUE(mentions(contentsOf(place("a.svg")), {"Risk &amp; age&lt;30</text>"}));
    EXPECT_TRUE(contentsOf(place("a.pdf")).starts_with("%PDF"));
    EXPECT_EQ(QImage(pathToQt(place("a.png"))).width(), 1417);
    EXPECT_TRUE(mentions(contentsOf(place("a.csv")), {"Series,Age,Risk", "Blend,20,0.125"}));
}

TEST_F(ExportFromCards, TheDialogsChoicesShowInThePreviewAndTheFile)
{
    showFigure();
    user.chooseFromMenu("Export", "Export for a journal");
    user.settle();
    const QImage before = user.find<QLabel>("Preview")->pixmap().toImage();
    EXPECT_FALSE(before.allGray());
    user.screenshot("export-dialog");
    chooseNext("Size", Qt::Key_Up);
    EXPECT_EQ(user.find<QDoubleSpinBox>("Width")->value(), 85);
    chooseNext("Unit", Qt::Key_Down);
    user.typeInto(user.find<QDoubleSpinBox>("Width"), "4");
    user.typeInto(user.find<QLineEdit>("Title"), "年龄");
    user.click("Greyscale");
    chooseNext("Format", Qt::Key_Down);
    user.settle();
    EXPECT_TRUE(user.find<QLabel>("Preview")->pixmap().toImage().allGray());
    user.click("Save");
    user.chooseFile(place("journal.svg"));
    user.settle();
    EXPECT_TRUE(
        mentions(contentsOf(place("journal.svg")), {"width=\"101.6mm\"", "height=\"65mm\"", "年龄</text>"}));
}

TEST_F(ExportFromCards, CopiesAndFillsAFolder)
{
    showFigure();
    user.chooseFromMenu("Export", "Copy picture");
    user.settle();
    EXPECT_EQ(QGuiApplication::clipboard()->image().width(), 1417);
    user.chooseFromMenu("Export", "Copy numbers");
    EXPECT_TRUE(mentions(QGuiApplication::clipboard()->text().toStdString(), {"Blend\t40\t0.25"}));
    std::filesystem::create_directory(place("all"));
    save("All on this page", "all");
    for (const std::string type : {"png", "svg", "pdf", "csv"})
        EXPECT_TRUE(exists(place("all/figure-1-risk-age-30." + type))) << type;
}

TEST_F(ExportFromCards, AddingToTheReportIsUndoable)
{
    showFigure();
    user.chooseFromMenu("Export", "Add to report");
    EXPECT_EQ(user.document().project().report.figures, (std::vector<FigureRecipe>{{"roc"}}));
    user.chooseFromMenu("Edit", "Undo");
    EXPECT_TRUE(user.document().project().report.figures.empty());
}

TEST_F(ExportFromCards, ATableChoosesRowsAndSaves)
{
    auto *card = showCard<TableCard>();
    card->setTable(
        {"Scores",
         {"Learner", "Accuracy", "95% interval"},
         {{{"Blend", {}, Hue::Blue}, {"89%", 0.89}, {"85 to 92", 0.89, Hue::Blue, std::pair(0.85, 0.92)}},
          {{"a & b", {}, Hue::Green},
           {"81%", 0.81},
           {"75 to 86", 0.81, Hue::Green, std::pair(0.75, 0.86)}}}});
    const QSignalSpy chosen(card, &TableCard::rowChosen);
    auto *view = user.find<QTableView>("Scores");
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {},
                      view->visualRect(view->model()->index(1, 1)).center());
    user.screenshot("table-card");
    ASSERT_EQ(chosen.size(), 1);
    EXPECT_EQ(chosen[0][0], 1);
    save("LaTeX", "t.tex");
    save("Markdown", "t.md");
    EXPECT_TRUE(mentions(contentsOf(place("t.tex")), {R"(a \& b & 81\%)"}));
    EXPECT_TRUE(mentions(contentsOf(place("t.md")), {"| Blend | 89% | 85 to 92 |"}));
}

TEST(Card, ALongTitleWrapsInANarrowCard)
{
    Card card("Log loss on the training cases by iteration (trial on 300 cases)");
    card.body()->addStretch(1);
    card.resize(230, 200);
    card.show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(&card));
    const auto *title = card.findChild<QLabel *>();
    EXPECT_EQ(card.width(), 230);
    EXPECT_GE(title->height(), 2 * title->fontMetrics().height());
    EXPECT_GE(title->height(), title->heightForWidth(title->width()));
}

} // namespace
} // namespace hunch::test
