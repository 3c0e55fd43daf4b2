#include "ui/shell/job_bar.h"

#include "core/base/progress_text.h"
#include "ui/controls/widgets.h"
#include "ui/document/jobs.h"
#include "ui/document/qt_text.h"
#include "ui/theme/theme.h"

#include <QProgressBar>

#include <cmath>

namespace hunch {
namespace {

QString statusInWords(const JobStatus &status)
{
    if (status.stopping)
        return QObject::tr("Stopping…");
    QString text =
        status.progress.activity.empty() ? status.title + "…" : toQt(progressInWords(status.progress));
    if (const auto seconds = status.secondsLeft)
        text += *seconds < 90 ? QObject::tr(" · about %1 s left").arg(std::ceil(*seconds))
                              : QObject::tr(" · about %1 min left").arg(std::round(*seconds / 60));
    return text;
}

} // namespace

JobBar::JobBar(QWidget *parent)
    : QFrame(parent),
      m_text(makeLabel({}, TextStyle::MutedLine)),
      m_progress(described(new QProgressBar, tr("Progress"), tr("How much of the job is done"))),
      m_stop(
          makeButton(tr("Stop"), tr("Stop the running job (Ctrl+.)"), [this] { stop(); }, ButtonStyle::Link))
{
    setProperty("look", "bar");
    setFixedHeight(30);
    m_text->setAccessibleName(tr("Status"));
    m_text->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_progress->setTextVisible(false);
    m_progress->setFixedWidth(200);
    // The bar and Stop come first, so that they stay put while the words change.
    setLayout(makeRow({m_progress, m_stop}));
    static_cast<QHBoxLayout *>(layout())->addWidget(m_text, 1);
    layout()->setContentsMargins(14, 0, 14, 0);
    refresh();
}

void JobBar::watch(Jobs &jobs)
{
    m_jobs.removeAll(nullptr);
    m_jobs.append(&jobs);
    connect(&jobs, &Jobs::changed, this, &JobBar::refresh);
    connect(&jobs, &Jobs::progressed, this, &JobBar::refresh);
    connect(&jobs, &QObject::destroyed, this, &JobBar::refresh, Qt::QueuedConnection);
}

void JobBar::say(const QString &text)
{
    m_said = text;
    refresh();
}

void JobBar::stop()
{
    for (Jobs *jobs : std::as_const(m_jobs)) {
        if (jobs)
            jobs->stopShown();
    }
}

void JobBar::refresh()
{
    std::optional<JobStatus> status;
    for (const Jobs *jobs : std::as_const(m_jobs)) {
        if (jobs && !status)
            status = jobs->status();
    }
    m_progress->setVisible(status.has_value());
    m_stop->setVisible(status.has_value());
    if (!status) {
        m_text->setText(m_said.isEmpty() ? tr("Ready") : tr("Ready · %1").arg(m_said));
        return;
    }
    constexpr int steps = 1000;
    const Progress &progress = status->progress;
    m_progress->setMaximum(progress.total > 0 ? steps : 0);
    m_progress->setValue(progress.total > 0 ? int(steps * progress.done / progress.total) : 0);
    m_text->setText(statusInWords(*status));
}

} // namespace hunch
