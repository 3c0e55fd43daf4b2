#pragma once

#include "core/base/path.h"

#include <QDateTime>
#include <QObject>

#include <memory>

class QTimer;

namespace hunch {

class Document;

/// Unsaved work that a program which is no longer running left behind.
struct Recoverable {
    Path copy;
    /// Where the project was last saved; empty if it never was.
    Path origin;
    /// Of what that file held then.
    std::string originHash;
    QDateTime when;
};

/// Newest first.
std::vector<Recoverable> recoverableWork();
void discardRecoverable(const Recoverable &work);

/// Keeps a copy of a document's unsaved work in the user's data folder, and removes it once the work is saved
/// or knowingly closed. It must not outlive the document.
class Autosave : public QObject
{
public:
    explicit Autosave(Document &document);
    ~Autosave() override;

    void setOrigin(const Path &file, const std::string &hash);
    /// Carries on with the copy of recovered work, so that there is no moment without one.
    void takeOver(const Recoverable &work);

private:
    struct Slot;

    void flush();

    Document &m_document;
    std::shared_ptr<Slot> m_slot;
    QTimer *m_delay;
    /// The hash, a space and the path.
    std::string m_origin;
    std::size_t m_copiedLooks = 0;
};

} // namespace hunch
