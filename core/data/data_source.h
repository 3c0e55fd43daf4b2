#pragma once

#include "core/base/path.h"
#include "core/base/task.h"
#include "core/data/dataset.h"

#include <map>

namespace hunch {

struct DataFile {
    /// Absolute in memory; relative to the project in its file.
    Path path;
    /// Set when the file holds the cases of one class.
    std::string className;

    bool operator==(const DataFile &) const = default;
};

/// The user's corrections of the reader's guesses.
struct ReadOptions {
    std::string encoding;
    std::map<std::string, ColumnKind> kinds;

    bool operator==(const ReadOptions &) const = default;
};

struct DataSource {
    std::vector<DataFile> files;
    ReadOptions options;

    bool operator==(const DataSource &) const = default;
};

/// The one reader of tables: for previews, projects, importance lists and files to be scored.
Result<Dataset> readDataset(const DataSource &source, const Task &task = {});

} // namespace hunch
