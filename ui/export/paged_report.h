#pragma once

#include "core/base/path.h"
#include "ui/export/report_figures.h"
#include "ui/export/typesetting.h"

#include <map>

namespace hunch {

/// A report set on A4 pages, for the PDF and for its preview. Any thread can make and paint one.
class PagedReport
{
public:
    static constexpr QSizeF pageSize{793.7, 1122.5};
    /// Where all but the footer stands.
    static constexpr QRectF textArea{75.6, 68, 642.5, 980};

    PagedReport(const Report &report, std::vector<SizedDrawing> drawings);

    const std::vector<Strip> &pages() const { return m_pages; }
    /// Where a section starts, in pages from the top: 1.5 is half way down the second.
    std::optional<double> placeOf(const std::string &section) const;

    QImage image(int page, int width) const;
    std::string pdf() const;

private:
    void paint(QPainter &painter, int page, double width) const;

    QString m_title;
    std::vector<SizedDrawing> m_drawings;
    std::vector<Strip> m_pages;
    std::map<std::string, double> m_sectionPlaces;
};

/// Refuses a file whose name does not end in pdf, docx or html.
Result<> checkReportFile(const Path &file);
Result<> writeReportFile(const Path &file, const Report &report, bool greyscale, const Task &task);

} // namespace hunch
