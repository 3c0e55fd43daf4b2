#include "core/table/formats/spreadsheets/compound_file.h"
#include "tests/support/tables.h"

#include <bit>

namespace hunch::test {
namespace {

std::string words(std::initializer_list<long> numbers)
{
    std::string bytes;
    for (const long number : numbers)
        bytes += {char(number & 0xff), char(number >> 8 & 0xff)};
    return bytes;
}

std::string record(int type, const std::string &bytes)
{
    return words({type, std::ssize(bytes)}) + bytes;
}

std::string shortText(const std::string &text)
{
    return words({std::ssize(text)}) + '\0' + text;
}

std::string bytesOf(double number)
{
    const auto bytes = std::bit_cast<std::array<char, 8>>(number);
    return {bytes.begin(), bytes.end()};
}

/// The styles are plain, a percentage, a date and hours.
std::string xlsWith(const std::string &cells, long rowsInUnitsOf65536 = 0)
{
    const auto begin = [](long kind) { return record(0x809, words({0x600, kind, 0, 0, 0, 0, 0, 0})); };
    std::string stream =
        begin(5) + record(0x42, words({1200})) + record(0x41e, words({164}) + shortText("[h]"));
    for (const long format : {0, 9, 14, 164})
        stream += record(0xe0, words({0, format, 0, 0, 0, 0, 0, 0, 0, 0}));
    std::string strings = words({6, 0, 6, 0});
    for (const char *text : {"arm", "ef", "day", "stay", "bmi", "drug"})
        strings += shortText(text);
    stream += record(0x85, words({1024, 0, 0, 5}) + "Cases") + record(0xfc, strings);
    stream += record(0x1234, std::string(1016 - stream.size(), '\0')) + record(0x0a, "");
    stream +=
        begin(0x10) + record(0x200, words({0, 0, 3, rowsInUnitsOf65536, 0, 5, 0})) + cells + record(0x0a, "");
    return compoundFileOf("Workbook", stream);
}

std::string xlsCases()
{
    std::string cells =
        record(0x7d, words({3, 3, 0, 0, 1, 0})) + record(0x208, words({2, 0, 5, 0, 0, 0, 0x20, 0}));
    for (long column = 0; column < 5; ++column)
        cells += record(0xfd, words({0, column, 0, column, 0}));
    return cells + record(0xfd, words({1, 0, 0, 5, 0})) + record(0x203, words({1, 1, 1}) + bytesOf(0.55)) +
           record(0xbd, words({1, 2, 2, 45352 << 2 | 2, 45352 >> 14, 3, 150 << 2 | 3, 0, 3})) +
           record(0x06, words({1, 4, 0}) + bytesOf(22.5) + words({0, 0, 0, 0})) +
           record(0x205, words({2, 1, 0, 0x107})) + record(0x27e, words({2, 3, 3, 0, 0x4000})) +
           record(0x06, words({2, 4, 0, 0, 0, 0, -1, 0, 0, 0, 0})) + record(0x207, shortText("31")) +
           record(0x809, words({0x600, 0x20})) + record(0x200, words({0, 0, 1, 0, 0, 1, 0})) +
           record(0x203, words({1, 1, 0}) + bytesOf(7)) + record(0x0a, "") +
           record(0xe5, words({1, 1, 2, 0, 0}));
}

TEST(Xls, ReadsWhatTheOtherWorkbooksHoldAndPassesOverCharts)
{
    const Dataset table = tableOf(xlsWith(xlsCases()));
    EXPECT_EQ(spelledOut(table), "arm category: drug|drug\nef number: 55|\nday date: 2024-03-01|\n"
                                 "stay number: 36|48\nbmi number: 22.5|31\n");
    EXPECT_EQ(table.reading.sheet, "Cases");
    EXPECT_TRUE(table.columns[3].isHidden);
    EXPECT_TRUE(mentions(noticesOf(table), {"#DIV/0!", "hides 1 row (3)"}));
}

TEST(Xls, DamageAndSizesPastTheLimitsAreRefused)
{
    EXPECT_TRUE(failsWith(readDatasetBytes(xlsWith(xlsCases(), 2000)), {"limit"}));
    const std::string book = xlsWith(xlsCases());
    for (std::size_t length = 4; length < book.size(); length += 97)
        EXPECT_TRUE(failsWith(readDatasetBytes(book.substr(0, length)), {"damaged"}));
}

} // namespace
} // namespace hunch::test
