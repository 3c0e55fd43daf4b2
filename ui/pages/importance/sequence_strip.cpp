#include "ui/pages/importance/sequence_strip.h"

#include "core/base/text.h"
#include "ui/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

namespace hunch {

namespace {

/// Painted values come in twentieths, so that a level stroke gives level bars.
constexpr double paintedStep = 0.05;

} // namespace

SequenceStrip::SequenceStrip(ImportanceRows &rows, QWidget *parent) : QWidget(parent), m_rows(rows)
{
    setAccessibleName(tr("Importance by position"));
    setAccessibleDescription(tr("Left and Right choose a position; Up and Down change its importance."));
    setToolTip(tr("Drag across the bars to paint their importance."));
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    setFixedHeight(128);
    connect(&rows, &ImportanceRows::modelReset, this, &SequenceStrip::findPositions);
    connect(&rows, &ImportanceRows::dataChanged, this, [this] { update(); });
}

void SequenceStrip::findPositions()
{
    m_positions.clear();
    m_currentBar = -1;
    m_brush.reset();
    for (int row = 0; row < m_rows.schema().featureCount(); ++row) {
        if (m_rows.feature(row)->place)
            m_positions.push_back(row);
    }
    update();
}

void SequenceStrip::setCurrentRow(std::optional<int> row)
{
    const auto found = std::ranges::find(m_positions, row.value_or(-1));
    m_currentBar = found == m_positions.end() ? -1 : int(found - m_positions.begin());
    update();
}

QRectF SequenceStrip::plot() const
{
    return QRectF(rect()).adjusted(60, 8, -10, -20);
}

QRectF SequenceStrip::barRect(int bar, double value) const
{
    const QRectF area = plot();
    const double width = area.width() / double(m_positions.size());
    return {area.left() + bar * width, area.bottom() - value * area.height(), width, value * area.height()};
}

QPoint SequenceStrip::topOfBar(int row, double value) const
{
    const QRectF bar = barRect(int(std::ranges::find(m_positions, row) - m_positions.begin()), value);
    return QPointF(bar.center().x(), bar.top()).toPoint();
}

int SequenceStrip::barAt(double x) const
{
    const int bars = int(m_positions.size());
    return std::clamp(int((x - plot().left()) / plot().width() * bars), 0, bars - 1);
}

double SequenceStrip::valueAt(double y) const
{
    return paintedStep * std::round((plot().bottom() - y) / plot().height() / paintedStep);
}

void SequenceStrip::paintAxes(QPainter &painter) const
{
    const QRectF area = plot();
    painter.setFont(uiFont(11));
    for (const ImportanceLevel &level : importanceLevels) {
        const double y = area.bottom() - level.value * area.height();
        painter.setPen(theme().hairline);
        painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y));
        painter.setPen(theme().muted);
        painter.drawText(QRectF(0, y - 8, area.left() - 6, 16), Qt::AlignRight | Qt::AlignVCenter,
                         toQt(level.word));
    }
    int step = 5;
    for (int round = 0; step * barRect(0, 0).width() < 36 && step < 1'000'000; ++round)
        step = round % 3 == 2 ? step / 2 * 5 : step * 2;
    for (int bar = 0; bar < std::ssize(m_positions); ++bar) {
        const int position = m_rows.feature(m_positions[bar])->place->position;
        const double x = std::min(barRect(bar, 0).center().x(), width() - 12.0);
        if (position % step == 0 || position == 1)
            painter.drawText(QRectF(x - 30, area.bottom() + 3, 60, 16), Qt::AlignCenter,
                             toQt(fmt::format("{:+}", position)));
    }
}

void SequenceStrip::paintEvent(QPaintEvent *)
{
    if (!hasPositions())
        return;
    QPainter painter(this);
    if (m_currentBar >= 0)
        painter.fillRect(barRect(m_currentBar, 1).adjusted(-1, -4, 1, 0), theme().selection);
    paintAxes(painter);
    const double width = barRect(0, 0).width();
    painter.setRenderHint(QPainter::Antialiasing, width >= 3);
    const double gap = width >= 3 ? 0.1 * width : 0;
    QColor pale = theme().accent;
    pale.setAlphaF(0.4F);
    for (int bar = 0; bar < std::ssize(m_positions); ++bar) {
        const Importance &importance = m_rows.importance(m_positions[bar]);
        painter.fillRect(barRect(bar, importance.value).adjusted(gap, 0, -gap, 0),
                         importance.source == ImportanceSource::Default ? pale : theme().accent);
        if (const auto suggested = m_rows.suggestion(m_positions[bar])) {
            const QRectF mark = barRect(bar, *suggested);
            painter.fillRect(QRectF(mark.left() + gap, mark.top() - 1, width - 2 * gap, 2),
                             theme().hue(Hue::Vermilion));
        }
    }
    if (hasFocus() && m_currentBar >= 0) {
        painter.setPen(theme().accent);
        painter.drawRect(barRect(m_currentBar, 1).adjusted(-1, -4, 1, 0));
    }
}

/// A quick stroke passes several bars between two events; they get the heights of the line between.
void SequenceStrip::strokeTo(QPointF point)
{
    const QPointF from = m_brush.value_or(point);
    m_brush = point;
    const int first = barAt(from.x());
    const int last = barAt(point.x());
    std::map<int, double> values;
    for (int bar = std::min(first, last); bar <= std::max(first, last); ++bar) {
        const double along = first == last ? 1 : double(bar - first) / (last - first);
        values[m_positions[bar]] = roundedImportance(valueAt(std::lerp(from.y(), point.y(), along)));
    }
    const auto rows = std::span(m_positions).subspan(std::min(first, last), values.size());
    m_rows.change(
        tr("paint importances"), rows,
        [&](Importance &importance, int row) { importance.setValue({values[row], ImportanceSource::User}); },
        "strip");
}

void SequenceStrip::mousePressEvent(QMouseEvent *event)
{
    if (event->button() != Qt::LeftButton || !hasPositions() || event->position().x() < plot().left())
        return;
    m_rows.endGesture();
    strokeTo(event->position());
}

void SequenceStrip::mouseMoveEvent(QMouseEvent *event)
{
    if (m_brush)
        strokeTo(event->position());
}

void SequenceStrip::mouseReleaseEvent(QMouseEvent *)
{
    if (!m_brush)
        return;
    m_rows.endGesture();
    emit rowChosen(m_positions[barAt(std::exchange(m_brush, std::nullopt)->x())]);
}

void SequenceStrip::keyPressEvent(QKeyEvent *event)
{
    const int key = event->key();
    if (hasPositions() && (key == Qt::Key_Left || key == Qt::Key_Right)) {
        m_currentBar =
            std::clamp(m_currentBar + (key == Qt::Key_Left ? -1 : 1), 0, int(m_positions.size()) - 1);
        emit rowChosen(m_positions[m_currentBar]);
    } else if (m_currentBar >= 0 && (key == Qt::Key_Up || key == Qt::Key_Down)) {
        const int row = m_positions[m_currentBar];
        m_rows.setValues(std::array{row},
                         m_rows.importance(row).value + (key == Qt::Key_Up ? paintedStep : -paintedStep),
                         "keys");
    } else {
        QWidget::keyPressEvent(event);
    }
}

bool SequenceStrip::event(QEvent *event)
{
    if (event->type() != QEvent::ToolTip || !hasPositions())
        return QWidget::event(event);
    const auto *help = static_cast<QHelpEvent *>(event);
    const int row = m_positions[barAt(help->pos().x())];
    const Importance &importance = m_rows.importance(row);
    QToolTip::showText(help->globalPos(),
                       asTyped(toQt(fmt::format("{}: {:.2f} ({})\n", m_rows.name(row), importance.value,
                                                importance.sourceText())) +
                               toolTip()),
                       this);
    return true;
}

} // namespace hunch
