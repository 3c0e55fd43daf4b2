#pragma once

#include "core/base/fingerprint.h"
#include "core/base/result.h"
#include "core/table/cell_reading.h"

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

namespace hunch {

struct ReadOptions;
struct ShapedFrom;

enum class ColumnKind { Number, Category, Sequence, Id, Date, Text };

inline constexpr std::array columnKinds{ColumnKind::Number, ColumnKind::Category, ColumnKind::Sequence,
                                        ColumnKind::Id,     ColumnKind::Date,     ColumnKind::Text};

/// "number", "category", …
std::string_view kindName(ColumnKind kind);
Result<ColumnKind> kindNamed(std::string_view name);

/// A number column fills `numbers` (NaN is missing). Every other kind fills `codes`, which index `values`
/// (-1 is missing).
struct Column {
    /// A cell that is not stored as it was written: "NA", a missing code, "<0.5", a stray word.
    struct Spelling {
        int row = 0;
        std::string text;
    };

    std::string name;
    /// For people, where the file or the user gives them.
    std::string label;
    std::string unit;
    ColumnKind kind = ColumnKind::Number;
    std::vector<double> numbers;
    std::vector<std::int32_t> codes;
    /// Those of a category are sorted, and each occurs.
    std::vector<std::string> values;
    /// By ascending row.
    std::vector<Spelling> spellings;
    /// The codes for "missing" that apply to this column: the user's, and those that the reader found.
    std::vector<std::string> missingCodes;
    /// The one-letter columns that this sequence was made from.
    std::vector<std::string> joinedFrom;
    /// What the user or the file says are values, however much they look like codes or slips.
    std::vector<std::string> keptValues;
    /// Nothing was guessed about its cells.
    bool isAsWritten = false;
    Rescaling rescaling = Rescaling::None;
    /// Set on a column that the reader made from another's cells. Such columns follow those of the file.
    std::optional<ColumnPart> partOf;
    /// In its sheet, so it is no input unless the user says so.
    bool isHidden = false;
    /// Of an ordered category, from low to high: all its values, and perhaps some that no row has.
    /// sortValues() follows it.
    std::vector<std::string> order;

    int rowCount() const { return int(kind == ColumnKind::Number ? numbers.size() : codes.size()); }
    bool isMissing(int row) const;
    int missingCount() const;
    /// For telling the cells of any kind apart. The row must not be missing.
    double numberOrCode(int row) const { return kind == ColumnKind::Number ? numbers[row] : codes[row]; }
    /// Empty when missing.
    std::string text(int row) const;
    /// Like text(), but "NA", "<0.5" and stray words are given as the file has them.
    std::string written(int row) const;
};

/// Also "ordered", for a category that is.
std::string_view kindName(const Column &column);

/// What the reader found or was told, for showing beside the options that override it.
struct Reading {
    /// "delimited text", "xlsx", "ods", "xls", "SPSS", "Stata", "SAS", "ARFF", "C4.5" or "FASTA".
    std::string format;
    std::vector<std::string> sheets;
    std::string sheet;
    /// 0 where the format has none, or the table has one column.
    char separator = 0;
    char decimalMark = '.';
    bool hasHeader = true;
    /// Lines above the table.
    int skippedLines = 0;
    /// The column that the format itself marks as the outcome, if any.
    std::string outcome;
    int headerRows = 1;
    bool hasHiddenRows = false;
};

/// The way to overrule a guess of the reader's, which the window offers beside its notice.
struct Overruling {
    /// One of Dataset::notices, word for word.
    std::string notice;
    /// On the button: "Keep 999", "Leave them out".
    std::string action;
    std::function<void(ReadOptions &)> apply;
};

/// A table as read from its files. Shared as const and never changed.
struct Dataset {
    /// The rows from `firstRow` on come from this file.
    struct Part {
        int firstRow = 0;
        /// "cases.csv, line" or "cases.xlsx, row".
        std::string place;
    };

    int rowCount = 0;
    std::vector<Column> columns;
    /// What the reader guessed, merged or skipped.
    Notices notices;
    std::vector<Overruling> overrulings;
    /// Of the files' bytes.
    Fingerprint hash;
    Reading reading;
    std::vector<Part> parts;
    /// Each row's line in its file.
    std::vector<int> lines;
    /// Null for a table as read.
    std::shared_ptr<const ShapedFrom> shaped;
    /// Its values are merged and renamed already, as are those that a model's form offers.
    bool isRecoded = false;

    std::vector<std::string> columnNames() const;
    /// By its exact name. Null if there is none.
    const Column *columnCalled(std::string_view name) const;
    /// By name, or by number from 1.
    Result<int> findColumn(std::string_view nameOrNumber) const;
    /// "cases.csv, line 14", for messages.
    std::string placeOf(int row) const;
};

/// A single row from (column, typed text) pairs, such as a form's, to be given to matchCases().
Dataset datasetOfOneRow(const std::vector<std::pair<std::string, std::string>> &cells);

} // namespace hunch
