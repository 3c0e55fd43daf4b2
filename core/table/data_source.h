#pragma once

#include "core/base/path.h"
#include "core/base/task.h"
#include "core/table/dataset.h"

#include <map>
#include <memory>
#include <set>

namespace hunch {

struct ModelColumns;

/// Among ReadOptions::asWritten, it stands for every column.
inline const std::string everyColumn = "*";

struct DataFile {
    /// Absolute in memory; relative to the project in its file.
    Path path;
    /// Set when the file holds the cases of one class.
    std::string className;

    bool operator==(const DataFile &) const = default;
};

/// Neighbouring columns of one letter each that together are a sequence.
struct LetterRun {
    std::string first;
    std::string last;

    bool operator==(const LetterRun &) const = default;
};

/// What the reader makes of a sheet's layout, unless it is told to leave that as it is.
enum class Tidying { MergedCells, HeaderRows, Summaries, HiddenColumns, RepeatRows, CellFormats, Escapes };

/// In the order of Tidying, for project files and --as-is.
inline constexpr std::array<std::string_view, 7> tidyingNames{
    "merged-cells", "header-rows", "summaries", "hidden-columns", "repeat-rows", "cell-formats", "escapes"};
Result<Tidying> tidyingNamed(std::string_view name);

/// The user's corrections of the reader's guesses. What is left empty is guessed, except the encoding.
struct ReadOptions {
    std::string encoding;
    std::map<std::string, ColumnKind> kinds;
    /// By name, or by number from 1.
    std::string sheet;
    /// A space stands for any run of spaces and tabs.
    std::optional<char> separator;
    std::optional<char> decimalMark;
    std::optional<bool> hasHeader;
    /// Lines above the table.
    std::optional<int> skippedLines;
    /// Codes such as 9999, by column. Those under the empty name hold for every column.
    std::map<std::string, std::vector<std::string>> missingCodes;
    std::vector<LetterRun> letterRuns;
    /// For findings and cases to score, where a row of empty cells is a case of which nothing is known. Not
    /// saved.
    bool keepsEmptyRows = false;
    /// Likewise by column, what is a value although it looks like a code for "missing" or a stray class.
    std::map<std::string, std::vector<std::string>> keptValues;
    /// Columns in which no codes, placeholders, units, pairs or lists are looked for.
    std::set<std::string> asWritten;
    /// For new cases, whose cells are read as the model's were and not by guesses of their own. Not saved.
    std::shared_ptr<const ModelColumns> modelColumns;
    /// How many rows make up the names, where there is a header.
    std::optional<int> headerRows;
    /// The file has a column for each case.
    bool isTransposed = false;
    bool skipsHiddenRows = false;
    std::set<Tidying> asIs;
    /// By column, its values from low to high. An empty list says that it has no order.
    std::map<std::string, std::vector<std::string>> orders;
    bool recognisesScales = true;
    /// A header alone will do, as it does for a published equation. Not saved.
    bool allowsNoCases = false;

    bool tidies(Tidying tidying) const { return !asIs.contains(tidying); }
    bool operator==(const ReadOptions &) const = default;
};

struct DataSource {
    std::vector<DataFile> files;
    ReadOptions options;

    bool operator==(const DataSource &) const = default;
};

/// The one reader of tables: for previews, projects, importance lists and files to be scored.
Result<Dataset> readDataset(const DataSource &source, const Task &task = {});

/// The same for what a file would hold, in any format, such as a pasted table. `name` is for messages.
Result<Dataset> readDatasetBytes(std::string bytes, const ReadOptions &options = {},
                                 const std::string &name = "the table");

/// "comma", "semicolon", "tab", "space", "bar", or the character itself.
std::string separatorName(char separator);
Result<char> separatorNamed(std::string_view name);

} // namespace hunch
