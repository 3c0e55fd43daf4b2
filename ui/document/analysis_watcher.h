#pragma once

#include "core/workflow/analysis.h"
#include "ui/document/document.h"

namespace hunch {

/// Runs an analysis as a job, which dies with the watcher, and knows what a page should show of it.
template <typename Options, typename Value>
class AnalysisWatcher : public QObject
{
public:
    using Pointer = std::shared_ptr<const Value>;

    struct Shown {
        Pointer result;
        bool outOfDate = false;
        /// Of a run that is under way or was stopped.
        bool isPartial = false;
    };

    /// `changed` is called when a run starts and ends. A job without a `title` runs unseen.
    AnalysisWatcher(Document &document, const Analysis<Options, Value> &analysis, QString title,
                    std::function<void()> changed)
        : m_document(document), m_analysis(analysis), m_title(std::move(title)), m_changed(std::move(changed))
    {
    }

    /// Gets each result so far. Without it, they call `changed`.
    std::function<void(const Pointer &)> live;
    bool afresh = false;

    /// A run that the user asked for: a failure is shown to them, and `then` follows a success.
    void start(std::function<void()> then = {})
    {
        launch([this, then = std::move(then)] {
            if (m_failure)
                m_document.complain(*m_failure);
            else if (then)
                then();
        });
        m_changed();
    }

    /// For a result that keeps itself current: starts a run unless one was made or tried for these inputs.
    void follow()
    {
        const Result<Fingerprint> inputs = m_analysis.inputs(study());
        if (!inputs || m_document.results()->template find<Value>(*inputs))
            abandon();
        else if (*inputs != m_run.inputs || !(isRunning() || m_failure))
            launch([] {});
    }

    void abandon()
    {
        m_document.jobs().abandon(m_key);
        m_failure.reset();
    }

    bool isRunning() const { return m_document.jobs().isRunning(m_key); }

    /// Why the project as it now is has no result: it allows no run, or its run failed or was stopped.
    std::optional<Error> failure() const
    {
        const Result<Fingerprint> inputs = m_analysis.inputs(study());
        return !inputs ? inputs.error() : *inputs == m_run.inputs ? m_failure : std::nullopt;
    }

    /// A run under way, or else the current result, or else the newest.
    Shown shown() const
    {
        const ResultStore &results = *m_document.results();
        const Result<Fingerprint> inputs = m_analysis.inputs(study());
        const Pointer current = inputs ? results.find<Value>(*inputs) : nullptr;
        if (current && !(m_run.result && isRunning()))
            return {current};
        const Stored<Value> newest = m_run.result ? m_run : results.latest<Value>();
        return {newest.result, newest.result && inputs != newest.inputs,
                m_run.result && (isRunning() || m_failure)};
    }

private:
    const Study &study() const { return m_document.study(); }

    void launch(const std::function<void()> &ended)
    {
        m_run = {m_analysis.inputs(study()).value_or(Fingerprint())};
        m_failure.reset();
        m_document.jobs().start(
            {m_key, m_title}, this,
            [this, &analysis = m_analysis, study = study(), results = m_document.results(),
             afresh = afresh](const Job &job) {
                const auto post = [&](const Pointer &soFar) {
                    job.post([this, soFar] {
                        m_run.result = soFar;
                        live ? live(soFar) : m_changed();
                    });
                };
                return analysis.run({study, *results, job.task, post, Shelf::Own, afresh});
            },
            [this, ended](const Result<Pointer> &result) {
                if (result)
                    m_run.result = nullptr;
                else
                    m_failure = result.error();
                ended();
                m_changed();
            });
    }

    Document &m_document;
    const Analysis<Options, Value> &m_analysis;
    const QString m_key = QString::number(quintptr(this));
    QString m_title;
    std::function<void()> m_changed;
    /// The last run's inputs, with what it has shown that the project's own shelf lacks.
    Stored<Value> m_run;
    std::optional<Error> m_failure;
};

} // namespace hunch
