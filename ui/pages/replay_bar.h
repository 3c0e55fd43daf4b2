#pragma once

#include <QWidget>

#include <functional>

class QLabel;
class QPushButton;
class QSlider;
class QTimer;

namespace hunch {

/// A slider over the steps of some work, and a button that plays them.
class ReplayBar : public QWidget
{
public:
    /// `show` draws a step, from 0, and gives its label.
    explicit ReplayBar(std::function<QString(int step)> show);

    /// Stops playing, and shows the last step if there is one.
    void setStepCount(int count);

protected:
    void hideEvent(QHideEvent *event) override;

private:
    void setPlaying(bool playing);
    void showStep();

    std::function<QString(int)> m_show;
    QPushButton *m_play;
    QSlider *m_slider;
    QLabel *m_step;
    QTimer *m_frames;
};

} // namespace hunch
