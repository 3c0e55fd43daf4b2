#include "ui/shell/application.h"

#include "core/base/version.h"
#include "ui/document/qt_text.h"
#include "ui/shell/main_window.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QScreen>
#include <QSettings>

#include <clocale>
#include <cstdio>
#include <cstdlib>

namespace hunch {

/// Where it last was, or else at a size that suits the pages; a screen too small for that is filled.
static void placeOnScreen(QWidget &window)
{
    // The title bar's height is not known before the window shows.
    const QSize room = window.screen()->availableSize() - QSize(8, 40);
    if (!window.restoreGeometry(QSettings().value("geometry").toByteArray()))
        window.resize(1440, 880);
    if (window.width() > room.width() || window.height() > room.height()) {
        window.resize(window.size().boundedTo(room));
        window.setWindowState(Qt::WindowMaximized);
    }
}

void setUpApplication()
{
    // QApplication adopts the user's locale, in which C libraries would read and write decimal commas.
    std::setlocale(LC_NUMERIC, "C");
    QApplication::setOrganizationName("hunch");
    QApplication::setApplicationName("hunch");
    QApplication::setApplicationDisplayName("Hunch");
    QApplication::setApplicationVersion(toQt(programVersion()));
    QApplication::setDesktopFileName("hunch");
    QApplication::setWindowIcon(QIcon(":/hunch/icons/hunch.png"));
    const bool desktopIsDark = QApplication::palette().window().color().lightness() < 128;
    applyTheme(QSettings().value("dark", desktopIsDark).toBool());
}

Result<> runWindow(char *programName, const std::string &file)
{
    // Qt aborts where it finds no screen, and advises reinstalling.
    const auto usualHandler = qInstallMessageHandler([](QtMsgType type, const QMessageLogContext &,
                                                        const QString &text) {
        if (type != QtFatalMsg)
            return fmt::print(stderr, "{}\n", text.toStdString());
        std::fputs("There is no display to open the window on. The commands need none: try hunch --help.\n",
                   stderr);
        std::_Exit(EXIT_FAILURE);
    });
    int count = 1;
    const QApplication application(count, &programName);
    qInstallMessageHandler(usualHandler);
    setUpApplication();
    MainWindow window;
    placeOnScreen(window);
    if (!file.empty())
        window.openFiles({std::filesystem::absolute(file)});
    window.show();
    QApplication::exec();
    return {};
}

} // namespace hunch
