#include "core/table/scales.h"

#include "core/base/random.h"
#include "core/base/text.h"
#include "core/cases/outcomes/classes/classes.h"
#include "core/table/value_meanings.h"
#include "tests/support/results.h"

namespace hunch::test {
namespace {

TEST(Scales, UsualOnesAreRecognisedInAnyOrder)
{
    Random random({5});
    for (const char *scale :
         {"none;mild;moderate;severe", "I;II;III;IV", "Stage IA;Stage IB;Stage IIIC1;Stage IV",
          "T1;T2a;T2b;T4", "Never;Rarely;Sometimes;Often;Always", "1st;2nd;3rd", "<40;40-59;60-79;80+",
          "5-9;10-14;15-19", "under 18;18 to 64;65 and over", "[0,5);[5,10);[10,20)", "0;1;2;3+",
          "Low;Medium;High;Very_High", "low risk;intermediate risk;high risk", "neg;trace;+;++;+++",
          "poor;fair;good;excellent", "low;high", "strongly disagree;disagree;neutral;agree",
          "no pain;mild pain;severe pain"}) {
        const std::vector<std::string> order = splitList(scale, ';');
        std::vector<std::string> shuffled;
        for (const int place : random.permutation(int(order.size())))
            shuffled.push_back(order[place]);
        EXPECT_EQ(recognisedOrder(shuffled), order) << scale;
    }
}

TEST(Scales, NamesAndCodesAreNone)
{
    for (const char *names : {"1;2;3", "F;M", "no;yes", "site1;site2;site3", "type I;type II", "I;V;X",
                              "A;B;C", "T1;T2;TX", "mild;severe;other", "1-5;3-8", "low;normal", "good;poor"})
        EXPECT_TRUE(recognisedOrder(splitList(names, ';')).empty()) << names;
}

TEST(ValueMeanings, ThePositiveClassGoesByMeaningNotByRarity)
{
    for (const char *classes :
         {"1;0", "1;-1", "Yes;No", "+;-", "present;absent", "dead;alive", "stroke;nostroke", "DM;non-DM",
          "cancer;benign", "AD;control", "not normal;normal", "ER+;ER-", "malignant;benign;normal",
          "recurrence-events;no-recurrence-events"}) {
        Classes common{splitList(classes, ';'), {90, 5, 5}};
        EXPECT_EQ(suggestPositive(common).index, 0) << classes;
        EXPECT_FALSE(suggestPositive(common).isGuess) << classes;
        std::swap(common.names[0], common.names[1]);
        EXPECT_EQ(suggestPositive(common).index, 1) << classes;
    }
    for (const char *classes : {"F;M", "1;2", "cat;dog", "0;1;2"})
        EXPECT_TRUE(suggestPositive({splitList(classes, ';'), {9, 5, 7}}).isGuess) << classes;
    EXPECT_EQ(suggestPositive({{"0", "1"}, {9, 5}}, {{"0", "cancer"}, {"1", "healthy"}}).index, 0);
}

TEST(ValueMeanings, OnlySomePairsHaveAPlainOrder)
{
    for (const char *pair : {"normal;abnormal", "no;yes", "negative;positive", "absent;present", "alive;dead",
                             "1;2", "non-smoker;smoker", "none;insulin", "benign;malignant"}) {
        const std::vector<std::string> values = splitList(pair, ';');
        EXPECT_EQ(plainlyHigher(values), 1) << pair;
        EXPECT_EQ(plainlyHigher({values[1], values[0]}), 0) << pair;
    }
    for (const char *pair : {"F;M", "left;right", "normal;reduced", "good;poor", "drug;placebo"})
        EXPECT_EQ(plainlyHigher(splitList(pair, ';')), std::nullopt) << pair;
}

} // namespace
} // namespace hunch::test
