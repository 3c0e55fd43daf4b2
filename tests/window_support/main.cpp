#include "tests/support/places.h"
#include "ui/shell/application.h"

#include <QApplication>
#include <gtest/gtest.h>

namespace {

/// A warning on the console is a fault, except those of running without a display.
void failOnWarning(QtMsgType type, const QMessageLogContext &, const QString &message)
{
    if (type != QtDebugMsg && type != QtInfoMsg && !message.startsWith("This plugin does not support"))
        ADD_FAILURE() << "Qt warned: " << message.toStdString();
}

} // namespace

int main(int argc, char **argv) // NOLINT(bugprone-exception-escape): the run then fails, as it should
{
    testing::InitGoogleTest(&argc, argv);
    const hunch::test::ScratchFolder home;
    for (const char *name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().c_str());
    qputenv("QT_QPA_PLATFORM", qEnvironmentVariable("HUNCH_TEST_PLATFORM", "offscreen").toUtf8());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    hunch::setUpApplication();
    qInstallMessageHandler(failOnWarning);
    return RUN_ALL_TESTS();
}
