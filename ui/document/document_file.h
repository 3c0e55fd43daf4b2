#pragma once

#include "ui/document/document.h"
#include "ui/document/recovery.h"

namespace hunch {

/// Where a document is saved, and its autosave. It must not outlive the document.
class DocumentFile : public QObject
{
public:
    /// `path` is empty for a project that has no file yet; `onDisk` is the hash of the bytes that were read.
    DocumentFile(Document &document, Path path, std::string onDisk);

    const Path &path() const { return m_path; }
    Autosave &autosave() { return m_autosave; }

    /// Whether saving to path() would replace what another program has written there.
    bool changedByOthers() const;
    /// Saves in a job and then calls `saved`. A failure is shown, and `saved` is not called.
    void save(const Path &file, const std::function<void()> &saved);

private:
    Document &m_document;
    Path m_path;
    std::string m_onDisk;
    Autosave m_autosave;
};

} // namespace hunch
