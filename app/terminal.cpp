#include "app/terminal.h"

#include "core/base/progress_text.h"
#include "core/base/system.h"

#include <chrono>
#include <mutex>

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
    return Task(stopOnInterrupt(interruptedExitCode), errorsGoToTerminal() ? showProgress : Task::Listener());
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
