#pragma once

#include "core/project/project.h"
#include "core/project/record.h"

namespace hunch {

inline constexpr int projectFormatVersion = 2;

struct ProjectFile {
    Project project;
    Record record;
    /// Of the file's bytes, to tell later whether another program has changed it.
    Fingerprint onDisk;
};

/// Paths in the text are relative to `folder`.
std::string projectText(const Project &project, const Record &record, const Path &folder);
Result<ProjectFile> parseProject(std::string_view text, const Path &folder);

/// Errors name the file.
Result<ProjectFile> readProject(const Path &file);
/// Gives the fingerprint of what it wrote.
Result<Fingerprint> writeProject(const Path &file, const Project &project, const Record &record = {});

} // namespace hunch
