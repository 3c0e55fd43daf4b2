#include "tests/support/program.h"

#include "tests/support/places.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace hunch::test {

ProgramRun runHunch(const std::vector<std::string> &arguments, const std::vector<std::string> &environment)
{
    std::vector<std::string> words = {
        "env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "QT_QPA_PLATFORM", "HUNCH_CACHE="};
    words.insert(words.end(), environment.begin(), environment.end());
    words.push_back(programFile());
    words.insert(words.end(), arguments.begin(), arguments.end());
    std::vector<char *> pointers(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i)
        pointers[i] = words[i].data();

    const ScratchFolder streams;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (streams / "out").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (streams / "err").c_str(), O_WRONLY | O_CREAT,
                                     0600);
    pid_t child = 0;
    int status = -1;
    if (posix_spawnp(&child, "env", &actions, nullptr, pointers.data(), environ) == 0)
        ::waitpid(child, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, contentsOf(streams / "out"),
            contentsOf(streams / "err")};
}

} // namespace hunch::test
