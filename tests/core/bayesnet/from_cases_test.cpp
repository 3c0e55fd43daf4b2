#include "core/bayesnet/editing/nodes.h"
#include "core/bayesnet/editing/ranking.h"
#include "core/bayesnet/editing/statements.h"
#include "core/bayesnet/network_files.h"
#include "core/bayesnet/sampling.h"
#include "core/bayesnet/stated_tables.h"
#include "core/bayesnet/structure/arc_search.h"
#include "core/bayesnet/structure/constraints.h"
#include "core/bayesnet/updating.h"
#include "tests/support/example_networks.h"
#include "tests/support/results.h"

#include <cmath>

namespace hunch::test {

TEST(AdoptedCases, AreMarkedAndCountOnce)
{
    const Network stated = screeningNetwork();
    const CaseStates cases = sampleCases(stated, 200, {});
    const Network adopted = withCountsAdopted(stated, valueOf(countCases(stated, cases)));
    EXPECT_EQ(adopted.nodes[0].confidence[0], 220);
    EXPECT_TRUE(playBack(adopted, 1, 0, 0).starts_with("After seeing the cases"));
    EXPECT_EQ(statedNetwork(adopted), stated);
    const Network again = valueOf(updatedByCases(adopted, cases));
    EXPECT_NEAR(again.nodes[0].confidence[0], 220, 1e-9);
    EXPECT_NEAR(again.nodes[1].probabilities[0], adopted.nodes[1].probabilities[0], 1e-12);
}

TEST(AdoptedCases, CountOnceInARowThatHadNoCount)
{
    const Network stated{.nodes = {tableNode("A", {"a", "b"}, {}, {0.5, 0.5}, 0)}};
    const TableCounts counts{{1, 3}};
    EXPECT_EQ(withCountsAdded(withCountsAdopted(stated, counts), counts).nodes[0].confidence[0], 4);
}

TEST(AdoptedCases, AreNotedInEveryFileThatHoldsTables)
{
    Network stated = screeningNetwork();
    stated.nodes[0].note = "A textbook";
    const Network adopted =
        withCountsAdopted(stated, valueOf(countCases(stated, sampleCases(stated, 50, {}))));
    for (const NetworkFileType &type : networkFileTypes()) {
        if (!type.readable)
            continue;
        SCOPED_TRACE(type.title);
        Notices notices;
        EXPECT_FALSE(mentions(valueOf(networkText(stated, type.format, notices)), {"the cases"}));
        const std::string text = valueOf(networkText(adopted, type.format, notices));
        EXPECT_TRUE(mentions(text, {"after seeing the cases"}));
        const bool hasNotes = type.format != NetworkFormat::Bif && type.format != NetworkFormat::XmlBif;
        EXPECT_EQ(valueOf(parseNetwork(text, notices)).nodes[0].note,
                  hasNotes ? "A textbook\nTable changed after seeing the cases." : "");
    }
}

TEST(ArcSearch, FindsTheLinksAndObeysConstraints)
{
    Network truth = screeningNetwork();
    truth.nodes.push_back(blankNode("Noise"));
    CaseStates cases = sampleCases(truth, 600, {});
    std::fill_n(cases.byNode[1].begin(), 100, unknownState);
    std::fill_n(cases.byNode[3].begin(), 100, unknownState);
    Network bare = withoutArcs(truth, arcsOf(truth));
    const auto arcsFor = [&](const Network &network) {
        std::set<Arc> arcs;
        for (const ProposedArc &proposal : valueOf(proposeArcs(network, cases, {})))
            arcs.insert(proposal.arc);
        return arcs;
    };
    bare.nodes[0].tier = 1;
    bare.nodes[1].tier = bare.nodes[2].tier = 2;
    EXPECT_EQ(arcsFor(bare), (std::set<Arc>{{0, 1}, {0, 2}}));
    EXPECT_EQ(arcsFor(valueOf(withArcRequired(bare, {0, 1}))), (std::set<Arc>{{0, 2}}));
    EXPECT_FALSE(arcsFor(withArcForbidden(bare, {0, 1})).contains({0, 1}));
    EXPECT_FALSE(withArcAccepted(bare, {1, 0}));
    EXPECT_EQ(statedNetwork(valueOf(withArcAccepted(bare, {0, 1}))).arcCount(), 0);
}

TEST(RankedTables, FollowTheirClosedFormsAndKeepTheConfidence)
{
    Network network{.nodes = {blankNode("Habitat", {"poor", "fair", "good"})}};
    for (int parent = 1; parent <= 3; ++parent)
        network = valueOf(
            withArc(valueOf(withNode(network, blankNode("Cause", {"low", "middle", "high"}))), {parent, 0}));
    network = valueOf(withConfidence(network, allRows(network, 0), 12));
    const Network ranked = valueOf(withRanking(network, 0, {.weights = {2, 1, -1}}));
    const double perUnit = 1 / (0.2 * std::sqrt(2));
    EXPECT_NEAR(ranked.nodes[0].row(13)[1], std::erf(perUnit / 6) / std::erf(perUnit / 2), 1e-12);
    EXPECT_NEAR(ranked.nodes[0].row(2)[0], ranked.nodes[0].row(24)[2], 1e-12);
    EXPECT_EQ(ranked.nodes[0].confidence, std::vector<double>(27, 12));
    EXPECT_TRUE(followsRanking(ranked, 0));
    EXPECT_FALSE(followsRanking(valueOf(withProbability(ranked, {0, {3}}, 0, 0.01)), 0));

    const Network weakest =
        valueOf(withRanking(network, 0, {.rule = RankingRule::Lowest, .weights = {1, 1, 1}}));
    EXPECT_EQ(rowOf(weakest.nodes[0], 24), rowOf(weakest.nodes[0], 0));
    const Network between = valueOf(withRanking(
        network, 0,
        {RankingRule::Interpolated, {2, 1, 1}, 0.2, valueOf(parseTypedRow("80, 15", 3)), {0, 0.2, 0.8}}));
    EXPECT_NEAR(between.nodes[0].row(0)[2], 0.05, 1e-12);
    EXPECT_NEAR(between.nodes[0].row(18)[0], 0.4, 1e-12);
    EXPECT_FALSE(withRanking(network, 0, {.weights = {0, 0, 0}}));
}

TEST(NeticaFiles, KeepCountsCutPointsAndNames)
{
    Network network = screeningNetwork();
    network.nodes[0].name = "Größe of a very long name that Netica cannot take";
    network.nodes[1].name = network.nodes[0].name + " either";
    network.nodes[1].states = {"< 35", "≥ 35"};
    network.nodes[1].bounds = {-HUGE_VAL, 35, HUGE_VAL};
    network.nodes[1].confidence = {7.5, fixedConfidence};
    network.nodes[2].position = {-300, -40};
    Notices notices;
    const std::string text = valueOf(networkText(network, NetworkFormat::Dne, notices));
    EXPECT_TRUE(mentions(
        text, {"node Grosse_of_a_very_long_name_tha {", "(below_35, from_35)", "center = (120, 80)"}));
    network.nodes[2].position = {120, 80};
    EXPECT_EQ(valueOf(parseNetwork(text, notices)), network);
}

TEST(InfluenceDiagrams, OfferTheirChanceNodes)
{
    const std::string text = R"(net {}
        decision Treat { states = ("no" "yes"); } decision Tell { states = ("no" "yes"); } utility Cost {}
        node Cured { states = ("no" "yes"); }
        potential (Treat) {} potential (Tell | Cured) {} potential (Cost | Treat) { data = (0 -5); }
        potential (Cured | Treat) { data = ((0.8 0.2) (0.3 0.7)); })";
    Notices notices;
    EXPECT_TRUE(failsWith(parseNetwork(text, notices), {"--chance-only"}));
    const Network network = valueOf(parseNetwork(text, notices, true));
    EXPECT_EQ(network.nodeNames(), (std::vector<std::string>{"Cured", "Treat"}));
    EXPECT_TRUE(mentions(notices.back(), {"Left out", "Tell", "Cost"}));
}

} // namespace hunch::test
