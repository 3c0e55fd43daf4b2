#include "core/workflow/network/network_views.h"

#include "core/bayesnet/editing/states.h"
#include "core/project/project_file.h"
#include "core/workflow/analyses.h"
#include "core/workflow/network/network_figures.h"
#include "tests/core/bayesnet/edited_networks.h"
#include "tests/support/places.h"

#include <numeric>

namespace hunch::test {
namespace {

Result<Exhibit> exhibitOfNetwork(const Network &network, const FigureRecipe &recipe)
{
    Study study;
    study.project.knowledge.setEdited(network);
    ResultStore results;
    return makeExhibit({study, results, {}, recipe});
}

} // namespace

TEST(NetworkViews, ADensityHasTheMeanAndVarianceOfItsBeta)
{
    const Series density = rowDensityFigure(illnessAndTest(), 1, 1, 1).series.at(1);
    const double mass = std::reduce(density.y.begin(), density.y.end());
    double mean = 0;
    double square = 0;
    for (std::size_t i = 0; i < density.x.size(); ++i) {
        mean += density.x[i] * density.y[i] / mass;
        square += density.x[i] * density.x[i] * density.y[i] / mass;
    }
    EXPECT_NEAR(mean, 0.75, 1e-4);
    EXPECT_NEAR(square - mean * mean, 0.75 * 0.25 / 21, 1e-5);
}

TEST(NetworkViews, ARowStandsBesideItsCases)
{
    const std::vector<double> counts{0, 0, 20, 10};
    const Figure figure = rowWithCasesFigure(illnessAndTest(), 1, 1, counts);
    EXPECT_THAT(figure.series.at(0).y, nearEach({0.25, 0.75}));
    EXPECT_THAT(figure.series.at(1).y, nearEach({2.0 / 3, 1.0 / 3}));
    EXPECT_THAT(figure.series.at(2).y, nearEach({0.5, 0.5}));
    EXPECT_TRUE(rowWithCasesFigure(illnessAndTest(), 1, 0, counts).series.at(1).y.empty());
}

TEST(NetworkViews, ARecipeFollowsItsRowThroughEdits)
{
    const Network network = illnessAndTest();
    const FigureRecipe recipe = rowRecipe("network-row", network, 1, 1, 1);
    const Exhibit moved = valueOf(exhibitOfNetwork(valueOf(withStateMoved(network, 0, 1, 0)), recipe));
    EXPECT_TRUE(mentions(std::get<Figure>(moved).caption, {"about 75% have Test = positive"}));
    EXPECT_TRUE(failsWith(exhibitOfNetwork(withoutNodes(network, {0}), recipe), {"no longer", "Illness"}));
}

TEST(NetworkViews, TheTornadoSwingsAroundThePosterior)
{
    const Network network = illnessAndTest();
    const NetworkQuestion question{{unknownState, 1}, 0, 1};
    const Figure tornado = std::get<Figure>(
        valueOf(exhibitOfNetwork(network, questionRecipe("network-tornado", network, question))));
    ASSERT_EQ(tornado.y.categories.size(), 3);
    for (std::size_t bar = 0; bar < 3; ++bar) {
        EXPECT_NEAR(tornado.series[0].low[bar], 15.0 / 23, 1e-9);
        EXPECT_LT((tornado.series[0].x[bar] - 15.0 / 23) * (tornado.series[1].x[bar] - 15.0 / 23), 0);
    }
}

TEST(NetworkViews, SealedCasesAreNotCounted)
{
    Project project = valueOf(readProject(sourceFolder() / "sample_projects/ovarian.hunch")).project;
    project.seal = Seed{7};
    const Study study = loadStudy(project);
    ResultStore results;
    const std::vector<double> ages = valueOf(countAnalysis.run({study, results}))
                                         ->at(project.knowledge.pooled<Network>()->findNode("Age").value());
    EXPECT_NEAR(std::reduce(ages.begin(), ages.end()), 300, 1.5);
}

} // namespace hunch::test
