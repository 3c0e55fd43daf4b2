#include "core/base/random.h"
#include "tests/support/results.h"
#include "tests/ui/charts/gallery.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/diagram_painter.h"

#include <QGridLayout>
#include <QSignalSpy>
#include <QTest>
#include <QTextDocumentFragment>
#include <QToolTip>

namespace hunch::test {
namespace {

class ShownChart : public testing::Test
{
protected:
    void show(const Figure &figure)
    {
        view.setFigure(figure);
        view.resize(500, 320);
        view.show();
        ASSERT_TRUE(QTest::qWaitForWindowExposed(&view));
    }

    QPoint placeOf(int series, int point)
    {
        return view.chartLayout().placeOf(view.figure(), series, point).toPoint();
    }
    static std::string tip()
    {
        return QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText().toStdString();
    }

    ChartView view;
    QSignalSpy clicks{&view, &ChartView::pointClicked};
};

TEST_F(ShownChart, HoverGivesTheValuesAsTyped)
{
    Figure figure = curvesExample();
    figure.series[1].name = markupName;
    show(figure);
    QTest::mouseMove(view.windowHandle(), placeOf(1, 1) + QPoint(2, 1));
    EXPECT_TRUE(mentions(tip(), {markupName, "Training cases: 20", "17.0% (15.0% to 19.0%)"}));
}

TEST_F(ShownChart, AClickNamesItsPoint)
{
    show(cloudExample(20));
    QTest::mouseClick(&view, Qt::LeftButton, {}, placeOf(1, 7));
    ASSERT_EQ(clicks.size(), 1);
    EXPECT_EQ(clicks[0], (QVariantList{1, 7}));
}

TEST_F(ShownChart, ADraggedBoxZoomsUntilADoubleClick)
{
    show(cloudExample(500));
    const ChartLayout whole = view.chartLayout();
    QTest::mousePress(&view, Qt::LeftButton, {}, {150, 100});
    QTest::mouseRelease(&view, Qt::LeftButton, {}, {250, 200});
    view.setFigure(cloudExample(600));
    EXPECT_NEAR(view.chartLayout().x.span.low, whole.x.linearAt(150), 1e-9);
    EXPECT_NEAR(view.chartLayout().y.span.low, whole.y.linearAt(200), 1e-9);
    EXPECT_TRUE(clicks.isEmpty());
    QTest::mouseDClick(&view, Qt::LeftButton, {}, {5, 5});
    EXPECT_GE(view.chartLayout().x.span.length(), 0.8 * whole.x.span.length());
}

TEST_F(ShownChart, TheKeyboardReadsChoosesAndZooms)
{
    show(curvesExample());
    for (const Qt::Key key : {Qt::Key_Right, Qt::Key_Right, Qt::Key_Down, Qt::Key_Return})
        QTest::keyClick(&view, key);
    EXPECT_TRUE(mentions(view.accessibleDescription().toStdString(), {"No knowledge", "20"}));
    ASSERT_EQ(clicks.size(), 1);
    EXPECT_EQ(clicks[0], (QVariantList{1, 1}));
    const double whole = view.chartLayout().y.span.length();
    QTest::keyClick(&view, Qt::Key_Plus);
    EXPECT_NEAR(view.chartLayout().y.span.length(), whole / 1.5, 1e-9);
    QTest::keyClick(&view, Qt::Key_0);
    EXPECT_EQ(view.chartLayout().y.span.length(), whole);
}

TEST_F(ShownChart, LinesAreDrawnWhereTheirPointsAreAndGoWithThem)
{
    const auto isMarked = [&](QPoint place) {
        return view.grab().toImage().pixelColor(place).hsvSaturation() > 100;
    };
    show(curvesExample());
    const QPoint place = placeOf(1, 1);
    EXPECT_TRUE(isMarked(place));
    Figure fewer = curvesExample();
    fewer.series[1].y.clear();
    view.setFigure(fewer);
    EXPECT_FALSE(isMarked(place));
}

TEST_F(ShownChart, BarsFillTheirBoxesAsTheFigureChanges)
{
    show({});
    Random random(Seed{7});
    for (int trial = 0; trial < 24; ++trial) {
        const bool lying = trial % 8 < 4;
        Series bars{.mark = lying ? Mark::LyingBars : Mark::Bars};
        for (int i = 0, count = 2 + random.below(5); i < count; ++i) {
            (lying ? bars.y : bars.x).push_back(lying ? i : 3 + i * (trial % 3 ? 0.5 : 1 + 0.1 * i));
            bars.low.push_back(random.uniform(trial % 5 ? 1.1 : 0, 2) * (random.below(2) ? 1 : -1));
            (lying ? bars.x : bars.y).push_back(bars.low.back() + (i % 2 ? 1 : -1));
        }
        // Even empty series make Qt Charts move the first aside.
        Figure figure{.series = {bars}};
        figure.series.resize(1 + trial % 3, {.mark = bars.mark, .hue = Hue::Green});
        figure.y.categories.resize(lying ? bars.y.size() : 0, "Row");
        view.setFigure(figure);
        const QImage image = view.grab().toImage();
        const auto isFilled = [&](QPointF place) {
            return image.pixelColor(place.toPoint()) == theme().hue(Hue::Blue);
        };
        for (std::size_t i = 0; i < bars.low.size(); ++i) {
            const QRectF box = view.chartLayout().boxOf(figure, 0, i);
            const QPointF step = lying ? QPointF(3, 0) : QPointF(0, 3);
            EXPECT_TRUE(isFilled(box.topLeft() + QPointF(2, 2)) &&
                        isFilled(box.bottomRight() - QPointF(2, 2)))
                << trial;
            EXPECT_FALSE(isFilled(box.topLeft() - step + step.transposed()) ||
                         isFilled(box.bottomRight() + step - step.transposed()))
                << trial;
        }
    }
}

TEST(ChartGallery, FollowsTheTheme)
{
    QWidget sheet;
    auto *grid = new QGridLayout(&sheet);
    for (const Figure &figure : gallery()) {
        auto *view = new ChartView;
        view->setFigure(valueOf(arranged(figure)));
        grid->addWidget(view, grid->count() / 3, grid->count() % 3);
    }
    sheet.resize(1200, 780);
    for (const bool dark : {true, false}) {
        applyTheme(dark);
        QCoreApplication::processEvents();
        EXPECT_EQ(sheet.findChild<ChartView *>()->grab().toImage().pixelColor(0, 0), theme().card);
        if (const QString folder = qEnvironmentVariable("HUNCH_SCREENSHOTS"); !folder.isEmpty())
            sheet.grab().save(folder + (dark ? "/charts-dark.png" : "/charts.png"));
    }
}

} // namespace
} // namespace hunch::test
