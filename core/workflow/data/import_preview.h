#pragma once

#include "core/cases/outcomes/classes/classes.h"
#include "core/cases/roles.h"
#include "core/cases/screening/stray_classes.h"
#include "core/cases/shaping/shaping.h"
#include "core/table/data_source.h"

namespace hunch {

struct ImportRequest {
    DataSource source;
    /// Read when the source has no files.
    std::string pastedText;
    Roles roles;
    /// The table, if it has already been read with these options.
    std::shared_ptr<const Dataset> dataset;
    /// Lines of the files that the preview leaves out.
    std::set<int> sealedLines;
    /// The project's, whose outcome may be a derived column.
    Shaping shaping;
};

/// What importing would give.
struct ImportPreview {
    std::shared_ptr<const Dataset> dataset;
    /// The first rows of each file.
    std::vector<int> rows;
    /// Those asked for, with a suggested outcome where the table has none of that name.
    Roles roles;
    Classes classes;
    int positive = 0;
    std::optional<LetterRun> letterRun;
    bool hasUnequalSequences = false;
    Notices notices;
    std::vector<Overruling> overrulings;
    std::vector<StrayMerge> merges;
    /// Why the table, although it can be read, gives no cases with these roles.
    std::optional<Error> problem;
};

Result<ImportPreview> previewImport(const ImportRequest &request, const Task &task = {});

} // namespace hunch
