#pragma once

#include "tests/support/places.h"

class QApplication;

namespace hunch::test {

/// The application without a display, unless HUNCH_TEST_PLATFORM names one. The user's own settings and
/// recent projects stay as they are.
class WindowSandbox
{
public:
    WindowSandbox(int &argumentCount, char **arguments);
    ~WindowSandbox();

private:
    ScratchFolder m_home;
    std::unique_ptr<QApplication> m_application;
};

} // namespace hunch::test
