#include "core/figure/figure_style.h"

#include "core/base/lists.h"
#include "core/figure/figure.h"

#include <gtest/gtest.h>

namespace hunch::test {
namespace {

using Names = std::vector<std::string>;

TEST(FigureStyle, GoesByStemsAndLeavesNewSeriesInSight)
{
    const Figure figure{.series = {{}, {.name = "A (0.8)", .stem = "A"}, {"New"}, {"B"}, {"C"}}};
    const FigureStyle style{.series = {{"Gone"}, {"C"}, {"B", "", true}, {"A", "Ours"}}};
    EXPECT_EQ(transformed(styled(figure, style).series, &Series::name),
              (Names{"", "C", "Ours (0.8)", "New"}));
    EXPECT_EQ(shownSeries(figure, style), (std::vector{0, 4, 1, 2}));
    EXPECT_EQ(transformed(seriesStyles(figure, style), &SeriesStyle::name), (Names{"C", "B", "A", "New"}));
}

TEST(FigureStyle, TheRowsOfAForestPlotTakeTheirValuesAlong)
{
    const Figure figure{.y = {.categories = {"age", "sex", "size"}},
                        .series = {{.mark = Mark::Intervals, .x = {1, 2, 3}, .y = {0, 1, 2.25}}}};
    const Figure shown = styled(figure, {.series = {{"size", "Diameter"}, {"sex", "", true}}});
    EXPECT_EQ(shown.y.categories, (Names{"Diameter", "age"}));
    EXPECT_EQ(shown.series[0].y[0], 1);
    EXPECT_TRUE(std::isnan(shown.series[0].x[1]));
    EXPECT_EQ(shown.series[0].y[2], 0.25);
}

TEST(FigureStyle, AMovedRowTakesItsHeadingAlong)
{
    const Figure figure{.y = {.categories = {"left:", " C", " G", "age", "right:", " C"}},
                        .series = {{.mark = Mark::Intervals, .x = {1, 2, 3, 4}, .y = {1, 2, 3, 5}}}};
    EXPECT_EQ(transformed(seriesStyles(figure, {}), &SeriesStyle::name),
              (Names{"left: C", "left: G", "age", "right: C"}));
    const Figure shown = styled(figure, {.series = {{"right: C"}, {"left: G", "Left G"}}});
    EXPECT_EQ(shown.y.categories, (Names{"right:", " C", "Left G", "left:", " C", "age"}));
    EXPECT_EQ(shown.series[0].y, (std::vector<double>{4, 2, 5, 1}));
}

TEST(FigureStyle, MoreThanTwoBandsShowOnlyOnRequest)
{
    Figure figure{.series = std::vector(2, Series{.x = {0}, .y = {1}, .low = {0}, .high = {2}})};
    EXPECT_TRUE(showsBands(figure));
    EXPECT_FALSE(showsBands(styled(figure, {.bands = false})));
    figure.series.push_back(figure.series[0]);
    EXPECT_FALSE(showsBands(figure));
    EXPECT_TRUE(showsBands(styled(figure, {.bands = true})));
}

TEST(FigureStyle, ARangeThatCannotBeDrawnIsRefusedOrIgnored)
{
    const Figure figure{.x = {.logarithmic = true}, .y = {.maximum = 1}};
    const FigureStyle style{.x = {.minimum = 0}, .y = {.minimum = 2}};
    EXPECT_FALSE(checkRange(figure.x, style.x) || checkRange(figure.y, style.y));
    EXPECT_FALSE(styled(figure, style).x.minimum || styled(figure, style).y.minimum);
}

} // namespace
} // namespace hunch::test
