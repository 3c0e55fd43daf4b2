#pragma once

#include "ui/export/paged_report.h"

#include <QAbstractScrollArea>

namespace hunch {

class Jobs;

/// The pages of the PDF, one under another. Those in sight are drawn by a job.
class ReportPreview : public QAbstractScrollArea
{
public:
    explicit ReportPreview(Jobs &jobs);

    /// The old pages stay in sight until the new ones are drawn.
    void setReport(std::shared_ptr<const PagedReport> report);
    const PagedReport *report() const { return m_report.get(); }
    void scrollTo(const std::string &section);

protected:
    void paintEvent(QPaintEvent *event) override;
    void resizeEvent(QResizeEvent *event) override;
    void scrollContentsBy(int across, int down) override;

private:
    struct Picture {
        QImage image;
        bool current = false;
    };

    QRect placeOfPage(int page) const;
    int pagePitch() const;
    void pagesChanged();
    void drawPagesInSight();

    Jobs &m_jobs;
    std::shared_ptr<const PagedReport> m_report;
    std::vector<Picture> m_pictures;
    bool m_drawing = false;
};

} // namespace hunch
