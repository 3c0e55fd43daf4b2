#include "ui/document/recovery.h"

#include "core/base/files.h"
#include "core/project/project_file.h"
#include "ui/document/document.h"

#include <QDir>
#include <QLockFile>
#include <QStandardPaths>
#include <QTimer>
#include <QUuid>

namespace hunch {
namespace {

QDir recoveryFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery";
}

Path besideCopy(Path copy, const char *ending)
{
    return copy.replace_extension(ending);
}

std::unique_ptr<QLockFile> lockOfCopy(const Path &copy)
{
    auto lock = std::make_unique<QLockFile>(pathToQt(besideCopy(copy, "lock")));
    // A lock is stale only when its process is gone, however old it is.
    lock->setStaleLockTime(0);
    return lock;
}

void removeCopy(const Path &copy)
{
    std::error_code ignored;
    std::filesystem::remove(copy, ignored);
    std::filesystem::remove(besideCopy(copy, "origin"), ignored);
}

} // namespace

/// Shared with the job that writes, so that the copy goes only after the last write.
struct Autosave::Slot {
    explicit Slot(Path file) : copy(std::move(file)), lock(lockOfCopy(copy)) { lock->tryLock(0); }
    ~Slot() { removeCopy(copy); }
    Slot(const Slot &) = delete;
    Slot &operator=(const Slot &) = delete;

    Path copy;
    std::unique_ptr<QLockFile> lock;
    std::mutex writing;
};

std::vector<Recoverable> recoverableWork()
{
    std::vector<Recoverable> found;
    for (const QFileInfo &file : recoveryFolder().entryInfoList({"*.hunch"}, QDir::Files, QDir::Time)) {
        const Path copy = toPath(file.filePath());
        if (!lockOfCopy(copy)->tryLock(0))
            continue;
        const std::string origin = readBytes(besideCopy(copy, "origin")).value_or("");
        const std::size_t space = origin.find(' ');
        found.push_back({copy, origin.substr(space + 1), origin.substr(0, space), file.lastModified()});
    }
    return found;
}

void discardRecoverable(const Recoverable &work)
{
    removeCopy(work.copy);
}

Autosave::Autosave(Document &document) : m_document(document), m_delay(new QTimer(this))
{
    m_delay->setSingleShot(true);
    m_delay->setInterval(1500);
    connect(m_delay, &QTimer::timeout, this, &Autosave::flush);
    connect(&document, &Document::modifiedChanged, this, [this] {
        if (!m_document.isModified())
            m_slot.reset();
        // A look at the sealed cases is no edit, yet a crash must not forget it.
        else if (m_document.results()->record().sealedLooks.size() != m_copiedLooks && !m_delay->isActive())
            m_delay->start();
    });
    connect(&document, &Document::changed, this, [this] {
        if (!m_delay->isActive())
            m_delay->start();
    });
}

Autosave::~Autosave() = default;

void Autosave::setOrigin(const Path &file, const std::string &hash)
{
    m_origin = hash + " " + file.string();
}

void Autosave::takeOver(const Recoverable &work)
{
    m_slot = std::make_shared<Slot>(work.copy);
}

void Autosave::flush()
{
    if (!m_document.isModified())
        return;
    if (!m_slot) {
        const QDir folder = recoveryFolder();
        folder.mkpath(".");
        QFile::setPermissions(folder.path(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        m_slot = std::make_shared<Slot>(
            toPath(folder.filePath(QUuid::createUuid().toString(QUuid::Id128) + ".hunch")));
    }
    m_copiedLooks = m_document.results()->record().sealedLooks.size();
    m_document.jobs().start(
        {"document/autosave"}, this,
        [slot = m_slot, origin = m_origin, project = m_document.project(),
         record = m_document.results()->record()](const Job &job) -> Result<> {
            const std::scoped_lock lock(slot->writing);
            HUNCH_CHECK(job.task.proceed());
            HUNCH_CHECK(writeFile(besideCopy(slot->copy, "origin"), origin));
            HUNCH_CHECK(writeProject(slot->copy, project, record));
            return {};
        },
        [this](const Result<> &written) {
            if (!written)
                m_document.say(tr("Autosave failed. %1").arg(toQt(written.error().message)));
        });
}

} // namespace hunch
