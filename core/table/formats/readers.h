#pragma once

#include "core/table/formats/raw_table.h"

namespace hunch {

// One reader a format, each a function of the file's contents. Their errors give the line; the caller adds
// the file.

Result<RawTable> readDelimited(std::string_view text, const ReadOptions &options, const Task &task = {});

bool looksLikeArff(std::string_view text);
Result<RawTable> readArff(std::string_view text, const Task &task = {});

/// Most ".names" files are prose. This is true only of one that declares the columns of `data`.
bool declaresC45Columns(std::string_view names, std::string_view data);
Result<RawTable> readC45(std::string_view names, std::string_view data, const Task &task = {});

bool looksLikeFasta(std::string_view text);
/// With `findClass`, a part of the headers that takes few values becomes the column "class".
Result<RawTable> readFasta(std::string_view text, bool findClass, const Task &task = {});

/// SPSS, Stata and SAS. SAS keeps value labels apart, in a `catalogue`, which may be empty.
bool looksLikeStatisticalFile(std::string_view bytes);
Result<RawTable> readStatisticalFile(std::string_view bytes, std::string_view catalogue,
                                     const ReadOptions &options, const Task &task = {});

/// xlsx and ods are zip archives, and xls is a compound file.
bool looksLikeWorkbook(std::string_view bytes);
Result<RawTable> readWorkbook(std::string_view bytes, const ReadOptions &options, const Task &task = {});

} // namespace hunch
