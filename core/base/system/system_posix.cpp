#include "core/base/system.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <thread>

namespace hunch {
namespace {

std::error_code errorUnless(bool succeeded)
{
    return {succeeded ? 0 : errno, std::generic_category()};
}

bool writeAll(int descriptor, std::string_view bytes)
{
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR)
            return false;
        bytes.remove_prefix(std::max<ssize_t>(written, 0));
    }
    return true;
}

} // namespace

Path runningProgram()
{
    std::error_code ignored;
    return std::filesystem::read_symlink("/proc/self/exe", ignored);
}

int processId()
{
    return ::getpid();
}

bool processHasEnded(int id)
{
    return ::kill(id, 0) != 0 && errno == ESRCH;
}

void lowerThreadPriority()
{
    // On Linux the priority is the thread's own.
    ::setpriority(PRIO_PROCESS, ::gettid(), ::getpriority(PRIO_PROCESS, 0) + 5);
}

void useFullPrecision() {}

std::stop_token stopOnInterrupt(int exitCode)
{
    sigset_t interrupts;
    sigemptyset(&interrupts);
    sigaddset(&interrupts, SIGINT);
    pthread_sigmask(SIG_BLOCK, &interrupts, nullptr);
    const std::stop_source stop;
    std::thread([interrupts, stop, exitCode] {
        int signal = 0;
        sigwait(&interrupts, &signal);
        stop.request_stop();
        const timespec grace{.tv_sec = 3};
        sigtimedwait(&interrupts, nullptr, &grace);
        std::_Exit(exitCode);
    }).detach();
    return stop.get_token();
}

bool errorsGoToTerminal()
{
    return ::isatty(STDERR_FILENO) != 0;
}

void prepareProcess()
{
    std::signal(SIGXFSZ, SIG_IGN);
}

std::error_code replaceDurably(const Path &target, const Path &draft, std::string_view bytes)
{
    struct stat earlier{};
    const bool replaces = ::stat(target.c_str(), &earlier) == 0;
    if (replaces && ::access(target.c_str(), W_OK) != 0)
        return errorUnless(false);
    ::unlink(draft.c_str());
    const int descriptor = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return errorUnless(false);
    if (replaces)
        ::fchmod(descriptor, earlier.st_mode & 0777);
    std::error_code problem = errorUnless(writeAll(descriptor, bytes) && ::fsync(descriptor) == 0);
    if (const bool closed = ::close(descriptor) == 0; !problem)
        problem = errorUnless(closed && ::rename(draft.c_str(), target.c_str()) == 0);
    if (problem) {
        ::unlink(draft.c_str());
    } else if (const int folder = ::open(target.parent_path().c_str(), O_RDONLY | O_CLOEXEC); folder >= 0) {
        ::fsync(folder);
        ::close(folder);
    }
    return problem;
}

bool withFileInMemory(std::string_view bytes, const std::function<bool(const Path &)> &use)
{
    const int descriptor = ::memfd_create("hunch", MFD_CLOEXEC);
    const bool used = writeAll(descriptor, bytes) && use("/proc/self/fd/" + std::to_string(descriptor));
    ::close(descriptor);
    return used;
}

} // namespace hunch
