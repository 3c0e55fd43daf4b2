#include "ui/shell/main_window.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/bayesnet/network_files.h"
#include "core/project/project_file.h"
#include "core/workflow/equations/cases_to_come.h"
#include "core/workflow/new_project.h"
#include "ui/controls/dialogs.h"
#include "ui/controls/widgets.h"

#include "ui/shell/installed_files.h"
#include "ui/shell/job_bar.h"
#include "ui/shell/menus.h"
#include "ui/shell/project_view.h"
#include "ui/shell/recent_projects.h"
#include "ui/shell/start_page.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDialog>
#include <QMimeData>
#include <QSettings>
#include <QUndoGroup>
#include <QUndoStack>

namespace hunch {
namespace {

QString projectFilter()
{
    return QObject::tr("Hunch projects (*.hunch);;All files (*)");
}

bool isNetworkFile(const Path &file)
{
    return std::ranges::any_of(networkFileTypes(), [&](const NetworkFileType &type) {
        return type.readable && std::ranges::count(type.endings, fileType(file)) > 0;
    });
}

bool isSample(const Path &file)
{
    std::error_code ignored;
    return std::filesystem::equivalent(file.parent_path(), samplesFolder(), ignored);
}

/// The page on which a project has most to show at first.
QString openingPage(const Study &study)
{
    const Project &project = study.project;
    if (restsOnEquations(project))
        return "equations";
    if (project.data.files.empty())
        return "network";
    if (study.data->problem || study.data->changedOnDisk)
        return "data";
    if (!project.experiments.empty() && project.experiments.front().kind == "prior")
        return "prior";
    if (project.knowledge.edited<Network>()->nodeCount() > 0)
        return "network";
    return project.knowledge.edited<Importances>()->empty() ? "data" : "importance";
}

/// What is being typed into a field counts as entered.
void commitTyping()
{
    if (QWidget *field = QApplication::focusWidget()) {
        field->clearFocus();
        field->setFocus();
    }
}

} // namespace

struct MainWindow::Opened {
    Study study;
    Record record;
    /// Empty for a new project or a sample.
    Path path;
    std::string onDisk;
    bool unsaved = false;
    bool introduce = false;
    std::optional<Recoverable> recovered;
    Notices notices;
};

MainWindow::MainWindow()
    : m_column(makeColumn()), m_message(new Banner), m_jobBar(new JobBar), m_undoGroup(new QUndoGroup(this))
{
    m_message->setStyleSheet("QFrame[look] { border-radius: 0; border-width: 0 0 1px 0; }");
    m_message->actionRow()->addWidget(makeButton(
        tr("Dismiss"), tr("Hide this message"), [this] { m_message->clear(); }, ButtonStyle::Link));
    setCentralWidget(new QWidget);
    centralWidget()->setLayout(m_column);
    m_column->setSpacing(0);
    m_column->addWidget(m_message);
    m_column->addWidget(m_jobBar);
    m_jobBar->watch(m_opening);
    addMenus(*this);
    setAcceptDrops(true);
    showStartPage();
}

MainWindow::~MainWindow()
{
    // Pages and dialogs refer to the document, so they go before the members do.
    showContent(nullptr);
}

bool MainWindow::isIdle() const
{
    return std::ranges::all_of(findChildren<Jobs *>(), &Jobs::isIdle) &&
           (!m_document || m_document->jobs().isIdle());
}

void MainWindow::stopJobs()
{
    m_jobBar->stop();
}

void MainWindow::openFiles(const std::vector<Path> &files)
{
    const Path &first = files.front();
    if (fileType(first) == "hunch")
        return afterUnsavedWork([this, first] { openProject(first); });
    if (isNetworkFile(first))
        return afterUnsavedWork([this, first] { createProject({}, {}, first); });
    DataSource data;
    for (const Path &file : files)
        data.files.push_back({file});
    openImportDialog(this, data, {}, importAccepted());
}

ImportAccepted MainWindow::importAccepted()
{
    return [this](const DataSource &data, const Roles &roles, const Shaping &shaping) {
        afterUnsavedWork([this, data, roles, shaping] { createProject(data, roles, {}, shaping); });
    };
}

void MainWindow::chooseProject()
{
    askFileToOpen(this, tr("Open a project"), projectFilter(),
                  [this](const Path &file) { openFiles({file}); });
}

void MainWindow::newFromData()
{
    chooseDataToImport(this, importAccepted());
}

void MainWindow::newFromClipboard()
{
    importPastedTable(this, importAccepted());
}

void MainWindow::newFromNothing()
{
    afterUnsavedWork([this] { createProject({}, {}, {}); });
}

void MainWindow::load(const std::function<Result<Opened>(const Task &)> &load)
{
    const std::optional<Project> left = m_document ? std::optional(m_document->project()) : std::nullopt;
    m_opening.start(
        {"open", tr("Opening")}, this,
        [load](const Job &job) -> Result<Opened> {
            HUNCH_TRY(Opened opened, load(job.task));
            HUNCH_CHECK(job.task.proceed());
            return opened;
        },
        [this, left](Result<Opened> opened) {
            if (!opened && opened.error().kind != ErrorKind::Stopped)
                complain(toQt(opened.error().message));
            else if (opened && m_document && m_document->project() != left) // Edited while the other loaded.
                afterUnsavedWork([this, opened] { adopt(*opened); });
            else if (opened)
                adopt(std::move(*opened));
        });
}

void MainWindow::openProject(const Path &file)
{
    load([file, sample = isSample(file)](const Task &task) -> Result<Opened> {
        HUNCH_TRY(ProjectFile read, readProject(file));
        return Opened{.study = loadStudy(std::move(read.project), task),
                      .record = std::move(read.record),
                      .path = sample ? Path() : file,
                      .onDisk = read.onDisk.text(),
                      .introduce = sample};
    });
}

void MainWindow::createProject(const DataSource &data, const Roles &roles, const Path &network,
                               const Shaping &shaping)
{
    load([=](const Task &task) -> Result<Opened> {
        Opened opened{.unsaved = !data.files.empty()};
        KnowledgeFiles files;
        if (!network.empty())
            files.push_back({findKnowledgeKind("network"), network});
        HUNCH_TRY(opened.study, newStudy({.data = data, .roles = roles, .shaping = shaping}, {}, files,
                                         Sealing::IfEnoughCases, opened.notices, task));
        if (network.empty())
            opened.notices.clear(); // The Data page lists those of the data.
        return opened;
    });
}

void MainWindow::recover(const Recoverable &work)
{
    load([work](const Task &task) -> Result<Opened> {
        HUNCH_TRY(ProjectFile read, readProject(work.copy));
        return Opened{.study = loadStudy(std::move(read.project), task),
                      .record = std::move(read.record),
                      .path = work.origin,
                      .onDisk = work.originHash,
                      .unsaved = true,
                      .recovered = work};
    });
}

void MainWindow::adopt(Opened opened)
{
    showContent(nullptr);
    m_document = std::make_unique<Document>(std::move(opened.study), std::move(opened.record));
    m_file = std::make_unique<DocumentFile>(*m_document, opened.path, opened.onDisk);
    if (opened.unsaved)
        m_document->markUnsaved();
    if (opened.recovered)
        m_file->autosave().takeOver(*opened.recovered);
    if (!opened.path.empty())
        rememberProject(opened.path);
    m_undoGroup->addStack(&m_document->undoStack());
    m_undoGroup->setActiveStack(&m_document->undoStack());
    m_jobBar->watch(m_document->jobs());
    connect(m_document.get(), &Document::complained, this, &MainWindow::complain);
    connect(m_document.get(), &Document::said, m_jobBar, &JobBar::say);
    connect(m_document.get(), &Document::modifiedChanged, this, &MainWindow::updateTitle);

    m_view = new ProjectView(*m_document);
    m_view->showPage(openingPage(m_document->study()));
    showContent(m_view);
    if (opened.introduce)
        showAboutProject();
    else if (!opened.notices.empty())
        m_message->say(Tone::Neutral, {}, toQt(joinList(opened.notices, " ")));
}

/// With null, it closes whatever is shown, and its project.
void MainWindow::showContent(QWidget *content)
{
    if (!content) {
        for (QDialog *dialog : findChildren<QDialog *>(Qt::FindDirectChildrenOnly)) {
            if (dialog->isModal())
                dialog->close();
        }
        delete std::exchange(m_content, nullptr);
        m_view = nullptr;
        m_file.reset();
        m_document.reset();
        return;
    }
    m_content = content;
    m_column->insertWidget(1, content, 1);
    m_message->clear();
    m_jobBar->say({});
    updateTitle();
    emit projectChanged();
}

void MainWindow::showStartPage()
{
    showContent(nullptr);
    showContent(new StartPage({.newFromData = [this] { newFromData(); },
                               .newFromClipboard = [this] { newFromClipboard(); },
                               .newFromNothing = [this] { newFromNothing(); },
                               .chooseProject = [this] { chooseProject(); },
                               .open = [this](const Path &file) { openFiles({file}); },
                               .recover = [this](const Recoverable &work) { recover(work); }}));
}

void MainWindow::closeProject()
{
    afterUnsavedWork([this] { showStartPage(); });
}

void MainWindow::showAboutProject()
{
    const Project &project = m_document->project();
    m_message->say(Tone::Neutral, toQt(project.title) + ".", toQt(project.about).simplified());
}

void MainWindow::afterUnsavedWork(const std::function<void()> &proceed)
{
    commitTyping();
    if (!m_document || !(m_document->isModified() || m_document->isEditing()))
        return proceed();
    askQuestion(this, tr("Save your changes to this project?"),
                tr("What you entered since the last save is lost otherwise."),
                {{tr("Save"), [this, proceed] { save(proceed); }},
                 {tr("Don't save"),
                  [this, proceed] { QMetaObject::invokeMethod(this, proceed, Qt::QueuedConnection); }}});
}

void MainWindow::save(const std::function<void()> &saved)
{
    if (m_file->path().empty())
        return saveAs(saved);
    if (!m_file->changedByOthers())
        return saveTo(m_file->path(), saved);
    askQuestion(this, tr("%1 is not the file that was opened.").arg(pathToQt(m_file->path().filename())),
                tr("Another program may have changed it. Replacing it loses those changes."),
                {{tr("Save under another name…"), [this, saved] { saveAs(saved); }},
                 {tr("Replace it"), [this, saved] { saveTo(m_file->path(), saved); }}});
}

void MainWindow::saveAs(const std::function<void()> &saved)
{
    const QString title = toQt(m_document->project().title).replace('/', '-');
    const QString name = !m_file->path().empty() ? pathToQt(m_file->path())
                                                 : (title.isEmpty() ? tr("project") : title) + ".hunch";
    askFileToSave(this, tr("Save the project"), projectFilter(), name,
                  [this, saved](const Path &file) { saveTo(file, saved); });
}

void MainWindow::saveTo(const Path &file, const std::function<void()> &saved)
{
    commitTyping();
    m_file->save(file, [this, file, saved] {
        rememberProject(file);
        m_jobBar->say(tr("saved %1").arg(QTime::currentTime().toString("HH:mm")));
        // Queued, since it may close the document that is calling.
        if (saved)
            QMetaObject::invokeMethod(this, saved, Qt::QueuedConnection);
    });
}

void MainWindow::complain(const QString &message)
{
    m_message->say(Tone::Warning, {}, message);
    if (!m_document)
        return;
    // A complaint is about what was just tried, so the next edit that works clears it.
    connect(
        &m_document->undoStack(), &QUndoStack::indexChanged, m_message,
        [this, message] {
            if (m_message->text() == message)
                m_message->clear();
        },
        Qt::SingleShotConnection);
}

void MainWindow::updateTitle()
{
    if (!m_document) {
        setWindowModified(false);
        return setWindowTitle("Hunch");
    }
    const QString name =
        m_file->path().empty() ? toQt(m_document->project().title) : pathToQt(m_file->path().filename());
    setWindowTitle((name.isEmpty() ? tr("New project") : name) + "[*]");
    setWindowFilePath(pathToQt(m_file->path()));
    setWindowModified(m_document->isModified());
}

void MainWindow::closeEvent(QCloseEvent *event)
{
    QSettings().setValue("geometry", saveGeometry());
    if (!m_document)
        return;
    event->ignore();
    afterUnsavedWork([this] {
        showStartPage();
        QMetaObject::invokeMethod(this, &QWidget::close, Qt::QueuedConnection);
    });
}

void MainWindow::dragEnterEvent(QDragEnterEvent *event)
{
    const QList<QUrl> urls = event->mimeData()->urls();
    if (!urls.isEmpty() && std::ranges::all_of(urls, &QUrl::isLocalFile))
        event->acceptProposedAction();
}

void MainWindow::dropEvent(QDropEvent *event)
{
    std::vector<Path> files;
    for (const QUrl &url : event->mimeData()->urls())
        files.push_back(toPath(url.toLocalFile()));
    // As a copy: with a move, the file manager would delete the file.
    event->setDropAction(Qt::CopyAction);
    event->accept();
    openFiles(files);
}

} // namespace hunch
