#include "tests/support/results.h"
#include "tests/window_support/network_driver.h"
#include "tests/window_support/pdf_text.h"
#include "ui/controls/rule_editor.h"
#include "ui/pages/importance/slider_table.h"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QListWidget>
#include <QTest>

namespace hunch::test {
namespace {

/// A clinician's job, step by step as docs/first-project.md tells it. Its screenshots are the manual's.
class FirstProject : public testing::Test
{
protected:
    void press(const QString &button)
    {
        user.click(button);
        user.settle();
    }

    void bringInTheCases()
    {
        user.click("New from data");
        user.chooseFile(sourceFolder() / "sample_projects/ovarian.csv");
        ASSERT_TRUE(user.waitUntil([&] { return user.visibleText().find("400 rows") != std::string::npos; }));
        user.click("Import");
        user.awaitProject();
        user.screenshot("data");
        EXPECT_EQ(user.document().study().openCases().size(), 300);
    }

    void sayWhatMatters()
    {
        user.goTo("importance");
        auto *sliders = user.find<SliderTable>();
        for (const auto &[name, value] : {std::pair{"CA125", 1.0},
                                          {"Solid part", 1.0},
                                          {"Papillations", 0.7},
                                          {"Ascites", 0.7},
                                          {"Age", 0.7},
                                          {"BMI", 0.0}}) {
            const int row = user.document().study().schema().findFeature(name).value();
            user.drag(sliders->viewport(), sliders->handleAt(row, 0.3), sliders->handleAt(row, value));
        }
        user.settle();
        user.screenshot("importance");
    }

    void drawTheNetwork()
    {
        user.goTo("network");
        user.click("Add from columns");
        auto *columns = user.find<QListWidget>("Columns");
        for (int row = 0; row < columns->count(); ++row) {
            QListWidgetItem *item = columns->item(row);
            const QStringList wanted = {"Pathology", "Menopause", "Papillations",
                                        "Ascites",   "Bilateral", "CA125"};
            const bool isWanted = std::ranges::any_of(
                wanted, [&](const QString &name) { return item->text().startsWith(name); });
            columns->scrollToItem(item);
            if (isWanted != (item->checkState() == Qt::Checked))
                QTest::mouseClick(columns->viewport(), Qt::LeftButton, {},
                                  columns->visualItemRect(item).center());
        }
        user.click("Draw arcs");
        press("Add nodes");
        ASSERT_EQ(user.network().nodeCount(), 6);
        user.clickNode("CA125");
        user.click("Node");
        user.typeInto(user.find<QLineEdit>("Cut points"), "35, 200");
        user.click("Table");
        for (const auto &[name, counts] : {std::pair{"Pathology", "28\n12\n"},
                                           {"Menopause", "26\n14\n12\n28\n"},
                                           {"Papillations", "34\n6\n16\n24\n"},
                                           {"Ascites", "38\n2\n26\n14\n"},
                                           {"Bilateral", "17\n3\n13\n7\n"},
                                           {"CA125", "28\n10\n2\n8\n12\n20\n"}}) {
            user.clickNode(name);
            user.clickCell(0, int(user.node(name).parents.size()));
            user.type(counts);
        }
        user.clickState("CA125", 2);
        EXPECT_NEAR(user.belief("Pathology", 1), 0.3 * 0.5 / (0.3 * 0.5 + 0.7 * 0.05), 1e-9);
        user.screenshot("network");
    }

    void readTheModel()
    {
        user.goTo("model");
        QTest::keyClicks(user.find<QComboBox>("The model's learner"), "Logistic");
        user.settle();
        user.screenshot("model");
        press("How good it is");
        EXPECT_TRUE(mentions(user.visibleText(), {"300 cases", "AUC"}));

        user.goTo("predict");
        user.settle();
        for (const auto &[field, value] : {std::pair{"CA125", "480"}, {"Age", "64"}})
            user.typeInto(user.find<QLineEdit>(field), value);
        QTest::keyClicks(user.find<QComboBox>("Ascites"), "yes");
        user.settle();
        user.screenshot("predict");
        EXPECT_TRUE(mentions(user.visibleText(), {"Most likely malignant"}));
    }

    void writeItUp()
    {
        user.goTo("report");
        user.settle();
        user.screenshot("report");
        user.click("Export PDF");
        user.chooseFile(user.scratch() / "report.pdf");
        user.settle();
        EXPECT_TRUE(mentions(textOfPdf(user.scratch() / "report.pdf"),
                             {"CA125", "Logistic regression", "100 sealed cases"}));
    }

    void lookCloser()
    {
        user.goTo("compare");
        user.click("Protocol");
        // The manual's pictures are of the usual five.
        user.typeInto(user.find<QLineEdit>("Repeats"),
                      qEnvironmentVariableIsSet("HUNCH_SCREENSHOTS") ? "5" : "1");
        user.press(Qt::Key_Escape);
        for (const auto &[page, button, answer] : {std::tuple{"compare", "Compare", "has the highest AUC"},
                                                   {"audit", "Audit", "Your knowledge"},
                                                   {"prior", "Build prior", "The prior"}}) {
            user.goTo(page);
            press(button);
            user.screenshot(page);
            EXPECT_TRUE(mentions(user.visibleText(), {answer}));
        }
    }

    NetworkDriver user;
};

TEST_F(FirstProject, GoesFromATableToAReport)
{
    user.window().resize(1366, 768);
    ASSERT_NO_FATAL_FAILURE(bringInTheCases());
    sayWhatMatters();
    readTheModel();
    writeItUp();
    ASSERT_NO_FATAL_FAILURE(drawTheNetwork());
    lookCloser();
}

} // namespace
} // namespace hunch::test
