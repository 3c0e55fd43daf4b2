#include "tests/window_support/window_sandbox.h"

#include "ui/shell/application.h"

#include <QApplication>

namespace hunch::test {

WindowSandbox::WindowSandbox(int &argumentCount, char **arguments)
{
    for (const char *name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, m_home.path().c_str());
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("HUNCH_TEST_PLATFORM", "offscreen").toUtf8());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    m_application = std::make_unique<QApplication>(argumentCount, arguments);
    setUpApplication();
}

WindowSandbox::~WindowSandbox() = default;

} // namespace hunch::test
