#include "tests/support/results.h"
#include "tests/window_support/network_driver.h"
#include "ui/export/table_card.h"
#include "ui/pages/importance/sequence_strip.h"

// A lecturer shows what each sample is there to show. The click that opens it is one of at most three.

namespace hunch::test {
namespace {

TEST(Lecture, PlayingShowsWhatImportancesDo)
{
    WindowDriver user;
    user.openSample("playing");
    EXPECT_TRUE(mentions(user.visibleText(), {"IANN's AUC", "with your importances"}));
}

TEST(Lecture, SpliceShowsImportancesAlongASequence)
{
    WindowDriver user;
    user.window().resize(1440, 880);
    user.openSample("splice");
    user.screenshot("importance-splice");
    EXPECT_EQ(user.findAll<SequenceStrip>().size(), 1);
    EXPECT_TRUE(mentions(user.visibleText(), {"IANN's AUC", "with your importances"}));
}

TEST(Lecture, PromotersShowsHowRulesFare)
{
    WindowDriver user;
    user.openSample("promoters");
    user.goTo("rules");
    user.settle();
    user.screenshot("rules");
    EXPECT_FALSE(user.find<TableCard>()->table().rows.empty());
    EXPECT_TRUE(mentions(user.visibleText(), {"rules are ready"}));
}

TEST(Lecture, OvarianShowsWhatAFindingImplies)
{
    NetworkDriver user;
    user.openSample("ovarian");
    const double before = user.belief("Pathology", 1);
    user.clickState("CA125", 2);
    EXPECT_GT(user.belief("Pathology", 1), before + 0.3);
}

TEST(Lecture, SymmetryShowsAFaithfulPrior)
{
    WindowDriver user;
    user.openSample("symmetry");
    EXPECT_TRUE(mentions(user.visibleText(), {"The prior says what your network says"}));
}

TEST(Lecture, BreastBiopsyShowsAnAudit)
{
    WindowDriver user;
    user.openSample("breast-biopsy");
    user.goTo("audit");
    user.click("Audit");
    user.settle();
    EXPECT_TRUE(mentions(user.visibleText(), {"Trained on 20 cases", "Epithelial cell size matters more"}));
}

} // namespace
} // namespace hunch::test
