#include "core/base/random.h"
#include "tests/ui/charts/gallery.h"
#include "ui/charts/chart_layout.h"
#include "ui/charts/lettering.h"
#include "ui/charts/polyline.h"

#include <gtest/gtest.h>

namespace hunch::test {
namespace {

QStringList textsOfTicks(const std::vector<Tick> &ticks)
{
    QStringList texts;
    for (const Tick &tick : ticks)
        texts << tick.text;
    return texts;
}

TEST(Ticks, AreRoundAndCoverTheData)
{
    const Axis percent{.percent = true, .minimum = 0};
    const Span span = roundedSpan(percent, {0.11, 0.372}, 4);
    EXPECT_EQ(textsOfTicks(ticksOf(percent, span, 4, false)),
              (QStringList{"0%", "10%", "20%", "30%", "40%"}));
    EXPECT_EQ(textsOfTicks(ticksOf({}, {0, 1}, 4, false)), (QStringList{"0", "0.25", "0.5", "0.75", "1"}));
    EXPECT_EQ(textsOfTicks(ticksOf({}, {-0.1, 0.2}, 3, false)), (QStringList{"−0.1", "0", "0.1", "0.2"}));
    EXPECT_EQ(textsOfTicks(ticksOf({}, {1, 3}, 8, true)), (QStringList{"1", "2", "3"}));
    EXPECT_EQ(textsOfTicks(ticksOf({.logarithmic = true}, {0, 3}, 4, false)),
              (QStringList{"1", "10", "100", "1000"}));
}

TEST(Ticks, AnySpanHoldsItsDataAndHasDistinctTicks)
{
    Random random(Seed{3});
    for (int trial = 0; trial < 2000; ++trial) {
        const double size = std::pow(10, random.uniform(-9, 12));
        const double low = size * random.uniform(-50, 50);
        const Span data{low, low + (trial % 10 ? size * random.uniform(0.1, 1) : 0)};
        const int wanted = 2 + random.below(7);
        const Span span = roundedSpan({}, data, wanted);
        ASSERT_LE(span.low, data.low + 1e-5 * size);
        ASSERT_GE(span.high, data.high - 1e-5 * size);
        QStringList texts = textsOfTicks(ticksOf({}, span, wanted, false));
        ASSERT_GE(texts.size(), 1) << low << " " << size;
        ASSERT_EQ(texts.removeDuplicates(), 0) << low << " " << size;
    }
}

TEST(ChartLayout, NamesAtLineEndsKeepTheirOrderAndNeverCollide)
{
    Random random(Seed{4});
    for (int trial = 0; trial < 50; ++trial) {
        Figure figure{.y = {.minimum = 0, .maximum = 1}};
        for (int line = 0; line < 8; ++line)
            figure.series.push_back({.name = "Line " + std::to_string(line),
                                     .x = {0, 1},
                                     .y = {0.5, std::pow(random.uniform(), 4)}});
        const ChartLayout layout = layOutChart(figure, {}, {400, 260});
        ASSERT_EQ(layout.names.size(), 8U);
        for (std::size_t i = 0; i < 8; ++i) {
            const NameLabel &name = layout.names[i];
            ASSERT_TRUE(name.lineEnd);
            EXPECT_LE(name.place.x() + Lettering(chartTextSize, QFont::DemiBold).width(name.text), 400);
            EXPECT_LE(name.place.y(), layout.plot.bottom());
            if (i > 0) {
                EXPECT_GE(name.place.y() - layout.names[i - 1].place.y(), chartTextSize);
                EXPECT_GE(name.lineEnd->y(), layout.names[i - 1].lineEnd->y());
            }
        }
    }
}

TEST(ChartLayout, LinesOfOneColourHaveRoomForTheirDashesBeforeTheirNames)
{
    Figure figure{.series = {{.name = "With", .x = {0, 1}, .y = {0, 1}},
                             {.name = "Without", .dashed = true, .x = {0, 1}, .y = {0, 0.5}}}};
    const auto gap = [&] {
        const NameLabel name = layOutChart(figure, {}, {400, 260}).names[0];
        return name.place.x() - name.lineEnd.value_or(name.place).x();
    };
    const double alike = gap();
    figure.series[1].hue = Hue::Orange;
    EXPECT_GE(alike - gap(), 20);
}

TEST(ChartLayout, LinesThatMeetGetALegend)
{
    const ChartLayout layout = layOutChart(gallery()[1], {}, {600, 300});
    ASSERT_EQ(layout.names.size(), 3U);
    for (const NameLabel &name : layout.names) {
        EXPECT_FALSE(name.lineEnd);
        EXPECT_LT(name.place.y(), layout.plot.top());
    }
}

TEST(ChartLayout, BarsAtOnePlaceStandSideBySideOnZero)
{
    const Figure figure = gallery()[5];
    const ChartLayout layout = layOutChart(figure, {}, {500, 300});
    const QRectF stated = layout.boxOf(figure, 0, 0);
    const QRectF learned = layout.boxOf(figure, 1, 0);
    EXPECT_NEAR(stated.right(), learned.left(), 1e-6);
    EXPECT_NEAR(stated.bottom(), layout.y.place(0), 1e-6);
    EXPECT_NEAR(stated.height(), 3 * learned.height(), 1e-6);
}

TEST(ChartLayout, LongCategoriesWrapAndKeepTheirEnds)
{
    Figure figure = gallery()[6];
    for (std::string &name : figure.y.categories)
        name.insert(0, "Pathology = malignant | postmenopausal, aged 60 to 70, ");
    for (const double height : {100, 300}) {
        const ChartLayout layout = layOutChart(figure, {}, {400, height});
        ASSERT_EQ(layout.y.ticks.size(), 4U);
        EXPECT_TRUE(layout.y.ticks[2].text.endsWith("CA125"));
        EXPECT_EQ(layout.y.ticks[2].text.contains(u'…'), height == 100);
    }
}

TEST(Polyline, ThinningKeepsEachColumnsExtremes)
{
    Random random(Seed{5});
    QPolygonF line;
    for (int i = 0; i < 100'000; ++i)
        line << QPointF(i / 500.0, random.normal());
    const QPolygonF kept = thinned(line, 1);
    EXPECT_LE(kept.size(), 4 * 200);
    EXPECT_EQ(kept.boundingRect(), line.boundingRect());
}

TEST(Polyline, ALineThatLeavesAndReturnsIsCutAtTheBorder)
{
    const QRectF area(0, 0, 10, 10);
    const QPolygonF line({{0, 5}, {4, 15}, {8, 5}, {12, 5}});
    EXPECT_EQ(partsInside(line, area), (std::vector{QPolygonF(QList<QPointF>{{0, 5}, {2, 10}}),
                                                    QPolygonF(QList<QPointF>{{6, 10}, {8, 5}, {10, 5}})}));
    EXPECT_EQ(pressedInside(line, area),
              QPolygonF({{0, 5}, {2, 10}, {4, 10}, {6, 10}, {8, 5}, {10, 5}, {10, 5}}));
}

} // namespace
} // namespace hunch::test
