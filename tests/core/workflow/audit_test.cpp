#include "core/bayesnet/editing/arcs.h"
#include "core/bayesnet/sampling.h"
#include "core/knowledge/rules/case_derived.h"
#include "core/learners/catalogue.h"
#include "core/workflow/audit/audit.h"
#include "core/workflow/audit/checks/association.h"
#include "core/workflow/audit/checks/disagreement.h"
#include "tests/support/example_networks.h"
#include "tests/support/results.h"

#include <set>

namespace hunch::test {
namespace {

/// Of x0 … x11, the first four raise the chance of illness, and the others are noise.
Cases markerCases(int count, Seed seed)
{
    Random random(seed);
    auto schema = std::make_shared<Schema>(Schema{{}, "state", {"well", "ill"}, {"well", "ill"}, 1});
    std::vector<int> outcomes(count);
    std::ranges::generate(outcomes, [&] { return random.below(2); });
    std::vector<Cases::Values> columns(12);
    for (int feature = 0; feature < 12; ++feature) {
        schema->features.push_back({fmt::format("x{}", feature)});
        for (const int ill : outcomes)
            columns[feature].push_back(float(random.normal() + (feature < 4 ? 1.2 * ill : 0)));
    }
    return {schema, std::move(columns), {.outcomes = std::move(outcomes)}};
}

Importances trueMarkerImportances()
{
    Importances importances;
    for (int feature = 0; feature < 12; ++feature)
        importances[fmt::format("x{}", feature)] = {feature < 4 ? 0.9 : 0.2,
                                                    feature < 4 ? Direction::Raises : Direction::Unknown,
                                                    ImportanceSource::User};
    return importances;
}

const std::string trueMarkerRules = "ill :- x0 > 0.5, x1 > 0.5.\nill :- x2 > 0.5, x3 > 0.5.\n";

Knowledge markerKnowledge(Importances importances, std::string rules)
{
    return {KnowledgeSource(std::move(importances)), KnowledgeSource(std::move(rules))};
}

Network trueSignNetwork()
{
    const std::vector<std::string> states{"no", "yes"};
    return {
        .nodes = {tableNode("ill", states, {}, {0.5, 0.5}), tableNode("a", states, {0}, {0.8, 0.2, 0.2, 0.8}),
                  tableNode("b", states, {0}, {0.85, 0.15, 0.3, 0.7}),
                  tableNode("c", states, {0, 1}, {0.9, 0.1, 0.4, 0.6, 0.6, 0.4, 0.1, 0.9}),
                  tableNode("d", states, {}, {0.5, 0.5}), tableNode("e", states, {0}, {0.8, 0.2, 0.3, 0.7})}};
}

Cases signCases(int count, Seed seed)
{
    const Network truth = trueSignNetwork();
    const CaseStates drawn = sampleCases(truth, count, seed);
    auto schema = std::make_shared<Schema>(Schema{{}, "ill", {"no", "yes"}, {"no", "yes"}, 1});
    std::vector<Cases::Values> columns;
    for (int node = 1; node < truth.nodeCount(); ++node) {
        schema->features.push_back({truth.nodes[node].name, FeatureKind::Category, truth.nodes[node].states});
        columns.emplace_back(drawn.byNode[node].begin(), drawn.byNode[node].end());
    }
    return {schema, std::move(columns), {.outcomes = {drawn.byNode[0].begin(), drawn.byNode[0].end()}}};
}

Knowledge mistakenMarkerKnowledge()
{
    Importances importances = trueMarkerImportances();
    importances["x0"].value = 0;
    importances["x1"].direction = Direction::Lowers;
    importances["x9"].value = 0.9;
    return markerKnowledge(importances,
                           "ill :- x0 > 0.5, x1 < 0.5.\nill :- x2 > 0.5,\n x3 > 0.5.\nwell :- x2 > 1.\n");
}

Knowledge mistakenSignKnowledge()
{
    Network network = withoutArcs(trueSignNetwork(), {{1, 3}});
    network.nodes[2].probabilities = {0.2, 0.8, 0.3, 0.7};
    network.nodes[5] = tableNode("e", {"no", "yes"}, {0, 4}, {0.95, 0.05, 0.5, 0.5, 0.6, 0.4, 0.05, 0.95});
    return {KnowledgeSource(network)};
}

std::set<std::string> disagreementKeys(const Knowledge &knowledge, const Cases &cases)
{
    std::set<std::string> keys;
    for (const Disagreement &found : valueOf(findDisagreements(knowledge, cases)).found)
        keys.insert(found.key);
    return keys;
}

Audit quickAudit(const Knowledge &knowledge, const Cases &cases)
{
    return valueOf(auditKnowledge(valueOf(chooseLearner("blend")), valueOf(chooseLearner("blend-plain")),
                                  knowledge, cases, {{10, 60}, 6}));
}

} // namespace

TEST(Association, MatchesClosedForms)
{
    // With a flat Beta every count is equally likely.
    EXPECT_NEAR(betaBinomialPValue(1, 19, 0.5, 2), 2 * 2.0 / 20, 1e-12);
    EXPECT_NEAR(betaBinomialPValue(10, 10, 0.5, 1e9), 2.0 / 1024, 1e-9);
    EXPECT_NEAR(tableAssociation(std::vector<double>{30, 10, 10, 30}, 2).statistic, 20 * 79.0 / 80, 1e-9);
    const Separation found = separationOf(std::vector<float>{1, 2, 3, 4, 5}, std::vector{0, 1, 0, 1, 1});
    EXPECT_NEAR(found.area, 5.0 / 6, 1e-12);
    EXPECT_NEAR(found.error, std::sqrt(6.0 / (12 * 6)), 1e-12);
}

TEST(Disagreements, TrueKnowledgeIsMostlyLeftInPeace)
{
    int alarms = 0;
    for (int trial = 0; trial < 100; ++trial) {
        const int count = std::array{30, 100, 400, 1500}[trial % 4];
        alarms += !disagreementKeys(markerKnowledge(trueMarkerImportances(), trueMarkerRules),
                                    markerCases(count, Seed().child("quiet", trial)))
                       .empty();
        alarms += !disagreementKeys({KnowledgeSource(trueSignNetwork())},
                                    signCases(count, Seed().child("quiet", trial)))
                       .empty();
    }
    RecordProperty("alarmsIn200", alarms);
    EXPECT_LE(alarms, 10);
}

TEST(Disagreements, PlantedMistakesAreFoundAndLittleElse)
{
    const std::set<std::string> inMarkers{"importance:x0:more", "direction:x1:lowers", "importance:x9:less",
                                          "condition:ill :- x0 > 0.5, x1 < 0.5.:x1 < 0.5",
                                          "rule:well :- x2 > 1."};
    const std::set<std::string> inSigns{"row:b:ill = no", "add-arc:a:c", "drop-arc:d:e"};
    int exact = 0;
    for (int trial = 0; trial < 20; ++trial) {
        exact += disagreementKeys(mistakenMarkerKnowledge(),
                                  markerCases(400, Seed().child("planted", trial))) == inMarkers;
        exact += disagreementKeys(mistakenSignKnowledge(), signCases(400, Seed().child("planted", trial))) ==
                 inSigns;
    }
    RecordProperty("exactIn40", exact);
    EXPECT_GE(exact, 34);
    EXPECT_EQ(disagreementKeys(mistakenMarkerKnowledge(), markerCases(800, Seed())), inMarkers);
    EXPECT_EQ(disagreementKeys(mistakenSignKnowledge(), signCases(800, Seed())), inSigns);
}

TEST(Disagreements, AcceptingSilencesThemAndNoFoldSeesIt)
{
    for (const auto &[stated, cases] : {std::pair(mistakenMarkerKnowledge(), markerCases(800, Seed())),
                                        {mistakenSignKnowledge(), signCases(800, Seed())}}) {
        Knowledge mended = stated;
        for (int round = 0; round < 10 && !disagreementKeys(mended, cases).empty(); ++round)
            mended = valueOf(valueOf(findDisagreements(mended, cases)).found.front().accept(mended));
        EXPECT_EQ(disagreementKeys(mended, cases), std::set<std::string>());
        EXPECT_GE(partsFromCases(mended).size(), 3);
        EXPECT_EQ(knowledgeForFold(mended, cases).fingerprint(), stated.fingerprint());
    }
}

TEST(Disagreements, RepeatsOfOnePatientAreNoNewEvidence)
{
    const Cases few = markerCases(8, Seed());
    std::vector<int> rows(400);
    std::ranges::generate(rows, [row = 0]() mutable { return row++ % 8; });
    const Cases copies = few.subset(rows);
    const Cases grouped = copies.withGroups(rows);
    EXPECT_FALSE(disagreementKeys(mistakenMarkerKnowledge(), copies).empty());
    EXPECT_TRUE(disagreementKeys(mistakenMarkerKnowledge(), grouped).empty());
}

TEST(Audit, TrueKnowledgeBeatsNoneAndShuffled)
{
    const Audit audit =
        quickAudit(markerKnowledge(trueMarkerImportances(), trueMarkerRules), markerCases(300, Seed()));
    EXPECT_EQ(audit.tellingCases(), 10);
    EXPECT_GT(audit.gain.low, 0);
    EXPECT_GT(audit.gainOverShuffled.low, 0);
    EXPECT_TRUE(audit.worth.value().isGain());
    ASSERT_EQ(audit.sources.size(), 3);
    double weights = audit.weightOfCases;
    for (const SourceAudit &source : audit.sources)
        weights += source.weight;
    EXPECT_NEAR(weights, 1, 1e-6);
    EXPECT_GT(audit.sources.back().alone.low, 0);
}

TEST(Audit, AcceptedSuggestionsDoNotFlatterIt)
{
    const Cases cases = signCases(300, Seed());
    const Knowledge stated = mistakenSignKnowledge();
    const Audit after =
        quickAudit(valueOf(valueOf(findDisagreements(stated, cases)).found.at(0).accept(stated)), cases);
    EXPECT_EQ(after.curves.entrants[Audit::informed].errors,
              quickAudit(stated, cases).curves.entrants[Audit::informed].errors);
    EXPECT_EQ(after.withheld.size(), 1);
}

} // namespace hunch::test
