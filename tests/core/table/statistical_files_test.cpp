#include "tests/support/tables.h"

#include <readstat.h>

namespace hunch::test {
namespace {

using BeginWriting = readstat_error_t (*)(readstat_writer_t *, void *, long);

/// Six patients: an age with a declared code, a labelled outcome, a scale labelled at its ends, a date.
std::string packageFile(BeginWriting begin)
{
    const bool isSpss = begin == readstat_begin_writing_sav;
    const bool isStata = begin == readstat_begin_writing_dta;
    readstat_writer_t *writer = readstat_writer_init();
    readstat_set_data_writer(writer, [](const void *data, std::size_t size, void *bytes) {
        static_cast<std::string *>(bytes)->append(static_cast<const char *>(data), size);
        return ssize_t(size);
    });
    const auto add = [&](const char *name) {
        return readstat_add_variable(writer, name, READSTAT_TYPE_DOUBLE, 8);
    };
    const auto label = [&](readstat_variable_t *variable, const std::map<int, const char *> &labels) {
        readstat_label_set_t *set = readstat_add_label_set(
            writer, isStata ? READSTAT_TYPE_INT32 : READSTAT_TYPE_DOUBLE, variable->name);
        for (const auto &[code, text] : labels)
            isStata ? readstat_label_int32_value(set, code, text)
                    : readstat_label_double_value(set, code, text);
        readstat_variable_set_label_set(variable, set);
    };
    const std::array variables{add("age"), add("dx"), add("pain"), add("seen")};
    readstat_variable_set_label(variables[0], "Age at entry");
    readstat_variable_add_missing_double_value(variables[0], 99);
    label(variables[1], {{0, "well"}, {1, "ill"}, {9, "n/a"}});
    label(variables[2], {{1, "least"}, {5, "most"}});
    readstat_variable_set_format(variables[3], isSpss ? "DATE11" : isStata ? "%td" : "DATE9");
    // 1 January 2020.
    const double day = isSpss ? 13'797'216'000 : 21'915;
    std::string bytes;
    begin(writer, &bytes, 6);
    for (const auto &row : std::vector<std::array<double, 4>>{{41.5, 0, 1, day},
                                                              {99, 1, 2, day},
                                                              {63, 1, 3, day},
                                                              {70, 9, 4, day},
                                                              {55, 0, 5, day},
                                                              {48, 1, 2, day}}) {
        readstat_begin_row(writer);
        for (int i = 0; i < 4; ++i) {
            if (row[i] == 99 && isStata)
                readstat_insert_tagged_missing_value(writer, variables[i], 'a');
            else if (row[i] == 99 && !isSpss)
                readstat_insert_missing_value(writer, variables[i]);
            else
                readstat_insert_double_value(writer, variables[i], row[i]);
        }
        readstat_end_row(writer);
    }
    readstat_end_writing(writer);
    readstat_writer_free(writer);
    return bytes;
}

constexpr std::array packageWriters{readstat_begin_writing_sav, readstat_begin_writing_dta,
                                    readstat_begin_writing_sas7bdat, readstat_begin_writing_xport};

TEST(StatisticalFiles, GiveTheirNumbersDatesLabelsAndMissingValues)
{
    for (const BeginWriting begin : packageWriters) {
        const Dataset table = tableOf(packageFile(begin));
        SCOPED_TRACE(table.reading.format);
        EXPECT_EQ(cellsOf(table.columns[0]), (Texts{"41.5", "", "63", "70", "55", "48"}));
        EXPECT_EQ(table.columns[0].label, "Age at entry");
        EXPECT_EQ(table.columns[2].kind, ColumnKind::Number);
        EXPECT_EQ(table.columns[3].kind, ColumnKind::Date);
        EXPECT_EQ(table.columns[3].text(0), "2020-01-01");
        if (table.reading.format != "SAS") {
            EXPECT_EQ(cellsOf(table.columns[1]), (Texts{"well", "ill", "ill", "", "well", "ill"}));
        }
    }
}

TEST(StatisticalFiles, ADeclaredCodeIsListedAndHoldsForNewCases)
{
    const Dataset table = tableOf(packageFile(readstat_begin_writing_sav));
    EXPECT_TRUE(mentions(noticesOf(table), {"99 in \"age\""}));
    EXPECT_EQ(table.columns[0].missingCodes, Texts{"99"});
}

TEST(StatisticalFiles, AFileCutShortIsRefused)
{
    const std::string bytes = packageFile(readstat_begin_writing_sav);
    EXPECT_TRUE(failsWith(readDatasetBytes(bytes.substr(0, bytes.size() - 40)), {"SPSS", "cut short"}));
}

TEST(StatisticalFiles, AFileThatClaimsTooManyRowsIsRefusedAtOnce)
{
    std::string bytes = packageFile(readstat_begin_writing_sav);
    constexpr std::size_t caseCountOffset = 80;
    bytes.replace(caseCountOffset, 4, "\x70\x70\x70\x70");
    EXPECT_TRUE(failsWith(readDatasetBytes(bytes), {"limit", "rows"}));
}

} // namespace
} // namespace hunch::test
