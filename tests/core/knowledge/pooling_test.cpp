#include "core/knowledge/authors.h"
#include "core/knowledge/importances/effects.h"
#include "core/knowledge/rules/rule_set.h"
#include "tests/support/clinic_cases.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

template <typename Content>
Content pooledOf(const std::vector<Content> &contents)
{
    Knowledge knowledge;
    for (const Content &content : contents)
        knowledge.put(KnowledgeSource(content, std::to_string(knowledge.sources().size())));
    return *knowledge.pooled<Content>();
}

TEST(Pooling, ImportancesAreAveragedAndDirectionsVotedOn)
{
    using enum Direction;
    const auto user = ImportanceSource::User;
    const auto pooled = pooledOf<Importances>(
        {{{"Marker", {1, Raises, user}}, {"Level", {0, Raises, user}}, {"Ward", {0, Unknown, user}}},
         {{"Marker", {0.5, Lowers, user}}, {"Ward", {0, Unknown, user}}},
         {{"Marker", {.direction = Lowers}}, {"Level", {.direction = Lowers}}}});
    EXPECT_DOUBLE_EQ(pooled.at("Marker").value, 0.75);
    EXPECT_DOUBLE_EQ(pooled.at("Level").value, 0.15);
    EXPECT_EQ(pooled.at("Ward").value, 0);
    EXPECT_EQ(pooled.at("Marker").direction, Lowers);
    EXPECT_EQ(pooled.at("Level").direction, Unknown);

    const auto opposed = pooledOf<Importances>({{{"Sign", {.direction = Raises, .directionOf = "v0"}}},
                                                {{"Sign", {.direction = Raises, .directionOf = "v1"}}}});
    EXPECT_TRUE(leansOf(opposed.at("Sign"), categoryWithValues("Sign", 2)).empty());
}

TEST(Pooling, RulesKeepEachAuthorsOwnHeadsApart)
{
    const Cases cases = clinicCases({10});
    const RuleSet set = bindRules(pooledOf<RulesText>({"ill :- Marker > 30.\nc1 :- ill.",
                                                       "Ill :- Level < 0. c1 :- ill, Sign = v1. % ill"}),
                                  cases.schema());
    EXPECT_EQ(set.errorCount(), 0);
    ASSERT_EQ(set.heads.size(), 3);
    for (const RuleHead &head : set.heads)
        EXPECT_EQ(head.rules.size(), head.name == "c1" ? 2 : 1);

    // Joined as they stand, these would go round in a circle.
    const RuleSet crossed =
        bindRules(pooledOf<RulesText>({"c1 :- Marker > 30. c0 :- not c1.", "c0 :- Level > 0. c1 :- not c0."}),
                  cases.schema());
    EXPECT_EQ(crossed.errorCount(), 0);
    for (const int head : crossed.headOfClass)
        EXPECT_EQ(crossed.heads.at(head).rules.size(), 2);
}

TEST(Pooling, AnAuthorsTitleIsNoRule)
{
    const auto text = pooledOf<RulesText>({"First rules\nc1 :- Marker > 30.", "My rules\nc1 :- Level < 0."});
    const RuleSet set = bindRules(text, clinicCases({10}).schema());
    EXPECT_EQ(set.errorCount(), 0);
    EXPECT_EQ(set.rules.size(), 2);
}

TEST(Pooling, RowsWithoutAnyCountHaveAnEqualSay)
{
    const auto stating = [](double yes) {
        return Network{
            .nodes = {
                {.name = "A", .states = {"no", "yes"}, .probabilities = {1 - yes, yes}, .confidence = {0}}}};
    };
    EXPECT_EQ(pooledOf<Network>({stating(0.25), stating(0.75)}), stating(0.5));
}

TEST(Pooling, NetworksOfOneStructurePoolRowByRowInAnyOrder)
{
    const Network ann{
        .nodes = {{.name = "A", .states = {"no", "yes"}, .probabilities = {0.8, 0.2}, .confidence = {10}},
                  {.name = "B",
                   .states = {"lo", "hi"},
                   .parents = {0},
                   .probabilities = {0.9, 0.1, 0.4, 0.6},
                   .confidence = {10, 10}}}};
    const Network bo{
        .nodes = {{.name = "B",
                   .states = {"hi", "lo"},
                   .parents = {1},
                   .probabilities = {0.5, 0.5, 0.3, 0.7},
                   .confidence = {10, 10},
                   .unfilledRows = {0}},
                  {.name = "A", .states = {"yes", "no"}, .probabilities = {0.6, 0.4}, .confidence = {30}}}};
    const Network other{.nodes = {ann.nodes[0]}};
    const auto pooled = pooledOf<Network>({other, ann, bo});
    ASSERT_EQ(pooled.nodeCount(), 2);
    EXPECT_TRUE(validate(pooled));
    EXPECT_NEAR(pooled.nodes[0].row(0)[1], 0.5, 1e-12);
    EXPECT_EQ(pooled.nodes[0].confidence[0], 20);
    EXPECT_NEAR(pooled.nodes[1].row(0)[1], 0.2, 1e-12);
    EXPECT_NEAR(pooled.nodes[1].row(1)[1], 0.6, 1e-12);
    EXPECT_EQ(pooledOf<Network>({other, ann}), other);
}

TEST(Authors, AnImportReplacesNothingAndNamesAreDistinct)
{
    Knowledge knowledge;
    for (const char *text : {"a :- b.", "c :- d.", "e :- f."})
        knowledge = withSourceImported(knowledge, KnowledgeSource(RulesText(text)), "from/ann.rules");
    EXPECT_EQ(authorsOf(knowledge), (std::vector<std::string>{"", "ann", "ann 2"}));
    EXPECT_EQ(*knowledge.edited<RulesText>(), "e :- f.");
    for (const char *taken : {"ANN", "you"})
        EXPECT_TRUE(failsWith(withAuthorRenamed(knowledge, taken), {"already"}));
    EXPECT_TRUE(failsWith(withAuthorAdded(knowledge, " "), {"name"}));
    EXPECT_EQ(authorsOf(withAuthorRemoved(knowledge)), (std::vector<std::string>{"", "ann"}));
}

} // namespace
} // namespace hunch::test
