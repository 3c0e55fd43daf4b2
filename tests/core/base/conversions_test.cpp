#include "core/base/json_keys.h"
#include "core/base/lists.h"
#include "core/base/text.h"

#include <gtest/gtest.h>

namespace hunch {
namespace {

enum class Shade { Light, Dark };

struct Swatch {
    std::string name;
    Shade shade = Shade::Light;
    std::optional<int> count;
};

HUNCH_JSON_WORDS(Shade, std::array{"light", "dark"})
HUNCH_JSON_KEYS(Swatch, JsonKey("name", &T::name, Needed), JsonKey("shade", &T::shade),
                JsonKey("n", &T::count))

TEST(JsonKeys, LeaveOutDefaultsAndRefuseWhatIsWrong)
{
    const auto resaved = [](const std::string &text) {
        return readingJson(
                   [&]() -> Result<std::string> { return Json(Json::parse(text).get<Swatch>()).dump(); })
            .value_or("refused");
    };
    EXPECT_EQ(resaved(R"({"name":"","shade":"light"})"), R"({"name":""})");
    EXPECT_EQ(resaved(R"({"n":0,"name":"a","shade":"dark"})"), R"({"name":"a","shade":"dark","n":0})");
    for (const char *wrong : {"{}", "[]", R"({"name":1})", R"({"name":"a","shade":"dim"})"})
        EXPECT_EQ(resaved(wrong), "refused") << wrong;
}

TEST(Names, TheClosestLikenessWinsAndATieFindsNothing)
{
    const std::vector<std::string> names{"Age", "AGE", "CA-125", "ca 125", "Body mass"};
    const NameIndex index(names, Likeness::Spelling);
    EXPECT_EQ(index.find("AGE"), 1);
    EXPECT_EQ(index.find("age"), std::nullopt);
    EXPECT_EQ(index.find(" ca-125"), 2);
    EXPECT_EQ(index.find("ca125"), std::nullopt);
    EXPECT_EQ(index.find("body_mass"), 4);
    EXPECT_EQ(findName(names, "body_mass"), std::nullopt);
}

TEST(Lists, QuantilesLieBetweenOrderStatistics)
{
    const std::vector<double> values{8, 1, 4, 2};
    EXPECT_EQ(quantileOf(values, 0.25), 1.75);
    EXPECT_EQ(quantileOf(values, 0.5), 3);
    EXPECT_EQ(quantileOf(values, 1), 8);
    EXPECT_EQ(upperMedian(values), 4);
}

} // namespace
} // namespace hunch
