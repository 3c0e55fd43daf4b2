#pragma once

#include "ui/document/document_file.h"
#include "ui/pages/data/import_dialog.h"

#include <QMainWindow>

class QUndoGroup;
class QVBoxLayout;

namespace hunch {

class Banner;
class JobBar;
class ProjectView;

/// Holds the start page or one open project, and sees that leaving a project loses nothing.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// A project, a network, or data for a new project.
    void openFiles(const std::vector<Path> &files);
    void chooseProject();
    void newFromData();
    void newFromClipboard();
    void newFromNothing();
    void save(const std::function<void()> &saved = {});
    void saveAs(const std::function<void()> &saved = {});
    void closeProject();
    void showAboutProject();
    void stopJobs();

    /// Both are null on the start page.
    Document *document() const { return m_document.get(); }
    ProjectView *projectView() const { return m_view; }
    QUndoGroup &undoGroup() const { return *m_undoGroup; }
    /// Whether no job runs, the opening of a project and the previews of dialogs included.
    bool isIdle() const;

signals:
    /// A project was opened or closed.
    void projectChanged();

protected:
    void closeEvent(QCloseEvent *event) override;
    void dragEnterEvent(QDragEnterEvent *event) override;
    void dropEvent(QDropEvent *event) override;

private:
    struct Opened;

    /// Runs `proceed` at once, or once the user has saved or given up the unsaved work.
    void afterUnsavedWork(const std::function<void()> &proceed);
    /// The open project stays untouched unless `load` succeeds.
    void load(const std::function<Result<Opened>(const Task &)> &load);
    void openProject(const Path &file);
    ImportAccepted importAccepted();
    void createProject(const DataSource &data, const Roles &roles, const Path &network,
                       const Shaping &shaping = {});
    void recover(const Recoverable &work);
    void adopt(Opened opened);
    void showContent(QWidget *content);
    void showStartPage();
    void saveTo(const Path &file, const std::function<void()> &saved);
    void complain(const QString &message);
    void updateTitle();

    Jobs m_opening{this};
    std::unique_ptr<Document> m_document;
    std::unique_ptr<DocumentFile> m_file;
    QWidget *m_content = nullptr;
    ProjectView *m_view = nullptr;
    QVBoxLayout *m_column;
    Banner *m_message;
    JobBar *m_jobBar;
    QUndoGroup *m_undoGroup;
};

} // namespace hunch
