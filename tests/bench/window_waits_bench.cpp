#include "tests/window_support/window_driver.h"
#include "tests/window_support/window_sandbox.h"
#include "ui/pages/page.h"
#include "ui/shell/application.h"
#include "ui/shell/main_window.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QTest>
#include <QTimer>

#include <ctime>

// How long a user waits for the window: window_waits_bench [PROJECT]...

namespace hunch {
namespace {

using test::WindowDriver;

constexpr const char *paintOnceOption = "--paint-once";

double millisecondsOf(const QElapsedTimer &clock)
{
    return 1e-6 * double(clock.nsecsElapsed());
}

/// The longest time for which no event was handled while `work` ran.
double longestWaitDuring(const std::function<void()> &work)
{
    double longest = 0;
    QElapsedTimer sinceTick;
    QTimer ticks;
    const auto tick = [&] {
        longest = std::max(longest, millisecondsOf(sinceTick));
        sinceTick.start();
    };
    QObject::connect(&ticks, &QTimer::timeout, tick);
    ticks.setTimerType(Qt::PreciseTimer);
    ticks.start(1);
    sinceTick.start();
    work();
    tick();
    return longest;
}

/// In a real event loop: QTest's waits sleep for 10 ms at a time.
void runUntil(const std::function<bool()> &condition, int mostMilliseconds)
{
    QEventLoop loop;
    QTimer looks;
    QElapsedTimer clock;
    QObject::connect(&looks, &QTimer::timeout, [&] {
        if (condition() || clock.elapsed() > mostMilliseconds)
            loop.quit();
    });
    clock.start();
    looks.start(2);
    loop.exec();
}

void paintOnce(const Path &project)
{
    MainWindow window;
    window.openFiles({project});
    window.show();
    runUntil([&] { return window.document() != nullptr; }, 60'000);
    window.grab();
    std::_Exit(0);
}

double launchMilliseconds(const Path &project)
{
    QElapsedTimer clock;
    clock.start();
    QProcess::execute(QApplication::applicationFilePath(), {paintOnceOption, pathToQt(project)});
    return millisecondsOf(clock);
}

/// Opens the page, presses its button, lets the work run for a while and stops what is left.
void timePage(WindowDriver &user, const QString &page)
{
    const auto isIdle = [&] { return user.mainWindow().isIdle(); };
    const double opening = longestWaitDuring([&] { user.goTo(page); });
    const double working = longestWaitDuring([&] {
        if (QStringList{"prior", "train", "compare", "audit"}.contains(page))
            user.press(Qt::Key_R, Qt::ControlModifier);
        runUntil(isIdle, 5000);
    });
    std::string stop;
    if (user.document().jobs().status()) {
        QElapsedTimer clock;
        clock.start();
        user.press(Qt::Key_Period, Qt::ControlModifier);
        runUntil([&] { return !user.document().jobs().status(); }, 60'000);
        stop = fmt::format("; Stop takes {:.0f}", millisecondsOf(clock));
    }
    fmt::print("  {:10} opens in {:4.0f} ms; longest wait at work {:4.0f}{}\n", page.toStdString(), opening,
               working, stop);
}

void timeProject(const Path &project)
{
    fmt::print("{}: painted {:.0f} ms after launch\n", project.stem().string(), launchMilliseconds(project));
    WindowDriver user;
    const double opening = longestWaitDuring([&] {
        user.mainWindow().openFiles({project});
        runUntil([&] { return user.mainWindow().document() != nullptr; }, 60'000);
    });
    fmt::print("  longest wait while it opens {:.0f} ms\n", opening);
    for (const PageEntry &page : pageEntries())
        timePage(user, page.id);
    user.settle();
    QEventLoop rest;
    QTimer::singleShot(1000, &rest, &QEventLoop::quit);
    const std::clock_t before = std::clock();
    rest.exec();
    fmt::print("  an idle second takes {:.1f} ms of processor time\n",
               1e3 * double(std::clock() - before) / CLOCKS_PER_SEC);
    std::fflush(stdout);
}

} // namespace
} // namespace hunch

int main(int argc, char **argv) // NOLINT(bugprone-exception-escape): the run then fails, as it should
{
    using namespace hunch;
    std::vector<Path> projects(argv + 1, argv + argc);
    if (argc == 3 && projects.front() == paintOnceOption) {
        const QApplication application(argc, argv);
        setUpApplication();
        paintOnce(projects.back());
    }
    const test::WindowSandbox sandbox(argc, argv);
    if (projects.empty()) {
        for (const char *sample : {"splice.hunch", "ovarian.hunch"})
            projects.push_back(test::sourceFolder() / "sample_projects" / sample);
    }
    std::ranges::for_each(projects, timeProject);
}
