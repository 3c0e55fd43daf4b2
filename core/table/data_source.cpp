#include "core/table/data_source.h"

#include "core/base/files.h"
#include "core/base/text.h"
#include "core/table/formats/readers.h"
#include "core/table/formats/table_joining.h"
#include "core/table/formats/tidying.h"
#include "core/table/scales.h"
#include "core/table/sequence.h"
#include "core/table/typing/column_typing.h"
#include "core/table/written_values.h"

#include <numeric>

namespace hunch {
namespace {

constexpr std::array<std::pair<char, std::string_view>, 5> separatorNames{
    {{',', "comma"}, {';', "semicolon"}, {'\t', "tab"}, {' ', "space"}, {'|', "bar"}}};

/// A file's contents and what else its reader may need.
struct TableFile {
    std::string name;
    std::string bytes;
    /// Those of a C4.5 names file or a SAS catalogue beside it.
    std::string namesBytes;
    std::string className;
};

Result<> refuseOtherFormats(std::string_view bytes)
{
    using namespace std::string_view_literals;
    if (bytes.starts_with("\x1f\x8b"sv) || bytes.starts_with("BZh91AY"sv) ||
        bytes.starts_with("\xfd"
                          "7zXZ"sv))
        return fail("The file is compressed. Unpack it first.");
    for (const std::string_view start : {"PAR1\x15"sv, "%PDF"sv, "<?xml"sv, "<!DOCTYPE"sv, "<html"sv}) {
        if (bytes.starts_with(start))
            return fail("This is not a format of table that Hunch reads. Save it as CSV or xlsx.");
    }
    return {};
}

Error withEncodingAdvice(Error error)
{
    error.message += " Or name its encoding (--encoding windows-1252, say).";
    return error;
}

/// The format is known by the contents, since a file's ending often misleads.
Result<RawTable> readAnyFormat(TableFile &file, const ReadOptions &options, const Task &task)
{
    if (looksLikeWorkbook(file.bytes))
        return readWorkbook(file.bytes, options, task);
    if (looksLikeStatisticalFile(file.bytes))
        return readStatisticalFile(file.bytes, file.namesBytes, options, task);
    HUNCH_CHECK(refuseOtherFormats(file.bytes));
    HUNCH_TRY(const std::string text,
              decodeText(std::exchange(file.bytes, {}), options.encoding).map_error(withEncodingAdvice));
    if (looksLikeArff(text))
        return readArff(text, task);
    if (looksLikeFasta(text))
        return readFasta(text, file.className.empty(), task);
    const Result<std::string> names = decodeText(file.namesBytes, options.encoding);
    if (names && !names->empty() && declaresC45Columns(*names, text))
        return readC45(*names, text, task);
    return readDelimited(text, options, task);
}

Result<TableFile> loadTableFile(const DataFile &file)
{
    Path path = file.path;
    std::error_code ignored;
    if (fileType(path) == "names" && std::filesystem::exists(Path(path).replace_extension("data"), ignored))
        path.replace_extension("data");
    TableFile loaded{.name = path.filename().string(), .className = file.className};
    HUNCH_TRY(loaded.bytes, readBytes(path));
    constexpr std::size_t largestNamesFile = 16 << 20;
    if (isAmong(fileType(path), {"data", "test", "all", "cases"}))
        loaded.namesBytes = readBytes(path.replace_extension("names"), largestNamesFile).value_or("");
    if (fileType(path) == "sas7bdat") {
        path.replace_extension("sas7bcat");
        // SAS calls the catalogue of a whole folder "formats".
        if (!std::filesystem::exists(path, ignored))
            path.replace_filename("formats.sas7bcat");
        loaded.namesBytes = readBytes(path, largestNamesFile).value_or("");
    }
    return loaded;
}

Result<NamedTable> readTableFile(TableFile file, const ReadOptions &options, Fingerprint &hash,
                                 const Task &task)
{
    hash.add(file.bytes);
    Result<RawTable> table = readAnyFormat(file, options, task);
    if (table && table->rowCount() > 0)
        table = tidied(std::move(*table), options);
    if (!table)
        return failAt(file.name, table.error());
    if (table->reading.format == "C4.5" || table->reading.format == "SAS")
        hash.add(file.namesBytes);
    const std::string sheet =
        table->reading.sheet.empty() ? "" : ", sheet " + quotedCell(table->reading.sheet);
    if (table->columns.empty())
        return fail("{}{} is empty. Choose a file with a row for each case.", file.name, sheet);
    if (table->rowCount() == 0 && !options.allowsNoCases)
        return fail("{}{} has a header but no cases. Add a row for each case.", file.name, sheet);
    return NamedTable{file.name, file.className, std::move(*table)};
}

Result<> joinLetterRun(Dataset &dataset, const LetterRun &run, const std::vector<std::string> &originalNames)
{
    // Numbers count the columns of the file, whatever an earlier run has joined.
    const auto find = [&](const std::string &wanted) {
        return findNameOrNumber(originalNames, wanted, "column").and_then([&](int index) {
            return dataset.findColumn(originalNames[index]);
        });
    };
    HUNCH_TRY(const int first, find(run.first));
    HUNCH_TRY(const int last, find(run.last));
    if (last <= first)
        return fail("A sequence runs from its first column to its last, but {} does not come after {}.",
                    quotedCell(run.last), quotedCell(run.first));
    std::vector<int> columns(last - first + 1);
    std::iota(columns.begin(), columns.end(), first);
    HUNCH_TRY(Column sequence, joinLetters(dataset, columns));
    dataset.columns.erase(dataset.columns.begin() + first, dataset.columns.begin() + last + 1);
    sequence.name = unusedName("sequence", dataset.columnNames());
    dataset.columns.insert(dataset.columns.begin() + first, std::move(sequence));
    return {};
}

/// Types the columns, and carries over what their sheet says about them.
Result<> typeSheetColumns(std::vector<RawColumn> columns, ReadOptions options, Dataset &dataset,
                          const Task &task)
{
    std::set<std::string> hidden;
    std::map<std::string, std::string> timeUnits;
    for (const RawColumn &column : columns) {
        if (column.isHidden)
            hidden.insert(column.name);
        if (!column.timeUnit.empty()) {
            timeUnits[column.name] = column.timeUnit;
            options.kinds.emplace(column.name, ColumnKind::Number);
        }
    }
    HUNCH_CHECK(typeColumns(std::move(columns), options, dataset, task));
    for (Column &column : dataset.columns) {
        column.isHidden = hidden.contains(column.partOf ? column.partOf->column : column.name);
        if (timeUnits.contains(column.name))
            column.unit = timeUnits[column.name];
    }
    return {};
}

Result<Dataset> datasetOfTables(std::vector<NamedTable> tables, const ReadOptions &options, Fingerprint hash,
                                const Task &task)
{
    Dataset dataset{.hash = hash};
    HUNCH_TRY(std::vector<RawColumn> columns, joinTables(std::move(tables), dataset));
    HUNCH_CHECK(typeSheetColumns(std::move(columns), options, dataset, task));
    orderColumns(dataset, options);
    const std::vector<std::string> names = dataset.columnNames();
    for (const LetterRun &run : options.letterRuns)
        HUNCH_CHECK(joinLetterRun(dataset, run, names));
    if (const std::optional<LetterRun> run = suggestLetterRun(dataset))
        dataset.notices.push_back(
            fmt::format("The columns {} to {} hold one letter each. They can be read as one "
                        "sequence, with numbered positions.",
                        quotedCell(run->first), quotedCell(run->last)));
    return dataset;
}

} // namespace

Result<Dataset> readDataset(const DataSource &source, const Task &task)
{
    if (source.files.empty())
        return fail("No data file is given.");
    Fingerprint hash;
    std::vector<NamedTable> tables;
    for (const DataFile &file : source.files) {
        HUNCH_TRY(TableFile loaded, loadTableFile(file));
        HUNCH_TRY(tables.emplace_back(), readTableFile(std::move(loaded), source.options, hash, task));
    }
    return datasetOfTables(std::move(tables), source.options, hash, task);
}

Result<Dataset> readDatasetBytes(std::string bytes, const ReadOptions &options, const std::string &name)
{
    Fingerprint hash;
    std::vector<NamedTable> tables;
    HUNCH_TRY(tables.emplace_back(), readTableFile({name, std::move(bytes)}, options, hash, {}));
    return datasetOfTables(std::move(tables), options, hash, {});
}

Result<Tidying> tidyingNamed(std::string_view name)
{
    const auto found = std::ranges::find(tidyingNames, name);
    if (found == tidyingNames.end())
        return fail("{} is not one of {}.", quotedCell(name),
                    listInWords({tidyingNames.begin(), tidyingNames.end()}));
    return Tidying(found - tidyingNames.begin());
}

std::string separatorName(char separator)
{
    for (const auto &[letter, name] : separatorNames) {
        if (letter == separator)
            return std::string(name);
    }
    return {separator};
}

Result<char> separatorNamed(std::string_view name)
{
    for (const auto &[letter, known] : separatorNames) {
        if (known == foldCase(name))
            return letter;
    }
    if (name == "\\t")
        return '\t';
    if (name.size() != 1 || name[0] <= 0 || isAmong(name, {"\"", "\n", "\r"}))
        return fail("{} is not a separator. Use comma, semicolon, tab, space, bar or one character.",
                    quotedCell(name));
    return name[0];
}

} // namespace hunch
