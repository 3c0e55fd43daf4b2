#pragma once

#include "core/base/task.h"
#include "core/figure/figure.h"

#include <QImage>

#include <functional>

class QPainter;

namespace hunch {

inline constexpr double millimetresPerInch = 25.4;
inline constexpr double pointsPerMillimetre = 72 / millimetresPerInch;

/// How a figure goes on paper.
struct PrintStyle {
    QSizeF millimetres{120, 85};
    /// Of a PNG or TIFF.
    int dotsPerInch = 300;
    double fontPoints = 8;
    bool greyscale = false;
    bool withTitle = true;
};

/// A figure recorded as vectors, which any thread can paint and encode.
class Drawing
{
public:
    /// From any thread. Qt Charts works only on the window's, so a job waits here for its turn there.
    static Result<Drawing> of(Figure figure, PrintStyle style, const Task &task = {});

    /// The style's, or more for a diagram that needs more.
    QSizeF millimetres() const { return m_style.millimetres; }
    void paint(QPainter &painter, const QRectF &target) const;
    QImage image(double dotsPerInch) const;
    /// Refuses a picture too large for memory.
    Result<QImage> image() const;
    Result<std::string> png() const { return encoded("PNG", -1); }
    /// With LZW, which loses nothing.
    Result<std::string> tiff() const { return encoded("TIFF", 1); }
    std::string svg() const;
    std::string pdf() const;

private:
    Drawing(const Figure &figure, const PrintStyle &style);
    Result<std::string> encoded(const char *format, int compression) const;

    PrintStyle m_style;
    QString m_title;
    QSizeF m_size;
    QByteArray m_commands;
};

/// On white.
QImage imageOf(QSize pixels, const std::function<void(QPainter &)> &paint);

/// A PDF whose painter works in points. `paintPage` gets each page's number, from 0.
std::string pdfOf(const QString &title, QSizeF points, int pages,
                  const std::function<void(QPainter &, int)> &paintPage);

} // namespace hunch
