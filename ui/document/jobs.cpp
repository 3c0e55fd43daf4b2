#include "ui/document/jobs.h"

#include "core/base/system.h"

#include <QAbstractEventDispatcher>
#include <QElapsedTimer>
#include <QTimer>

#include <algorithm>
#include <mutex>
#include <thread>

namespace hunch {

struct Jobs::Running {
    JobSpec spec;
    std::function<void(const Job &)> work;
    std::function<void(const Error &)> done;
    QMetaObject::Connection ownerWatch;
    std::stop_source stop;
    bool abandoned = false;
    std::atomic<bool> finished = false;
    Error thrown;

    /// The mailbox: all that the worker and the window share.
    std::mutex mutex;
    Progress progress;
    QElapsedTimer activityClock;
    std::function<void()> posted;

    /// Last, so that it is joined before the rest is destroyed.
    std::jthread thread;

    void abandon()
    {
        abandoned = true;
        stop.request_stop();
    }

    void hear(const Progress &news)
    {
        const std::scoped_lock lock(mutex);
        if (news.activity != progress.activity || news.total != progress.total)
            activityClock.start();
        progress = news;
    }

    void run()
    {
        // The window goes first when the cores are full.
        lowerThreadPriority();
        const Job job{Task(stop.get_token(), [this](const Progress &news) { hear(news); }),
                      [this](std::function<void()> function) {
                          const std::scoped_lock lock(mutex);
                          posted.swap(function);
                      }};
        try {
            work(job);
        } catch (const std::bad_alloc &) {
            thrown = {"There is not enough memory for this job. Try fewer cases or a smaller model."};
        } catch (const std::exception &problem) {
            thrown = {std::string("The job failed: ") + problem.what()};
        }
        finished = true;
    }
};

Jobs::Jobs(QObject *parent) : QObject(parent), m_frames(new QTimer(this))
{
    connect(QAbstractEventDispatcher::instance(), &QAbstractEventDispatcher::awake, this, [this] {
        if (m_anyEnded.exchange(false))
            QMetaObject::invokeMethod(this, &Jobs::drain, Qt::QueuedConnection);
    });
    m_frames->setInterval(33);
    connect(m_frames, &QTimer::timeout, this, &Jobs::drain);
}

Jobs::~Jobs()
{
    for (const auto &job : m_running)
        job->stop.request_stop();
    m_running.clear();
}

void Jobs::launch(const JobSpec &spec, QObject *owner, std::function<void(const Job &)> work,
                  std::function<void(const Error &)> done)
{
    abandon(spec.key);
    const auto job = std::make_shared<Running>();
    job->spec = spec;
    job->work = std::move(work);
    job->done = std::move(done);
    job->ownerWatch =
        connect(owner, &QObject::destroyed, this, [running = job.get()] { running->abandon(); });
    m_running.push_back(job);
    startWaiting();
    if (!m_frames->isActive())
        m_frames->start();
    emit changed();
}

void Jobs::startWaiting()
{
    for (const auto &job : m_running) {
        // Requests that come faster than their jobs can stop wait here, where a newer one replaces them.
        const auto busy = std::ranges::count_if(m_running, [&](const auto &other) {
            return other->spec.key == job->spec.key && other->thread.joinable() && !other->finished;
        });
        if (job->thread.joinable() || job->abandoned || busy >= 2)
            continue;
        job->thread = std::jthread([this, running = job.get(), loop = QAbstractEventDispatcher::instance()] {
            running->run();
            m_anyEnded = true;
            loop->wakeUp();
        });
    }
}

void Jobs::drain()
{
    // A copy: the callbacks may start and abandon jobs.
    bool anyEnded = false;
    for (const auto &job : std::vector(m_running)) {
        const bool ended = job->finished || (job->abandoned && !job->thread.joinable());
        std::function<void()> posted;
        {
            const std::scoped_lock lock(job->mutex);
            posted.swap(job->posted);
        }
        if (posted && !job->abandoned)
            posted();
        if (!ended || std::erase(m_running, job) == 0)
            continue;
        anyEnded = true;
        disconnect(job->ownerWatch);
        if (!job->abandoned)
            job->done(job->thrown);
    }
    startWaiting();
    if (m_running.empty())
        m_frames->stop();
    if (anyEnded)
        emit changed();
    emit progressed();
}

void Jobs::abandon(const QString &key)
{
    for (const auto &job : m_running) {
        if (job->spec.key == key)
            job->abandon();
    }
    emit progressed();
}

void Jobs::stopShown()
{
    for (const auto &job : m_running) {
        if (!job->spec.title.isEmpty())
            job->stop.request_stop();
    }
    emit progressed();
}

bool Jobs::isRunning(const QString &key) const
{
    return std::ranges::any_of(m_running,
                               [&](const auto &job) { return job->spec.key == key && !job->abandoned; });
}

bool Jobs::isIdle() const
{
    return m_running.empty();
}

std::optional<JobStatus> Jobs::status() const
{
    const auto shown = std::find_if(m_running.rbegin(), m_running.rend(), [](const auto &job) {
        return !job->abandoned && !job->spec.title.isEmpty();
    });
    if (shown == m_running.rend())
        return std::nullopt;
    Running &job = **shown;
    const std::scoped_lock lock(job.mutex);
    JobStatus status{job.spec.title, job.progress, std::nullopt, job.stop.stop_requested()};
    const auto [activity, done, total] = job.progress;
    if (done > 0 && total > done && job.activityClock.elapsed() > 300)
        status.secondsLeft = 1e-3 * double(job.activityClock.elapsed()) * double(total - done) / double(done);
    return status;
}

} // namespace hunch
