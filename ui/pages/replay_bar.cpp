#include "ui/pages/replay_bar.h"

#include "ui/controls/widgets.h"

#include <QSlider>
#include <QTimer>

namespace hunch {

ReplayBar::ReplayBar(std::function<QString(int)> show)
    : m_show(std::move(show)),
      m_play(makeButton(tr("Replay"), tr("Play it again, slowly, or pause it"),
                        [this] { setPlaying(!m_frames->isActive()); })),
      m_slider(described(new QSlider(Qt::Horizontal), tr("Step shown"), tr("Wind back to any step"))),
      m_step(makeLabel({}, TextStyle::MutedLine)),
      m_frames(new QTimer(this))
{
    constexpr int framesOfReplay = 100;
    m_play->setFixedWidth(76);
    m_step->setMinimumWidth(150);
    QHBoxLayout *row = makeRow({m_play, m_slider, m_step});
    row->setStretchFactor(m_slider, 1);
    setLayout(row);
    m_frames->setInterval(80);
    connect(m_frames, &QTimer::timeout, this, [this] {
        m_slider->setValue(m_slider->value() + 1 + m_slider->maximum() / framesOfReplay);
        if (m_slider->value() == m_slider->maximum())
            setPlaying(false);
    });
    connect(m_slider, &QSlider::actionTriggered, this, [this] { setPlaying(false); });
    connect(m_slider, &QSlider::valueChanged, this, &ReplayBar::showStep);
}

void ReplayBar::setStepCount(int count)
{
    setPlaying(false);
    const QSignalBlocker quiet(m_slider);
    m_slider->setRange(0, std::max(0, count - 1));
    m_slider->setValue(m_slider->maximum());
    if (count > 0)
        showStep();
}

void ReplayBar::hideEvent(QHideEvent *event)
{
    QWidget::hideEvent(event);
    setPlaying(false);
}

void ReplayBar::setPlaying(bool playing)
{
    m_play->setText(playing ? tr("Pause") : tr("Replay"));
    if (!playing)
        return m_frames->stop();
    if (m_slider->value() == m_slider->maximum())
        m_slider->setValue(0);
    m_frames->start();
}

void ReplayBar::showStep()
{
    m_step->setText(m_show(m_slider->value()));
}

} // namespace hunch
