#include "core/base/json.h"
#include "core/knowledge/knowledge_kind.h"
#include "tests/support/clinic_cases.h"
#include "tests/support/results.h"

#include <gtest/gtest.h>

#include <array>

namespace hunch::test {
namespace {

TEST(Sources, EachAuthorKeepsTheirOwn)
{
    Knowledge knowledge{KnowledgeSource(RulesText("c1 :- Marker > 25."), "Ann")};
    const Knowledge ofAnn = knowledge;
    EXPECT_EQ(*knowledge.edited<RulesText>(), "");
    EXPECT_EQ(*knowledge.pooled<RulesText>(), "c1 :- Marker > 25.");

    knowledge.editedAuthor = "Bo";
    knowledge.setEdited(RulesText("c1 :- Level < 1."));
    knowledge.setEdited(RulesText("c1 :- Level < 2."));
    knowledge.setEdited(Importances{{"Level", {1}}});
    ASSERT_EQ(knowledge.sources().size(), 3);
    EXPECT_EQ(knowledge.sources()[0].kind().facts.id, "importances");
    EXPECT_EQ(knowledge.sources()[1], ofAnn.sources()[0]);
    EXPECT_EQ(*knowledge.edited<RulesText>(), "c1 :- Level < 2.");
    EXPECT_EQ(statedAspects(knowledge, allAspects()), (Aspects{"importances", "rules"}));
    EXPECT_EQ(valueOf(knowledgeFromJson(toJson(knowledge))), knowledge);

    knowledge.setEdited(Importances());
    EXPECT_NE(knowledge.fingerprint(), ofAnn.fingerprint());
    knowledge.setEdited(RulesText());
    EXPECT_EQ(knowledge.sources(), ofAnn.sources());
    EXPECT_EQ(knowledge.fingerprint(), ofAnn.fingerprint());
}

TEST(Sources, AFileCannotLoseOne)
{
    Json saved = toJson(clinicKnowledge());
    saved.push_back(Json(saved[1]));
    EXPECT_TRUE(failsWith(knowledgeFromJson(saved), {"two sources", "rules"}));
    saved.back()["kind"] = "omens";
    EXPECT_TRUE(failsWith(knowledgeFromJson(saved), {"omens"}));
}

TEST(Sources, ScoresFollowWhatWasStated)
{
    const Cases cases = clinicCases({200});
    for (const Advice advice : {Advice::Right, Advice::Wrong}) {
        const Knowledge knowledge = clinicKnowledge(advice);
        for (const KnowledgeSource &source : knowledge.sources()) {
            const Json fitted = source.kind().fitScore(source, cases);
            ASSERT_EQ(fitted.is_null(), source.holds<Importances>());
            if (fitted.is_null())
                continue;
            const auto logOdds = valueOf(source.kind().loadScore(fitted, cases.schema()))(cases);
            std::array<double, 2> meanByClass{};
            for (int i = 0; i < cases.size(); ++i) {
                const int outcome = cases.outcomes()[i];
                meanByClass[outcome] += double(logOdds[1][i] - logOdds[0][i]) / cases.classCounts()[outcome];
            }
            EXPECT_EQ(meanByClass[1] > meanByClass[0], advice == Advice::Right) << source.kind().facts.id;
        }
    }
}

} // namespace
} // namespace hunch::test
