#include "ui/document/document_file.h"

#include "core/base/files.h"
#include "core/project/project_file.h"

#include <QTimer>

namespace hunch {

DocumentFile::DocumentFile(Document &document, Path path, std::string onDisk)
    : m_document(document), m_path(std::move(path)), m_onDisk(std::move(onDisk)), m_autosave(document)
{
    m_autosave.setOrigin(m_path, m_onDisk);
}

bool DocumentFile::changedByOthers() const
{
    const Result<std::string> bytes = readBytes(m_path);
    return bytes && Fingerprint().add(*bytes).text() != m_onDisk;
}

void DocumentFile::save(const Path &file, const std::function<void()> &saved)
{
    const QString key = "document/save";
    // An edit that is still being applied belongs in the file, and two saves must land in order.
    if (m_document.isEditing() || m_document.jobs().isRunning(key))
        return QTimer::singleShot(20, this, [this, file, saved] { save(file, saved); });
    const Project project = m_document.project();
    const Record record = m_document.results()->record();
    m_document.jobs().start(
        {key}, this, [=](const Job &) { return writeProject(file, project, record); },
        [this, file, project, record, saved](const Result<Fingerprint> &written) {
            if (!written)
                return m_document.complain(written.error());
            m_path = file;
            m_onDisk = written->text();
            m_autosave.setOrigin(file, m_onDisk);
            m_document.markSaved(project, record);
            saved();
        });
}

} // namespace hunch
