#include "ui/shell/application.h"

#include "core/base/version.h"
#include "ui/document/qt_text.h"
#include "ui/shell/main_window.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QSettings>

#include <clocale>
#include <csignal>

namespace hunch {

void setUpApplication()
{
    // QApplication adopts the user's locale, in which C libraries would read and write decimal commas.
    std::setlocale(LC_NUMERIC, "C");
    QApplication::setOrganizationName("hunch");
    QApplication::setApplicationName("hunch");
    QApplication::setApplicationDisplayName("Hunch");
    QApplication::setApplicationVersion(toQt(programVersion()));
    QApplication::setDesktopFileName("hunch");
    QApplication::setWindowIcon(QIcon(":/hunch/icons/hunch.svg"));
    const bool desktopIsDark = QApplication::palette().window().color().lightness() < 128;
    applyTheme(QSettings().value("dark", desktopIsDark).toBool());
}

Result<> runWindow(char *programName, const std::string &file)
{
    const auto isSet = [](const char *name) { return !qEnvironmentVariableIsEmpty(name); };
    if (!isSet("DISPLAY") && !isSet("WAYLAND_DISPLAY") && !isSet("QT_QPA_PLATFORM"))
        return fail("There is no display to open the window on. The commands need none: try hunch --help.");
    std::signal(SIGXFSZ, SIG_IGN);
    int count = 1;
    const QApplication application(count, &programName);
    setUpApplication();
    MainWindow window;
    if (!file.empty())
        window.openFiles({std::filesystem::absolute(file)});
    window.show();
    QApplication::exec();
    return {};
}

} // namespace hunch
