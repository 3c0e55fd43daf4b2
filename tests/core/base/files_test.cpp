#include "core/base/files.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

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

TEST(WriteFile, NamesAPlaceThatCannotHoldAFile)
{
    const test::ScratchFolder folder;
    EXPECT_TRUE(failsWith(writeFile(folder / "absent/file", ""), {"absent/file"}));
    EXPECT_TRUE(failsWith(writeFile(folder.path(), ""), {"folder"}));
}

} // namespace
} // namespace hunch
