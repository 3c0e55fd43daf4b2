#include "core/base/random.h"
#include "tests/support/places.h"
#include "tests/support/results.h"
#include "tests/ui/charts/gallery.h"
#include "tests/window_support/pdf_text.h"
#include "ui/charts/chart_layout.h"
#include "ui/charts/drawing.h"
#include "ui/theme/theme.h"

#include <QXmlStreamReader>

#include <cmath>

namespace hunch::test {
namespace {

std::string textInSvg(const std::string &svg)
{
    QXmlStreamReader reader(QByteArray::fromStdString(svg));
    QString text;
    while (reader.readNext(), !reader.atEnd()) {
        if (reader.isStartElement() && reader.name() == u"text")
            text += reader.readElementText();
    }
    EXPECT_FALSE(reader.hasError()) << reader.errorString().toStdString();
    return text.toStdString();
}

int pixelsWhere(const QImage &image, const std::function<bool(QColor)> &holds)
{
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            count += holds(image.pixelColor(x, y));
    }
    return count;
}

bool isFigureBlue(const QColor &colour)
{
    return colour.rgb() == lightTheme().hue(Hue::Blue).rgb();
}

TEST(Drawing, ThePaperGrowsUntilEveryRowHasItsWholeName)
{
    Figure figure{.series = {{.mark = Mark::LyingBars}}};
    for (int row = 0; row < 12; ++row) {
        figure.y.categories.push_back(
            fmt::format("Cirrhosis = decompensate | fibrosis present, steatosis absent, row {}", row));
        figure.series[0].x.push_back(row);
        figure.series[0].y.push_back(row);
    }
    const PrintStyle style{.millimetres = {85, 65}};
    const Drawing drawing = valueOf(Drawing::of(figure, style));
    EXPECT_EQ(drawing.millimetres().width(), 85);
    EXPECT_EQ(textInSvg(drawing.svg()).find("…"), std::string::npos);
    EXPECT_TRUE(mentions(textInSvg(drawing.svg()), {"row 0", "row 5", "row 11"}));
    figure.y.categories.assign(12, "Short");
    EXPECT_EQ(valueOf(Drawing::of(figure, style)).millimetres(), style.millimetres);
}

TEST(Drawing, AStepLineHoldsItsValueUntilTheNextPoint)
{
    const Figure figure{.y = {.minimum = 0, .maximum = 4},
                        .series = {{.x = {0, 10}, .y = {3, 1}, .steps = true}}};
    const QImage image = valueOf(Drawing::of(figure, {})).image(100);
    const auto heightAt = [&](int x) {
        int y = 0;
        while (y < image.height() && !isFigureBlue(image.pixelColor(x, y)))
            ++y;
        return y;
    };
    EXPECT_LT(heightAt(image.width() / 4), image.height() / 2);
    EXPECT_EQ(heightAt(image.width() / 4), heightAt(3 * image.width() / 4));
}

TEST(Drawing, ASquarePlotIsSquareInAnyFrameWithItsLegendInside)
{
    Figure figure{.x = {"False alarms"}, .y = {"Hits"}, .square = true};
    for (const char *name : {"Logistic regression (AUC 0.812)", "Published equation (AUC 0.790)"})
        figure.series.push_back({.name = name, .x = {0, 1}, .y = {0, 1}});
    for (const QSizeF size : {QSizeF(900, 300), QSizeF(400, 300), QSizeF(260, 600)}) {
        const ChartLayout layout = layOutChart(figure, {}, size);
        EXPECT_EQ(layout.plot.width(), layout.plot.height());
        EXPECT_GT(layout.plot.width(), 170);
        ASSERT_EQ(layout.names.size(), 2U);
        EXPECT_TRUE(layout.area.contains(layout.names[1].place) &&
                    !layout.plot.contains(layout.names[1].place));
    }
}

TEST(Drawing, ADiagramKeepsItsFontSizeAndThePaperGrows)
{
    Diagram chain;
    for (int box = 0; box < 12; ++box) {
        chain.boxes.push_back({.title = "Menopause"});
        chain.arrows.push_back({box / 2, box});
    }
    const auto inkOf = [&](QSizeF millimetres) {
        const Drawing drawing =
            valueOf(Drawing::of({.diagram = chain}, {.millimetres = millimetres, .fontPoints = 10}));
        return pixelsWhere(drawing.image(300), [](const QColor &colour) { return colour.lightness() < 20; });
    };
    const int roomy = inkOf({300, 200});
    EXPECT_NEAR(inkOf({40, 30}), roomy, 0.1 * roomy);
}

TEST(Drawing, UsersTextIsRealTextAsTypedInSvgAndPdf)
{
    Figure figure = cloudExample(10);
    figure.title = "a -> b & \"c\" \x01<i>";
    const Drawing drawing = valueOf(Drawing::of(figure, {}));
    EXPECT_TRUE(mentions(textInSvg(drawing.svg()), {markupName, chineseName, "a -> b & \"c\""}));
    const ScratchFolder folder;
    EXPECT_TRUE(
        mentions(textOfPdf(folder.write("figure.pdf", drawing.pdf())), {markupName, chineseName, "a -> b"}));
}

TEST(Drawing, FilesHaveTheSizeAskedFor)
{
    const Drawing drawing =
        valueOf(Drawing::of(curvesExample(), {.millimetres = {127, 76.2}, .dotsPerInch = 200}));
    const QImage image = QImage::fromData(QByteArray::fromStdString(valueOf(drawing.png())));
    EXPECT_EQ(image.size(), QSize(1000, 600));
    EXPECT_NEAR(image.dotsPerMeterX() * 0.0254, 200, 0.1);
    EXPECT_TRUE(mentions(drawing.svg(), {"width=\"127mm\"", "height=\"76.2mm\""}));
    EXPECT_TRUE(mentions(drawing.pdf(), {"/MediaBox [0 0 360"}));
    EXPECT_EQ(drawing.pdf().find("/Subtype /Image"), std::string::npos);
}

TEST(Drawing, APictureTooLargeIsRefused)
{
    const Drawing drawing =
        valueOf(Drawing::of(curvesExample(), {.millimetres = {1000, 1000}, .dotsPerInch = 2400}));
    EXPECT_TRUE(failsWith(drawing.png(), {"limit", "resolution"}));
}

TEST(Drawing, EveryKindHasColourAndInGreyscaleNone)
{
    const auto isColourful = [](const QColor &colour) { return colour.hsvSaturation() > 10; };
    for (const Figure &figure : gallery()) {
        const Drawing inColour = valueOf(Drawing::of(figure, {}));
        const Drawing inGrey =
            valueOf(Drawing::of(figure, {.millimetres = {85, 65}, .fontPoints = 7, .greyscale = true}));
        EXPECT_GT(pixelsWhere(inColour.image(100), isColourful), 200) << figure.title;
        EXPECT_EQ(pixelsWhere(inGrey.image(100), isColourful), 0) << figure.title;
        EXPECT_EQ(inColour.svg().find("<image"), std::string::npos) << figure.title;
    }
}

TEST(Drawing, AValueThatALogarithmicAxisCannotShowLeavesTheRest)
{
    const Figure figure{.y = {.logarithmic = true}, .series = {{.x = {1, 2, 3, 4}, .y = {1, 0, NAN, 100}}}};
    EXPECT_GT(pixelsWhere(valueOf(Drawing::of(figure, {})).image(200), isFigureBlue), 1000);
}

TEST(Drawing, AnyNumbersAtAnySizeGiveAValidPicture)
{
    Random random(Seed{6});
    const std::vector<double> odd{0, 1, -1, 2, 1e-300, 1e250, -1e308, NAN, INFINITY, 0.5};
    const auto values = [&] {
        std::vector<double> drawn(random.below(4) ? 4 : random.below(4));
        for (double &value : drawn)
            value = odd[random.below(int(odd.size()))];
        return drawn;
    };
    for (int trial = 0; trial < 150; ++trial) {
        Figure figure{.x = {.logarithmic = random.below(4) == 0}, .y = {.percent = random.below(2) == 0}};
        figure.y.categories.resize(random.below(3), "category");
        for (int series = random.below(3); series > 0; --series)
            figure.series.push_back({"Name",
                                     Mark(random.below(6)),
                                     Hue::Blue,
                                     false,
                                     values(),
                                     values(),
                                     values(),
                                     values(),
                                     {"A"}});
        const PrintStyle style{.millimetres = {random.uniform(20, 90), random.uniform(20, 90)},
                               .fontPoints = random.uniform(4, 36)};
        const std::string svg = valueOf(Drawing::of(figure, style)).svg();
        ASSERT_EQ(svg.find("nan"), std::string::npos) << trial;
        ASSERT_TRUE(mentions(svg, {"</svg>"}));
    }
}

} // namespace
} // namespace hunch::test
