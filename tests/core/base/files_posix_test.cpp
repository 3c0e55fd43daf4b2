#include "core/base/files.h"
#include "core/base/random.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace hunch {
namespace {

using test::failsWith;
using test::valueOf;

TEST(WriteFile, KeepsLinksAndPermissions)
{
    using std::filesystem::perms;
    const test::ScratchFolder folder;
    const Path file = folder.write("private", "old");
    std::filesystem::permissions(file, perms::owner_read | perms::owner_write);
    std::filesystem::create_symlink(file, folder / "link");
    valueOf(writeFile(folder / "link", "new"));
    EXPECT_TRUE(std::filesystem::is_symlink(folder / "link"));
    EXPECT_EQ(test::contentsOf(file), "new");
    EXPECT_EQ(std::filesystem::status(file).permissions(), perms::owner_read | perms::owner_write);
}

TEST(WriteFile, AFailedWriteLeavesTheEarlierFileWhole)
{
    const test::ScratchFolder folder;
    const Path file = folder.write("kept", "old");
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit fullDisk{1000, usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &fullDisk);
    const Result<> written = writeFile(file, std::string(5000, 'n'));
    setrlimit(RLIMIT_FSIZE, &usual);

    EXPECT_TRUE(failsWith(written, {"kept", "unchanged"}));
    EXPECT_EQ(test::contentsOf(file), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(WriteFile, KilledAtAnyMomentItLeavesTheOldFileOrTheNew)
{
    const test::ScratchFolder folder;
    const std::array<std::string, 2> versions = {std::string(150'000, 'a'), std::string(90'000, 'b')};
    const Path file = folder.write("project.hunch", versions[0]);
    Random random(Seed{7});
    for (int round = 0; round < 200; ++round) {
        const pid_t writer = fork();
        ASSERT_GE(writer, 0);
        if (writer == 0) {
            for (int i = round; writeFile(file, versions[i % 2]);)
                ++i;
            _exit(1);
        }
        usleep(random.below(4000));
        kill(writer, SIGKILL);
        int status = 0;
        waitpid(writer, &status, 0);
        ASSERT_TRUE(WIFSIGNALED(status));
        const std::string found = test::contentsOf(file);
        ASSERT_TRUE(found == versions[0] || found == versions[1]) << "round " << round;
    }
}

} // namespace
} // namespace hunch
