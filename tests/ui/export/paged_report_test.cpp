#include "core/base/random.h"
#include "tests/support/places.h"
#include "tests/support/results.h"
#include "tests/window_support/pdf_text.h"
#include "ui/charts/lettering.h"
#include "ui/export/paged_report.h"

namespace hunch::test {
namespace {

std::string someWords(Random &random, int most)
{
    std::string text = "w";
    for (int word = random.below(most); word > 0; --word)
        text += ' ' + std::string(random.below(30) ? 1 + random.below(9) : 70, 'm');
    return text;
}

Report anyReport(Random &random)
{
    Report report{someWords(random, 20), "Subtitle"};
    for (int section = 0; section < 4; ++section) {
        Table table{.title = someWords(random, 20), .caption = someWords(random, 60)};
        table.header.resize(1 + random.below(random.below(2) ? 4 : 22), "Some header");
        table.rows.resize(random.below(random.below(3) ? 8 : 70), std::vector<Cell>(table.header.size()));
        for (auto &row : table.rows)
            std::ranges::generate(row, [&] { return Cell{someWords(random, 4)}; });
        const Figure figure{
            someWords(random, 20), someWords(random, 60), {}, {}, {{.x = {0, 1}, .y = {0, 1}}}};
        ReportBlocks blocks{table, figure, figure,
                            Paragraph{someWords(random, 1500), Paragraph::Style(section)}, figure};
        random.shuffle(blocks);
        report.sections.push_back({std::to_string(section), "Heading", blocks});
    }
    return report;
}

std::vector<QRectF> boxesOn(const Strip &page)
{
    std::vector<QRectF> boxes;
    for (const SetText &text : page.texts) {
        const double width = letteringOf(text.face).width(text.text);
        const double height = letteringOf(text.face).font().pixelSize();
        if (width > 0)
            boxes.emplace_back(text.anchor.x() - (text.flushRight ? width : 0), text.anchor.y() - height / 2,
                               width, height);
    }
    for (const SetFigure &figure : page.figures)
        boxes.push_back(figure.area);
    return boxes;
}

TEST(PagedReport, NothingIsClippedOrOverlapsAndNoHeadingEndsAPage)
{
    Random random(Seed{1});
    const QRectF room = QRectF({}, PagedReport::textArea.size()).adjusted(-1, -1, 1, 1);
    for (int trial = 0; trial < 6; ++trial) {
        const Report report = anyReport(random);
        const PagedReport paged(report, valueOf(drawReportFigures(report, false, {})));
        std::size_t figures = 0;
        for (const Strip &page : paged.pages()) {
            figures += page.figures.size();
            EXPECT_NE(page.texts.back().face, Typeface::Heading);
            const std::vector<QRectF> boxes = boxesOn(page);
            for (auto box = boxes.begin(); box != boxes.end(); ++box) {
                ASSERT_TRUE(room.contains(*box)) << trial;
                ASSERT_TRUE(std::none_of(boxes.begin(), box, [&](const QRectF &other) {
                    return other.intersects(*box);
                })) << trial;
            }
        }
        EXPECT_EQ(figures, 12U);
    }
}

TEST(PagedReport, ATableMovesWholeToTheNextPageAndALongerOneRepeatsItsHeader)
{
    const auto headersByPage = [](std::size_t rows) {
        const Table table{"Title", {"Header"}, std::vector(rows, std::vector<Cell>{{std::string(50, 'm')}})};
        const PagedReport paged({"Report", {}, {{"a", "A", {Paragraph{std::string(30, '\n')}, table}}}}, {});
        std::vector<long> headers;
        for (const Strip &page : paged.pages())
            headers.push_back(std::ranges::count(page.texts, "Header", &SetText::text));
        return headers;
    };
    EXPECT_EQ(headersByPage(5), (std::vector<long>{1}));
    EXPECT_EQ(headersByPage(40), (std::vector<long>{0, 1}));
    EXPECT_EQ(headersByPage(80), (std::vector<long>{0, 1, 1}));
}

TEST(ReportFiles, ShowUsersTextAsTypedAndNeedNoOtherFile)
{
    const std::string name = "<b>größe</b> & age<30";
    const Figure figure{name, name, {.label = name}, {.label = "年龄"}, {{.x = {0, 1}, .y = {0, 1}}}};
    const Report report{
        name, {}, {{"a", "A", {Paragraph{name}, Table{name, {name}, {{{"年龄"}}}, name}, figure}}}};
    const ScratchFolder folder;
    valueOf(writeReportFile(folder / "r.pdf", report, false, {}));
    valueOf(writeReportFile(folder / "r.HTML", report, false, {}));
    EXPECT_TRUE(mentions(textOfPdf(folder / "r.pdf"),
                         {"Table 1. " + name, "Figure 1. " + name, "年龄", "Page 1 of 1"}));
    const std::string html = contentsOf(folder / "r.HTML");
    EXPECT_TRUE(
        mentions(html, {"<th>&lt;b&gt;größe&lt;/b&gt; &amp; age&lt;30</th>", "<td>年龄</td>", "<svg"}));
    for (const char *unwanted : {"<b>größe", "src=", "<link", "<script", "url(", "<?xml"})
        EXPECT_EQ(html.find(unwanted), std::string::npos) << unwanted;
    EXPECT_TRUE(
        failsWith(writeReportFile(folder / "r.odt", report, false, {}), {"r.odt", ".pdf, .docx or .html"}));
}

} // namespace
} // namespace hunch::test
