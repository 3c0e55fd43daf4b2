#include "app/command_line.h"
#include "app/output_guard.h"
#include "app/terminal.h"
#include "core/base/parallel.h"
#include "core/base/result_cache.h"
#include "core/base/system.h"
#include "ui/shell/application.h"

#include <QStandardPaths>

namespace hunch {
namespace {

Result<> runCommand(const Command &command, const Invocation &call)
{
    HUNCH_TRY(const auto threads, call.integer("--threads", 1, 1024));
    HUNCH_CHECK(call.seed());
    setThreadLimit(int(threads.value_or(0)));
    try {
        HUNCH_CHECK(checkOutputs(call));
        HUNCH_CHECK(command.run(call));
    } catch (const std::bad_alloc &) {
        return fail("There is not enough memory. Try fewer cases or a smaller model.");
    } catch (const std::exception &problem) {
        return fail("The command failed: {}", problem.what());
    }
    if (std::fflush(stdout) != 0 || std::ferror(stdout))
        return fail("Cannot write the output: {}.", std::generic_category().message(errno));
    return call.task().proceed();
}

Path cacheFolder()
{
    const QString usual = QStandardPaths::writableLocation(QStandardPaths::GenericCacheLocation) + "/hunch";
    return qEnvironmentVariable("HUNCH_CACHE", usual).toStdU16String();
}

int exitCodeOf(const Result<> &outcome)
{
    clearProgress();
    if (outcome)
        return 0;
    printMessage("hunch: " + outcome.error().message);
    const ErrorKind kind = outcome.error().kind;
    return kind == ErrorKind::Stopped ? interruptedExitCode : kind == ErrorKind::BadUsage ? 2 : 1;
}

} // namespace
} // namespace hunch

// NOLINTNEXTLINE(bugprone-exception-escape): only a wrong declaration of options throws
int main(int argc, char **argv)
{
    using namespace hunch;
    prepareProcess();
    auto request = parseCommandLine(argc, argv);
    cacheResultsIn(cacheFolder());
    if (auto *wanted = std::get_if<CommandRequest>(&request))
        return exitCodeOf(
            runCommand(*wanted->command, Invocation(std::move(wanted->values), terminalTask())));
    if (const auto *window = std::get_if<WindowRequest>(&request))
        return exitCodeOf(runWindow(argv[0], window->file));
    return std::get<int>(request);
}
