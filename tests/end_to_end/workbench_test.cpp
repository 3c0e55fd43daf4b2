#include "core/base/text.h"
#include "core/project/project_file.h"
#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/controls/rule_editor.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"
#include "ui/pages/importance/sequence_strip.h"
#include "ui/pages/importance/slider_table.h"
#include "ui/shell/main_window.h"

#include <QComboBox>
#include <QLineEdit>
#include <QTest>

namespace hunch::test {
namespace {

std::vector<double> previewedErrors(const WindowDriver &user)
{
    const std::vector<Series> &lines = user.find<FigureCard>()->figure().series;
    return lines.empty() ? std::vector<double>() : lines.back().y;
}

TEST(Workbench, FromASliderToAnExportedCurveAndBack)
{
    WindowDriver user;
    user.openSample("promoters");
    const Project sample = user.document().project();
    const std::vector<double> before = previewedErrors(user);
    ASSERT_FALSE(before.empty());

    auto *sliders = user.find<SliderTable>();
    user.drag(sliders->viewport(), sliders->handleAt(0, 0.3), sliders->handleAt(0, 1));
    user.settle();
    EXPECT_NE(previewedErrors(user), before);
    user.press(Qt::Key_Z, Qt::ControlModifier);
    user.settle();
    EXPECT_EQ(previewedErrors(user), before);
    EXPECT_TRUE(user.document().project() == sample);

    user.goTo("train");
    QTest::keyClicks(user.find<QComboBox>("Learner"), "IANN");
    user.click("Settings");
    user.typeInto(user.find<QLineEdit>("Epochs"), "1000000");
    user.press(Qt::Key_Escape);
    user.click("Train");
    ASSERT_TRUE(user.waitUntil([&] { return !user.find<FigureCard>()->figure().series.empty(); }));
    user.click("Stop");
    user.settle();
    EXPECT_TRUE(mentions(user.visibleText(), {"Stopped"}));

    user.chooseFromMenu("Export", "SVG");
    user.chooseFile(user.scratch() / "epochs.svg");
    user.settle();
    EXPECT_TRUE(mentions(contentsOf(user.scratch() / "epochs.svg"), {"<svg", "Epoch</text>"}));

    const Project edited = user.document().project();
    user.press(Qt::Key_S, Qt::ControlModifier);
    user.chooseFile(user.scratch() / "mine.hunch");
    user.settle();
    user.chooseFromMenu("File", "Close project");
    user.click("mine");
    // The live curve is now of a million epochs, and is not waited for.
    ASSERT_TRUE(user.waitUntil([&] { return user.mainWindow().document() != nullptr; }));
    EXPECT_TRUE(user.document().project() == edited);
    EXPECT_EQ(user.document().study().openCases().size(), 106);
}

/// The sample's sequences as two FASTA files, as a biologist would bring them.
std::vector<Path> promotersAsFasta(const ScratchFolder &folder)
{
    std::map<std::string, std::string> files;
    const std::vector<std::string> lines =
        splitList(contentsOf(sourceFolder() / "sample_projects/promoters.csv"), '\n');
    for (std::size_t i = 1; i < lines.size(); ++i) {
        const std::vector<std::string> cells = splitList(lines[i]);
        files[cells[0] == "promoter" ? "promoter.fa" : "other.fa"] += fmt::format(">s{}\n{}\n", i, cells[1]);
    }
    std::vector<Path> paths;
    paths.reserve(files.size());
    for (const auto &[name, text] : files)
        paths.push_back(folder.write(name, text));
    return paths;
}

TEST(Workbench, ABiologistGoesFromFastaFilesToAFigure)
{
    WindowDriver user;
    const std::vector<Path> files = promotersAsFasta(user.scratch());
    user.click("New from data");
    user.chooseFile(fmt::format(R"("{}" "{}")", files[0].string(), files[1].string()));
    user.settle();
    user.click("Import");
    user.awaitProject();
    ASSERT_EQ(user.document().study().schema().featureCount(), 57);

    user.goTo("rules");
    user.typeInto(user.find<RuleEditor>(), "promoter :- 8 of (@12..18 `TTGACA' gap 15..19 `TATAAT').");
    user.settle();
    user.goTo("importance");
    user.click("Import from rules");
    user.settle();
    auto *strip = user.find<SequenceStrip>();
    user.drag(strip, strip->topOfBar(14, 1), strip->topOfBar(17, 1));
    user.settle();
    EXPECT_GT(user.document().project().knowledge.edited<Importances>()->at("p+16").value, 0.95);

    user.goTo("compare");
    user.click("Protocol");
    user.typeInto(user.find<QLineEdit>("Repeats"), "1");
    user.press(Qt::Key_Escape);
    user.click("Compare");
    user.settle();
    std::string compared;
    for (const std::vector<Cell> &row : user.find<TableCard>("Scores")->table().rows)
        compared += row.front().text + '\n';
    EXPECT_TRUE(mentions(compared, {"Blend", "IANN", "KBANN"}));

    user.click("Learning curves");
    user.typeInto(user.find<QLineEdit>("Training sizes"), "10, 40");
    user.click("Draw curves");
    user.settle();
    user.chooseFromMenu("Export", "Export for a journal");
    QTest::keyClicks(user.find<QComboBox>("Size"), "One");
    QTest::keyClicks(user.find<QComboBox>("Format"), "SVG");
    user.click("Save");
    user.chooseFile(user.scratch() / "curves.svg");
    user.settle();
    EXPECT_TRUE(
        mentions(contentsOf(user.scratch() / "curves.svg"), {"width=\"85mm\"", "Training cases</text>"}));
}

} // namespace
} // namespace hunch::test
