// SPSS, Stata and SAS files, through ReadStat.

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/table/formats/readers.h"
#include "core/table/written_values.h"

#include <readstat.h>

#include <chrono>
#include <cmath>
#include <memory>
#include <set>
#include <unordered_map>

namespace hunch {
namespace {

using namespace std::string_view_literals;

enum class Package { Spss, Stata, Sas };

struct StatisticalFormat {
    std::string_view title;
    Package package;
    readstat_error_t (*parse)(readstat_parser_t *, const char *, void *);
};

std::optional<StatisticalFormat> statisticalFormatOf(std::string_view bytes)
{
    if (bytes.starts_with("$FL2") || bytes.starts_with("$FL3"))
        return StatisticalFormat{"SPSS", Package::Spss, readstat_parse_sav};
    // A portable file's signature follows its banner and character table, in lines of 80.
    if (const std::size_t at = bytes.substr(0, 500).find("SPSSPORT"); at >= 456 && at != bytes.npos)
        return StatisticalFormat{"SPSS", Package::Spss, readstat_parse_por};
    // Before version 13: the release, the byte order and the file type.
    const bool isOldStata = bytes.size() > 10 && bytes[0] >= 104 && bytes[0] <= 115 &&
                            (bytes[1] == 1 || bytes[1] == 2) && bytes[2] == 1;
    if (isOldStata || bytes.starts_with("<stata_dta>"))
        return StatisticalFormat{"Stata", Package::Stata, readstat_parse_dta};
    if (bytes.starts_with("\0\0\0\0\0\0\0\0\0\0\0\0\xc2\xea\x81\x60"sv))
        return StatisticalFormat{"SAS", Package::Sas, readstat_parse_sas7bdat};
    if (bytes.starts_with("HEADER RECORD*******LIB"))
        return StatisticalFormat{"SAS", Package::Sas, readstat_parse_xport};
    return std::nullopt;
}

/// Each package stores a date as a number, which only its display format tells from any other. 0 for those.
double dateUnitsADay(Package package, std::string_view format)
{
    constexpr double seconds = 86'400;
    const std::string folded = foldCase(format);
    const auto isAnyOf = [&](std::initializer_list<std::string_view> starts) {
        return std::ranges::any_of(starts, [&](std::string_view start) { return folded.starts_with(start); });
    };
    if (package == Package::Stata)
        return isAnyOf({"%td", "%d", "%-td", "%-d"}) ? 1 : isAnyOf({"%tc", "%-tc"}) ? 1000 * seconds : 0;
    if (package == Package::Spss)
        return isAnyOf({"date", "adate", "edate", "jdate", "sdate", "qyr", "moyr", "wkyr", "ymdhms"})
                   ? seconds
                   : 0;
    if (isAnyOf({"datetime", "dateampm", "e8601dt", "b8601dt", "is8601dt"}))
        return seconds;
    return isAnyOf({"date", "ddmmyy", "mmddyy", "yymmdd", "e8601da", "b8601da", "is8601da", "weekdat",
                    "worddat", "monyy"});
}

std::string isoDateOf(Package package, double daysSinceEpoch)
{
    using namespace std::chrono;
    constexpr double farthestDay = 3e6;
    const sys_days epoch = package == Package::Spss ? 1582y / October / 14 : 1960y / January / 1;
    const year_month_day date =
        epoch + days(int(std::floor(std::clamp(daysSinceEpoch, -farthestDay, farthestDay))));
    return fmt::format("{:04}-{:02}-{:02}", int(date.year()), unsigned(date.month()), unsigned(date.day()));
}

/// ReadStat's view of bytes that are already in memory.
struct MemoryFile {
    std::string_view bytes;
    readstat_off_t position = 0;

    void serve(readstat_parser_t *parser)
    {
        readstat_set_io_ctx(parser, this);
        readstat_set_open_handler(parser, [](const char *, void *) { return 0; });
        readstat_set_close_handler(parser, [](void *) { return 0; });
        readstat_set_update_handler(
            parser, [](long, readstat_progress_handler, void *, void *) { return READSTAT_OK; });
        readstat_set_seek_handler(parser, [](readstat_off_t offset, readstat_io_flags_t from, void *self) {
            auto &file = *static_cast<MemoryFile *>(self);
            const auto size = readstat_off_t(file.bytes.size());
            const readstat_off_t start = from == READSTAT_SEEK_SET   ? 0
                                         : from == READSTAT_SEEK_CUR ? file.position
                                                                     : size;
            return offset < -start || offset > size - start ? -1 : file.position = start + offset;
        });
        readstat_set_read_handler(parser, [](void *buffer, std::size_t count, void *self) {
            auto &file = *static_cast<MemoryFile *>(self);
            const auto copied = ssize_t(file.bytes.copy(static_cast<char *>(buffer), count, file.position));
            file.position += copied;
            return copied;
        });
    }
};

class StatisticalReader
{
public:
    StatisticalReader(const StatisticalFormat &format, const ReadOptions &options, const Task &task)
        : m_format(format), m_encoding(options.encoding), m_task(task)
    {
    }

    Result<RawTable> read(std::string_view bytes, std::string_view catalogue)
    {
        if (!catalogue.empty())
            HUNCH_CHECK(parse(catalogue, readstat_parse_sas7bcat));
        HUNCH_CHECK(parse(bytes, m_format.parse));
        std::vector<std::string> declaredMissing;
        for (std::size_t i = 0; i < m_variables.size(); ++i) {
            RawColumn &column = m_table.columns[i];
            // Stata's labels come after the cases.
            if (const auto set = m_labelSets.find(foldCase(m_variables[i].labelSet));
                set != m_labelSets.end())
                applyLabels(column, set->second);
            if (const auto &codes = m_variables[i].missingCodes; !codes.empty()) {
                column.missingCodes.assign(codes.begin(), codes.end());
                declaredMissing.push_back(
                    fmt::format("{} in {}", listInWords(column.missingCodes, 3), quotedCell(column.name)));
            }
        }
        if (!declaredMissing.empty())
            m_table.notices.push_back(
                fmt::format("The file declares these codes missing: {}.", listInWords(declaredMissing)));
        m_table.reading.format = m_format.title;
        return std::move(m_table);
    }

private:
    struct Variable {
        std::string labelSet;
        double dateUnits = 0;
        std::set<std::string> missingCodes;
    };
    /// By the cell that holds the code.
    using Labels = std::unordered_map<std::string, std::string>;

    /// A C callback that calls a member, and stops the parser at its first error.
    template <auto member, typename... Arguments>
    static int callback(Arguments... arguments, void *self)
    {
        auto &reader = *static_cast<StatisticalReader *>(self);
        if (reader.m_state)
            reader.m_state = (reader.*member)(arguments...);
        return reader.m_state ? READSTAT_HANDLER_OK : READSTAT_HANDLER_ABORT;
    }

    Result<> parse(std::string_view bytes, decltype(StatisticalFormat::parse) parseFormat)
    {
        using Self = StatisticalReader;
        const std::unique_ptr<readstat_parser_t, decltype(&readstat_parser_free)> owner(
            readstat_parser_init(), readstat_parser_free);
        readstat_parser_t *parser = owner.get();
        m_file = {bytes};
        m_file.serve(parser);
        if (!m_encoding.empty())
            readstat_set_file_character_encoding(parser, m_encoding.c_str());
        readstat_set_metadata_handler(parser, callback<&Self::checkSize, readstat_metadata_t *>);
        readstat_set_variable_handler(parser,
                                      callback<&Self::addVariable, int, readstat_variable_t *, const char *>);
        readstat_set_value_handler(parser,
                                   callback<&Self::addValue, int, readstat_variable_t *, readstat_value_t>);
        readstat_set_value_label_handler(
            parser, callback<&Self::addLabel, const char *, readstat_value_t, const char *>);
        readstat_set_fweight_handler(parser, callback<&Self::noteWeights, readstat_variable_t *>);
        const readstat_error_t error = parseFormat(parser, "", this);
        HUNCH_CHECK(m_state);
        if (error == READSTAT_ERROR_UNSUPPORTED_CHARSET ||
            (error >= READSTAT_ERROR_CONVERT && error <= READSTAT_ERROR_CONVERT_LONG_STRING))
            return wrongEncoding();
        if (error != READSTAT_OK)
            return fail("This {} file is damaged or cut short: {}. Save it again.", m_format.title,
                        readstat_error_message(error));
        return {};
    }

    Failure wrongEncoding() const
    {
        return fail("The text of this {} file is not in the encoding that {}. Name its encoding (--encoding "
                    "windows-1252, say).",
                    m_format.title, m_encoding.empty() ? "it declares" : "you named");
    }

    /// ReadStat passes on what claims to be UTF-8 unchecked.
    Result<std::string> textOf(const char *text) const
    {
        const std::string_view cell = trimmedCell(text ? text : "");
        if (std::ranges::any_of(cell, [](char letter) { return std::int8_t(letter) < 0; }) &&
            !decodeText(cell))
            return wrongEncoding();
        return std::string(cell);
    }

    Result<std::string> cellOf(readstat_value_t value) const
    {
        if (readstat_value_type_class(value) == READSTAT_TYPE_CLASS_STRING)
            return textOf(readstat_string_value(value));
        // A float's own shortest spelling is what was typed: 0.1, not 0.10000000149.
        if (readstat_value_type(value) == READSTAT_TYPE_FLOAT)
            return fmt::format("{}{}", storedNumberMark, readstat_float_value(value));
        return fmt::format("{}{}", storedNumberMark, readstat_double_value(value));
    }

    Result<> checkSize(readstat_metadata_t *metadata)
    {
        return checkTableSize(std::max(0, readstat_get_row_count(metadata)),
                              std::max(0, readstat_get_var_count(metadata)));
    }

    Result<> addVariable(int /*index*/, readstat_variable_t *variable, const char *labelSet)
    {
        HUNCH_CHECK(m_table.widenTo(m_table.columns.size() + 1));
        RawColumn &column = m_table.columns.back();
        HUNCH_TRY(column.name, textOf(readstat_variable_get_name(variable)));
        HUNCH_TRY(column.label, textOf(readstat_variable_get_label(variable)));
        const char *format = readstat_variable_get_format(variable);
        const bool isNumber = readstat_variable_get_type_class(variable) == READSTAT_TYPE_CLASS_NUMERIC;
        m_variables.push_back(
            {labelSet ? labelSet : "", isNumber && format ? dateUnitsADay(m_format.package, format) : 0});
        column.isOrdinal = readstat_variable_get_measure(variable) == READSTAT_MEASURE_ORDINAL;
        if (m_variables.back().dateUnits > 0)
            column.kind = ColumnKind::Date;
        return {};
    }

    Result<> addValue(int /*row*/, readstat_variable_t *variable, readstat_value_t value)
    {
        if (m_row.size() >= m_variables.size())
            return fail("This {} file is damaged: it has values of no variable.", m_format.title);
        Variable &declared = m_variables[m_row.size()];
        std::string &cell = m_row.emplace_back();
        if (!readstat_value_is_system_missing(value) && !readstat_value_is_tagged_missing(value)) {
            HUNCH_TRY(cell, cellOf(value));
            if (readstat_value_is_defined_missing(value, variable)) {
                if (constexpr std::size_t mostCodes = 20;
                    !cell.empty() && declared.missingCodes.size() < mostCodes)
                    declared.missingCodes.emplace(withoutNumberMark(cell));
                cell.clear();
            } else if (declared.dateUnits > 0 && std::isfinite(readstat_double_value(value))) {
                cell = isoDateOf(m_format.package, readstat_double_value(value) / declared.dateUnits);
            }
        }
        if (m_row.size() < m_variables.size())
            return {};
        HUNCH_CHECK(m_table.addRow(std::vector<std::string_view>(m_row.begin(), m_row.end()),
                                   m_table.rowCount() + 1));
        m_row.clear();
        return m_table.noteProgress(m_task, m_file.position, m_file.bytes.size());
    }

    Result<> addLabel(const char *labelSet, readstat_value_t value, const char *label)
    {
        HUNCH_TRY(const std::string code, cellOf(value));
        HUNCH_TRY(std::string text, textOf(label));
        if (labelSet && !code.empty() && !text.empty())
            m_labelSets[foldCase(labelSet)][code] = std::move(text);
        return {};
    }

    Result<> noteWeights(readstat_variable_t * /*variable*/)
    {
        m_table.notices.emplace_back(
            "The file weights its rows. Weights are not used: every case counts once.");
        return {};
    }

    /// A variable is a category where labels cover it. One with labels only at the ends of its scale stays a
    /// number, but for a code whose label says that it is missing.
    void applyLabels(RawColumn &column, const Labels &labels) const
    {
        std::unordered_map<std::string, int> counts;
        RawColumn::Cursor counting(column);
        for (int row = 0; row < m_table.rowCount(); ++row)
            ++counts[std::string(counting.next())];
        counts.erase("");
        std::vector<std::pair<double, std::string>> values;
        int labelledValues = 0;
        long labelledCases = 0;
        long cases = 0;
        for (const auto &[code, count] : counts) {
            const auto label = labels.find(code);
            const bool isLabelled = label != labels.end();
            if (isLabelled && isMissingWord(label->second))
                continue;
            values.emplace_back(parseNumber(withoutNumberMark(code)).value_or(0),
                                isLabelled ? label->second : std::string(withoutNumberMark(code)));
            labelledValues += isLabelled;
            labelledCases += isLabelled ? count : 0;
            cases += count;
        }
        const bool isCategory = 2 * labelledValues > std::ssize(values) && 5 * labelledCases >= 4 * cases;
        const RawColumn coded = column;
        column.release();
        RawColumn::Cursor cursor(coded);
        for (int row = 0; row < m_table.rowCount(); ++row) {
            const std::string_view code = cursor.next();
            const auto label = labels.find(std::string(code));
            column.append(
                label != labels.end() && (isCategory || isMissingWord(label->second)) ? label->second : code);
        }
        if (!isCategory)
            return;
        column.kind = ColumnKind::Category;
        std::ranges::sort(values);
        for (auto &[code, value] : values)
            column.declaredValues.push_back(std::move(value));
    }

    StatisticalFormat m_format;
    std::string m_encoding;
    const Task &m_task;
    MemoryFile m_file;
    Result<> m_state;
    std::vector<Variable> m_variables;
    std::unordered_map<std::string, Labels> m_labelSets;
    std::vector<std::string> m_row;
    RawTable m_table;
};

} // namespace

bool looksLikeStatisticalFile(std::string_view bytes)
{
    return statisticalFormatOf(bytes).has_value();
}

Result<RawTable> readStatisticalFile(std::string_view bytes, std::string_view catalogue,
                                     const ReadOptions &options, const Task &task)
{
    return StatisticalReader(statisticalFormatOf(bytes).value(), options, task).read(bytes, catalogue);
}

} // namespace hunch
