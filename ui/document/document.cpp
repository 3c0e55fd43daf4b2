#include "ui/document/document.h"

#include <QUndoStack>

namespace hunch {
namespace {

const QString casesJobKey = QStringLiteral("document/cases");

/// The count of previews alone is no reason to ask about saving.
Fingerprint worthSaving(const Record &record)
{
    Fingerprint print = Fingerprint().add(record.sealedLooks).add(record.suggestionsSeen);
    for (const ResultSummary &summary : record.summaries)
        print.add(summary.kind).add(summary.name).add(summary.fingerprint);
    return print;
}

} // namespace

/// The one undo command: the study before and after.
class Document::Step : public QUndoCommand
{
public:
    Step(Document &document, const QString &name, Study after, QString mergeKey)
        : QUndoCommand(name),
          m_document(document),
          m_before(document.study()),
          m_after(std::move(after)),
          m_mergeKey(std::move(mergeKey)),
          m_mergeRun(document.m_mergeRun)
    {
    }

    void undo() override { m_document.m_study = m_before; }
    void redo() override { m_document.m_study = m_after; }
    int id() const override { return m_mergeKey.isEmpty() ? -1 : 1; }

    bool mergeWith(const QUndoCommand *command) override
    {
        const auto &next = static_cast<const Step &>(*command);
        if (next.m_mergeKey != m_mergeKey || next.m_mergeRun != m_mergeRun)
            return false;
        m_after = next.m_after;
        setObsolete(m_after.project == m_before.project);
        return true;
    }

private:
    Document &m_document;
    Study m_before;
    Study m_after;
    QString m_mergeKey;
    int m_mergeRun;
};

Document::Document(Study study, Record record, QObject *parent)
    : QObject(parent),
      m_study(std::move(study)),
      m_results(std::make_shared<ResultStore>(std::move(record))),
      m_undo(new QUndoStack(this)),
      m_jobs(std::make_unique<Jobs>()),
      m_savedProject(m_study.project),
      m_savedRecord(worthSaving(m_results->record()))
{
    // Told once the stack has settled, so that a listener may itself edit.
    connect(m_undo, &QUndoStack::indexChanged, this, &Document::changed);
    connect(this, &Document::changed, this, &Document::modifiedChanged);
    connect(this, &Document::changed, this, &Document::followNamedValues);
    connect(m_jobs.get(), &Jobs::changed, this, &Document::modifiedChanged);
}

Document::~Document()
{
    m_undo->disconnect(this);
}

bool Document::edit(const QString &name, const Edit &change, const QString &mergeKey)
{
    Result<Project> edited = change(project());
    if (!edited) {
        complain(edited.error());
        return false;
    }
    if (changesCases(project(), *edited)) {
        m_caseEdits.push_back({name, project(), std::move(*edited), mergeKey});
        runCaseEdit();
    } else if (*edited != project()) {
        m_undo->push(new Step(*this, name, {std::move(*edited), m_study.data}, mergeKey));
    }
    return true;
}

void Document::reloadData()
{
    m_caseEdits.push_back(
        {.name = tr("reload data"), .before = project(), .after = project(), .reload = true});
    runCaseEdit();
}

void Document::runCaseEdit()
{
    if (m_caseEdits.empty() || m_jobs->isRunning(casesJobKey))
        return;
    const CaseEdit edit = std::move(m_caseEdits.front());
    m_caseEdits.pop_front();
    const Project wanted = withChanges(project(), edit.before, edit.after);
    m_jobs->start(
        {casesJobKey, tr("Reading the cases")}, this,
        [study = m_study, wanted, reload = edit.reload](const Job &job) {
            return reload ? reloadStudy(study, job.task) : reviseStudy(study, wanted, job.task);
        },
        [this, edit, started = project()](Result<Study> revised) {
            if (!revised) {
                complain(revised.error());
                emit changed(); // Controls that show the refused value go back.
            } else if (changesCases(started, project())) {
                m_caseEdits.push_front(edit); // An undo has changed the cases meanwhile.
            } else {
                revised->project = withChanges(project(), started, revised->project);
                m_undo->push(new Step(*this, edit.name, std::move(*revised), edit.mergeKey));
            }
            runCaseEdit();
        });
}

/// The edit itself has taken effect at once, so that typing a rule never waits for the cases.
void Document::followNamedValues()
{
    if (!namesOtherValues(project().knowledge, *m_study.data))
        return;
    m_jobs->start(
        {"named values"}, this,
        [study = m_study](const Job &job) { return reviseStudy(study, study.project, job.task); },
        [this, started = m_study.data](const Result<Study> &revised) {
            if (!revised)
                return complain(revised.error());
            if (m_study.data == started) {
                m_study.data = revised->data;
                emit changed();
            }
        });
}

bool Document::isEditing() const
{
    return m_jobs->isRunning(casesJobKey);
}

void Document::endMerge()
{
    ++m_mergeRun;
}

void Document::complain(const Error &error)
{
    if (error.kind != ErrorKind::Stopped)
        emit complained(toQt(error.message));
}

void Document::writeInBackground(const QString &title, const Path &place,
                                 std::function<Result<>(const Task &)> write, const QString &done)
{
    m_jobs->start(
        {"write " + pathToQt(place), title}, this,
        [write = std::move(write)](const Job &job) { return write(job.task); },
        [this, place, done](const Result<> &written) {
            if (!written)
                return complain(written.error());
            say(done.isEmpty() ? tr("saved %1").arg(pathToQt(place.filename())) : done);
        });
}

bool Document::isModified() const
{
    return m_savedProject != project() || m_savedRecord != worthSaving(m_results->record());
}

void Document::markSaved(const Project &project, const Record &record)
{
    m_savedProject = project;
    m_savedRecord = worthSaving(record);
    emit modifiedChanged();
}

void Document::markUnsaved()
{
    m_savedProject.reset();
    emit modifiedChanged();
}

} // namespace hunch
