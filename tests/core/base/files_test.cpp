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

using namespace std::string_literals;
using test::failsWith;
using test::valueOf;

TEST(DecodeText, FollowsTheByteOrderMarkOrTheUser)
{
    EXPECT_EQ(valueOf(decodeText("gr\xc3\xb6\xc3\x9f")), "größ");
    EXPECT_EQ(valueOf(decodeText("\xef\xbb\xbfgr\xc3\xb6")), "grö");
    EXPECT_EQ(valueOf(decodeText("\xff\xfeg\0\xf6\0"s)), "gö");
    EXPECT_EQ(valueOf(decodeText("\xfe\xff\0g\0\xf6"s, "windows-1252")), "gö");
    EXPECT_EQ(valueOf(decodeText("gr\xf6", "windows-1252")), "grö");
    EXPECT_EQ(valueOf(decodeText("")), "");
}

TEST(DecodeText, KeepsLettersThatStraddleItsBuffer)
{
    std::string text = "x";
    for (int i = 0; i < 30000; ++i)
        text += "年😀";
    EXPECT_EQ(valueOf(decodeText(text)), text);
}

TEST(DecodeText, NeverGuessesACodePage)
{
    EXPECT_TRUE(failsWith(decodeText("a\nb\ngr\xf6\xdf\n"), {"Line 3", "code page"}));
    EXPECT_TRUE(failsWith(decodeText("a\0b\0"s), {"Line 1"}));
    EXPECT_TRUE(failsWith(decodeText("a", "klingon"), {"no encoding", "klingon"}));
}

TEST(ReadBytes, NamesTheFileAndTheCause)
{
    const test::ScratchFolder folder;
    EXPECT_TRUE(failsWith(readBytes(folder / "absent.csv"), {"absent.csv", "No such file"}));
    EXPECT_TRUE(failsWith(readBytes(folder.path()), {"directory"}));
    EXPECT_TRUE(failsWith(readBytes(folder.write("big.csv", "12345"), 4), {"big.csv", "limit"}));
}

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
    EXPECT_TRUE(failsWith(writeFile(folder / "absent/file", ""), {"absent/file"}));
    EXPECT_TRUE(failsWith(writeFile(folder.path(), ""), {"folder"}));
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
