#pragma once

#include "core/figure/table.h"
#include "core/table/table_writer.h"

namespace hunch {

/// Empty past the end of a short row.
const Cell &cellAt(const Table &table, std::size_t row, std::size_t column);
std::size_t columnCount(const Table &table);

/// Whether a column holds numbers, and so is set flush right.
bool isNumberColumn(const Table &table, std::size_t column);

/// In aligned columns for a terminal, with its title and caption.
std::string plainText(const Table &table);
std::string markdownText(const Table &table);
/// A `table` float for the booktabs package.
std::string latexText(const Table &table);

/// For a spreadsheet: numbers in full, and the ends of intervals in columns of their own.
OutputTable spreadsheetOf(const Table &table);

/// By the file's type: csv, tsv, xlsx, md or tex.
Result<> writeTableFile(const Path &file, const Table &table);

} // namespace hunch
