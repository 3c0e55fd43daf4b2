#include "core/project/project_file.h"
#include "core/workflow/audit/hints.h"
#include "core/workflow/new_project.h"
#include "tests/support/clinic_table.h"
#include "tests/support/results.h"
#include "tests/window_support/window_driver.h"
#include "ui/export/figure_card.h"
#include "ui/export/table_card.h"
#include "ui/theme/theme.h"

namespace hunch::test {
namespace {

class AuditPageTest : public testing::Test
{
protected:
    void openClinic(Importances importances, std::string rules)
    {
        Project project{.data = {{{app.scratch().write("clinic.csv", clinicTable(240))}}},
                        .roles = {"state", "ill"}};
        project.settings["compare"] = {{"folds", "5"}, {"repeats", "1"}};
        project.settings["audit"] = {{"sizes", "4,40"}, {"repeats", "12"}};
        Notices notices;
        project = valueOf(newStudy(project, nullptr, {}, Sealing::Yes, notices)).project;
        project.knowledge = {KnowledgeSource(std::move(importances)), KnowledgeSource(std::move(rules))};
        valueOf(writeProject(app.scratch() / "clinic.hunch", project));
        app.open(app.scratch() / "clinic.hunch");
        app.goTo("audit");
        app.settle();
    }

    void clickAndWait(const QString &button)
    {
        app.click(button);
        app.settle();
    }

    void undoAndWait()
    {
        app.press(Qt::Key_Z, Qt::ControlModifier);
        app.settle();
    }

    const Importance &marker() const
    {
        return app.document().project().knowledge.edited<Importances>()->at("marker");
    }

    WindowDriver app;
};

const Importances backwardsMarker{{"marker", {0.9, Direction::Lowers, ImportanceSource::User}}};

TEST_F(AuditPageTest, WithoutKnowledgeItSaysWhatToDo)
{
    openClinic({}, "");
    EXPECT_TRUE(mentions(app.visibleText(), {"no knowledge to audit"}));
}

TEST_F(AuditPageTest, OnePressSaysWhatTheKnowledgeIsWorth)
{
    openClinic({{"marker", {0.9, Direction::Raises, ImportanceSource::User}}}, "ill :- marker > 1.4.");
    EXPECT_TRUE(mentions(app.visibleText(), {"contradict nothing", "180 cases"}))
        << "sealed cases are not used";
    clickAndWait("Audit");
    EXPECT_TRUE(mentions(app.visibleText(), {"Blend with your 180 cases", "With fewer cases it helps"}));
    EXPECT_EQ(app.find<FigureCard>()->figure().series.size(), 3);
    EXPECT_EQ(app.find<TableCard>()->table().rows.size(), 4);
    app.screenshot("audit-helps");
}

TEST_F(AuditPageTest, AcceptingIsOneMarkedEditThatUndoTakesBack)
{
    openClinic(backwardsMarker, "");
    EXPECT_TRUE(mentions(app.visibleText(), {"A higher marker raises the chance of “ill”"}));
    app.screenshot("audit-before");
    clickAndWait("Accept");
    EXPECT_EQ(marker().direction, Direction::Raises);
    EXPECT_TRUE(marker().isFromCases());
    EXPECT_FALSE(mentions(app.visibleText(), {"A higher marker"}));
    undoAndWait();
    EXPECT_EQ(marker(), backwardsMarker.at("marker"));
    EXPECT_TRUE(mentions(app.visibleText(), {"A higher marker"}));
}

TEST_F(AuditPageTest, ADismissedHintStaysAwayUntilAskedFor)
{
    openClinic(backwardsMarker, "");
    clickAndWait("Dismiss");
    EXPECT_EQ(marker(), backwardsMarker.at("marker"));
    EXPECT_TRUE(mentions(app.visibleText(), {"1 dismissed"}));
    app.chooseFromMenu("More", "Show dismissed hints again");
    EXPECT_TRUE(mentions(app.visibleText(), {"A higher marker"}));
}

TEST_F(AuditPageTest, TheSamplesPlantedRowLeadsToTheNetworkPageWhichShowsTheSameHint)
{
    app.openSample("ovarian");
    app.goTo("audit");
    app.settle();
    const Study &study = app.document().study();
    const Disagreement strongest = hintAnalysis.current(study, *app.document().results())->found.at(0);
    EXPECT_EQ(strongest.item, "CA125");
    app.document().edit("shorten", [](Project project) {
        project.settings["compare"] = {{"folds", "3"}, {"repeats", "1"}};
        project.settings["audit"] = {{"sizes", "10,20,40"}, {"repeats", "2"}};
        return project;
    });
    clickAndWait("Audit");
    app.screenshot("audit-ovarian");
    applyTheme(true);
    app.screenshot("audit-ovarian-dark");
    applyTheme(false);
    clickAndWait("Show");
    EXPECT_TRUE(mentions(app.visibleText(), {"depend on each other", strongest.claim}));
    app.screenshot("audit-hint-on-network");
}

} // namespace
} // namespace hunch::test
