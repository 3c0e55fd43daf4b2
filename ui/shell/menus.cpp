#include "ui/shell/menus.h"

#include "ui/controls/dialogs.h"
#include "ui/pages/page.h"
#include "ui/shell/main_window.h"
#include "ui/shell/manual.h"
#include "ui/shell/page_rail.h"
#include "ui/shell/project_view.h"
#include "ui/shell/recent_projects.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QMenuBar>
#include <QMessageBox>
#include <QSettings>
#include <QUndoGroup>

namespace hunch {
namespace {

class MenuBuilder
{
    Q_DECLARE_TR_FUNCTIONS(Menus)

public:
    explicit MenuBuilder(MainWindow &window) : m_window(&window) {}

    void addFileMenu()
    {
        begin(tr("&File"));
        MainWindow *window = m_window;
        add(tr("&New from data…"), QKeySequence::New, [window] { window->newFromData(); });
        add(tr("New from a &pasted table"), QKeySequence("Ctrl+Shift+V"),
            [window] { window->newFromClipboard(); });
        add(tr("New &without data"), {}, [window] { window->newFromNothing(); });
        add(tr("&Open…"), QKeySequence::Open, [window] { window->chooseProject(); });
        QMenu *recent = m_menu->addMenu(tr("Open &recent"));
        QObject::connect(m_menu, &QMenu::aboutToShow, recent, [window, recent] {
            recent->clear();
            for (const Path &file : recentProjects())
                recent->addAction(withoutMnemonic(pathToQt(file)), window,
                                  [window, file] { window->openFiles({file}); });
            recent->setEnabled(!recent->isEmpty());
        });
        m_menu->addSeparator();
        addForProject(tr("&Save"), QKeySequence::Save, [window] { window->save(); });
        addForProject(tr("Save &as…"), QKeySequence("Ctrl+Shift+S"), [window] { window->saveAs(); });
        m_menu->addSeparator();
        addForProject(tr("&Close project"), QKeySequence("Ctrl+W"), [window] { window->closeProject(); });
        add(tr("&Quit"), QKeySequence("Ctrl+Q"), [window] { window->close(); });
    }

    void addEditMenu()
    {
        begin(tr("&Edit"));
        QAction *undo = m_window->undoGroup().createUndoAction(m_window, tr("&Undo"));
        undo->setShortcuts(QKeySequence::Undo);
        QAction *redo = m_window->undoGroup().createRedoAction(m_window, tr("&Redo"));
        redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
        m_menu->addActions({undo, redo});
        m_menu->addSeparator();
        addTextEdit(tr("Project &title…"), tr("Title, as the report shows it"), &Project::title);
        addTextEdit(tr("Project &description…"),
                    tr("What the project is about, and where its data comes from"), &Project::about);
        addForProject(tr("Random &seed…"), {}, [window = m_window] {
            askText(window, tr("Random seed"),
                    tr("A whole number. The same seed gives the same splits and results."),
                    QString::number(window->document()->project().seed.value), [window](const QString &text) {
                        window->document()->edit(tr("set seed"), [&](Project project) -> Result<Project> {
                            bool isWhole = false;
                            project.seed.value = text.toULongLong(&isWhole);
                            if (!isWhole)
                                return fail("The seed must be a whole number, not \"{}\".",
                                            text.toStdString());
                            return project;
                        });
                    });
        });
    }

    void addViewMenu()
    {
        begin(tr("&View"));
        int number = 0;
        for (const PageEntry &entry : pageEntries())
            addForProject(entry.title, pageShortcut(number++),
                          [window = m_window, id = entry.id] { window->projectView()->showPage(id); });
        m_menu->addSeparator();
        QAction *dark = add(tr("&Dark"), QKeySequence("Ctrl+Shift+D"), [] {
            applyTheme(!theme().dark);
            QSettings().setValue("dark", theme().dark);
        });
        dark->setCheckable(true);
        dark->setChecked(theme().dark);
    }

    void addRunMenu()
    {
        begin(tr("&Run"));
        addForProject(tr("&Run this page"), QKeySequence("Ctrl+R"),
                      [window = m_window] { window->projectView()->currentPage()->runPrimary(); });
        add(tr("&Stop"), QKeySequence("Ctrl+."), [window = m_window] { window->stopJobs(); });
    }

    void addHelpMenu()
    {
        begin(tr("&Help"));
        MainWindow *window = m_window;
        add(tr("&Manual"), QKeySequence("F1"), [window] { showManual(window); });
        addForProject(tr("About this &project"), {}, [window] { window->showAboutProject(); });
        add(tr("&About Hunch"), {}, [window] {
            auto *box = new QMessageBox(QMessageBox::NoIcon, tr("About"),
                                        tr("<p><b>Hunch %1</b></p><p>Learns from few cases and what you "
                                           "know, after Iqbal's importance-aided "
                                           "neural network and the network priors of Antal, Fannes, "
                                           "Verrelst, De Moor and Vandewalle.</p>"
                                           "<p>It links Qt Charts, so this program is under the GNU GPL, "
                                           "version 3. It is no medical device.</p>")
                                            .arg(QApplication::applicationVersion()),
                                        QMessageBox::Close, window);
            box->setAttribute(Qt::WA_DeleteOnClose);
            box->open();
        });
    }

private:
    void begin(const QString &title) { m_menu = m_window->menuBar()->addMenu(title); }

    QAction *add(const QString &text, const QKeySequence &keys, const std::function<void()> &chosen)
    {
        return m_menu->addAction(text, keys, m_window, [chosen] { chosen(); });
    }

    void addForProject(const QString &text, const QKeySequence &keys, const std::function<void()> &chosen)
    {
        QAction *action = add(text, keys, chosen);
        QObject::connect(m_window, &MainWindow::projectChanged, action,
                         [action, window = m_window] { action->setEnabled(window->document() != nullptr); });
    }

    void addTextEdit(const QString &item, const QString &label, std::string Project::*part)
    {
        addForProject(item, {}, [window = m_window, label, part] {
            askText(window, tr("Project"), label, toQt(window->document()->project().*part),
                    [window, part](const QString &text) {
                        window->document()->edit(tr("describe project"), [&](Project project) {
                            project.*part = text.toStdString();
                            return project;
                        });
                    });
        });
    }

    MainWindow *m_window;
    QMenu *m_menu = nullptr;
};

} // namespace

void addMenus(MainWindow &window)
{
    MenuBuilder menus(window);
    menus.addFileMenu();
    menus.addEditMenu();
    menus.addViewMenu();
    menus.addRunMenu();
    menus.addHelpMenu();
}

} // namespace hunch
