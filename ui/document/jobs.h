#pragma once

#include "core/base/task.h"

#include <QObject>

#include <atomic>
#include <memory>
#include <optional>

class QTimer;

namespace hunch {

struct JobSpec {
    /// A new job replaces a running one with the same key: that one is stopped and never heard from again.
    QString key;
    /// For the job bar. A job without one, such as a live preview, runs unseen.
    QString title;
};

/// What work on a worker thread holds. That work touches no QObject.
struct Job {
    Task task;
    /// Runs a function on the window's thread within a frame. Of several posted in one frame only the
    /// newest runs, so each carries the whole state so far.
    std::function<void(std::function<void()>)> post;
};

struct JobStatus {
    QString title;
    Progress progress;
    std::optional<double> secondsLeft;
    bool stopping = false;
};

/// Runs work off the window's thread. A job dies with its owner.
class Jobs : public QObject
{
    Q_OBJECT

public:
    explicit Jobs(QObject *parent = nullptr);
    /// Stops every job and waits for it.
    ~Jobs() override;

    /// `work(const Job &)` returns a Result on a worker thread; `done` gets it on the window's thread.
    /// An exception becomes an error. After a stop, `done` still gets whatever the work returned.
    template <typename Work, typename Done>
    void start(const JobSpec &spec, QObject *owner, Work work, Done done)
    {
        using Outcome = std::invoke_result_t<Work, const Job &>;
        auto outcome = std::make_shared<std::optional<Outcome>>();
        launch(
            spec, owner, [outcome, work = std::move(work)](const Job &job) { outcome->emplace(work(job)); },
            [outcome, done = std::move(done)](const Error &thrown) {
                done(*outcome ? std::move(**outcome) : Outcome(Failure(thrown)));
            });
    }

    /// Stops the job and drops its result.
    void abandon(const QString &key);
    /// Stops those that the job bar shows.
    void stopShown();
    bool isRunning(const QString &key) const;
    bool isIdle() const;
    /// Of the newest job that has a title.
    std::optional<JobStatus> status() const;

signals:
    /// A job started or ended.
    void changed();
    void progressed();

private:
    struct Running;

    void launch(const JobSpec &spec, QObject *owner, std::function<void(const Job &)> work,
                std::function<void(const Error &)> done);
    void startWaiting();
    void drain();

    std::vector<std::shared_ptr<Running>> m_running;
    QTimer *m_frames;
    /// A worker sets it and wakes the event loop. ThreadSanitizer cannot follow an event through Qt's locks.
    std::atomic<bool> m_anyEnded = false;
};

} // namespace hunch
