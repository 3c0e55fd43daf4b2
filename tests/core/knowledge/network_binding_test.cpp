#include "core/bayesnet/editing/arcs.h"
#include "core/bayesnet/editing/states.h"
#include "core/bayesnet/stated_tables.h"
#include "core/knowledge/knowledge.h"
#include "core/knowledge/network/network_binding.h"
#include "core/knowledge/rules/case_derived.h"
#include "tests/support/example_networks.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

/// Test is measured, Fever is a word, and the classes are codes with labels.
Cases screenedPatients(Cases::Values measured, Cases::Values fever = {})
{
    auto schema =
        std::make_shared<Schema>(Schema{{{"test"}, {"Fever", FeatureKind::Category, {"No", "Yes", "unsure"}}},
                                        "Disease",
                                        {"1", "2"},
                                        {"no", "yes"},
                                        1});
    const std::size_t count = measured.size();
    fever.resize(count);
    return {schema, {std::move(measured), std::move(fever)}, {.outcomes = std::vector<int>(count)}};
}

Network measuredScreening()
{
    Network network = screeningNetwork();
    network.nodes[1].bounds = {0, 0.7, 5};
    return network;
}

} // namespace

TEST(NetworkBinding, BindsByNameLabelValueAndCutPoint)
{
    const Cases cases = screenedPatients({-3, 0.69F, 0.7F, 99, blankValue}, {0, 1, 2, blankValue, 1});
    const NetworkBinding binding = bindNetwork(measuredScreening(), cases.schema());
    EXPECT_EQ(binding.nodes[0].stateOfValue, (std::vector{1, 0}));
    const CaseStates states = caseStates(binding, cases, WithOutcome::No);
    EXPECT_TRUE(states.byNode[0].empty());
    EXPECT_EQ(states.byNode[1], (CaseStates::Column{0, 0, 1, 1, -1}));
    EXPECT_EQ(states.byNode[2], (CaseStates::Column{1, 0, -1, -1, 0}));
    ASSERT_EQ(binding.mismatches.size(), 1);
    EXPECT_TRUE(mentions(binding.mismatches[0].message, {"Fever", "unsure"}));
}

TEST(NetworkBinding, AClassLabelOutranksWhatItsCodeSuggests)
{
    Schema schema = screenedPatients({0}).schema();
    schema.classes = {"0", "1"};
    schema.classLabels = {"yes", "no"};
    ASSERT_EQ(measuredScreening().nodes[0].states, schema.classLabels);
    EXPECT_EQ(bindNetwork(measuredScreening(), schema).nodes[0].stateOfValue, (std::vector{0, 1}));
}

TEST(NetworkBinding, SaysWhatDoesNotBind)
{
    const Cases cases = screenedPatients({0, 1, 7});
    Network network = screeningNetwork();
    EXPECT_TRUE(
        mentions(mismatchesWithCases(network, bindNetwork(network, cases.schema()), cases).back().message,
                 {"1 case", "test"}));
    network.nodes[1].states = {"raised", "normal"};
    EXPECT_TRUE(mentions(bindNetwork(network, cases.schema()).mismatches.front().message, {"cut points"}));
    network.nodes[0].states = {"well", "ill"};
    EXPECT_EQ(bindNetwork(network, cases.schema()).nodes[0].stateOfValue, (std::vector{0, 1}));
    network.nodes[0].states = {"left", "right"};
    EXPECT_TRUE(failsWith(bindNetwork(network, cases.schema()).canPredict(), {"no state for", "left"}));
    network.nodes[0].name = "Illness";
    EXPECT_TRUE(failsWith(bindNetwork(network, cases.schema()).canPredict(), {"outcome \"Disease\""}));
}

TEST(NetworkBinding, PosteriorsFollowTheClassesAndSumOverBlanks)
{
    const Cases cases = screenedPatients({0.1F, blankValue}, {blankValue, blankValue});
    const Network network = measuredScreening();
    const auto posteriors = valueOf(classPosteriors(network, bindNetwork(network, cases.schema()), cases));
    EXPECT_NEAR(posteriors[1], 1.0 / 3, 1e-9);
    EXPECT_NEAR(posteriors[3], 0.1, 1e-9);
}

TEST(NetworkBinding, AModelKeepsNoNoteOrScenario)
{
    Network network = screeningNetwork();
    network.nodes[0].note = "From the ward's list";
    network.scenarios = {{"Mrs Smith", {{"Fever", {{"yes", 1.0}}}}}};
    EXPECT_EQ(withoutNotes(network), screeningNetwork());
}

TEST(SuggestedBounds, AscendAndLeaveNoStateEmpty)
{
    for (int trial = 0; trial < 200; ++trial) {
        Random random(Seed().child("bounds", trial));
        std::vector<float> values(1 + random.below(80));
        for (float &value : values)
            value = trial % 2 ? float(random.below(4)) : float(37 * random.normal());
        const NodeBinding bound{.bounds = suggestedBounds(values, 2 + trial % 4)};
        ASSERT_EQ(std::ranges::adjacent_find(bound.bounds, std::greater_equal()), bound.bounds.end());
        std::vector<int> counts(bound.bounds.size() - 1);
        for (const float value : values)
            ++counts[bound.stateOf(value)];
        ASSERT_GT(std::ranges::min(counts), 0) << trial;
    }
}

TEST(KnowledgeForFold, DerivesSuggestedCutPointsFromTheTrainingCasesAlone)
{
    Network network = measuredScreening();
    network.nodes[1].boundsFromCases = true;
    const Knowledge knowledge{KnowledgeSource(network)};
    const Cases training = screenedPatients({10, 20, 30, 40});
    EXPECT_EQ(knowledgeForFold(knowledge, training).pooled<Network>()->nodes[1].bounds,
              (std::vector<double>{5, 30, 50}));
    const Knowledge withheld = knowledgeForFold(knowledge, training.subset({}));
    EXPECT_EQ(bindNetwork(*withheld.pooled<Network>(), training.schema()).inputNodes(), std::vector{2});
}

TEST(KnowledgeForFold, TakesBackSuggestedRowsButKeepsTheUsersLaterEdits)
{
    Network network = screeningNetwork();
    rememberStatedRows(network, 1, {0});
    network.nodes[1].probabilities = {0.5, 0.5, 0.3, 0.7};
    EXPECT_EQ(statedNetwork(network).nodes[1].probabilities, (std::vector{0.9, 0.1, 0.3, 0.7}));

    EXPECT_EQ(statedNetwork(valueOf(withStateMoved(network, 0, 0, 1))).nodes[1].probabilities,
              std::vector(4, 0.5));
    EXPECT_EQ(statedNetwork(valueOf(withArcReversed(network, {0, 1}))).fingerprint(),
              statedNetwork(network).fingerprint());
}

TEST(KnowledgeForFold, TakesBackAnyRunOfChangesToTheRules)
{
    const std::string stated = "% mine\r\nill :- a > 1,\r\n   b > 2, c > 3.\r\nill :- d > 4.\r\n";
    std::string rules = stated;
    for (const auto &[old, replacement] : {std::pair<std::string, std::string>{"b > 2, ", ""},
                                           {"ill :- d", "% ill :- d"},
                                           {"c > 3", "c > 5"},
                                           {"1,\r\n", "1, "}}) {
        std::string changed = rules;
        changed.replace(changed.rfind(old), old.size(), replacement);
        rules = withChangesMarked(rules, changed);
        ASSERT_EQ(statedRules(rules), stated) << rules;
    }
    EXPECT_NE(rules, stated);
}

} // namespace hunch::test
