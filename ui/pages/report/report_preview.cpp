#include "ui/pages/report/report_preview.h"

#include "ui/controls/widgets.h"
#include "ui/document/jobs.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <QScrollBar>

namespace hunch {

constexpr int previewMargin = 14;
constexpr int widestPreviewPage = 900;

ReportPreview::ReportPreview(Jobs &jobs) : m_jobs(jobs)
{
    described(this, "Preview of the report", "The pages as the PDF will have them");
    setFrameShape(NoFrame);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setSingleStep(40);
    setMinimumWidth(300);
}

QRect ReportPreview::placeOfPage(int page) const
{
    const int width = std::min(viewport()->width() - 2 * previewMargin, widestPreviewPage);
    const int height = qRound(width * PagedReport::pageSize.height() / PagedReport::pageSize.width());
    return {(viewport()->width() - width) / 2,
            previewMargin + page * (height + previewMargin) - verticalScrollBar()->value(), width, height};
}

int ReportPreview::pagePitch() const
{
    return placeOfPage(0).height() + previewMargin;
}

void ReportPreview::setReport(std::shared_ptr<const PagedReport> report)
{
    m_report = std::move(report);
    m_pictures.resize(m_report->pages().size());
    pagesChanged();
}

void ReportPreview::pagesChanged()
{
    m_jobs.abandon("report pages");
    m_drawing = false;
    for (Picture &picture : m_pictures)
        picture.current = false;
    verticalScrollBar()->setPageStep(viewport()->height());
    verticalScrollBar()->setMaximum(
        std::max(0, int(m_pictures.size()) * pagePitch() + previewMargin - viewport()->height()));
    drawPagesInSight();
}

void ReportPreview::scrollTo(const std::string &section)
{
    if (const auto place = m_report ? m_report->placeOf(section) : std::nullopt)
        verticalScrollBar()->setValue(int(*place * pagePitch()) - previewMargin);
}

void ReportPreview::drawPagesInSight()
{
    viewport()->update();
    const QRect near = viewport()->rect().adjusted(0, -pagePitch() / 2, 0, pagePitch());
    std::vector<int> wanted;
    for (int page = 0; page < int(m_pictures.size()); ++page) {
        if (!placeOfPage(page).intersects(near))
            m_pictures[page] = {};
        else if (!m_pictures[page].current)
            wanted.push_back(page);
    }
    if (wanted.empty() || std::exchange(m_drawing, true))
        return;
    m_jobs.start(
        {"report pages"}, this,
        [report = m_report, wanted,
         width = qRound(placeOfPage(0).width() * devicePixelRatio())](const Job &) {
            Result<std::map<int, QImage>> images;
            for (const int page : wanted)
                (*images)[page] = report->image(page, width);
            return images;
        },
        [this](const Result<std::map<int, QImage>> &images) {
            m_drawing = false;
            if (!images)
                return;
            for (const auto &[page, image] : *images)
                m_pictures[page] = {image, true};
            drawPagesInSight();
        });
}

void ReportPreview::paintEvent(QPaintEvent * /*event*/)
{
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), theme().track);
    for (int page = 0; page < int(m_pictures.size()); ++page) {
        const QRect place = placeOfPage(page);
        painter.fillRect(place.adjusted(-1, -1, 1, 1), theme().border);
        painter.fillRect(place, Qt::white);
        painter.drawImage(place, m_pictures[page].image);
    }
}

void ReportPreview::resizeEvent(QResizeEvent * /*event*/)
{
    pagesChanged();
}

void ReportPreview::scrollContentsBy(int /*across*/, int /*down*/)
{
    drawPagesInSight();
}

} // namespace hunch
