#include "core/base/files.h"
#include "tests/support/places.h"
#include "tests/support/results.h"

#include <fstream>

namespace hunch {
namespace {

TEST(WriteFile, AFileThatIsOpenElsewhereStaysWholeUntilItIsClosed)
{
    const test::ScratchFolder folder;
    const Path file = folder.write("scores.csv", "old");
    std::ifstream spreadsheet(file);
    EXPECT_TRUE(test::failsWith(writeFile(file, "new"), {"scores.csv", "open in another program"}));
    EXPECT_EQ(test::contentsOf(file), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
    spreadsheet.close();
    test::valueOf(writeFile(file, "new"));
    EXPECT_EQ(test::contentsOf(file), "new");
}

TEST(WriteFile, NamesAreUnicode)
{
    const test::ScratchFolder folder;
    folder.write("größe 年龄.csv", "1");
    EXPECT_EQ(std::filesystem::directory_iterator(folder.path())->path().filename().native(),
              L"größe 年龄.csv");
}

} // namespace
} // namespace hunch
