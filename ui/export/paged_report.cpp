#include "ui/export/paged_report.h"

#include "core/base/files.h"
#include "core/report/report_docx.h"
#include "ui/charts/lettering.h"
#include "ui/export/report_html.h"
#include "ui/export/table_setting.h"

#include <QPainter>

namespace hunch {
namespace {

constexpr double reportUnitsPerMillimetre = 96 / millimetresPerInch;
constexpr double reportTextWidth = PagedReport::textArea.width();
/// Any one piece fits a page under a heading.
constexpr QSizeF roomForPiece{reportTextWidth, PagedReport::textArea.height() - 65};

struct Piece {
    Strip strip;
    /// Above and below it; the larger of two neighbours' counts.
    double gap = 0;
    bool isHeading = false;
};

/// Turns the blocks of one section after another into pieces that are never split.
class BlockSetter
{
public:
    explicit BlockSetter(const std::vector<SizedDrawing> &drawings) : m_drawings(drawings) {}

    std::vector<Piece> set(const ReportBlocks &blocks)
    {
        std::vector<Piece> pieces;
        const auto add = [&](std::vector<Strip> strips, double gap) {
            for (Strip &strip : strips)
                pieces.push_back({std::move(strip), gap});
        };
        for (const ReportBlock &block : blocks) {
            const auto *paragraph = std::get_if<Paragraph>(&block);
            if (paragraph && paragraph->style == Paragraph::Style::Subheading) {
                Piece &heading = pieces.emplace_back(Piece{.gap = 14, .isHeading = true});
                heading.strip.addLines(paragraph->text, Typeface::Subheading, reportInk, 0, reportTextWidth);
                continue;
            }
            if (paragraph)
                add(setParagraph(*paragraph, roomForPiece),
                    paragraph->style == Paragraph::Style::Body ? 8 : 5);
            else if (const auto *table = std::get_if<Table>(&block))
                add(setTable(*table, m_captions.next(*table), roomForPiece), 16);
            else if (m_nextDrawing > 0 && m_drawings[m_nextDrawing - 1].opensPair)
                placeBeside(pieces.back().strip, std::get<Figure>(block));
            else
                add({setFigure(std::get<Figure>(block))}, 16);
        }
        // From the end, so that a heading under a heading has its text already.
        for (std::size_t next = pieces.size(); next-- > 1;) {
            if (Piece &heading = pieces[next - 1]; heading.isHeading) {
                heading.strip.place(pieces[next].strip, {0, heading.strip.height + 3});
                heading.gap = std::max(pieces[next].gap, 11.0);
                pieces.erase(pieces.begin() + long(next));
            }
        }
        return pieces;
    }

private:
    Strip setFigure(const Figure &figure)
    {
        const QSizeF size = m_drawings[m_nextDrawing].millimetres * reportUnitsPerMillimetre;
        const Caption caption = m_captions.next(figure);
        Strip strip{.height = size.height() + 4, .figures = {{{{}, size}, m_nextDrawing++}}};
        strip.addLines(caption.lead, Typeface::SmallBold, reportInk, 0, size.width());
        strip.addLines(caption.text, Typeface::Small, reportGrey, 0, size.width());
        return strip;
    }

    void placeBeside(Strip &left, const Figure &figure)
    {
        const Strip right = setFigure(figure);
        left.place(right, {reportTextWidth - right.figures[0].area.width(), 0});
    }

    const std::vector<SizedDrawing> &m_drawings;
    std::size_t m_nextDrawing = 0;
    Captions m_captions;
};

/// A heading never ends a page.
Piece underHeading(const std::string &title, const Piece &first)
{
    Piece piece{.gap = first.gap};
    piece.strip.addLines(title, Typeface::Heading, reportInk, 0, reportTextWidth);
    piece.strip.addRule(reportTextWidth, 0.8, reportRule);
    piece.strip.height += 8;
    piece.strip.add(first.strip);
    return piece;
}

/// A sentence or two stay with the figure or table that they introduce.
void joinIntroduction(std::vector<Piece> &pieces)
{
    constexpr double longestIntroduction = 130;
    while (pieces.size() > 1 && pieces[0].strip.height < longestIntroduction) {
        const double top = pieces[0].strip.height + std::max(pieces[0].gap, pieces[1].gap);
        if (top + pieces[1].strip.height > PagedReport::textArea.height())
            return;
        pieces[0].strip.place(pieces[1].strip, {0, top});
        pieces[0].gap = pieces[1].gap;
        pieces.erase(pieces.begin() + 1);
    }
}

} // namespace

PagedReport::PagedReport(const Report &report, std::vector<SizedDrawing> drawings)
    : m_title(onOneLine(report.title)), m_drawings(std::move(drawings)), m_pages(1)
{
    m_pages[0].addLines(report.title, Typeface::Title, reportInk, 0, reportTextWidth);
    m_pages[0].addLines(report.authors, Typeface::Body, reportGrey, 0, reportTextWidth);
    BlockSetter setter(m_drawings);
    for (const ReportSection &section : report.sections) {
        std::vector<Piece> pieces = setter.set(section.blocks);
        if (!pieces.empty())
            pieces[0] = underHeading(section.title, pieces[0]);
        joinIntroduction(pieces);
        double gap = 24;
        for (const Piece &piece : pieces) {
            double top = m_pages.back().height + std::max(std::exchange(gap, piece.gap), piece.gap);
            if (top + piece.strip.height > textArea.height()) {
                m_pages.emplace_back();
                top = 0;
            }
            m_sectionPlaces.try_emplace(section.id, double(m_pages.size() - 1) +
                                                        (textArea.top() + top) / pageSize.height());
            m_pages.back().place(piece.strip, {0, top});
        }
    }
}

std::optional<double> PagedReport::placeOf(const std::string &section) const
{
    const auto found = m_sectionPlaces.find(section);
    return found == m_sectionPlaces.end() ? std::nullopt : std::optional(found->second);
}

void PagedReport::paint(QPainter &painter, int page, double width) const
{
    painter.save();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    painter.scale(width / pageSize.width(), width / pageSize.width());
    painter.translate(textArea.topLeft());
    const Strip &strip = m_pages[page];
    for (const SetFill &fill : strip.fills)
        painter.fillRect(fill.area, QColor::fromRgb(fill.colour));
    for (const SetText &text : strip.texts)
        letteringOf(text.face).draw(painter, text.text, text.anchor, QColor::fromRgb(text.colour),
                                    text.flushRight ? Qt::AlignRight : Qt::AlignLeft);
    const Lettering small = letteringOf(Typeface::Small);
    const double footer = textArea.height() + 32;
    small.draw(painter, small.elided(m_title, reportTextWidth - 100), {0, footer},
               QColor::fromRgb(reportGrey));
    small.draw(painter, QString("Page %1 of %2").arg(page + 1).arg(m_pages.size()), {reportTextWidth, footer},
               QColor::fromRgb(reportGrey), Qt::AlignRight);
    for (const SetFigure &figure : strip.figures)
        m_drawings[figure.drawing].drawing.paint(painter, figure.area);
    painter.restore();
}

QImage PagedReport::image(int page, int width) const
{
    return imageOf({width, qRound(width * pageSize.height() / pageSize.width())},
                   [&](QPainter &painter) { paint(painter, page, width); });
}

std::string PagedReport::pdf() const
{
    const QSizeF points = QSizeF(pageSize * 0.75).toSize();
    return pdfOf(m_title, points, int(m_pages.size()),
                 [&](QPainter &painter, int page) { paint(painter, page, points.width()); });
}

Result<> checkReportFile(const Path &file)
{
    const std::string type = fileType(file);
    if (type != "pdf" && type != "html" && type != "htm" && type != "docx")
        return failUsage("{}: a report's file name must end in .pdf, .docx or .html.", file.string());
    return {};
}

static Result<std::string> wordFileOf(const Report &report, const std::vector<SizedDrawing> &drawings,
                                      const Task &task)
{
    std::vector<ReportPicture> pictures;
    for (const SizedDrawing &sized : drawings) {
        HUNCH_CHECK(task.proceed());
        HUNCH_TRY(std::string png, sized.drawing.png());
        pictures.push_back({std::move(png), sized.millimetres.width(), sized.millimetres.height()});
    }
    return reportDocx(report, pictures);
}

Result<> writeReportFile(const Path &file, const Report &report, bool greyscale, const Task &task)
{
    HUNCH_CHECK(checkReportFile(file));
    HUNCH_TRY(auto drawings, drawReportFigures(report, greyscale, task));
    if (fileType(file) == "docx")
        return wordFileOf(report, drawings, task).and_then([&](const std::string &bytes) {
            return writeFile(file, bytes);
        });
    return writeFile(file, fileType(file) == "pdf" ? PagedReport(report, std::move(drawings)).pdf()
                                                   : reportHtml(report, drawings));
}

} // namespace hunch
