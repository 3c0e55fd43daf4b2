#pragma once

#include "core/workflow/result_store.h"
#include "core/workflow/study.h"
#include "ui/document/jobs.h"
#include "ui/document/qt_text.h"

class QUndoStack;

namespace hunch {

/// The open project with its undo history, jobs and results. Pages know it and never each other.
class Document : public QObject
{
    Q_OBJECT

public:
    explicit Document(Study study, Record record = {}, QObject *parent = nullptr);
    ~Document() override;

    /// Jobs take a copy.
    const Study &study() const { return m_study; }
    const Project &project() const { return m_study.project; }
    Jobs &jobs() { return *m_jobs; }
    /// Jobs take a copy of the pointer.
    const std::shared_ptr<ResultStore> &results() const { return m_results; }
    QUndoStack &undoStack() { return *m_undo; }

    /// One undoable step, named as in "Undo set importance". An edit that fails changes nothing, shows its
    /// message and gives false. Edits in a row with one `mergeKey`, such as the steps of a drag, are one
    /// step until endMerge(). An edit of the data source, roles or seal takes effect once a job has made
    /// the cases again.
    bool edit(const QString &name, const Edit &change, const QString &mergeKey = {});
    void endMerge();
    /// Whether such an edit has yet to take effect.
    bool isEditing() const;
    /// Reads the data files again and accepts them as they now are.
    void reloadData();

    /// Shows the error to the user, unless it is only a stop.
    void complain(const Error &error);
    /// Puts a line in the status bar.
    void say(const QString &text) { emit said(text); }
    /// Writes in a job that has this title, and then says `done`, or else "saved" with the file's name.
    void writeInBackground(const QString &title, const Path &place,
                           std::function<Result<>(const Task &)> write, const QString &done = {});
    /// Leads to a page ("importance") and there to an item, such as a feature's name.
    void lead(const QString &page, const QString &item = {}) { emit pageWanted(page, item); }

    /// Whether there is anything that saving would keep.
    bool isModified() const;
    /// What the project's file now holds, which later edits may already have left behind.
    void markSaved(const Project &project, const Record &record);
    void markUnsaved();

signals:
    /// After an edit, an undo or a redo.
    void changed();
    void modifiedChanged();
    void complained(const QString &message);
    void said(const QString &text);
    void pageWanted(const QString &page, const QString &item);

private:
    class Step;

    void runCaseEdit();
    void followNamedValues();

    struct CaseEdit {
        QString name;
        Project before;
        Project after;
        QString mergeKey;
        bool reload = false;
    };

    Study m_study;
    std::shared_ptr<ResultStore> m_results;
    QUndoStack *m_undo;
    std::unique_ptr<Jobs> m_jobs;
    std::deque<CaseEdit> m_caseEdits;
    int m_mergeRun = 0;
    std::optional<Project> m_savedProject;
    Fingerprint m_savedRecord;
};

} // namespace hunch
