#pragma once

#include "core/base/path.h"
#include "core/base/result.h"

#include <string>
#include <vector>

namespace hunch {

constexpr std::size_t largestFileBytes = std::size_t(1) << 30;

/// Errors name the file.
Result<std::string> readBytes(const Path &file, std::size_t largestBytes = largestFileBytes);

/// Bytes as UTF-8 without a byte-order mark. They are in the encoding that their mark names, or else in
/// `encoding`, or else in UTF-8. Nothing is guessed: bytes that do not fit are an error with their line.
Result<std::string> decodeText(std::string_view bytes, const std::string &encoding = {});

Result<std::string> readText(const Path &file, const std::string &encoding = {},
                             std::size_t largestBytes = largestFileBytes);

/// The only way that Hunch writes a file: write beside it, check, sync, rename. After any failure or
/// crash the file is the old one or the new one, whole. Drafts that a crash left in the folder are cleared.
Result<> writeFile(const Path &file, std::string_view bytes);

/// "Data.CSV" gives "csv".
std::string fileType(const Path &file);

/// Refuses a name whose ending promises another format than the `own` ones. An ending that promises nothing
/// passes.
Result<> checkEnding(const Path &file, const std::vector<std::string> &own);

} // namespace hunch
