#pragma once

#include <QSizeF>
#include <QString>

#include <functional>
#include <string>

class QPainter;

namespace hunch {

/// What `paint` draws within `units`, as SVG with real text. It takes plain colours, and neither pictures nor
/// clipping.
std::string svgOf(const QString &title, QSizeF millimetres, QSizeF units,
                  const std::function<void(QPainter &)> &paint);

} // namespace hunch
