#include "app/terminal.h"

#include "core/base/progress_text.h"

#include <unistd.h>

#include <chrono>
#include <csignal>
#include <mutex>
#include <thread>

namespace hunch {
namespace {

std::mutex terminalMutex;
bool progressShown = false;

void showProgress(const Progress &progress)
{
    static auto last = std::chrono::steady_clock::now();
    const std::scoped_lock lock(terminalMutex);
    const auto now = std::chrono::steady_clock::now();
    if (now - last < std::chrono::milliseconds(100))
        return;
    last = now;
    progressShown = true;
    fmt::print(stderr, "\r\033[K{}", progressInWords(progress));
}

} // namespace

Task terminalTask()
{
    sigset_t interrupts;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    pthread_sigmask(SIG_BLOCK, &interrupts, nullptr);
    // Past a limit on file size, a write then fails with a message instead of killing the program.
    std::signal(SIGXFSZ, SIG_IGN);
    const std::stop_source stop;
    std::thread([interrupts, stop] {
        int signal = 0;
        sigwait(&interrupts, &signal);
        stop.request_stop();
        const timespec grace{.tv_sec = 3};
        sigtimedwait(&interrupts, nullptr, &grace);
        std::_Exit(interruptedExitCode);
    }).detach();
    return Task(stop.get_token(), isatty(STDERR_FILENO) ? showProgress : Task::Listener());
}

void clearProgress()
{
    const std::scoped_lock lock(terminalMutex);
    if (std::exchange(progressShown, false))
        std::fputs("\r\033[K", stderr);
}

void printMessage(std::string_view text)
{
    clearProgress();
    std::fputs(fmt::format("{}\n", text).c_str(), stderr);
}

} // namespace hunch
