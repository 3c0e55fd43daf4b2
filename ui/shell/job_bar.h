#pragma once

#include <QFrame>
#include <QPointer>

class QLabel;
class QProgressBar;
class QPushButton;

namespace hunch {

class Jobs;

/// The foot of the window: the running job with its progress, time left and Stop, or else a status line.
class JobBar : public QFrame
{
public:
    explicit JobBar(QWidget *parent = nullptr);

    /// Shows these jobs too, for as long as they exist.
    void watch(Jobs &jobs);
    void say(const QString &text);
    void stop();

private:
    void refresh();

    QList<QPointer<Jobs>> m_jobs;
    QString m_said;
    QLabel *m_text;
    QProgressBar *m_progress;
    QPushButton *m_stop;
};

} // namespace hunch
