#include "tests/window_support/window_sandbox.h"

#include <QString>
#include <gtest/gtest.h>

namespace {

/// A warning on the console is a fault, except those of running without a display, and QTest's own
/// when a widget has no use for an event.
void failOnWarning(QtMsgType type, const QMessageLogContext &, const QString &message)
{
    if (type != QtDebugMsg && type != QtInfoMsg && !message.startsWith("This plugin does not support") &&
        !message.endsWith("not accepted by receiving widget"))
        ADD_FAILURE() << "Qt warned: " << message.toStdString();
}

} // namespace

int main(int argc, char **argv) // NOLINT(bugprone-exception-escape): the run then fails, as it should
{
    testing::InitGoogleTest(&argc, argv);
    const hunch::test::WindowSandbox sandbox(argc, argv);
    qInstallMessageHandler(failOnWarning);
    return RUN_ALL_TESTS();
}
